"""Tournaments: a list of logs, and the pure functions that say who plays next.

`record` has the values, `changes` all that can happen to them, and `overview` what is shown.
Only `files` touches the disk, and nothing here reads a clock: `now` is given, in Unix seconds.
"""
