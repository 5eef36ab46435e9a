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
from tui.games.trivia.board.looks import choose_looks
from tui.widgets.canvas import Text, content
from tui.widgets.colours import FAINT_INK
from tui.widgets.scene import Scene
from tui.widgets.seats import format_name

MAX_NAME_LENGTH = 16


@frozen
class Offer:
    """With no `command`, it opens the list of categories in which to take the challenge."""

    key: str
    text: Text
    command: Move | None
    stake: Stake | None = None
    aside: str = ""

    def format(self, width: int) -> Content:
        """Write the text, and the aside against the right edge or else on the next line."""
        text = content(self.text)
        gap = width - 1 - text.cell_length - len(self.aside)
        between = " " * gap if gap > 1 else "\n"
        return Content.assemble(text, between, (self.aside, FAINT_INK)) if self.aside else text


def list_offers(scene: Scene[State], *, daring: bool = False) -> Sequence[Offer]:
    """List what the acting seat may do, wherever it sits. Rolling and typing need no list."""
    state, question = scene.state, scene.state.question
    if question and question.choices:
        lettered = zip(commands.LETTERS, question.choices, strict=False)
        return [Offer(letter, text, commands.Answer(letter)) for letter, text in lettered]
    if isinstance(state.phase, phases.ToRoll | phases.Typing):
        return ()
    legal: Sequence[Move] = scene.game.legal(state)
    dares = [command for command in legal if isinstance(command, commands.Dare)]
    if not dares or daring:
        return [_make_offer(scene, command) for command in dares or legal]
    others = [_make_offer(scene, command) for command in legal if command not in dares]
    aside = f"{CHALLENGE_SPACES} on if right, {CHALLENGE_SPACES} back if wrong"
    return [*others, Offer("d", "Dare it yourself", None, stake_of_dare(state), aside)]


def place(space: int) -> str:
    return "START" if space == START else str(space)


def _make_offer(scene: Scene[State], command: Move) -> Offer:
    state, kinds = scene.state, choose_looks(scene.state.rules.categories)
    match command, state.phase:
        case commands.Verdict(right), _:
            return Offer("y", "Right", command) if right else Offer("n", "Wrong", command)
        case commands.Trump(seat), phases.Trumping(spaces=spaces):
            fall = f"goes back to {place(back(state.pawns[seat], spaces))}"
            who = format_name(seat, scene.names, MAX_NAME_LENGTH)
            return Offer(str(seat + 1), who, command, Stake(seat, 0, spaces), fall)
        case commands.Challenge(seat), _:
            who = Content.assemble("Challenge ", format_name(seat, scene.names, MAX_NAME_LENGTH))
            return Offer(
                str(seat + 1), who, command, stake_of_target(seat), _tell_risk(state, seat)
            )
        case commands.Dare(category), _:
            return Offer(str(category + 1), kinds[category].chip, command, stake_of_dare(state))
        case commands.Ask(category), _:
            return Offer(str(category + 1), kinds[category].chip, command)
        case commands.TakeSafe(), _:
            return Offer("s", "Take a Safe card", command, aside="stops a challenge")
        case commands.PlaySafe(), _:
            return Offer("s", "Play a Safe card", command, aside="it is called off")
        case commands.KeepSafe(), _:
            return Offer("a", "Answer", command, aside="and keep the card")
        case _:
            raise ValueError(f"{command} is not chosen from a list")


def _tell_risk(state: State, seat: int) -> str:
    at, fall = state.outlook(stake_of_target(seat))
    if fall == at:
        return "cannot fall back from START"
    return f"{at} → {place(fall)}" + ("; holds Safe" if state.safes[seat] else " if wrong")
