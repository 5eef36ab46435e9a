"""The data folder: its paths, the settings, and the cards met so far."""
