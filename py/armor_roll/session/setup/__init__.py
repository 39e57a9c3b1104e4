"""The form under One hit, and the links that fill it."""
