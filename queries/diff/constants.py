"""Shows two constants where they first differ, as text or as numbers."""

import struct
from dataclasses import replace
from itertools import zip_longest
from typing import Final, NamedTuple

from codegendb.model.json_text import compact_json
from codegendb.model.referents import KEPT_BYTES, STRING, ByteOrder, Referent
from codegendb.queries.diff.cause_kinds import CauseKind
from codegendb.queries.diff.records import Cause, cause_of
from codegendb.queries.text.wording import VALUE_WIDTH, cut

_LEAD: Final = 12  # characters of a value that are shown before the difference
_ORDERS: Final = {"little": "<", "big": ">"}  # as `struct` writes them
_NEARBY_BYTES: Final = 32  # on each side of the difference, to tell what kind of numbers a table holds


class Difference(NamedTuple):
    old: str | None = None
    new: str | None = None
    note: str = ""  # the place, such as "at byte 70"; or where there are no values to show, all that is known

    def as_cause(self, kind: CauseKind) -> Cause:
        return cause_of(kind, self.old, self.new, note=self.note)


def where_differs(old: Referent, new: Referent) -> Difference:
    if old.kind == new.kind == STRING and max(len(old.spelling), len(new.spelling)) <= VALUE_WIDTH:
        return Difference(old.spelling, new.spelling)
    at = _first_difference(old.data.rstrip(b"\0"), new.data.rstrip(b"\0"))
    before, after = ({each.offset: each.target for each in side.pointers} for side in (old, new))
    moved = min((offset for offset in before | after if before.get(offset) != after.get(offset)), default=None)
    if moved is not None and (at is None or moved <= at):
        was, now = (side[moved].as_target() if moved in side else "no address" for side in (before, after))
        return in_text(was, now)._replace(note=f"at byte {moved:,}")
    if at is not None:
        return _in_data(old, new, at)
    if old.written != new.written or not (old.data or old.pointers):
        return in_text(old.written or old.spelling, new.written or new.spelling, has_place=True)
    if replace(old, partners=()) == replace(new, partners=()):
        return Difference(note="an address in it leads elsewhere")
    return Difference(note=f"in its size, or past the {KEPT_BYTES:,} bytes or the addresses that are kept")


def in_text(old: str, new: str, has_place: bool = False) -> Difference:
    """The position is given only if it is asked for and the texts are too long to show whole."""
    if max(len(old), len(new)) <= VALUE_WIDTH:
        return Difference(old, new)
    at = next((at for at, both in enumerate(zip_longest(old, new)) if both[0] != both[1]), 0)
    start = max(at - _LEAD, 0)
    was, now = (cut(f"...{text[start:]}" if start else text, VALUE_WIDTH) for text in (old, new))
    return Difference(was, now, f"at character {at:,}" if has_place else "")


def _first_difference(old: bytes, new: bytes) -> int | None:
    size = max(len(old), len(new))
    pairs = enumerate(zip(old.ljust(size, b"\0"), new.ljust(size, b"\0"), strict=True))
    return next((at for at, (one, other) in pairs if one != other), None)


def _in_data(old: Referent, new: Referent, at: int) -> Difference:
    texts = [_text_around(each.data, at) for each in (old, new)]
    if old.kind == new.kind == STRING or all(_is_text(each) for each in texts):
        was, now = (compact_json(each.decode("utf-8", "backslashreplace")) for each in texts)
        return Difference(was, now, f"at byte {at:,}")
    if old.is_number and new.is_number:
        return Difference(_whole(old), _whole(new))
    start = max(at - at % 8 - _NEARBY_BYTES, 0)
    nearby = [each.data[start : at - at % 8 + 8 + _NEARBY_BYTES] for each in (old, new)]
    nearby = [each.ljust(max(-(-len(each) // 8) * 8, at - at % 8 + 8 - start), b"\0") for each in nearby]
    sides = list(zip(nearby, (old.byte_order, new.byte_order), strict=True))
    form = next((each for each in "dfih" if all(_fits(each, *side) for side in sides)), "B")
    at -= at % struct.calcsize(form)
    was, now = (f"{struct.unpack_from(_ORDERS[order] + form, data, at - start)[0]:.10g}" for data, order in sides)
    return Difference(was, now, f"at byte {at:,}")


def _text_around(data: bytes, at: int) -> bytes:
    before = data[max(at - _LEAD, 0) : at].rpartition(b"\0")[2]
    return before + data[at : at + VALUE_WIDTH - _LEAD].partition(b"\0")[0]


def _is_text(data: bytes) -> bool:
    return len(data) >= 4 and all(32 <= byte < 127 or byte in b"\t\n" for byte in data)


def _whole(referent: Referent) -> str:
    """A float where that is short, as one that a person wrote is."""
    for form, digits in (("d", 15), ("f", 7)):
        if len(referent.data) == struct.calcsize(form) and _fits(form, referent.data, referent.byte_order):
            return repr(float(f"{struct.unpack(_ORDERS[referent.byte_order] + form, referent.data)[0]:.{digits}g}"))
    return referent.spelling


def _fits(form: str, data: bytes, byte_order: ByteOrder) -> bool:
    """Whether the bytes read as everyday numbers of this type: moderate floats, or mostly small integers."""
    numbers = [number for (number,) in struct.iter_unpack(_ORDERS[byte_order] + form, data)]
    if form in "df":
        return all(number == 0 or 1e-9 < abs(number) < 1e12 for number in numbers) and any(numbers)
    small = sum(abs(number) < 1 << 4 * struct.calcsize(form) for number in numbers)
    return small * 4 >= len(numbers) * 3
