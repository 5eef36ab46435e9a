"""The match report's screen."""
