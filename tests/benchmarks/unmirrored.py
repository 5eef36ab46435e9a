"""Sideline with no copy of the terminal: every frame goes out as Textual writes it."""

import runpy

from tui.terminal.screen_diff import ScreenDiff

if __name__ == "__main__":
    ScreenDiff.shorten = lambda _self, output, hold=False: output
    runpy.run_module("tui", run_name="__main__")
