"""The protocol during a match."""
