"""`sideline verify`."""

import json
from pathlib import Path

import click

from engine.text import listed
from netplay import Recording, read_log
from tui.cli import flags
from tui.presentation.commentary import format_count, name_seats


@click.command()
@click.argument("log", type=flags.FILE)
@flags.as_json
def verify(log: Path, as_json: bool) -> None:
    """Check the chain, signatures, dice and rules of a log."""
    recording = read_log(log)
    if recording.damage:
        raise recording.damage
    click.echo(json.dumps(_to_json(recording)) if as_json else "\n".join(_format_report(recording)))


def _to_json(recording: Recording) -> dict[str, object]:
    return {
        "ok": True,
        "game": recording.game.name,
        "match": recording.id,
        "head": recording.head,
        "entries": recording.entries,
        "finished": recording.finished,
        "seats": recording.header.names,
        "winners": recording.winners,
        "torn": recording.torn,
        "seeded": recording.header.seeded,
        "rolls": recording.rolls,
        "unwitnessed_rolls": recording.unwitnessed_rolls,
        "carry_ons": recording.carry_ons,
    }


def _format_report(recording: Recording) -> list[str]:
    entries, header = format_count(recording.entries, "entry", "entries"), recording.header
    torn = "; a torn last line was left out" if recording.torn else ""
    return [
        f"ok: the chain, signatures, dice and rules hold for {entries}{torn}",
        f"game: {header.game}, between {listed([*header.names], 'and')}",
        f"outcome: {_describe_outcome(recording)}",
        f"dice: {_describe_dice(recording)}",
        f"carry-ons: {recording.carry_ons}",
        f"match: {recording.id}",
        f"head: {recording.head}",
    ]


def _describe_outcome(recording: Recording) -> str:
    if not recording.finished:
        return "unfinished"
    winners = name_seats(recording.winners, recording.header.names)
    return f"won by {winners}" if winners else "drawn"


def _describe_dice(recording: Recording) -> str:
    rolls = format_count(recording.rolls, "roll")
    if recording.header.seeded:
        return f"{rolls}, all following from seed {recording.header.seed}"
    return f"{rolls}, {recording.unwitnessed_rolls} unwitnessed"
