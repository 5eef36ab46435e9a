"""Text handling that knows no format: encodings, lines, HTML."""
