"""Sideline's colours.

Widgets use Textual's variables (`$primary`, `$accent`, `$success`, `$text-muted` ...) and `$line`,
for quiet borders. In the `terminal` theme every background is the terminal's own, so a
highlight needs a mark, or `$block-cursor-text-style`, as well as a colour.
"""

from textual.theme import Theme

TERMINAL = "terminal"
"""The theme for 16 colours and for `NO_COLOR`, whatever the settings say."""


def _painted(name: str, *, dark: bool, line: str, muted: str, **colours: str) -> Theme:
    primary, background, panel = colours["primary"], colours["background"], colours["panel"]
    variables = {
        "line": line,
        "text-muted": muted,
        "border": primary,
        "border-blurred": line,
        "block-cursor-background": primary,
        "block-cursor-foreground": background,
        "block-cursor-text-style": "bold",
        "footer-background": panel,
        "footer-key-foreground": colours["accent"],
        "scrollbar": line,
        "scrollbar-background": background,
        "markdown-h1-color": colours["accent"],
        "markdown-h2-color": primary,
        "markdown-h2-text-style": "bold",
    }
    return Theme(name=name, dark=dark, variables=variables, **colours)  # type: ignore[arg-type]


_FLOODLIGHT = _painted(
    "floodlight",
    dark=True,
    line="#3b4a5a",
    muted="#8b9bab",
    primary="#4fd18b",
    secondary="#5fb3f5",
    accent="#ffc857",
    warning="#ffa552",
    error="#ff6b6b",
    success="#4fd18b",
    foreground="#e6edf3",
    background="#0e141b",
    surface="#161f29",
    panel="#202c39",
)
_DAYLIGHT = _painted(
    "daylight",
    dark=False,
    line="#b9b4a5",
    muted="#666b70",
    primary="#14713f",
    secondary="#1a5fb4",
    accent="#9a5700",
    warning="#b24a00",
    error="#c01c28",
    success="#14713f",
    foreground="#1f2428",
    background="#faf8f1",
    surface="#f0ede2",
    panel="#e3dfd0",
)
_HARDWOOD = _painted(
    "hardwood",
    dark=True,
    line="#5c4a3d",
    muted="#ab9885",
    primary="#f5a356",
    secondary="#7fc0d6",
    accent="#f7d774",
    warning="#f7d774",
    error="#f9706a",
    success="#a3cf6e",
    foreground="#f3e9dc",
    background="#1b1410",
    surface="#261d17",
    panel="#362920",
)
_TERMINAL = Theme(
    name=TERMINAL,
    ansi=True,
    primary="ansi_green",
    secondary="ansi_cyan",
    accent="ansi_yellow",
    warning="ansi_yellow",
    error="ansi_red",
    success="ansi_green",
    foreground="ansi_default",
    background="ansi_default",
    variables={
        "line": "ansi_bright_black",
        "ansi-background": "ansi_default",
        "ansi-foreground": "ansi_default",
        "border": "ansi_green",
        "border-blurred": "ansi_bright_black",
        "block-cursor-background": "ansi_default",
        "block-cursor-foreground": "ansi_green",
        "block-cursor-text-style": "bold reverse",
        "footer-key-foreground": "ansi_yellow",
        "scrollbar": "ansi_green",
        "scrollbar-background": "ansi_default",
        "markdown-h1-color": "ansi_yellow",
        "markdown-h2-color": "ansi_green",
        "markdown-h2-text-style": "bold underline",
    },
)

THEMES = {theme.name: theme for theme in (_FLOODLIGHT, _DAYLIGHT, _HARDWOOD, _TERMINAL)}
DEFAULT = _FLOODLIGHT.name


def theme_for(chosen: str | None, *, few_colours: bool) -> str:
    """Name the theme to draw with. A name that this release lacks gives the default."""
    if few_colours:
        return TERMINAL
    return chosen if chosen in THEMES else DEFAULT
