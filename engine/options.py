"""A game's options. They are text on the command line and in a log, and are checked here."""

from collections.abc import Mapping, Sequence

from attrs import frozen

from engine.errors import BadSetup
from engine.text import listed

ON_OFF = ("on", "off")


@frozen
class Option:
    """One `KEY=VALUE`. A menu offers `choices`; any whole number in `numbers` will also do."""

    key: str
    label: str
    help: str
    default: str
    choices: tuple[str, ...]
    numbers: range = range(0)

    @property
    def expected(self) -> str:
        words = [choice for choice in self.choices if not self._in_range(choice)]
        if self.numbers:
            words.append(f"a number from {self.numbers[0]} to {self.numbers[-1]}")
        return listed(words)

    def check(self, value: str) -> str:
        """Check a value and return it as a log spells it."""
        value = value.strip().lower()
        if value in self.choices:
            return value
        if self._in_range(value):
            return str(int(value))
        raise BadSetup(f"{self.key} cannot be {value!r}: choose {self.expected}")

    def _in_range(self, value: str) -> bool:
        return value.isascii() and value.isdigit() and len(value) < 9 and int(value) in self.numbers


def complete(options: Sequence[Option], given: Mapping[str, str]) -> dict[str, str]:
    """A checked value for every option, with defaults for those not given."""
    keys = [option.key for option in options]
    for key in given:
        if key not in keys:
            raise BadSetup(f"there is no option {key!r}: choose {listed(keys)}")
    return {option.key: option.check(given.get(option.key, option.default)) for option in options}
