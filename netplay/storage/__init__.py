"""Reading and writing a peer's files, so that a crash loses nothing."""
