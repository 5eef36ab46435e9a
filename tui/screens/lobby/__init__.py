"""The lobby: a table before its match starts."""
