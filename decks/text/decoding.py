"""From a file's bytes to its text, with one kind of line end and no colour codes."""

import codecs
import re

from decks.deck import Ambiguous, DeckError, quoted
from decks.limits import MOST_LINES

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_LEGACY = ["cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257"]
_LEGACY += ["cp932", "cp949", "gb18030", "big5", "mac_roman"]
# What `surrogateescape` makes of a byte that is not UTF-8, and that byte in Windows-1252.
_STRAY = re.compile("[\udc80-\udcff]")
_WESTERN = {0xDC00 + n: bytes([n]).decode("cp1252", "replace") for n in range(0x80, 0x100)}
# Western text has no such bytes, no long run of accents, and no such sign inside a word.
_NOT_WESTERN = re.compile(r"\ufffd|[À-ÿ]{4}|[^\x00-\x7f]{5}|[A-Za-z][£¥³¹¼¾¿¯ŽƒˆÕ][a-z]")
# Excel also saves "CSV (Macintosh)" and "CSV (MS-DOS)". In the wrong one, words look like this.
_ODD_WORD = re.compile(
    r"[a-z][À-ÞŠŽŸŒ]|[A-Z][À-ÞŠŽŸŒ][a-z]|[A-Za-z][^\w\s\x00-\x7f’‘–—…´°®™][a-z]|\w[‚\ufffd]"
)
COLOUR = re.compile("\x1b\\[[0-9;]*m")
_BINARY = re.compile("[\x00-\x08]")
_SAMPLE_BYTES = 200_000


def decode(data: bytes, encoding: str | None = None) -> tuple[str, tuple[str, ...]]:
    """The text, and a warning if its encoding had to be guessed. Raises `DeckError`."""
    encoding = encoding or _wide_encoding(data)
    text, warnings = (_strictly(data, encoding), ()) if encoding else _guess(data)
    text = text.replace("\ufeff", "").rstrip("\x1a\x00")
    text = COLOUR.sub("", text)
    if len(_BINARY.findall(text, 0, 4000)) > 3:
        raise DeckError("this is not text or an xlsx workbook: save it as CSV or xlsx")
    text = text.replace("\r\r\n", "\n") if "\r\r\n" in text[:5000] else text
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > MOST_LINES:
        raise DeckError(f"a deck file may have at most {MOST_LINES:,} lines: split it")
    return _unfenced(text), warnings


def _unfenced(text: str) -> str:
    """Text copied from a chat may stand in a Markdown code block."""
    fence = re.match(r"(\s*+)```\w*(?=\n)", text)
    return fence[1] + text[fence.end() :].rstrip().removesuffix("```") if fence else text


def _wide_encoding(data: bytes) -> str | None:
    """UTF-16 or UTF-32, by its mark, or else by the zero half of each ASCII character."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    even, odd = data[:4000:2].count(0), data[1:4000:2].count(0)
    if max(even, odd) > max(4 * min(even, odd), len(data[:4000]) // 50):
        if re.match(rb"[\t-~]{12}", data.removeprefix(codecs.BOM_UTF8)):
            raise DeckError("only part of the file is UTF-16: save all of it as UTF-8")
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _strictly(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding).encode().decode()  # Some codecs let lone surrogates by.
    except LookupError:
        raise DeckError(f"{quoted(encoding)} is no encoding: try utf-8 or windows-1252") from None
    except ValueError:
        doubt = f"the file is cut short or is not {encoding}"
        raise Ambiguous(doubt, "name its encoding with --encoding", "encoding") from None


def _guess(data: bytes) -> tuple[str, tuple[str, ...]]:
    """UTF-8 with any stray bytes as Windows-1252, unless that makes nonsense of them."""
    text = data.decode("utf-8", "surrogateescape")
    stray = _STRAY.search(text)
    if not stray:
        return text, ()
    number, name = text.count("\n", 0, stray.start()) + 1, "Windows-1252"
    lines = text.split("\n")
    sample = "\n".join(filter(_STRAY.search, lines))[:_SAMPLE_BYTES]
    other = _other_encoding(sample)
    if other:
        lines, name = _recoded(lines, other), other
    else:
        lines = [line if line.isascii() else line.translate(_WESTERN) for line in lines]
    words = [word for word in lines[number - 1].split() if not word.isascii()]
    return "\n".join(lines), (
        f"line {number} is not UTF-8, so it and any like it were read as {name}: "
        f"if {quoted(' '.join(words))} is wrong, name the encoding with --encoding",
    )


def _other_encoding(sample: str) -> str | None:
    """What these lines are in, if it is not Windows-1252."""
    western = sample.translate(_WESTERN)
    if _ODD_WORD.search(western) and not re.search(r"[^\x00-\x7f]{3}", western):
        for encoding in ("mac_roman", "cp850"):
            text = _bytes(sample).decode(encoding)
            if not _ODD_WORD.search(text) and not re.search(r"[^\0-\x7fÀ-ÿ“”‘’–—…£°¿¡]", text):
                return encoding
    return _detect(sample) if _NOT_WESTERN.search(western) else None


def _detect(sample: str) -> str | None:
    from charset_normalizer import from_bytes

    whole_lines = sample.rpartition("\n")[0] if len(sample) == _SAMPLE_BYTES else sample
    best = from_bytes(_bytes(whole_lines), cp_isolation=_LEGACY).best()
    return best.encoding if best and best.encoding != "cp1252" else None


def _recoded(lines: list[str], encoding: str) -> list[str]:
    """A short line of another encoding can pass for UTF-8, so the majority decides for those."""
    strays = sum(1 for line in lines if _STRAY.search(line))
    mixed = 2 * strays <= sum(not line.isascii() for line in lines)
    return [
        line if mixed and not _STRAY.search(line) else _bytes(line).decode(encoding, "replace")
        for line in lines
    ]


def _bytes(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")
