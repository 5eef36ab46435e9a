"""The protocol before a match: the opener's side and a joiner's."""
