"""The exception table of PE files, in the form that Windows gives both of Arm's ISAs."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from codegendb.ingest.formats.architecture import Unwound

if TYPE_CHECKING:
    from codegendb.ingest.formats.image import Image

# The Flag field: UnwindData is the address of an .xdata record, or is packed data for a fragment with no prologue.
_XDATA, _PACKED_FRAGMENT = 0, 2


def packed_functions(image: "Image", table: bytes, base: int, unit: int) -> Iterator[Unwound]:
    """FunctionLength counts in `unit` bytes."""
    for begin_address, unwind_data in image.rows("II", table):
        start, flag = image.code_address(base + begin_address), unwind_data & 3
        length = image.word(base + unwind_data, 4) & 0x3FFFF if flag == _XDATA else unwind_data >> 2 & 0x7FF
        yield Unwound(start, start + length * unit, flag == _PACKED_FRAGMENT)
