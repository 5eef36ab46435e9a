"""One reader for each format of question file."""
