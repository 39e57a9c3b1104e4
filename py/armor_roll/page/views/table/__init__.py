"""The Table view: saved combatants, ways in and out, and the log."""
