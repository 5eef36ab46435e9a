"""What a question asks for, which decides how far its answer may be shortened."""

import re

from attrs import frozen

from engine.trivia.judge.spelling import ARTICLES, words
from engine.trivia.judge.vocabulary import PEOPLE, THINGS

_ASKING = {"which", "what", "whats", "this", "these", "name"}
_VERBS = {"did", "does", "do", "won", "has", "had", "beat", "lost", "took", "made", "holds"}
_ENDS_PHRASE = re.compile(r"is|was|were|that|who|of|in|at|on|by|for|from|to|with|an?|the|\w+ed")
_SOMEBODY = (
    "who|whom|whose|he|she|him|his|her|"
    # A trade or a nationality, which are too many to list: `which composer`, `this Kenyan`.
    r"(which|this)( \w+)? (?!river|number|color|letter|other|ocean|major)"
    r"(\w{3,}(ist|an|er|or)|serb|swede|finn|dane|scot|spaniard|swiss|czech|pole|briton)"
)
_MAX_WORDS_TO_NOUN = 7
"""As in `which former Boston Red Sox relief pitcher`."""


@frozen
class Question:
    """A question's words, and the noun that it asks for: the `team` of `Which team won?`"""

    words: tuple[str, ...]
    noun: str | None

    @classmethod
    def read(cls, text: str) -> "Question":
        said = words(text)
        phrases = [said[at + 1 :] for at, word in enumerate(said) if word in _ASKING]
        is_clue = not phrases and not {"who", "whom", "whose", "where", "when", "how"} & {*said}
        nouns = [*filter(None, map(_noun, [said] if is_clue else phrases))]
        return cls(said, next(filter(PEOPLE.__contains__, nouns), nouns[0] if nouns else None))

    def says(self, pattern: str) -> bool:
        """Tell whether whole words of the question match a regular expression."""
        return bool(re.search(rf"\b({pattern})\b", " ".join(self.words)))

    def gives_away(self, text: str) -> bool:
        """Tell whether every word of the text is there to be copied from the question."""
        return all(
            word in self.words or f"{word}s" in self.words or word in ARTICLES
            for word in words(text)
        )

    @property
    def asks_for_person(self) -> bool:
        if self.noun in THINGS:
            return self.words[0] in ("who", "whom", "whose")
        return self.noun in PEOPLE or self.says(_SOMEBODY)


def _noun(following: tuple[str, ...]) -> str | None:
    """Find the last known noun before the verb: the `coach` of `college football coach won`."""
    found = None
    for word in following[:_MAX_WORDS_TO_NOUN]:
        noun = word if word in PEOPLE or word in THINGS else word.removesuffix("s")
        if noun in PEOPLE or noun in THINGS:
            found = noun
        elif word in _VERBS or found in PEOPLE or (found and _ENDS_PHRASE.fullmatch(word)):
            break
    return found
