"""What the engine refuses, and why. Every message is fit to show a player."""


class Refused(Exception):
    """The engine will not do that. Nothing has changed."""


class MalformedCommand(Refused):
    """The text is no command of this game, in any state."""


class IllegalCommand(Refused):
    """The command exists, but a rule forbids it now. The message names the rule."""


class BadSetup(Refused):
    """No match can start from these options, seats and cards."""


class NoOdds(Exception):
    """A match cannot be evaluated. The text says why, as a sentence for a player."""
