"""One module for each file format. `detection` picks the one that fits a file."""
