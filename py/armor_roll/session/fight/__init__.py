"""The fight screen: picks, attacks, checks and turns."""
