"""The data folder: its paths, the settings, the players' ids, and the cards met so far."""
