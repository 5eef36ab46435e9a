"""Make the README's pictures, in docs/pictures: `make pictures`.

Each is the real app in tmux, in a seeded match that bots have played up to a telling moment.
They are PNGs, so that whoever looks needs no font. It needs pngquant, and what `screenshot` needs.
The first, `goal`, moves: it is a clip from the whole match of `soccer`.
"""

import asyncio
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import Any

from attrs import evolve, frozen

import netplay
from engine import Level
from engine.skate import state as skate
from engine.skate.phases import Building
from engine.soccer import state as soccer
from engine.soccer.phases import Moving
from engine.trivia import state as trivia
from netplay import Manner, Person, Recording
from scripts import screenshot
from scripts.moving_picture import save_gif
from tui.export import pick_clip
from tui.launch import planning
from tui.presentation.reporter import Mark
from tui.reports import Outline

FOLDER = Path(__file__).parent.parent / "docs" / "pictures"
DEADLINE_S, STILL_S = 60, 1.0
TERMINAL = {
    "COLORTERM": "truecolor",
    "LANG": "C.UTF-8",
    "SIDELINE_DISCOVERY": "off",
    "SIDELINE_LISTEN": "127.0.0.1",
}
SHRINK = ("pngquant", "128", "--nofs", "--speed=1", "--strip", "--force")
ANN, BO, CY = (Person(name, name) for name in ("Ann", "Bo", "Cy"))


@frozen
class Picture:
    """The match stops in the first state that is `telling`, and the screen then `shows` this.

    With no such test, it is played to its end and reviewed.
    """

    game: str
    seats: Sequence[Person | Level]
    options: Mapping[str, str]
    seed: int
    telling: Callable[[Any], bool] | None
    shows: str
    size: tuple[int, int] = (110, 32)


def a_question_mid_race(state: trivia.State) -> bool:
    return isinstance(state.phase, trivia.Choosing) and min(state.pawns) > 10


def a_run_in_open_play(state: soccer.State) -> bool:
    is_run = isinstance(state.phase, Moving) and state.phase.roll in (2, 3)
    home, away = state.teams
    is_open = not state.restart and not home.mask & away.mask
    return is_run and is_open and min(state.score) > 0


def a_trick_of_three_cards(state: skate.State) -> bool:
    if not isinstance(phase := state.phase, Building) or phase.owed or not phase.open:
        return False
    return len(phase.trick.cards) == 3 and all(0 < len(one.hand) < 5 for one in state.skaters)


FOUR, SHORT = (ANN, BO, CY, Level.HARD), {"half_minutes": "10", "move_seconds": "0"}
PICTURES = {
    "trivia": Picture("trivia", FOUR, {}, 1, a_question_mid_race, "your turn to answer"),
    "soccer": Picture("soccer", (ANN, BO), SHORT, 2, a_run_in_open_play, "Move"),
    "skate": Picture("skate", (ANN, BO, CY), {}, 10, a_trick_of_three_cards, "attempts left"),
    "review": Picture("skate", (ANN, BO), {}, 10, None, "Key moments", size=(124, 36)),
}


async def play(picture: Picture, home: Path) -> tuple[Recording, Path]:
    """The match, as far as the picture needs it, and its log."""
    plan = planning.make_plan(picture.game, picture.seats, picture.options, seed=picture.seed)
    table, rng = await netplay.play(plan, Manner(home=home)), Random(picture.seed)
    recording, log = table.recording, table.log_path
    assert recording
    assert log
    while True:
        await table.until(lambda: table.view.to_act is not None or recording.finished)
        state = recording.position.state
        if recording.finished or (picture.telling and picture.telling(state)):
            await table.close()
            return recording, log
        table.play(str(recording.game.bot(state, Level.NORMAL, rng)))


def command(picture: Picture, home: Path) -> list[str]:
    """The arguments that open Sideline at the picture's moment."""
    recording, log = asyncio.run(play(picture, home))
    if picture.telling is None:
        return ["review", str(log)]
    if recording.finished:
        sys.exit(f"the {picture.game} match never came to its moment: try another seed")
    return ["resume"]


def at_rest(tmux: list[str], text: str) -> screenshot.Pane:
    """The pane, once it shows this text and has stopped changing."""
    deadline, before = time.monotonic() + DEADLINE_S, None
    while (pane := screenshot.capture(tmux)) != before or text not in pane.text:
        if time.monotonic() > deadline:
            sys.exit(f"the screen never came to rest on {text!r}:\n{pane.text}")
        before = pane
        time.sleep(STILL_S)
    return pane


def take(picture: Picture, home: Path) -> screenshot.Pane:
    tmux = ["tmux", "-u", "-f", os.devnull, "-S", str(home / "tmux")]
    terminal = TERMINAL | {"SIDELINE_HOME": str(home), "PATH": os.environ["PATH"]}
    sideline = [sys.executable, "-m", "tui", *command(picture, home)]
    size = ["-x", str(picture.size[0]), "-y", str(picture.size[1])]
    subprocess.run([*tmux, "new-session", "-d", *size, *sideline], env=terminal, check=True)
    try:
        return at_rest(tmux, picture.shows)
    finally:
        subprocess.run([*tmux, "kill-server"], check=False)


def film_goal(home: Path) -> None:
    """Film the match's best goal."""
    whole = evolve(PICTURES["soccer"], telling=None)
    outline = Outline(asyncio.run(play(whole, home))[0])
    goals = (clip for clip in outline.clips if clip.mark is Mark.SCORE)
    save_gif(pick_clip(outline, max(goals, key=lambda goal: goal.drama)), FOLDER / "goal.gif")


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    for name in sys.argv[1:] or ["goal", *PICTURES]:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
            if name == "goal":
                film_goal(Path(home))
                continue
            screenshot.save(take(PICTURES[name], Path(home)), whole := Path(home, "whole.png"))
            subprocess.run([*SHRINK, "--output", FOLDER / f"{name}.png", whole], check=True)


if __name__ == "__main__":
    main()
