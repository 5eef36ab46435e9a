"""Following many tables at once, for spectators and the TV. It does not import Textual."""
