"""Report a user's mistake as one line and an exit code. A bug keeps its traceback."""

import json
import sys
from contextlib import suppress

import click

from decks import DeckError
from engine import BadSetup, Refused
from engine.text import plain
from netplay import BadLog, NetplayError
from netplay.frontend import describe_os_error
from tui.plain.output import discard_output
from tui.storage.paths import CannotStore
from tui.system.command_line import command_line

FAILURE = 1
WRONG_USAGE = 2


def report_failure(error: Exception, *, as_json: bool) -> int:
    """Print the error, and return the exit code. With `--json`, print it as an object too.

    A command that raises a bare `ClickException` has already printed its own object.
    """
    if isinstance(error, BrokenPipeError):
        discard_output()
        return 0
    message, code = _explain(error)
    try:
        if as_json and type(error) is not click.ClickException:
            click.echo(json.dumps({"ok": False, **_details(error, message)}))
        sys.stdout.flush()
    except OSError:
        discard_output()
    with suppress(OSError):
        click.echo(f"sideline: {plain(message)}", err=True)
    return code


def _explain(error: Exception) -> tuple[str, int]:
    match error:
        case click.UsageError():
            return _add_help_hint(error), WRONG_USAGE
        case click.ClickException():
            return error.format_message(), error.exit_code
        case BadSetup():
            return str(error), WRONG_USAGE
        case BadLog() if error.line > 1:
            return describe_damage(error), FAILURE
        case BadLog():
            return error.reason, FAILURE
        case NetplayError() | DeckError() | CannotStore() | Refused():
            return str(error), FAILURE
        case OSError():
            return (
                f"cannot use {error.filename or 'the output'}: {describe_os_error(error)}",
                FAILURE,
            )
        case _:
            raise error


def describe_damage(damage: BadLog) -> str:
    return f"the log is damaged at {damage}; another player's copy may be whole"


def _add_help_hint(error: click.UsageError) -> str:
    no_command = isinstance(error, click.exceptions.NoArgsIsHelpError)
    message = "name a command" if no_command else error.format_message().rstrip(".")
    command = error.ctx.command_path.split()[1:] if error.ctx else []
    return (
        f"{message}{'' if message.endswith('?') else '.'} See: {command_line(*command, '--help')}"
    )


def _details(error: Exception, message: str) -> dict[str, object]:
    if isinstance(error, BadLog):
        return {"line": error.line, "reason": error.reason}
    return {"reason": plain(message)}
