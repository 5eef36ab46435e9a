"""Matches with no table and no log, and the lessons that are played as one."""
