"""The README's `sideline` lines work as typed, and the manual's links lead somewhere.

`.ci/run` and `.ci/check-install` run the README's other commands.
"""

import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def readme_commands():
    blocks = re.findall(r"```sh\n(.*?)```", PAGES[0].read_text(encoding="utf-8"), re.DOTALL)
    return [shlex.split(line, comments=True) for block in blocks for line in block.splitlines()]


def test_the_readmes_short_cuts_work_as_typed(lan, sideline):
    opener, friend = lan.machines(2)
    for number, machine in enumerate([opener, friend], 20):
        machine.run(f"ip addr add 192.168.1.{number}/24 dev eth0")
    signs_of_life = {
        "learn": (friend, "legal:"),
        "play": (friend, "legal:"),
        "host": (opener, "code:"),
        "join": (friend, "- Lowest roll starts"),
        "watch": (friend, "- Lowest roll starts"),
        "serve": (opener, "code:"),
    }
    lines = [words[1:] for words in readme_commands() if words[0] == "sideline"]
    assert [words[0] for words in lines] == [*signs_of_life]
    for words in lines:
        machine, sign = signs_of_life[words[0]]
        sideline(*words, **machine.manner).expect(sign)


def test_ci_knows_every_other_command_in_the_readme():
    others = {" ".join(words[:2]) for words in readme_commands() if words[0] != "sideline"}
    assert others == {"make play", "make test", "pipx install", "uv tool"}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_a_heading(page):
    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8"))
    for path, anchor in links:
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in {re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings}
