"""What each game supplies to the screens and plain mode, and the wording that they share."""
