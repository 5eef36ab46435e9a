"""`sideline` itself: it finds the command, and turns whatever goes wrong into an exit code."""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import TYPE_CHECKING

import click

from tui.presentation.registry import PACKAGES
from tui.storage import met_cards, players, settings

if TYPE_CHECKING:
    from tui.launch.requests import Request

COMMANDS = {
    **dict.fromkeys(("demo", "play", "host", "join", "watch", "resume"), "tables"),
    **dict.fromkeys(("standings", "results"), "library"),
    **dict.fromkeys(("replay", "report"), "replay"),
    **dict.fromkeys(("tournament", "enter"), "tournament"),
    **{
        name: name
        for name in (
            "learn",
            "export",
            "review",
            "verify",
            "sim",
            "deck",
            "serve",
            "tv",
            "rules",
        )
    },
}
"""The module of each command, in which it is the function of the same name."""
_WARNINGS = "sideline.warnings"


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = import_module(f"tui.cli.{COMMANDS[cmd_name]}")
        command: click.Command = getattr(module, cmd_name)
        return command


def _show_version(context: click.Context, _option: click.Parameter, asked: bool) -> None:
    """Print the code's own release, since a checkout's installed metadata may be older."""
    if asked:
        from netplay.frontend import RELEASE

        click.echo(f"sideline {RELEASE}")
        context.exit()


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    epilog=f"GAME is one of: {', '.join(PACKAGES)}.",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_show_version,
    help="Show the version and exit.",
)
@click.option("--plain", is_flag=True, help="A menu in lines of text, instead of the home screen.")
@click.pass_context
def sideline(context: click.Context, plain: bool) -> int:
    """Tabletop sports games in a terminal, on one machine or across a LAN with no server.

    With no command, it opens the home screen.
    """
    if context.invoked_subcommand is None or COMMANDS[context.invoked_subcommand] == "tables":
        for damage in (
            *settings.describe_damage(),
            *players.describe_damage(),
            *met_cards.describe_damage(),
        ):
            warn(damage)
    if context.invoked_subcommand:
        if plain:
            context.default_map = {context.invoked_subcommand: {"plain": True}}
        return 0
    if plain:
        from tui.plain.console import run_in_console
        from tui.plain.menu import Menu

        run_in_console(lambda console: Menu(console).run(), wrap=True)
        return 0
    if not has_terminal():
        click.echo(context.get_help())
        return 0
    return show_screens(None)


def warn(text: str) -> None:
    """Print a warning, and keep it for the screens, which would cover it."""
    from engine.text import plain

    click.echo(f"warning: {plain(text)}", err=True)
    click.get_current_context().meta.setdefault(_WARNINGS, []).append(text)


def show_screens(request: "Request | None") -> int:
    """Run the request in the Textual app, which only this loads, and return the exit code.

    If the player asks for plain mode, go on there with their match, or run the command again.
    """
    from tui.app.app import SidelineApp

    context = click.get_current_context()
    app = SidelineApp(request, warnings=context.meta.get(_WARNINGS, ()))
    code = app.run_in_terminal()
    if app.next_request:
        return show_screens(app.next_request)
    if not app.wants_plain:
        return code
    log = app.find_interrupted_match()
    return run(["--plain", *(("resume", str(log)) if log else context.obj)])


def has_terminal() -> bool:
    """Whether screens can be shown, and their keys read."""
    return os.isatty(0) and os.isatty(1) and os.environ.get("TERM") != "dumb"


def run(arguments: Sequence[str] | None) -> int:
    """Run a command line, and return its exit code."""
    arguments = sys.argv[1:] if arguments is None else arguments
    _prepare_streams()
    try:
        code: int | None = sideline.main(
            arguments, "sideline", standalone_mode=False, obj=arguments
        )
        sys.stdout.flush()
    except click.Abort:
        raise KeyboardInterrupt from None
    except Exception as error:
        from tui.cli.failures import report_failure

        return report_failure(error, as_json="--json" in arguments)
    return code or 0


def _prepare_streams() -> None:
    """Let any name or card be printed, and keep sockets from taking a closed stream's number."""
    for descriptor, name in enumerate(("stdin", "stdout", "stderr")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "w" if descriptor else "r"))  # noqa: PTH123, SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
