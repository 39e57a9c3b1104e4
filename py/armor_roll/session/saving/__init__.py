"""The state in a browser's storage, and tables from other devices."""
