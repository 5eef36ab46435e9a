"""JSON to typed values and back. Any bytes give a value or `Unreadable`.

Nothing is coerced: a number is whole and within 53 bits, and text is valid Unicode. A field at
its default is left out, which makes a stored class's defaults part of its format.
"""

import json
import re
from collections.abc import Callable
from enum import StrEnum
from typing import Any, TypeVar, get_args, get_origin

from cattrs import Converter
from cattrs.errors import ForbiddenExtraKeysError

from netplay.errors import Unreadable
from netplay.keys import SIGNATURE_DIGITS, Digest, Key, Signature
from netplay.limits import MAX_NESTING

T = TypeVar("T")
MAX_NUMBER = 2**53


def parse(data: bytes) -> dict[str, Any]:
    """Parse one JSON object, refusing duplicate keys and deep nesting."""
    try:
        value = _DECODER.decode(data.decode())
    except (ValueError, RecursionError):
        raise Unreadable("it is not valid JSON") from None
    if not isinstance(value, dict):
        raise Unreadable("it is not a JSON object")
    if data.count(b"{") + data.count(b"[") > MAX_NESTING and _too_deep(value):
        raise Unreadable(f"it is nested more than {MAX_NESTING} deep")
    return value


def structure(value: object, kind: type[T]) -> T:
    try:
        return _CONVERTER.structure(value, kind)
    except KeyError as error:
        raise Unreadable(f"the field {error} is missing") from None
    except ForbiddenExtraKeysError:
        raise Unreadable("it has a field that does not belong") from None
    except Exception:
        # cattrs lets through whatever a value of the wrong shape happens to raise.
        raise Unreadable("a field has the wrong kind of value") from None


def decode(data: bytes, kind: type[T]) -> T:
    return structure(parse(data), kind)


def encode(value: object, **first: object) -> bytes:
    """Encode the value's fields as compact JSON, after those given as `first`."""
    return _ENCODER.encode(first | _CONVERTER.unstructure(value)).encode()


def _too_deep(value: object) -> bool:
    level: list[Any] = [value]
    for _ in range(MAX_NESTING):
        inner = (v for box in level for v in (box.values() if type(box) is dict else box))
        level = [v for v in inner if type(v) in (dict, list)]
    return bool(level)


def _refuse_duplicate_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        raise ValueError("a key is given twice")
    return fields


def _require(test: Callable[[Any], object]) -> Callable[[Any, Any], Any]:
    def hook(value: Any, _: Any) -> Any:
        if not test(value):
            raise TypeError
        return value

    return hook


def _is_tuple(kind: object) -> bool:
    return get_origin(kind) is tuple


def _from_list(kind: Any) -> Callable[[Any, Any], Any]:
    """Make a hook that accepts only a list: cattrs would also take a string or an object."""
    is_list = _require(lambda value: type(value) is list)
    items = [_CONVERTER.get_structure_hook(item) for item in get_args(kind) if item is not ...]
    if ... in get_args(kind):
        item = get_args(kind)[0]
        return lambda value, _: tuple([items[0](each, item) for each in is_list(value, _)])
    return lambda value, _: tuple(
        hook(each, item)
        for hook, each, item in zip(items, is_list(value, _), get_args(kind), strict=True)
    )


def _hex(digits: int) -> Callable[[Any, Any], Any]:
    return _require(re.compile(f"[0-9a-f]{{{digits}}}").fullmatch)


_DECODER = json.JSONDecoder(object_pairs_hook=_refuse_duplicate_keys)
_ENCODER = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False)
_CONVERTER = Converter(forbid_extra_keys=True, omit_if_default=True, detailed_validation=False)
for _kind, _hook in {
    int: _require(lambda value: type(value) is int and -MAX_NUMBER < value < MAX_NUMBER),
    bool: _require(lambda value: type(value) is bool),
    str: _require(lambda value: type(value) is str and (value.isascii() or value.encode())),
    Key: _hex(64),
    Digest: _hex(64),
    Signature: _hex(SIGNATURE_DIGITS),
}.items():
    _CONVERTER.register_structure_hook(_kind, _hook)
_CONVERTER.register_structure_hook(StrEnum, lambda value, kind: kind(value))
_CONVERTER.register_structure_hook_factory(_is_tuple, _from_list)
