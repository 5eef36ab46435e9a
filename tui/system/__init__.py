"""Helpers for the operating system: signals, command lines and the width of characters."""
