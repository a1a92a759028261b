"""Reads a pointer in one of the `DW_EH_PE` encodings, which unwind tables and exception tables share."""

from typing import Final

from codegendb.ingest.formats.cursor import Cursor
from codegendb.ingest.formats.image import Image

# The form is in an encoding's low four bits, and what the pointer counts from in the next three.
DW_EH_PE_absptr: Final = 0x00
DW_EH_PE_uleb128: Final = 0x01
DW_EH_PE_udata2: Final = 0x02
DW_EH_PE_udata4: Final = 0x03
DW_EH_PE_udata8: Final = 0x04
DW_EH_PE_signed: Final = 0x08
DW_EH_PE_pcrel: Final = 0x10
DW_EH_PE_indirect: Final = 0x80  # it leads to a word that holds the address
DW_EH_PE_omit: Final = 0xFF
_WIDTHS: Final = {DW_EH_PE_udata2: 2, DW_EH_PE_udata4: 4, DW_EH_PE_udata8: 8}


def width_of(image: Image, encoding: int) -> int:
    return _WIDTHS.get(encoding & 7, image.structs.word_bytes)


def read_number(image: Image, cursor: Cursor, encoding: int) -> int:
    is_signed = bool(encoding & DW_EH_PE_signed)
    if encoding & 7 == DW_EH_PE_uleb128:
        return cursor.signed() if is_signed else cursor.unsigned()
    return cursor.fixed(width_of(image, encoding), is_signed)


def read_address(image: Image, cursor: Cursor, encoding: int, base: int) -> int:
    """`base` is the address of the cursor's data."""
    origin = _origin(encoding, base + cursor.at)
    return origin + read_number(image, cursor, encoding)


def read_optional_address(image: Image, cursor: Cursor, encoding: int, base: int) -> int | None:
    """A field of 0 is a null pointer, whatever it would count from."""
    origin = _origin(encoding, base + cursor.at)
    number = read_number(image, cursor, encoding)
    return origin + number if number else None


def _origin(encoding: int, field: int) -> int:
    return field if encoding & 0x70 == DW_EH_PE_pcrel else 0
