"""The footer of a screen whose keys are Textual's bindings."""

from functools import partial

from textual.screen import Screen

from tui.widgets.keys import Key, KeyBar


class Footer(KeyBar):
    """One key for each action that can be taken now."""

    DEFAULT_CSS = "Footer { dock: bottom; }"

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, self._follow)

    def on_unmount(self) -> None:
        self.screen.bindings_updated_signal.unsubscribe(self)

    def _follow(self, screen: Screen[object]) -> None:
        keys: dict[str, Key] = {}
        for _, binding, enabled, _ in screen.active_bindings.values():
            if binding.show and enabled:
                press = partial(self.app.simulate_key, binding.key)
                shown = self.app.get_key_display(binding)
                keys.setdefault(binding.action, Key(binding.key, press, binding.description, shown))
        self.show([*keys.values()], ())
