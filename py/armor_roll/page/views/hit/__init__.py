"""One hit: the roll, its odds and the advice."""
