"""`make bench`: every figure is a ratio or a median from one run."""
