"""From what a player asked for to an open table. The screens and plain mode share it."""
