"""The screens of a live tournament: its set-up, and its bracket or table with each role's keys."""
