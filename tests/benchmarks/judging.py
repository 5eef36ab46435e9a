"""How many short forms the judge takes, and how many wrong choices when it cannot see them.

python -m tests.benchmarks.judging [--half 0|1] [--show] DECK ...

The short forms are made by patterns that share nothing with the judge. `--half` takes the cards
whose question has an even or an odd checksum, so that one half can stay unseen while tuning.
"""

import argparse
import re
import zlib
from collections import defaultdict

from attrs import evolve

import decks

NAME = r"[A-Z][^\W\d]*(?:['’-][^\W\d]+)?"
MONTH = "(?:January|February|March|April|May|June|July|August|September|October|November|December)"
ASKS_WHO = re.compile(
    r"(?i)\bwhom?\b|\b(which|what|this)( \S+){0,4} "
    r"(player|pitcher|quarterback|coach|manager|driver|boxer|golfer|athlete|wrestler|man|woman)\b"
)
# Each is a kind, a pattern for a whole answer, and the short forms that are made from it.
SHORT_FORMS = [
    ("surname", rf"{NAME} ({NAME})(?:,? Jr\.?)?", [r"\1"]),
    ("number without its unit", r"(\d[\d,.]*) ?(?!st|nd|rd|th|s$|[mb]illion)[a-z]+\.?", [r"\1"]),
    ("without the bracket", r"([^()]+) \([^()]+\)", [r"\1"]),
    ("one side of an or", r"(\w+(?: \w+)?) or (\w+(?: \w+)?)", [r"\1", r"\2"]),
    ("list in another order", r"(\w+(?: \w+){0,2}) and (\w+(?: \w+){0,2})", [r"\2 and \1"]),
    ("list in another order", r"([\w ]+), ([\w ]+),? and ([\w ]+)", [r"\3, \1, \2"]),
    ("date", rf"({MONTH}) (\d\d?)(?:st|nd|rd|th)?,? (\d{{4}})", [r"\2 \1 \3"]),
    ("date", rf"(\d\d?)(?:st|nd|rd|th)? ({MONTH}),? (\d{{4}})", [r"\2 \1, \3"]),
    ("date", rf"({MONTH}) (\d\d?)(?:st|nd|rd|th)?", [r"\2 of \1"]),
]
ABBREVIATIONS = [
    ("United States", "USA"),
    ("United Kingdom", "UK"),
    ("Soviet Union", "USSR"),
    ("Los Angeles", "LA"),
    ("New York", "NY"),
    ("Manchester United", "Man Utd"),
    ("Saint ", "St. "),
]


def short_forms(card):
    for kind, pattern, forms in SHORT_FORMS:
        found = re.fullmatch(pattern, card.answer)
        if found and (kind != "surname" or ASKS_WHO.search(card.question)):
            yield from ((kind, found.expand(form)) for form in forms)
    counted = re.search(r"(?i)how many (\w+s)\b", card.question)
    if counted and card.answer.isdigit():
        yield "number with its unit", f"{card.answer} {counted[1]}"
    for pair in ABBREVIATIONS:
        for one, other in (pair, reversed(pair)):
            if re.search(rf"\b{one}", card.answer):
                yield "abbreviation", card.answer.replace(one, other)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("decks", nargs="+")
    parser.add_argument("--half", type=int, choices=(0, 1))
    parser.add_argument("--show", action="store_true", help="list what was judged otherwise")
    arguments = parser.parse_args()
    taken = defaultdict(list)
    for card in (card for name in arguments.decks for card in decks.load(name).cards):
        if arguments.half not in (None, zlib.crc32(card.question.encode()) % 2):
            continue
        card = evolve(card, accept=())
        trials = [(kind, card, typed, True) for kind, typed in short_forms(card)]
        trials += [("wrong choice", evolve(card, wrong=()), typed, False) for typed in card.wrong]
        for kind, seen, typed, right in trials:
            verdict = decks.suggest(seen, typed)
            taken[kind].append(verdict)
            if right:
                taken["all short forms"].append(verdict)
            if arguments.show and verdict != right:
                print(f"{kind}: {typed!r} for {card.answer!r} {card.wrong} {card.question}")
    for kind, verdicts in sorted(taken.items()):
        print(
            f"| {kind} | {sum(verdicts)} of {len(verdicts)} | {sum(verdicts) / len(verdicts):.2%} |"
        )


if __name__ == "__main__":
    main()
