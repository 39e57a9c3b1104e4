"""Throwing dice, entering them by hand, and sharing what they did."""
