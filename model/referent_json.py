"""Referents as they are stored."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Final

from codegendb.model.json_text import compact_json
from codegendb.model.referents import (
    CONSTANT,
    FUNCTION,
    LABEL,
    STRING,
    SYMBOL,
    TABLE,
    VARIABLE,
    WORD_BYTES,
    Pointer,
    Referent,
    constant,
    symbol,
)


def to_json(referents: Mapping[str, Referent]) -> str:
    return compact_json({name: _to_row(each) for name, each in referents.items()})


def from_json(text: str) -> dict[str, Referent]:
    rows = json.loads(text).items()
    return {name: _from_format_1(name, row) if isinstance(row, str) else _from_row(*row) for name, row in rows}


def one_to_json(referent: Referent) -> str:
    return compact_json(_to_row(referent))


def one_from_json(text: str) -> Referent:
    return _from_row(*json.loads(text))


def _to_row(referent: Referent) -> list[object]:
    """The kind, the spelling, and whichever other fields the spelling does not show."""
    more: dict[str, object] = {}
    if referent.pointers or referent.is_cut or (referent.kind == STRING and "\\\\x" in referent.spelling):
        more = {"data": referent.data.hex(), "pointers": [each[:2] for each in referent.pointers]}
        more |= {"places": referent.places, "text": referent.text}
    if referent.links or referent.aliases or referent.address:
        more |= {"links": referent.links, "aliases": referent.aliases, "address": referent.address}
    more = {name: value for name, value in more.items() if value}
    return [referent.kind, referent.spelling, more] if more else [referent.kind, referent.spelling]


def _from_row(kind: str, spelling: str, more: Mapping[str, Any] | None = None) -> Referent:
    found = _from_spelling(kind, spelling)
    if more:
        found.data = bytes.fromhex(more["data"]) if "data" in more else found.data
        found.pointers = tuple(Pointer(*each) for each in more.get("pointers", ()))
        found.places = tuple(more.get("places", found.places))
        found.text, found.address = more.get("text", ""), more.get("address")
        found.links, found.aliases = tuple(more.get("links", ())), tuple(more.get("aliases", ()))
    return found


# 0x400921f9f01b866e, or 010000000200000003
_NUMBERS: Final = re.compile(r"(0x)?((?:[0-9a-f]{2})*)")
# 4 9 9 12
_POSITIONS: Final = re.compile(r"\d+(?: \d+)*")


def _from_spelling(kind: str, spelling: str) -> Referent:
    """With the fields that a short spelling shows in full, and that are therefore not stored again."""
    found = Referent(kind, spelling)
    if kind == CONSTANT and (numbers := _NUMBERS.fullmatch(spelling)):
        found.data = bytes.fromhex(numbers[2])[:: -1 if numbers[1] else 1]
    elif kind in (TABLE, LABEL) and _POSITIONS.fullmatch(spelling):
        found.places = tuple(map(int, spelling.split()))
    elif kind == STRING:
        with suppress(ValueError):  # it was cut, or has IR's escapes
            found.data = json.loads(spelling).encode("utf-8", "backslashreplace")
    return found


def _from_format_1(name: str, text: str) -> Referent:
    """Format 1 stored the kind and the spelling as one string. Its readers did not all spell alike."""
    kind, _, spelling = text.partition(" ")
    if kind == FUNCTION:
        return symbol(name)
    if kind == "zeros" and spelling.isdigit():
        return constant(bytes(min(int(spelling), WORD_BYTES + 1)), is_sized=True)
    if kind == "data":
        return Referent(VARIABLE)
    found = _from_spelling(SYMBOL if kind == "address" else kind, spelling)
    if kind == CONSTANT and found.data and not spelling.startswith("0x"):
        return constant(found.data)  # from assembly, it kept its final zeros
    return found
