"""Declaring keys, and reading and writing the links that hold them."""
