"""Turn a file's bytes into text. chardet names the encoding, and ftfy mends garbled accents."""

import codecs
import re
from typing import NamedTuple

from decks.deck import Ambiguous, DeckError, quote
from decks.limits import MAX_LINES
from decks.text.lines import COLOUR_CODE

_ACCENTED = re.compile(r"\w{0,20}[^\W\x00-\x7f][^\s,;\"]{0,20}")
_NOT_ASCII = re.compile(r"[^\s,;\"]{0,20}[^\x00-\x7f\xa0][^\s,;\"]{0,20}")
_CONTROL = re.compile("[\x00-\x08]")


class Decoded(NamedTuple):
    text: str
    """With `\\n` line ends."""
    encoding: str
    """Its name and an accented word to check it by, or nothing if the text is ASCII."""
    warnings: tuple[str, ...] = ()


def decode(data: bytes, encoding: str | None = None) -> Decoded:
    """Decode a file, with a warning if its encoding was a guess. Raises `DeckError`."""
    if len(data) % 2 or not data.startswith(codecs.BOM_UTF16_BE):  # Else it is half of a letter.
        data = data.removesuffix(b"\x1a")  # The end-of-file mark of DOS.
    name = encoding or _detect_encoding(data)
    text = _clean_up(_decode_as(data, name))
    is_unicode = codecs.lookup(name).name.startswith("utf")
    if not is_unicode:
        text, _ = fix_mojibake(text)  # Some of its lines may have been pasted in as UTF-8.
    if not (sample := _find_sample(text)):
        return Decoded(text, "")
    warning = (
        f"the file is not UTF-8, and was read as {name}: "
        f"if {sample} is wrong, name the encoding with --encoding"
    )
    return Decoded(text, f"{name}, as in {sample}", () if encoding or is_unicode else (warning,))


def _find_sample(text: str) -> str:
    """Quote the first word with an accent, or else with any other sign that is not ASCII."""
    if text.isascii():
        return ""
    lines = [(n, line) for n, line in enumerate(text.split("\n"), 1) if not line.isascii()]
    for pattern in (_ACCENTED, _NOT_ASCII):
        for number, line in lines[:1000]:
            if word := pattern.search(line[:2000]):
                return f"{quote(word[0])} on line {number}"
    return ""


def fix_mojibake(text: str) -> tuple[str, tuple[str, ...]]:
    """Mend what another program garbled (`PelÃ©`), with warnings of that and of lost letters."""
    if text.isascii():
        return text, ()
    import ftfy

    lines = text.split("\n")
    mended = [line if line.isascii() else ftfy.fix_encoding(line) for line in lines]
    warnings = []
    if lost := next((n for n, line in enumerate(mended, 1) if "\ufffd" in line), 0):
        warnings.append(f"line {lost} has lost a letter, which shows as \ufffd")
    if first := next((n for n, line in enumerate(lines, 1) if line != mended[n - 1]), 0):
        words = " ".join(_NOT_ASCII.findall(mended[first - 1][:2000]))
        warnings.append(
            f"line {first} and any like it had garbled accents, which were mended: "
            f"if {quote(words)} is wrong, use --encoding utf-8"
        )
    return "\n".join(mended).replace("\ufeff", ""), tuple(warnings)


def _detect_encoding(data: bytes) -> str:
    import chardet

    data = re.sub(COLOUR_CODE.pattern.encode(), b"", data)  # They would pass for binary.
    # Given DOS's encodings too, chardet takes half of the files from Windows for those. Given the
    # old Mac's, it takes a mix of UTF-8 and Windows-1252 for one, and still misses many true ones.
    era = chardet.EncodingEra.MODERN_WEB
    found = chardet.detect(data, encoding_era=era, max_bytes=len(data) + 1, prefer_superset=True)
    if found["encoding"] is None:
        raise DeckError("this is not text or an xlsx workbook: save it as CSV or xlsx")
    return found["encoding"]


def _decode_as(data: bytes, encoding: str) -> str:
    try:
        if codecs.lookup(encoding).name == "cp1252" and not data.isascii():
            import ftfy.bad_codecs  # noqa: F401 (it registers the codec)

            encoding = "sloppy-windows-1252"  # This keeps the five bytes that only UTF-8 uses.
        return data.decode(encoding).encode().decode()  # Some codecs let lone surrogates by.
    except LookupError:
        raise DeckError(f"{quote(encoding)} is no encoding: try utf-8 or windows-1252") from None
    except ValueError:
        doubt = f"the file is cut short or is not {encoding}"
        raise Ambiguous(doubt, "name its encoding with --encoding", "encoding") from None


def _clean_up(text: str) -> str:
    """Even out line ends, and drop marks, colour codes and a chat's Markdown code fence."""
    text = COLOUR_CODE.sub("", text.replace("\ufeff", "").rstrip("\x1a\x00"))
    if len(_CONTROL.findall(text, 0, 4000)) > 3:
        raise DeckError("part of the file is not text, or is UTF-16: save all of it as UTF-8")
    text = text.replace("\r\r\n", "\n") if "\r\r\n" in text[:5000] else text
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > MAX_LINES:
        raise DeckError(f"a deck file may have at most {MAX_LINES:,} lines: split it")
    fence = re.match(r"(\s*+)```\w*(?=\n)", text)
    return fence[1] + text[fence.end() :].rstrip().removesuffix("```") if fence else text
