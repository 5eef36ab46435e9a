"""`sideline deck`: check, export, import and list decks."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any, get_args

import click
from attrs import asdict, fields_dict

import decks
from decks import Deck, DeckError, Hints
from decks.hints import FORMATS, AnswerAs, named_columns, named_separator
from decks.library import playable
from tui.storage.paths import decks_folder, prepare_decks_folder
from tui.system.command_line import command_line

_MAX_SHOWN = 20


def _separator(context: click.Context, flag: click.Parameter, name: str | None) -> str | None:
    if name == "":
        raise click.BadParameter("give a character, or a name such as tab")
    return name and named_separator(name)


def _columns(context: click.Context, flag: click.Parameter, names: str | None) -> object:
    return names and named_columns(names)


_HINT_FLAGS = (
    click.option(
        "--format",
        type=click.Choice(FORMATS, case_sensitive=False),
        metavar="NAME",
        help=f"One of {', '.join(FORMATS)}. By default the content decides.",
    ),
    click.option("--encoding", metavar="NAME", help="Such as utf-8 or windows-1250."),
    click.option(
        "--separator", callback=_separator, help="What parts the cells, such as ';' or tab."
    ),
    click.option(
        "--card-separator", callback=_separator, help="What parts the cards, if not a line end."
    ),
    click.option("--header/--no-header", default=None, help="Whether a table has a header."),
    click.option(
        "--columns",
        callback=_columns,
        metavar="LIST",
        help="What each column holds, with commas between: question, answer, choice, mark, "
        "wrong, accept, category, level, note or skip.",
    ),
    click.option(
        "--answer-as",
        type=click.Choice(get_args(AnswerAs), case_sensitive=False),
        help="How a file names the right choice. A number counts from 1, an index from 0.",
    ),
    click.option("--category", metavar="NAME", help="The category of cards that have none."),
)


def _reads_file(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the FILE argument, and the flags that say how to read it as `hints`."""

    @wraps(command)
    def gathered(**options: Any) -> None:
        hints = Hints(**{name: options.pop(name) for name in fields_dict(Hints)})
        with _refusals():
            command(hints=hints, **options)

    for flag in (*reversed(_HINT_FLAGS), click.argument("file")):
        gathered = flag(gathered)
    return gathered


@contextmanager
def _refusals() -> Iterator[None]:
    try:
        yield
    except DeckError as error:
        raise click.ClickException(str(error)) from None


@click.group(epilog=f"The built-in decks are: {', '.join(decks.BUILT_IN)}.")
def deck() -> None:
    """Check, export, import and list decks.

    FILE is a file of questions, an installed deck, or a built-in one.
    """


@deck.command()
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@_reads_file
def check(file: str, hints: Hints, as_json: bool) -> None:
    """Show what a deck holds, and what would be skipped."""
    try:
        found = decks.load(file, decks_folder(), hints)
    except DeckError as error:
        if as_json:
            click.echo(json.dumps(_summary(Deck("", ())) | {"kind": None, "reason": str(error)}))
        raise
    click.echo(json.dumps(_summary(found)) if as_json else "\n".join(_report(found)))
    playable(found)


@deck.command()
@click.option(
    "--text", is_flag=True, help="Print the editable format, the only one for other cards."
)
@_reads_file
def export(file: str, hints: Hints, text: bool) -> None:
    """Print a deck of questions as JSON, one card a line."""
    found = decks.load(file, decks_folder(), hints)
    for line in _losses(found):
        click.echo(line, err=True)
    exported = decks.export(playable(found), as_json=not text)
    sys.stdout.buffer.write(exported.encode())  # UTF-8, whatever the locale.
    sys.stdout.buffer.flush()


@deck.command("import")
@click.option("--name", help="What to call the deck. By default, after the file.")
@click.option("--replace", is_flag=True, help="Replace a deck of that name, keeping a .bak copy.")
@_reads_file
def import_(file: str, hints: Hints, name: str | None, replace: bool) -> None:
    """Install a deck, to play it by name."""
    found = decks.load(file, decks_folder(), hints)
    click.echo("\n".join(_report(found)))
    path = decks.install(playable(found), prepare_decks_folder(), name, replace=replace)
    click.echo(f"Installed as {path.stem}, in a file that you can edit: {path}")
    click.echo(f"Play it with: {command_line('play', found.kind, '--deck', path.stem)}")


@deck.command("list")
def list_() -> None:
    """List the built-in and installed decks."""
    names = [*decks.BUILT_IN, *decks.installed(decks_folder())]
    for name in names:
        source = name if name in decks.BUILT_IN else decks_folder() / f"{name}.deck"
        try:
            found = decks.load(source)
            about = _contents(found) + ", built in" * (name in decks.BUILT_IN)
        except DeckError as error:
            about = str(error)
        click.echo(f"{name:{max(map(len, names))}}  {about}")


def _summary(found: Deck) -> dict[str, object]:
    return {
        "ok": bool(found.cards),
        "kind": found.kind,
        "cards": len(found.cards),
        "categories": found.categories,
        "skipped": [asdict(skip) for skip in found.skipped],
        "warnings": [*found.warnings, *decks.advice(found)],
        "format": found.format,
    }


def _report(found: Deck) -> Iterator[str]:
    """The first card is shown, so that a player sees at once if the columns were misread."""
    yield f"Read {found.name} as {found.format}: {_contents(found)}"
    if found.encoding:
        yield f"Encoding: {found.encoding}"
    counts = list(found.categories.items())
    yield from (f"  {count:>7,}  {name}" for name, count in counts[:_MAX_SHOWN])
    if counts[_MAX_SHOWN:]:
        yield f"           and {len(counts) - _MAX_SHOWN:,} more categories"
    if found.cards and found.has_questions:
        card = found.cards[0]
        yield f"First card: {card.question}"
        yield f"    answer: {card.answer}"
        yield from (f"     wrong: {choice}" for choice in card.wrong)
    yield from _losses(found)
    yield from (f"warning: {advice}" for advice in decks.advice(found))


def _contents(found: Deck) -> str:
    cards = f"{len(found.cards):,} {found.kind} card{'s' * (len(found.cards) != 1)}"
    return f"{cards}, {len(found.skipped):,} skipped" if found.skipped else cards


def _losses(found: Deck) -> Iterator[str]:
    yield from (f"skipped line {skip.line}: {skip.reason}" for skip in found.skipped)
    yield from (f"warning: {warning}" for warning in found.warnings)
