"""Decodes the referents and links of formats 1 and 2, which stored their spellings. Nothing else parses a spelling."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, Final

from codegendb.model import referents
from codegendb.model.links import Link, to_address, to_page
from codegendb.model.referents import CONSTANT, FUNCTION, LABEL, STRING, SYMBOL, TABLE, VARIABLE, Pointer, Referent

# string "The quick brown fox jumps over the lazy dog, an... #5f0c2b1e9d4a7c3b8e6f1a20
_CUT: Final = re.compile(r"(?s).*\.\.\. #[0-9a-f]{24}")
# 0x400921f9f01b866e, or 010000000200000003
_NUMBERS: Final = re.compile(r"(0x)?((?:[0-9a-f]{2})*)")
# A constant that starts with its only pointer, as Rust's `Location` does: 0:(string "a.rs") 00000000040000000800000009
_ONE_POINTER: Final = re.compile(r"0:\((.*)\) ((?:[0-9a-f]{2})+)")
# 4 9 9 12
_POSITIONS: Final = re.compile(r"\d+(?: \d+)*")
# table+16, count(GOT), or a long name that was cut
_NAME_AND_OFFSET: Final = re.compile(r"([^\s()]*?(?:\.\.\. #\w+)?)([-+][1-9]\d*)?(\(\w+\))?")
# 0x4010, page 0x4000, count.0#1
_LINK: Final = re.compile(r"(?s)(page )?(0x[0-9a-f]+)|(.+)#([1-9]\d*)")
_KINDS_OF_TARGETS: Final = (STRING, CONSTANT, TABLE, LABEL, FUNCTION, VARIABLE)


def from_format_1(name: str, text: str) -> Referent:
    """Format 1 stored the kind and the spelling as one string. Its readers did not all spell alike."""
    kind, _, spelling = text.partition(" ")
    if kind == FUNCTION:
        return referents.symbol(name)
    if kind == "data":
        return Referent(VARIABLE)
    if kind == "zeros" and spelling.isdigit():
        zeros = bytes(min(int(spelling), referents.WORD_BYTES + 1))
        return by_spelling(referents.constant(zeros, is_sized=True))
    found = _decoded(Referent(SYMBOL if kind == "address" else kind), spelling)
    if kind == CONSTANT and found.data and not (found.is_number or found.pointers):
        return by_spelling(referents.constant(found.data))  # from assembly, it kept its final zeros
    return found


def from_format_2(kind: str, spelling: str, more: Mapping[str, Any]) -> Referent:
    """Format 2 stored the kind, the spelling, and whichever other fields the spelling did not show."""
    known = Referent(
        kind,
        places=tuple(more.get("places", ())),
        data=bytes.fromhex(more.get("data", "")),
        pointers=tuple([Pointer(offset, _target(target)) for offset, target in more.get("pointers", ())]),
        written=more.get("text", ""),
        links=tuple([link_from(each) for each in more.get("links", ())]),
        aliases=tuple(more.get("aliases", ())),
        address=more.get("address"),
    )
    return _decoded(known, spelling)


def by_spelling(referent: Referent) -> Referent:
    """Returns the referent as format 2 would have it, so that it equals any other such that is spelt alike."""
    pointers = tuple([Pointer(each.offset, _target(each.target.as_target())) for each in referent.pointers])
    known = replace(referent, words="", name="", offset=0, specifier="", pointers=pointers, digest="", summary="")
    return _decoded(known, referent.spelling)


def link_from(spelling: str) -> Link:
    found = _LINK.fullmatch(spelling)
    if found is None:
        return Link(spelling)
    if found[2] is None:
        return Link(found[3], int(found[4]))
    return (to_page if found[1] else to_address)(int(found[2], 16))


def are_places(anonymous: list[str]) -> bool:
    """Format 2 marked a shape that reaches a place only by the spelling of its first anonymous name."""
    return bool(anonymous) and anonymous[0].startswith(".LP:")


def is_cut(spelling: str) -> bool:
    return _CUT.fullmatch(spelling) is not None


def _target(text: str) -> Referent:
    kind, space, spelling = text.partition(" ")
    is_symbol = not space or kind not in _KINDS_OF_TARGETS
    return _decoded(Referent(SYMBOL), text) if is_symbol else _decoded(Referent(kind), spelling)


def _decoded(found: Referent, spelling: str) -> Referent:
    """Completes a referent from its spelling, which alone decides its identity."""
    kind = found.kind
    if not spelling:
        return found
    if kind in (SYMBOL, FUNCTION, referents.PART) and (named := _NAME_AND_OFFSET.fullmatch(spelling)):
        found.name, found.offset, found.specifier = named[1], int(named[2] or 0), named[3] or ""
        return found
    if kind in (TABLE, LABEL) and _POSITIONS.fullmatch(spelling):
        found.places = tuple(map(int, spelling.split()))
    elif kind not in (STRING, CONSTANT) and not is_cut(spelling):
        found.words, found.places = spelling, ()
        return found
    elif not (found.data or found.pointers):
        _decode_data(found, spelling)
    found.digest = referents.digest_text(spelling)
    if found.spelling != spelling:
        found.summary = spelling
    return found


def _decode_data(found: Referent, spelling: str) -> None:
    if found.kind == STRING:
        with suppress(ValueError):  # it was cut, or has IR's escapes
            found.data = json.loads(spelling).encode("utf-8", "backslashreplace")
    elif numbers := _NUMBERS.fullmatch(spelling):
        found.is_number = numbers[1] is not None
        found.data = bytes.fromhex(numbers[2])[:: -1 if found.is_number else 1]
    elif record := _ONE_POINTER.fullmatch(spelling):
        found.data, found.pointers = bytes.fromhex(record[2]), (Pointer(0, _target(record[1])),)
