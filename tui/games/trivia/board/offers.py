"""The choices on the card, each with its key and what it would put at stake."""

from collections.abc import Sequence

from attrs import frozen
from textual.content import Content

from engine.trivia import commands
from engine.trivia import state as phases
from engine.trivia.challenges import stake_of_dare, stake_of_target
from engine.trivia.commands import Move
from engine.trivia.state import Stake, State
from engine.trivia.track import CHALLENGE_SPACES, START, back
from tui.games.trivia.board import categories
from tui.widgets.canvas import Text, fit
from tui.widgets.scene import Scene
from tui.widgets.seats import format_name

MAX_NAME_LENGTH = 12
_ASIDE_AT = 29


@frozen
class Offer:
    """With no `command`, it opens the list of categories in which to take the challenge."""

    key: str
    text: Text
    command: Move | None
    stake: Stake | None = None


def offers(scene: Scene[State], *, daring: bool = False) -> Sequence[Offer]:
    """What the acting seat may do, wherever it sits. Rolling and typing need no list."""
    state = scene.state
    if isinstance(state.phase, phases.ToRoll | phases.Typing):
        return ()
    legal: Sequence[Move] = scene.game.legal(state)
    dares = [command for command in legal if isinstance(command, commands.Dare)]
    if not dares or daring:
        return [_offer(scene, command) for command in dares or legal]
    others = [_offer(scene, command) for command in legal if command not in dares]
    text = _with_aside("Take the challenge yourself", f"{CHALLENGE_SPACES} forward, or back")
    return [*others, Offer("d", text, None, stake_of_dare(state))]


def place(space: int) -> str:
    return "START" if space == START else str(space)


def _offer(scene: Scene[State], command: Move) -> Offer:
    state = scene.state
    match command, state.phase:
        case commands.Answer(letter), phases.Choosing(question=question):
            return Offer(letter, question.choices[commands.LETTERS.index(letter)], command)
        case commands.Verdict(right), _:
            return Offer("y", "Right", command) if right else Offer("n", "Wrong", command)
        case commands.Trump(seat), phases.Trumping(spaces=spaces):
            fall = f"goes back to {place(back(state.pawns[seat], spaces))}"
            text = _with_aside(format_name(seat, scene.names), fall)
            return Offer(str(seat + 1), text, command, Stake(seat, 0, spaces))
        case commands.Challenge(seat), _:
            return Offer(str(seat + 1), _challenge(scene, seat), command, stake_of_target(seat))
        case commands.Dare(category), _:
            return Offer(
                str(category + 1), _category(state, category), command, stake_of_dare(state)
            )
        case commands.Ask(category), _:
            return Offer(str(category + 1), _category(state, category), command)
        case commands.TakeSafe(), _:
            return Offer("s", _with_aside("Take a Safe card", "it calls off a challenge"), command)
        case commands.PlaySafe(), _:
            return Offer("s", _with_aside("Play a Safe card", "the challenge is off"), command)
        case commands.KeepSafe(), _:
            return Offer("a", _with_aside("Answer", "and keep the card for later"), command)
        case _:
            raise ValueError(f"{command} is not chosen from a list")


def _challenge(scene: Scene[State], seat: int) -> Content:
    state = scene.state
    at, fall = state.outlook(stake_of_target(seat))
    risk = f"{at} → {place(fall)} if wrong" if fall != at else "nothing to lose"
    shield = "; holds Safe" if state.safes[seat] else ""
    who = Content.assemble("Challenge ", format_name(seat, scene.names, MAX_NAME_LENGTH))
    return _with_aside(who, risk + shield)


def _category(state: State, category: int) -> Content:
    names = state.rules.categories
    return Content.assemble(categories.chip(category, names), " ", names[category])


def _with_aside(text: Text, aside: str) -> Content:
    return Content.assemble(
        fit(text, _ASIDE_AT - 1).truncate(_ASIDE_AT, pad=True), (aside, "$text-muted")
    )
