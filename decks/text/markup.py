"""Reduce HTML to its words, and notice pictures and sounds."""

import html
import re

from decks.deck import BadCard

_ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|\w{2,32});")
_BREAKS = "br|div|p|li|ul|ol|tr|td|th|table|tbody|hr|h[1-6]|blockquote|pre"
_STYLES = "a|b|i|u|s|em|strong|span|font|sub|sup|small|big|code|mark|strike|ruby|rb|rt|center"
_STYLES += "|del|ins|abbr|cite|tt|kbd|o:p"
_BREAK = re.compile(rf"</?(?:{_BREAKS})(?:\s[^<>]*)?/?>", re.IGNORECASE)
_STYLE = re.compile(rf"</?(?:{_STYLES})(?:\s[^<>=]*+=[^<>]*+)?>", re.IGNORECASE)
_UNSEEN = re.compile(r"<!--[^<>]*-->|<(style|script)\b[^<>]*>[^<]*</\1>", re.IGNORECASE)
_POWER = re.compile(r"<sup>(?=[-\d])", re.IGNORECASE)
_MEDIA = re.compile(
    r"<(?:img|audio|video|object|embed|iframe)\b[^<>]*>|\[sound:[^\[\]]*\]", re.IGNORECASE
)


def decode_entities(text: str) -> str:
    """Decode HTML entities. Only one that ends in `;` counts, so `R&regional` stays as it is."""
    if "&" not in text:
        return text
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]).replace("\xa0", " "), text)


def strip_html(text: str) -> str:
    """Return the words that a browser would show. Brackets that are no known tag are kept."""
    text = _POWER.sub("^", remove_media(_UNSEEN.sub("", text)))
    return decode_entities(_STYLE.sub("", _BREAK.sub(" ", text)))


def remove_media(text: str) -> str:
    return _MEDIA.sub(" ", text)


def refuse_media(text: str) -> None:
    if _MEDIA.search(text):
        raise BadCard("it needs a picture or a sound, which a card cannot show")
