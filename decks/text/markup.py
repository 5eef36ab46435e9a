"""Reduce HTML and Markdown to their words, and notice pictures and sounds."""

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
_FILE_TYPE = r"\.(?:png|jpe?g|gif|webp|svg|bmp|mp3|wav|ogg|mp4)\b"
_MEDIA_LINK = re.compile(
    rf"(?i)(?:https?://|www\.)\S{{1,500}}{_FILE_TYPE}|!\[[^\[\]]*\]\(|data:image/"
    r"|[/.](?:imgur\.com|youtube\.com|youtu\.be)/\w"
    r"|\[(?:see )?(?:pic|picture|photo|image|audio|video)(?: \d+|:[^\[\]]*)?\]"
    r"|\((?:see (?:the )?(?:pic|picture|photo|image)\b[^()]*|(?:pic|picture|photo|image) \d+)\)"
)
_ANY_LINK = re.compile(rf"(?i)https?://|{_FILE_TYPE}")
_NEEDS_MEDIA = "it needs a picture or a sound, which a card cannot show"
_EMPHASIS = re.compile(r"(?<![\w*`])(\*{1,3}|__?|`)(?![\s*_])([^*_`]{1,1000})(?<!\s)\1(?![\w*])")
_LINK = re.compile(r"\[([^\[\]]*)\]\((?:https?:|[/#])[^()\s]*\)")


def decode_entities(text: str) -> str:
    """Decode HTML entities. Only one that ends in `;` counts, so `R&regional` stays as it is."""
    if "&" not in text:
        return text
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]).replace("\xa0", " "), text)


def strip_html(text: str) -> str:
    """Return the words that a browser would show. Brackets that are no known tag are kept."""
    if "<" not in text and "[" not in text:
        return decode_entities(text)
    text = _POWER.sub("^", remove_media(_UNSEEN.sub("", text)))
    return decode_entities(_STYLE.sub("", _BREAK.sub(" ", text)))


def remove_media(text: str) -> str:
    return _MEDIA.sub(" ", text)


def strip_markdown(text: str) -> str:
    """Take off bold and italic marks and the addresses of links. `2*3` and `____` are kept."""
    text = _EMPHASIS.sub(r"\2", _EMPHASIS.sub(r"\2", text))  # One may stand inside another.
    return _LINK.sub(r"\1", text)


def refuse_media(text: str) -> None:
    """Raise `BadCard` if the text embeds a picture or a sound, or links to one."""
    if _MEDIA.search(text) or _MEDIA_LINK.search(text):
        raise BadCard(_NEEDS_MEDIA)


def refuse_media_link(field: str, *, is_expected: bool) -> None:
    """Raise `BadCard` if a field links to a picture. Where one `is_expected`, any link does."""
    if (_ANY_LINK if is_expected else _MEDIA_LINK).search(field):
        raise BadCard(_NEEDS_MEDIA)
