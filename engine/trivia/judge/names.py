"""The shorter names by which a person, a team or a place is known."""

import re
from collections.abc import Iterator
from itertools import pairwise

from engine.trivia.judge.question import Question
from engine.trivia.judge.spelling import ARTICLES, plain, words
from engine.trivia.judge.vocabulary import (
    ALSO_SURNAMES,
    CITIES,
    COUNTRIES,
    FAMILIAR_NAMES,
    FAMILY_NAMES_FIRST,
    GENERIC,
    GIVEN_NAMES,
    NICKNAMES,
    PLACES,
    SHARED_HOMES,
    STATES,
    TEAMS,
    THINGS,
)

_TITLE = re.compile(r"(?i)^(sir|dame|lord|dr|mr|mrs|ms|coach|president)\.? ")
_SUFFIX = re.compile(r"(?i),? (jr|sr|jnr|snr|junior|senior|ii|iii|iv)\.?$")
_QUOTED = re.compile(r""" ["“'‘][^"”]+["”'’](?= )""")
_PARTICLES = {"van", "von", "de", "der", "den", "di", "da", "del", "dos", "du", "la", "le", "bin"}
_CLUB_LETTERS = re.compile("^(fc|afc|ac|as|sc|ssc|cf) | (fc|afc|cf|sc|football club)$")
_KIND = re.compile("^(university of|mount|river|lake) | (stadium|arena|university|golf club)$")
_CLUB_KIND = re.compile(" (united|city|town|county|rovers|wanderers|athletic|and hove albion)$")
_LINKS = {"of", "and", "for", "de", *ARTICLES}
_RELATIVES = "(brother|sister|sibling|son|daughter|father|mother)s?|family|wife|husband"
_TEAM_NAMES = {f"{home} {nickname}": nickname for home, nickname in TEAMS}
_MAX_NAME_WORDS = 5


def shorten_name(answer: str, question: Question) -> set[str]:
    """List the shorter names that say which answer is meant and are not in the question."""
    name = plain(answer)
    if name in PLACES:
        return {code for code, state in STATES.items() if state == name and plain(code) == code}
    if is_person(answer, question):
        return {*_person(answer, question), *initials(answer)}
    short = {*_town(answer, question), *_team(name, question), *initials(answer)}
    short |= {_CLUB_LETTERS.sub("", name), _KIND.sub("", name), _without_noun(name, question)}
    return {each for each in short - GENERIC - {name} if not question.gives_away(each)}


def shorten_typed_name(typed: str, answer: str, question: Question) -> set[str]:
    """List what a typed name comes to, if it is fuller than the card's: `Diego Maradona`."""
    name, wanted = plain(typed), plain(answer)
    short = {re.sub("^fc | (fc|cf)$", "", name), _without_noun(name, question)}
    short |= {re.sub(" saint$", f" {word}", name) for word in ("state", "street")}  # Ohio St.
    short.add(_TEAM_NAMES.get(name, name))
    short |= set(_town(typed, question) if wanted in CITIES - set(STATES) else ())
    first, _, rest = name.partition(" ")
    if first in GIVEN_NAMES and question.asks_for_person and len(words(answer)) == 1:
        short |= {rest} if wanted not in GIVEN_NAMES | PLACES else set()
    if answer.isupper():
        short |= set(initials(typed))
    return short - {name}


def is_person(answer: str, question: Question) -> bool:
    """Tell whether an answer is a person's name, by its shape and by what is asked for."""
    parts = _name_parts(answer)
    if not 2 <= len(parts) <= _MAX_NAME_WORDS or re.search(r"[\d,&/:()]", " ".join(parts)):
        return False
    said = [" ".join(words(part)) for part in parts]
    if said[0] in ("the", "an") or parts[0] == "A" or {"and", "or", "of", "vs", "v"} & {*said}:
        return False
    if plain(answer) in PLACES or plain(answer) in _TEAM_NAMES:
        return False
    if re.fullmatch("[IVX]+", parts[-1]):  # Henry VIII has no surname.
        return False
    given = said[0] in GIVEN_NAMES or bool(re.fullmatch(r"([A-Z]\.)+", parts[0]))
    capitals = all(part in _PARTICLES or not part.islower() for part in parts)
    if not capitals and not (given and len(parts) == 2):
        return False
    if given and question.asks_for_person:
        return True
    if given:
        return said[-1] not in GENERIC and question.noun not in THINGS - {"team", "title"}
    # A bare `Who won?` may mean a club, such as Real Betis or Bayern Munich.
    club = question.noun is None and (said[0] in GENERIC or said[-1] in PLACES)
    return question.asks_for_person and not club and said[-1] not in GENERIC - ALSO_SURNAMES


