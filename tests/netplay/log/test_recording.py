"""The readers of logs, messages and tickets: any bytes give a value or a clear refusal."""

import codecs
import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from netplay import BadLog, TableError, codec, read_log
from netplay.errors import Unreadable
from netplay.limits import MAX_LOG_BYTES
from netplay.log.recording import read_recording
from netplay.storage.store import read_ticket
from tests.netplay.logs import Log
from tests.netplay.mutations import mutated


@pytest.fixture(scope="module")
def data():
    log = Log(3).play(6).carry_on(1)
    return log.write("back", back=log.return_of(1)).play().data


def refusal(data):
    with pytest.raises(BadLog) as caught:
        read_recording(data)
    return str(caught.value)


def test_a_whole_log_verifies(data):
    recording = read_recording(data)
    assert (recording.finished, recording.damage, recording.torn) == (True, None, False)
    assert recording.entries == data.count(b"\n") - 1


@pytest.mark.parametrize(
    "resave",
    [
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: codecs.BOM_UTF8 + data,
        lambda data: data.decode().encode("utf-16"),
        lambda data: data.removesuffix(b"\n"),
        lambda data: data + b"\n\n",
    ],
)
def test_a_log_survives_windows_and_editors(data, resave):
    assert read_recording(resave(data)).head == read_recording(data).head


@pytest.mark.parametrize("lost", [2, 3, 50, 300])
def test_a_torn_last_line_is_dropped(data, lost):
    recording = read_recording(data[:-lost])
    assert (recording.torn, recording.damage, recording.finished) == (True, None, False)
    assert recording.entries == data.count(b"\n") - 2


def test_a_line_of_zeros_left_by_a_power_cut_is_torn(data):
    assert read_recording(data + b"\0" * 400).torn


@pytest.mark.parametrize(
    ("alter", "reason"),
    [
        (lambda lines: [lines[0].replace(b'"by":', b'"ms":1,"by":'), *lines[1:]], "altered"),
        (lambda lines: [lines[0][:100], *lines[1:]], "not a signed entry"),
        (lambda lines: [lines[0][:-20].upper() + lines[0][-20:], *lines[1:]], "not a signed"),
        (lambda lines: lines[1:], "does not follow"),
        (lambda lines: [lines[1], lines[0], *lines[2:]], "does not follow"),
    ],
)
def test_damage_is_reported_with_its_line_and_the_rest_is_kept(data, alter, reason):
    lines = data.splitlines(keepends=True)
    recording = read_recording(b"".join(lines[:4]) + b"\n".join(alter(data.splitlines()[4:])))
    assert (recording.entries, recording.damage.line) == (3, 5)
    assert reason in recording.damage.reason


def test_an_altered_header_breaks_the_first_entry(data):
    damage = read_recording(data.replace(b'"Ann"', b'"Eve"', 1)).damage
    assert (damage.line, "altered" in damage.reason) == (2, True)


@pytest.mark.parametrize(
    ("old", "new"),
    [(b'"sideline":', b'"sideline":9'), (b'"rules":', b'"rules":9'), (b'"trivia"', b'"curling"')],
)
def test_a_log_from_a_newer_sideline_says_so(data, old, new):
    assert "a newer Sideline wrote this log" in refusal(data.replace(old, new, 1))


def test_files_that_are_no_logs(tmp_path):
    assert "empty" in refusal(b"\n")
    assert "not a Sideline log" in refusal(b'{"question": "Who?"}\n')
    with (tmp_path / "huge").open("wb") as huge:
        huge.truncate(MAX_LOG_BYTES + 1)
    for name, reason in [("missing", "no such file"), (".", "directory"), ("huge", "over 256 MiB")]:
        with pytest.raises(BadLog, match=reason):
            read_log(tmp_path / name)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (b'{"a":' + b"[" * 8 + b"]" * 8 + b"}", "nested more than 8"),
        (b"[" * 200_000, "not valid JSON"),
        (b'{"a":1,"a":2}', "not valid JSON"),
        (b'{"a":' + b"9" * 5000 + b"}", "not valid JSON"),
        (b'"\xff"', "not valid JSON"),
        (b"[]", "not a JSON object"),
    ],
)
def test_json_has_limits(text, reason):
    with pytest.raises(Unreadable, match=reason):
        codec.parse(text)


@pytest.mark.parametrize(
    ("value", "kind"),
    [
        ("1", int),
        (1.0, int),
        (True, int),
        (2**53, int),
        (1, str),
        ("\ud800", str),
        (1, bool),
        ("abc", tuple[str, ...]),
        ({"a": 1}, tuple[str, ...]),
    ],
)
def test_nothing_is_coerced(value, kind):
    with pytest.raises(Unreadable):
        codec.structure(value, kind)


SHORT_LOG = Log(3).play(2).carry_on(1).data


@settings(max_examples=300)
@given(st.data())
def test_any_change_to_a_log_is_noticed_and_refused_in_one_line(source):
    lines = SHORT_LOG.splitlines()
    index = source.draw(st.integers(0, len(lines) - 1))
    line = source.draw(mutated(lines[index]).filter(lambda new: new.strip() != lines[index]))
    try:
        recording = read_recording(b"\n".join([*lines[:index], line, *lines[index + 1 :], b"x\n"]))
    except BadLog as error:
        recording, problem = None, error
    else:
        problem = recording.damage
    assert problem.line <= index + 2 + line.count(b"\n") + line.count(b"\r")
    assert problem.reason.isprintable()


@given(st.data())
def test_any_ticket_is_read_or_refused(tmp_path_factory, source):
    ticket = {"sideline_ticket": 1, "private": "0" * 64, "log": "x", "memory": {"round": 1}}
    path = tmp_path_factory.getbasetemp() / "ticket.json"
    path.write_bytes(source.draw(mutated(json.dumps(ticket).encode())))
    with suppress(TableError):
        assert len(read_ticket(path).private) == 64
