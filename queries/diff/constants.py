"""Shows two constants where they first differ, as text or as numbers."""

import struct
from itertools import zip_longest
from typing import Final

from codegendb.model.json_text import compact_json
from codegendb.model.referents import KEPT_BYTES, STRING, Referent
from codegendb.queries.diff.wording import code

_WIDTH: Final = 40  # characters for each side, so that both fit a line
_LEAD: Final = 12  # of those, before the difference
_NEARBY_BYTES: Final = 32  # on each side of the difference, to tell what kind of numbers a table holds


def where_differs(old: Referent, new: Referent) -> str:
    """Such as "at byte 70: `1` -> `2`"."""
    if old.kind == new.kind == STRING and max(len(old.spelling), len(new.spelling)) <= _WIDTH:
        return _arrow(old.spelling, new.spelling)
    at = _first_difference(old.data.rstrip(b"\0"), new.data.rstrip(b"\0"))
    before, after = ({each.offset: each.target for each in side.pointers} for side in (old, new))
    moved = min((offset for offset in before | after if before.get(offset) != after.get(offset)), default=None)
    if moved is not None and (at is None or moved <= at):
        return f"at byte {moved:,}: {in_text(before.get(moved, 'no address'), after.get(moved, 'no address'), '')}"
    if at is not None:
        return _in_data(old, new, at)
    if old.text != new.text or not (old.data or old.pointers):
        return in_text(old.text or old.spelling, new.text or new.spelling, "at character {:,}: ")
    if old.spelling.partition(" via ")[0] == new.spelling.partition(" via ")[0]:
        return "an address in it leads elsewhere"
    return f"in its size, or past the {KEPT_BYTES:,} bytes or the addresses that are kept"


def in_text(old: str, new: str, place: str) -> str:
    """`place` is a format for the position, which is given only if the texts are too long to show whole."""
    if max(len(old), len(new)) <= _WIDTH:
        return _arrow(old, new)
    at = next((at for at, both in enumerate(zip_longest(old, new)) if both[0] != both[1]), 0)
    start = max(at - _LEAD, 0)
    return place.format(at) + _arrow(*("..." * (start > 0) + text[start:] for text in (old, new)))


def _arrow(old: str, new: str) -> str:
    return f"{code(old, _WIDTH)} -> {code(new, _WIDTH)}"


def _first_difference(old: bytes, new: bytes) -> int | None:
    size = max(len(old), len(new))
    pairs = enumerate(zip(old.ljust(size, b"\0"), new.ljust(size, b"\0"), strict=True))
    return next((at for at, (one, other) in pairs if one != other), None)


def _in_data(old: Referent, new: Referent, at: int) -> str:
    texts = [_text_around(each.data, at) for each in (old, new)]
    if old.kind == new.kind == STRING or all(_is_text(each) for each in texts):
        return f"at byte {at:,}: {_arrow(*(compact_json(each.decode('utf-8', 'backslashreplace')) for each in texts))}"
    if old.spelling.startswith("0x") and new.spelling.startswith("0x"):  # one number, which was loaded whole
        return _arrow(*(_whole(each) for each in (old, new)))
    start = max(at - at % 8 - _NEARBY_BYTES, 0)
    nearby = [each.data[start : at - at % 8 + 8 + _NEARBY_BYTES] for each in (old, new)]
    nearby = [each.ljust(max(-(-len(each) // 8) * 8, at - at % 8 + 8 - start), b"\0") for each in nearby]
    form = next((each for each in "dfih" if all(_fits(each, side) for side in nearby)), "B")
    at -= at % struct.calcsize(form)
    numbers = [f"{struct.unpack_from('<' + form, each, at - start)[0]:.10g}" for each in nearby]
    return f"at byte {at:,}: {_arrow(*numbers)}"


def _text_around(data: bytes, at: int) -> bytes:
    before = data[max(at - _LEAD, 0) : at].rpartition(b"\0")[2]
    return before + data[at : at + _WIDTH - _LEAD].partition(b"\0")[0]


def _is_text(data: bytes) -> bool:
    return len(data) >= 4 and all(32 <= byte < 127 or byte in b"\t\n" for byte in data)


def _whole(referent: Referent) -> str:
    """A float where that is short, as one that a person wrote is."""
    for form, digits in (("d", 15), ("f", 7)):
        if len(referent.data) == struct.calcsize(form) and _fits(form, referent.data):
            return repr(float(f"{struct.unpack('<' + form, referent.data)[0]:.{digits}g}"))
    return referent.spelling


def _fits(form: str, data: bytes) -> bool:
    """Whether the bytes read as everyday numbers of this type: moderate floats, or mostly small integers."""
    numbers = [number for (number,) in struct.iter_unpack("<" + form, data)]
    if form in "df":
        return all(number == 0 or 1e-9 < abs(number) < 1e12 for number in numbers) and any(numbers)
    small = sum(abs(number) < 1 << 4 * struct.calcsize(form) for number in numbers)
    return small * 4 >= len(numbers) * 3
