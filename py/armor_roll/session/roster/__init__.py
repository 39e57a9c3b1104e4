"""Saved combatants: writing, importing and changing them."""
