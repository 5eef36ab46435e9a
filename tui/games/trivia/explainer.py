"""How a review words trivia's choices: by the spaces at stake, and the odds of the answer."""

from engine import Event
from engine.analysis import Decision
from engine.trivia import commands
from engine.trivia.challenges import stake_of_dare, stake_of_target
from engine.trivia.commands import Move
from engine.trivia.evaluator import TriviaEvaluator
from engine.trivia.events import Asked, Judged, Trumped
from engine.trivia.state import Defending, State, Trumping
from engine.trivia.track import back
from tui.presentation.commentary import format_count, format_percent
from tui.presentation.explainer import Explainer
from tui.presentation.presenter import Names


class TriviaExplainer(Explainer[State, Move]):
    leads = Judged, Trumped

    def describe(self, state: State, command: Move, names: Names) -> str:
        match command:
            case commands.Challenge(seat):
                return f"challenge {names[seat]}"
            case commands.Trump(seat):
                return f"trump {names[seat]}"
            case commands.Dare():
                return "take the dare"
            case commands.TakeSafe():
                return "take a Safe card"
            case commands.PlaySafe():
                return "play the Safe card"
            case commands.KeepSafe():
                return "keep the Safe card"
            case _:
                return str(command)

    def explain(self, decision: Decision, names: Names) -> str:
        return " ".join(_tell(decision, one, names) for one in (decision.played, decision.best))

    def retell(self, event: Event, state: State, names: Names) -> str | None:
        if isinstance(event, Judged):
            return f"{names[event.seat]} gets a question {'right' if event.right else 'wrong'}."
        return "" if isinstance(event, Asked) else None


def _tell(decision: Decision, command: object, names: Names) -> str:
    """Say what one of the two commands stood to do."""
    state, evaluator, own = decision.state, decision.evaluator, names[decision.seat]
    assert isinstance(evaluator, TriviaEvaluator)
    misses = [format_percent(1 - skill) for skill in evaluator.skills]
    match command, state.phase:
        case commands.Dare(), _:
            right, wrong = state.outlook(stake_of_dare(state))
            odds = format_percent(evaluator.skills[decision.seat])
            return (
                f"A dare goes from {_name_space(state.pawns[decision.seat])} up to {right} if "
                f"right, which {own} is about {odds} of the time, and back to {_name_space(wrong)} "
                "if not."
            )
        case commands.Challenge(seat), _:
            return _tell_challenge(state, seat, names[seat], misses[seat])
        case commands.TakeSafe(), _:
            return _tell_safe_card(state, own, is_better=command == decision.best)
        case commands.Trump(seat), Trumping(spaces=spaces):
            chance = format_percent(evaluator.evaluate(state.next_turn())[seat])
            end = _name_space(back(state.pawns[seat], spaces))
            return f"{names[seat]} stood to win {chance} of the time, and would go back to {end}."
        case commands.KeepSafe(), Defending(target):
            return f"Keeping the card {_tell_risk(state, target, misses[target])}."
        case _:
            return "Playing it ends the challenge at once, but it cannot then stop a later one."


def _tell_challenge(state: State, seat: int, name: str, misses: str) -> str:
    if state.safes[seat] and state.pawns[seat]:
        return f"A challenge makes {name} spend a Safe card, but moves nobody."
    to_go = format_count(state.rules.track.finish - state.pawns[seat], "space")
    return f"Challenging {name}, {to_go} from FINISH, {_tell_risk(state, seat, misses)}."


def _tell_risk(state: State, seat: int, misses: str) -> str:
    lost = state.pawns[seat] - state.outlook(stake_of_target(seat))[1]
    if not lost:
        return "changes nothing: a pawn on START cannot go back"
    return f"puts {format_count(lost, 'space')} at stake, lost about {misses} of the time"


def _tell_safe_card(state: State, own: str, *, is_better: bool) -> str:
    if is_better:
        return f"A Safe card risks nothing, and stops the next challenge to {own}."
    if state.safes[state.turn]:
        return f"{own} held a Safe card already, and another is seldom needed."
    rivals = (space for seat, space in enumerate(state.pawns) if seat != state.turn)
    if min(rivals) >= state.rules.track.challenges[-1]:
        return "A Safe card moves nobody, and no rival had a Challenge space ahead of them."
    return f"A Safe card moves nobody, and helps only if {own} is challenged later."


def _name_space(space: int) -> str:
    return str(space) if space else "START"


EXPLAINER = TriviaExplainer()
