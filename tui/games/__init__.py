"""One folder for each game: its board, commentary, prompts, report and rules."""
