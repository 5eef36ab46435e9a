"""What the card in play says, in each phase and to each viewer.

An answer is written here in two places only: on the reader's card, and after its verdict.
"""

from collections.abc import Sequence
from itertools import takewhile

from attrs import evolve, frozen
from textual.content import Content

from engine.game import FACES
from engine.trivia import state as phases
from engine.trivia.challenges import stake_of_target
from engine.trivia.events import Judged, Rolled, TimedOut
from engine.trivia.judge import suggest
from engine.trivia.state import Question, Stake, State
from tui.games.trivia.board import categories
from tui.games.trivia.board.offers import MAX_NAME_LENGTH, place
from tui.games.trivia.board.track import RIGHT, WRONG
from tui.games.trivia.commentary import heading
from tui.presentation.commentary import tell
from tui.widgets.canvas import MUTED, Text, fit
from tui.widgets.scene import Scene
from tui.widgets.seats import embolden_names, format_name


@frozen
class Face:
    """An empty line in the `body` is a gap, which is closed where room is short."""

    title: Text
    body: Sequence[Text]
    edge: str = "$line"
    foot: Text = ""


def face(scene: Scene[State], *, uncovered: bool = False, daring: bool = False) -> Face:
    state, names = scene.state, scene.names
    mover = names[state.turn]
    match phase := state.phase:
        case _ if isinstance(phase, phases.Asking):
            return _question(scene, phase, uncovered=uncovered)
        case phases.Trumping():
            ask = f"{mover} lands on a crowd, and chooses who is trumped:"
            shown = _verdict(scene) or Face("Trumped!", [])
            return evolve(shown, body=[*shown.body[2:], "", embolden_names(ask, names)])
        case phases.OnChallenge() if daring:
            return _challenge(f"{mover} takes the challenge. In which category?", scene)
        case phases.OnChallenge():
            return _challenge(f"{mover} is on a Challenge space, and chooses one:", scene)
        case phases.Defending(target):
            return _challenge(f"{mover} challenges {names[target]}, who has a Safe card.", scene)
        case phases.Naming(target):
            return _challenge(f"{mover} names the category that {names[target]} must face:", scene)
        case phases.Dealing():
            return Face("", [Content.styled("The card is being dealt.", MUTED)])
        case phases.Opening():
            return Face("Who starts?", ["Everybody rolls, and the lowest roll starts."])
        case _:
            return evolve(_verdict(scene) or _between_turns(scene), foot=_next_up(scene))


def at_stake(state: State) -> Stake | None:
    match phase := state.phase:
        case _ if isinstance(phase, phases.Asking):
            return phase.stake
        case phases.Defending(target) | phases.Naming(target):
            return stake_of_target(target)
        case _:
            return None


def stakes(scene: Scene[State], stake: Stake) -> Content:
    """Where a right answer would put the pawn, and where a wrong one would."""

    def going(space: int) -> str:
        return f"stays on {place(space)}" if space == here else f"to {place(space)}"

    here, (right, wrong) = scene.state.pawns[stake.seat], scene.state.outlook(stake)
    who = format_name(stake.seat, scene.names, MAX_NAME_LENGTH)
    return Content.assemble(who, "  ", RIGHT, f" {going(right)}  ", WRONG, f" {going(wrong)}")


def reads(scene: Scene[State]) -> bool:
    """Whether the reader is at this screen, and is asked for a verdict."""
    reading = isinstance(scene.state.phase, phases.Listening | phases.Judging)
    return reading and scene.to_act is not None


def suggested(phase: phases.Judging) -> bool:
    card = phase.question.card
    return card is not None and suggest(card, phase.typed)


def _question(scene: Scene[State], phase: phases.Asking, *, uncovered: bool) -> Face:
    question, names = phase.question, scene.names
    who, actor = names[phase.stake.seat], names[scene.actor or 0]
    body: list[Text] = [Content.styled(question.text, "bold"), ""]
    if isinstance(phase, phases.Judging):
        body.append(Content.assemble((f"{who} typed  ", MUTED), phase.typed))
    if reads(scene):
        if isinstance(phase, phases.Listening):
            body.append(Content.styled(f"Read it out to {who}, who answers aloud.", MUTED))
        body += _readers_card(phase) if uncovered else _cover(actor, who)
    elif isinstance(phase, phases.Listening):
        body.append(Content.styled(f"{who} answers aloud, and {actor} has the card.", MUTED))
    elif isinstance(phase, phases.Judging):
        body.append(Content.styled(f"{actor} has the card, and gives the verdict.", MUTED))
    elif isinstance(phase, phases.Typing) and scene.to_act is None:
        body.append(Content.styled(f"{who} is typing an answer.", MUTED))
    return Face(_title(scene, question), body, categories.colour(question.category))


