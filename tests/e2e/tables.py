"""Tables of real processes, playing trivia from a deck whose every answer is known."""

from pathlib import Path

from netplay import read_log

DECK = Path(__file__).with_name("sums.deck")
QUICK = ("trivia", "--deck", DECK, "--set", "board=short", "--set", "trumping=off", "--pace", 0)
ANY_PORT = ("--listen", "127.0.0.1:0")


def scholar(process, turns=None):
    """A player who is always right, and stops answering after so many `turns`."""

    def choose(choices):
        nonlocal turns
        if turns is not None and (turns := turns - 1) < 0:
            return None
        if choices[0].startswith("answer"):
            # While the table's own deck has no dealer, the questions have no such choice.
            letters = (line[-7] for line in reversed(process.lines) if line.endswith(") Four"))
            return f"answer {next(letters, 'a')}"
        return choices[-1]

    return choose


def host(sideline, *flags, name="Ann", **manner):
    """The opener, whose `door` has the arguments that bring another peer to the table."""
    opener = sideline("host", *QUICK, *ANY_PORT, "--name", name, *flags, **manner)
    opener.door = (opener.expect("listening:"), "--code", opener.expect("code:"))
    return opener


def join(sideline, opener, *flags, name="Bo", **manner):
    joiner = sideline(
        "join", *opener.door, *ANY_PORT, "--name", name, "--pace", 0, *flags, **manner
    )
    joiner.address = joiner.expect("listening:")
    return joiner


def under_way(sideline, *flags, **manner):
    """Ann and Bo, some turns into a match, with Ann yet to answer her latest `legal:`."""
    ann = host(sideline, "--seed", 1, *flags)
    bo = join(sideline, ann, **manner)
    ann.play_on(scholar(ann, turns=2))
    bo.play_on(scholar(bo))
    for _ in range(3):
        ann.expect("legal:")
    return ann, bo


def play_out(*players):
    """Play to the end, and check that everyone has the same whole match."""
    for player in players:
        player.play_on(scholar(player))
    return agreed(*players)


def agreed(*peers):
    for peer in peers:
        peer.finish()
    recordings = [read_log(peer.log) for peer in peers]
    assert all(one.finished and not one.damage for one in recordings)
    assert len({one.head for one in recordings}) == 1
    assert len({tuple(peer.said("result:")) for peer in peers}) == 1
    assert len(peers[0].said("result:")) == 1
    return recordings[0]
