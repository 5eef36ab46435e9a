"""One reader for each format of trivia file. Each yields what `decks.questions.validation` takes."""