def _readers_card(phase: phases.Asking) -> list[Text]:
    card = phase.readers_key if isinstance(phase, phases.Listening) else phase.question.key
    if card is None:
        return [Content.styled("The dealer gave you no answer for this card.", MUTED), ""]
    lines: list[Text] = [
        Content.assemble(("The card says  ", MUTED), (card.answer, "bold $accent"))
    ]
    if card.accept:
        lines.append(Content.assemble(("Also accept  ", MUTED), "; ".join(card.accept)))
    if isinstance(phase, phases.Judging):
        verdict = (RIGHT, " right") if suggested(phase) else (WRONG, " wrong")
        lines.append(Content.assemble(("Suggested verdict  ", MUTED), *verdict))
    return [*lines, ""]


def _cover(reader: str, who: str) -> list[Text]:
    return [
        Content.assemble(("The card says  ", MUTED), ("▒" * 24, "$line")),
        "",
        Content.assemble(
            (who, "bold"), ", look away. ", (reader, "bold"), ", press space to see it."
        ),
    ]


def _title(scene: Scene[State], question: Question) -> Content:
    names = scene.state.rules.categories
    chip = categories.chip(question.category, names)
    return Content.assemble(chip, " ", (heading(question), "bold"))


def _challenge(text: str, scene: Scene[State]) -> Face:
    title = Content.styled(" CHALLENGE ", "bold $accent reverse")
    return Face(title, [embolden_names(text, scene.names), ""], "$accent")


def _verdict(scene: Scene[State]) -> Face | None:
    """The last card stays on show, with its answer and its note, until the next roll."""
    events = [*takewhile(lambda event: not isinstance(event, Rolled), scene.history())]
    judged = next((event for event in events if isinstance(event, Judged)), None)
    if judged is None or judged.question.card is None:
        return None
    card, edge = judged.question.card, "$success" if judged.right else "$error"
    body: list[Text] = [Content.styled(card.question, MUTED), ""]
    if judged.given not in (None, card.answer):
        said = (f"  said {scene.names[judged.seat]}", MUTED)
        body.append(Content.assemble(RIGHT if judged.right else WRONG, f" {judged.given}", said))
    body += [Content.assemble(RIGHT, " ", (card.answer, "bold")), ""]
    late = any(isinstance(event, TimedOut) for event in events)
    call = " RIGHT " if judged.right else " OUT OF TIME " if late else " WRONG "
    title = Content.assemble(
        (call, f"bold {edge} reverse"), " ", format_name(judged.seat, scene.names)
    )
    return Face(title, [*body, *([Content.styled(card.note, "italic")] if card.note else [])], edge)


def _between_turns(scene: Scene[State]) -> Face:
    """What has just happened, and what each roll would bring."""
    news = next(filter(None, map(tell, scene.past())), [""])[-1]
    body: list[Text] = [embolden_names(news, scene.names), ""]
    if isinstance(scene.state.phase, phases.Over):
        return Face("", body)
    ahead = [_counted(scene.state, roll) for roll in FACES]
    half = len(ahead) // 2
    pairs = zip(ahead[:half], ahead[half:], strict=True)
    rows = [left.truncate(28, pad=True) + right for left, right in pairs]
    return Face(Content.styled("What each roll brings", MUTED), [*body, *rows])


def _counted(state: State, roll: int) -> Content:
    track, names, space = state.rules.track, state.rules.categories, state.pawns[state.turn] + roll
    if space > track.finish:
        what = Content.styled("too far", MUTED)
    elif space == track.finish:
        what = Content.styled(" FINISH ", "bold reverse")
    elif (category := track.categories[space]) is None:
        what = Content.assemble((" ?!? ", "bold $accent reverse"), " Challenge")
    else:
        what = Content.assemble(categories.chip(category, names), " ", fit(names[category], 18))
    return Content.assemble((f"{roll}  ", "bold"), what)


def _next_up(scene: Scene[State]) -> Text:
    if isinstance(scene.state.phase, phases.Over):
        return ""
    who = format_name(scene.state.turn, scene.names)
    if scene.to_act is None:
        return Content.assemble(who, (" to roll", MUTED))
    return Content.assemble(who, ", press ", ("enter", "bold $accent"), " to roll")
