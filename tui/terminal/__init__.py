"""Bytes to and from a terminal, under Textual."""
