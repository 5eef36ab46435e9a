"""Parse a cell that is not plain text: a list, a formula's error, or a guarded value."""

import re

FAILED_FORMULA = "a cell holds a formula's error"

_ERROR = re.compile(r"#(?:NAME\?|N/A|REF!|VALUE!|DIV/0!|NUM!|NULL!|ERROR!|#{3,})")
_GUARDED = re.compile(r'="([^"]*)"')
_ITEM = re.compile(r"""'((?:[^'\\]|\\.)*+)'|"((?:[^"\\]|\\.)*+)"|(-?[\d.]++)""")
_CODED_LIST = re.compile(rf"\[\s*(?:(?:{_ITEM.pattern})\s*(?:,\s*|(?=\])))*+\]")
_LABEL = re.compile(r"(?:^|[\s,;|])\(?([A-Ha-h])[.)]\s")
_SIGNS = (r"\|", "\n", ";", r", (?![JS]r\b)", " / ", r",(?! |\d{3}\b)")


def is_error(cell: str) -> bool:
    """Whether the cell is a formula's error. Excel saves `#NAME?` in place of `-3 under`."""
    return bool(_ERROR.fullmatch(cell))


def remove_guard(cell: str) -> str:
    """Unwrap `="7-3"`, with which a file keeps a spreadsheet from making a date of `7-3`."""
    guarded = _GUARDED.fullmatch(cell)
    return guarded[1] if guarded else cell


def split_list(cell: str, *, is_plural: bool) -> list[str]:
    """Split a cell into items. Punctuation parts it only if its heading promises several."""
    if _CODED_LIST.fullmatch(cell):
        return [_unescape("".join(item)) for item in _ITEM.findall(cell)]
    before, *labelled = _LABEL.split(cell)
    if not before and len(labelled) > 2 and "abcdefgh".startswith("".join(labelled[::2]).lower()):
        return [item.strip(" \n,;|") for item in labelled[1::2]]
    for sign in _SIGNS if is_plural else _SIGNS[:1]:
        if len(parts := re.split(sign, cell)) > 1:
            return [item.strip() for item in parts]
    return [cell]


def _unescape(item: str) -> str:
    def character(escape: re.Match[str]) -> str:
        return chr(int(escape[1], 16)) if escape[1] else " " if escape[2] in "nrt" else escape[2]

    return re.sub(r"\\(?:[ux]((?<=u)[0-9a-fA-F]{4}|[0-9a-fA-F]{2})|(.))", character, item)
