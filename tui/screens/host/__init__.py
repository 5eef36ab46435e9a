"""The screens of a party's host."""
