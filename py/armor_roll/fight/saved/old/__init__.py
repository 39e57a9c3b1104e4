"""The readers of formats 1 and 2. The page loads this folder only when it meets one of them."""
