"""Armor Roll: one tabletop hit against armor, rolled or as exact odds."""
