"""Building and serving the self-hosted site. None of this is shipped to the browser."""
