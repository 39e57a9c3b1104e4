"""The saved format: a table in a browser's storage, and in a file."""

FORMAT = 3
