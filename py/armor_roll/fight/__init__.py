"""A table of combatants, and the fight that they are in. It knows no page, and is given its dice and its ids."""
