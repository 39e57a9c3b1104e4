"""A second, deliberately naive model of a fight's turn rules, for a property test to hold the product against.

It is written from the rules' texts alone and must import nothing from the product, or the two would share mistakes.
It keeps only a list of what happened, and answers each question by reading that list again from the start.
"""

from .fight import NaiveFight

__all__ = ["NaiveFight"]
