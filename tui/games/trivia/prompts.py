"""Trivia in plain mode: what is being asked, and where everyone stands."""

from collections.abc import Iterable, Sequence

from engine.game import FACES
from engine.trivia import challenges, pawns, questions
from engine.trivia import state as phases
from engine.trivia.commands import LETTERS
from engine.trivia.judge import suggest
from engine.trivia.parts import Key
from engine.trivia.state import Question, Stake, State
from engine.trivia.track import START
from tui.games.trivia.commentary import heading, place
from tui.presentation.commentary import format_count
from tui.presentation.presenter import Names, Secret


def prompt(state: State, names: Names) -> Sequence[str]:
    mover = names[state.turn]
    match phase := state.phase:
        case phases.ToRoll():
            roll = f"{mover} to roll, from {_where(state, state.turn)}. Ahead: {_ahead(state)}."
            return [*_offer_pawns(state), roll]
        case phases.Choosing(stake):
            return [f"{names[stake.seat]}, pick a letter. {_stakes(state, stake)}"]
        case phases.Typing(stake):
            return [f"{names[stake.seat]}, type answer, then your answer. {_stakes(state, stake)}"]
        case phases.Listening(stake):
            reader, name = names[questions.reader(state, stake)], names[stake.seat]
            return [f"{reader}, read the question to {name}, and judge the answer."]
        case phases.Judging(stake, question, typed):
            reader = names[questions.reader(state, stake)]
            return [
                f"{reader}, judge the answer.",
                *_key(question.key),
                _suggestion(question, typed),
            ]
        case phases.Trumping(occupants, spaces):
            rivals = _numbered((seat, names[seat]) for seat in occupants)
            return [f"{mover}, choose who goes back {spaces}: {rivals}."]
        case phases.OnChallenge():
            return [f"{mover}, choose one:", *_challenge_options(state, names)]
        case phases.Defending(target):
            risk = _stakes(state, challenges.stake_of_target(target))
            return [f"{names[target]}, play a Safe card now, or keep it and answer. {risk}"]
        case phases.Naming():
            return [f"{mover}, name the category for {names[phase.target]}: {_categories(state)}."]
        case _:
            return []


def secret(state: State) -> Secret | None:
    """Give the reader's card, until the answer is spoken. A typed answer cannot change."""
    phase = state.phase
    if isinstance(phase, phases.Listening):
        return Secret(_key(phase.readers_key), phase.stake.seat)
    return None


def picture(state: State, names: Names) -> Sequence[str]:
    track = state.rules.track
    lines = [f"FINISH is space {track.finish}. Challenge spaces: {str(track.challenges)[1:-1]}."]
    lines += [_standing(state, seat, name) for seat, name in enumerate(names)]
    lines.append(f"Categories: {_categories(state)}.")
    if isinstance(phase := state.phase, phases.Asking):
        question = phase.question
        lines += [f"{heading(question)}, for {names[phase.stake.seat]}:", question.text]
        lines += lettered(question.choices)
    return lines


def lettered(choices: Sequence[str]) -> list[str]:
    return [f"  {letter}) {choice}" for letter, choice in zip(LETTERS, choices, strict=False)]


def _offer_pawns(state: State) -> list[str]:
    mine = state.shapes[state.turn]
    others = [pawn for pawn in pawns.on_offer(state) if pawn != mine]
    change = f"Before you roll, you may type pawn and one of: {', '.join(others)}."
    return [f"Your pawn is the {mine}. {change}"] if others else []


def _standing(state: State, seat: int, name: str) -> str:
    safes = state.safes[seat]
    held = f", {format_count(safes, 'Safe card')}" if safes else ""
    turn = " (their turn)" if seat == state.turn and type(state.phase) is not phases.Over else ""
    return f"Seat {seat + 1}, {name}: {_where(state, seat)}{held}{turn}"


def _where(state: State, seat: int) -> str:
    return place(state.pawns[seat], state)


def _ahead(state: State) -> str:
    """List where each roll would lead."""
    track, here = state.rules.track, state.pawns[state.turn]

    def named(space: int) -> str:
        if (category := track.categories[space]) is not None:
            return state.rules.categories[category]
        return "FINISH" if space == track.finish else "Challenge"

    return ", ".join(f"{n} {named(here + n)}" for n in FACES if here + n <= track.finish)


def _stakes(state: State, stake: Stake) -> str:
    def going(space: int) -> str:
        verb = "stay on" if space == state.pawns[stake.seat] else "go to"
        return f"{verb} {place(space, state)}"

    right, wrong = state.outlook(stake)
    return f"Right, you {going(right)}; wrong, you {going(wrong)}."


def _challenge_options(state: State, names: Names) -> list[str]:
    lines = [
        f"  challenge {seat + 1}: {_risk(state, seat, names)}" for seat in challenges.targets(state)
    ]
    if state.safe_supply:
        lines.append("  take safe: keep a Safe card, to call off a later challenge.")
    dare = _stakes(state, challenges.stake_of_dare(state))
    return [*lines, f"  dare: answer one yourself, in {_categories(state)}. {dare}"]


def _risk(state: State, seat: int, names: Names) -> str:
    if state.pawns[seat] == START:
        return f"{names[seat]}, on START, has nothing to lose."
    _, fall = state.outlook(challenges.stake_of_target(seat))
    shield = ", but may play a Safe card" if state.safes[seat] else ""
    rival = f"{names[seat]}, on {_where(state, seat)}"
    return f"{rival}, must answer or go to {place(fall, state)}{shield}."


def _categories(state: State) -> str:
    return _numbered(enumerate(state.rules.categories))


def _numbered(things: Iterable[tuple[int, str]]) -> str:
    return ", ".join(f"{index + 1} {name}" for index, name in things)


def _key(key: Key | None) -> tuple[str, ...]:
    if key is None:
        return ("The dealer gave you no answer for this card.",)
    also = [f"Also accept: {'; '.join(key.accept)}"] if key.accept else []
    return (f"The card says: {key.answer}", *also)


def _suggestion(question: Question, typed: str) -> str:
    right = question.card and suggest(question.card, typed)
    return f"Suggested verdict: {'right' if right else 'wrong'}"
