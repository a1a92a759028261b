"""Functions' bounds from unwind tables, which stripping leaves in place."""

from typing import Final, NamedTuple

from codegendb.ingest.isa.common.binary import Unwound
from codegendb.ingest.readers.binary.cursor import Cursor
from codegendb.ingest.readers.binary.image import Image, Section

_WIDTHS: Final = {2: 2, 3: 4, 4: 8, 10: 2, 11: 4, 12: 8}
_PC_RELATIVE: Final = 0x10
# The instructions that set where the frame is. One before any advance means that the code starts within a frame.
_DEFINES_FRAME: Final = (0x0C, 0x0D, 0x0E, 0x0F, 0x12, 0x13)


class _Common(NamedTuple):
    encoding: int
    has_augmentation: bool
    is_signal_frame: bool


def eh_frame(image: Image, section: Section) -> list[Unwound]:
    data = image.stored(section.address, section.end - section.address)
    cursor = Cursor(image.relocated(data, section.address, section.relocations))
    commons: dict[int, _Common] = {}
    found = []
    try:
        while cursor.at + 8 <= len(data):
            start, length = cursor.at, cursor.fixed(4)
            if not length:
                break
            end, back = cursor.at + length, cursor.fixed(4)
            if not back:
                commons[start] = _common(cursor, image.pointer_bytes)
            else:
                found.append(_entry(cursor, commons[start + 4 - back], end, section.address, image))
            cursor.at = end
    except (IndexError, KeyError):
        image.problems.append(f"the unwind table in {section.name} is damaged at its byte {cursor.at}")
    return found


def _common(cursor: Cursor, pointer_bytes: int) -> _Common:
    version, augmentation = cursor.byte(), cursor.text()
    cursor.at += 2 if version == 4 else 0
    cursor.unsigned()
    cursor.signed()
    cursor.unsigned()
    encoding = 0
    for letter in augmentation:
        if letter in "zL":
            cursor.unsigned()
        elif letter == "P":
            _pointer(cursor, cursor.byte(), pointer_bytes)
        elif letter == "R":
            encoding = cursor.byte()
    return _Common(encoding, augmentation.startswith("z"), "S" in augmentation)


def _entry(cursor: Cursor, common: _Common, end: int, base: int, image: Image) -> Unwound:
    origin = base + cursor.at if common.encoding & 0x70 == _PC_RELATIVE else 0
    start = origin + _pointer(cursor, common.encoding, image.pointer_bytes)
    stop = start + _pointer(cursor, common.encoding, image.pointer_bytes)
    if common.has_augmentation:
        cursor.at += cursor.unsigned() + 1
    if common.is_signal_frame and (lead := image.isa.binary.signal_frame_lead):
        return Unwound(start + lead, stop)
    first = cursor.data[cursor.at : min(end, cursor.at + 3)].ljust(3, b"\0")
    # RISC-V and AArch64 restate that there is no frame yet.
    is_empty = first[0] == 0x0D or (first[0] == 0x0C and first[2] == 0)
    return Unwound(start, stop, first[0] in _DEFINES_FRAME and not is_empty)


def _pointer(cursor: Cursor, encoding: int, pointer_bytes: int) -> int:
    form = encoding & 15
    if form in (1, 9):
        return cursor.unsigned() if form == 1 else cursor.signed()
    return cursor.fixed(_WIDTHS.get(form, pointer_bytes), form > 8)


def windows_table(image: Image, address: int, size: int, base: int) -> list[Unwound]:
    """Leaf functions have no entry. An entry that continues the one before it joins it."""
    found: list[Unwound] = []
    for start, end, is_part in image.isa.binary.runtime_functions(image, image.stored(address, size), base):
        if is_part and found and found[-1].end == start:
            found[-1] = found[-1]._replace(end=end)
        else:
            found.append(Unwound(start, end, is_part))
    return found
