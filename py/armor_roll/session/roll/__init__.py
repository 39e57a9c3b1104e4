"""Throwing dice, and entering them by hand."""
