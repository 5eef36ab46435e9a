"""A game's options and the table's hints as a form, which offers only the mixes that work."""

from collections.abc import Collection, Mapping

from textual import work
from textual.message import Message

from engine import BadSetup, Option
from engine.game import AnyGame
from netplay.frontend import HINTS_OPTION
from tui.presentation.registry import presenter
from tui.screens.base import sentence
from tui.widgets.dialogs import Ask
from tui.widgets.form import Form, Row, after


class OptionsForm(Form):
    """A form of options. It posts `Proposed` for a change, and shows only what `offer` gives it."""

    class Proposed(Message):
        def __init__(self, options: Mapping[str, str], passed_over: BadSetup | None) -> None:
            super().__init__()
            self.options = options
            self.passed_over = passed_over
            """Why a choice was skipped on the way to these options, if one was."""

    class HintsTurned(Message):
        def __init__(self, *, on: bool) -> None:
            super().__init__()
            self.on = on

    _game: AnyGame
    _values: Mapping[str, str]

    def __init__(self) -> None:
        super().__init__("options", "Options", label_width=18)

    def offer(
        self,
        game: AnyGame,
        values: Mapping[str, str],
        *,
        hints: bool | None,
        editable: bool = True,
        fixed: Collection[str] = (),
    ) -> None:
        """Show these values. `hints` is None where no person plays."""
        self._game, self._values = game, values
        shown = (one for one in game.options if one.key != HINTS_OPTION)
        rows = [self._make_row(one, editable and one.key not in fixed) for one in shown]
        if hints is not None and presenter(game.name).offers_hints(values):
            about = "Whether a player may ask for a hard bot's choice. Everybody sees each hint."
            rows.append(Row(HINTS_OPTION, "Hints", "on" if hints else "off", about, turns=editable))
        self.fill(rows)

    def _make_row(self, option: Option, editable: bool) -> Row:
        value = self._values.get(option.key, option.default)
        others = after(option.choices, value, 1)
        objections = [self._check_choice(option, choice) for choice in others]
        stuck = editable and bool(others) and all(objections)
        about = sentence(objections[0]) if stuck else option.help
        if editable and option.numbers:
            about += " Enter takes any number."
        return Row(option.key, option.label, value, about, turns=editable, muted=stuck)

    def _check_choice(self, option: Option, choice: str) -> BadSetup | None:
        try:
            self._game.settle({**self._values, option.key: choice})
        except BadSetup as error:
            return error
        return None

    def _find_option(self, row: Row) -> Option:
        return next(option for option in self._game.options if option.key == row.key)

    def on_form_turned(self, event: Form.Turned) -> None:
        event.stop()
        if event.row.key == HINTS_OPTION:
            self.post_message(self.HintsTurned(on=event.row.value == "off"))
        else:
            option = self._find_option(event.row)
            self._propose(option, after(option.choices, self._values[option.key], event.step))

    def on_form_chosen(self, event: Form.Chosen) -> None:
        event.stop()
        if (
            event.row.turns
            and event.row.key != HINTS_OPTION
            and self._find_option(event.row).numbers
        ):
            self._ask(self._find_option(event.row))
        elif event.row.turns:
            self.post_message(self.Turned(event.row, 1))

    @work(exclusive=True)
    async def _ask(self, option: Option) -> None:
        question = Ask(option.label, f"{option.help}\nType {option.expected}.")
        if typed := await self.app.push_screen_wait(question):
            self._propose(option, [typed])

    def _propose(self, option: Option, choices: list[str]) -> None:
        """Propose the first of these choices that the game accepts, or else say why none is."""
        first_objection = None
        for choice in choices:
            if (objection := self._check_choice(option, choice)) is None:
                options = self._game.settle({**self._values, option.key: choice})
                self.post_message(self.Proposed(options, first_objection))
                return
            first_objection = first_objection or objection
        if first_objection:
            self.post_message(self.Objected(first_objection))
