"""The screens that join, watch or resume a match."""
