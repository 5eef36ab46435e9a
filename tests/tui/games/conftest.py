from tests.tui.screens.match.conftest import _no_waiting  # noqa: F401
