"""A peer's files: its logs, and the tickets that let it resume."""
