"""The fight screen, and what a roll does to saved combatants."""
