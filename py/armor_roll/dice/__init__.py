"""The operations of a roll chain, rolled and exact, and the sources of dice. Knows no rules."""