def initials(name: str) -> Iterator[str]:
    """Yield the initials of a name of three words or more, with and without its small words."""
    said = words(name)
    main = [word for word in said if word not in _LINKS]
    if 3 <= len(main) <= 6 and "," not in name and all(word.isalpha() for word in said):
        yield "".join(word[0] for word in main)
        yield "".join(word[0] for word in said if word not in ARTICLES)


def _name_parts(name: str) -> list[str]:
    return _QUOTED.sub("", _SUFFIX.sub("", _TITLE.sub("", name))).split()


def _person(name: str, question: Question) -> Iterator[str]:
    """Yield the surname: alone, or with the first name, its initial or its familiar form."""
    first, *rest = _name_parts(name)
    suffix = found[0] if (found := _SUFFIX.search(name)) else ""
    shared = _names_the_family(question, " ".join(words(rest[-1])))
    familiar = next((names for names in FAMILIAR_NAMES if first.casefold() in names), ())
    for at in range(len(rest)):
        surname = " ".join(rest[at:])
        forms = [f"{given} {surname}" for given in (first, first[0], *familiar)]
        forms += [f"{surname} {first}", *([] if shared else [surname])]
        yield from (form + ending for form in forms for ending in {"", suffix})
    in_capitals = len(first) > 3 and first.isalpha() and first.isupper() and not name.isupper()
    if shared or in_capitals or first.casefold() in FAMILY_NAMES_FIRST:
        yield first


def _names_the_family(question: Question, surname: str) -> bool:
    """Tell whether the question has another of that surname: `Which Williams sister…?`"""
    return any(
        word in (surname, f"{surname}s")
        and (before in GIVEN_NAMES or before in ("which", "this") or question.says(_RELATIVES))
        for before, word in pairwise(question.words)
    )


def _team(name: str, question: Question) -> Iterator[str]:
    """Yield a team's nickname, and its home if that is enough to tell it by."""
    name = _CLUB_LETTERS.sub("", name)
    said = name.split()
    homes = []
    is_team = question.noun in ("team", "club", "side", "franchise") or question.says("who|whom")
    for at in range(1, len(said)):
        home, nickname = " ".join(said[:at]), " ".join(said[at:]).removeprefix("state ")
        if (home, nickname) in TEAMS:
            homes.append(home)
            yield nickname
        elif is_team and (nickname in NICKNAMES or (home in PLACES and nickname.endswith("s"))):
            yield nickname
    if is_team:
        homes.append(_CLUB_KIND.sub("", name))
    if not question.says("nickname|name|named|called|known"):
        yield from (home for home in homes if home not in SHARED_HOMES and home != name)


def _town(place: str, question: Question) -> Iterator[str]:
    """Yield the `Canton` of `Canton, Ohio`. `England, Wales` is a list, and has no town."""
    town, *around = place.split(",")
    if not around or plain(town) in COUNTRIES or question.says("two|three|and (state|country)"):
        return
    is_area = [" ".join(words(area)) in STATES or plain(area) in COUNTRIES for area in around]
    if all(is_area) or (plain(town) not in PLACES and plain(around[0]) in CITIES):
        yield town


def _without_noun(name: str, question: Question) -> str:
    """Drop a last word that was asked for: `Which cup?` But Kansas City is not Kansas."""
    rest, _, last = name.rpartition(" ")
    asked = last.isalpha() and question.says(rf"(which|what|this)( \w+){{0,2}} {last}")
    return rest if rest and asked and last not in ("city", "state", "united") else name
