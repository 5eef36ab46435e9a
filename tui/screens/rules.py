"""The screen that shows a game's rules, with a list of their topics."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Markdown
from textual.widgets.markdown import MarkdownBlock

from engine import GAMES
from tui.presentation.registry import PACKAGES, presenter, rules_text
from tui.screens.base import Page
from tui.widgets.form import Form, Row, after


class RulesScreen(Page[None]):
    """A game's rules, opened at the heading `topic`. With `browse`, Tab goes to the next game."""

    AUTO_FOCUS = "#text"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down,j", "scroll(1)", "Scroll", key_display="↑↓", priority=True),
        Binding("up,k", "scroll(-1)", show=False, priority=True),
        Binding("right,l", "turn(1)", "Topic", key_display="←→", priority=True),
        Binding("left,h", "turn(-1)", show=False, priority=True),
        Binding("tab", "next_game", "Next game", priority=True),
        Binding("question_mark,q", "back", show=False),
    ]

    def __init__(self, game: str, topic: str = "", *, browse: bool = False) -> None:
        super().__init__()
        self._games = [game, *after(list(PACKAGES), game, 1)] if browse else [game]
        self._opening_topic = topic.casefold()
        self._sections: list[tuple[str, Widget]] = []
        self._early_turns = 0
        self._status = Content()

    @property
    def game(self) -> str:
        return self._games[0]

    @property
    def topic(self) -> str:
        """The heading of the section at the top of the page."""
        return self._sections[self._find_top_section()][0] if self._sections else ""

    def body(self) -> ComposeResult:
        topics = Form("topics")
        topics.can_focus = False
        yield Horizontal(topics, VerticalScroll(Markdown(open_links=False), id="text"))

    def show_status(self, status: Content) -> None:
        """Keep the turn and the clock of the match beneath in sight, in the title bar."""
        self._status = status
        if self.is_mounted:
            self.show("#aside", status)

    async def on_mount(self) -> None:
        self.show("#aside", self._status)
        self.watch(self.query_one("#text"), "scroll_y", self._highlight_topic, init=False)
        await self._open()

    async def _open(self) -> None:
        self.show("#heading", f"The rules of {presenter(self.game).title}")
        await self.query_one(Markdown).update(_format_rules(self.game))

    def on_markdown_table_of_contents_updated(self, event: Markdown.TableOfContentsUpdated) -> None:
        self.call_after_refresh(self._list_topics, event)

    def _list_topics(self, event: Markdown.TableOfContentsUpdated) -> None:
        """List the topics and go to the first wanted. The event may be for an empty or old page."""
        blocks = {block.id: block for block in self.query(MarkdownBlock)}
        contents = event.table_of_contents
        self._sections = [(title, blocks[at]) for _, title, at in contents if at in blocks]
        if not (titles := [title for title, _ in self._sections]):
            return
        self.query_one(Form).fill([Row(str(n), title) for n, title in enumerate(titles)])
        wanted = (n for n, title in enumerate(titles) if title.casefold() == self._opening_topic)
        self._go_to((next(wanted, 0) + self._early_turns) % len(titles))
        self._early_turns = 0

    def on_resize(self) -> None:
        # Room below the last section, so that it too can stand at the top.
        self.query_one(Markdown).styles.padding = (0, 2, max(0, self.size.height - 8), 2)

    def _go_to(self, section: int) -> None:
        top = self._sections[section][1].virtual_region.y if section else 0
        self.query_one("#text").scroll_to(y=top, animate=False, immediate=True)
        self._highlight_topic()

    def _find_top_section(self) -> int:
        top = self.query_one("#text").scroll_y
        passed = [n for n, (_, at) in enumerate(self._sections) if at.virtual_region.y <= top + 1]
        return max(passed, default=0)

    def _highlight_topic(self) -> None:
        self.query_one(Form).highlighted = self._find_top_section()

    def on_form_chosen(self, event: Form.Chosen) -> None:
        self._go_to(int(event.row.key))

    def action_scroll(self, lines: int) -> None:
        self.query_one("#text").scroll_relative(y=lines, animate=False, immediate=True)

    def action_turn(self, step: int) -> None:
        if self._sections:
            self._go_to((self._find_top_section() + step) % len(self._sections))
        else:
            self._early_turns += step

    async def action_next_game(self) -> None:
        self._games.append(self._games.pop(0))
        self._sections = []
        await self._open()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "next_game" or len(self._games) > 1


def _format_rules(game: str) -> str:
    """Return the rules, with the options under the labels that the new-game screen gives them."""
    lines = [
        f"- **{option.label}** ({option.expected}). {option.help}" for option in GAMES[game].options
    ]
    return "\n".join([rules_text(game), "", "## Options", "", *lines])
