"""The table: saved combatants, their wounds, the log of rolls, and the format that they are kept in."""
