"""The screens that set up a match or a simulation."""
