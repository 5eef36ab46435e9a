"""The Textual app, and the navigation between its screens."""
