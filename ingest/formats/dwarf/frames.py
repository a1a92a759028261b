"""Finds functions' bounds and exception tables in `.eh_frame`, which stripping leaves in place."""

from typing import Final, NamedTuple

from codegendb.ingest.formats.architecture import ExceptionTable, Unwound
from codegendb.ingest.formats.cursor import Cursor
from codegendb.ingest.formats.dwarf.encodings import (
    DW_EH_PE_absptr,
    DW_EH_PE_indirect,
    DW_EH_PE_omit,
    read_address,
    read_number,
    read_optional_address,
)
from codegendb.ingest.formats.image import Image, Section

DW_CFA_def_cfa, DW_CFA_def_cfa_offset, DW_CFA_def_cfa_expression = 0x0C, 0x0E, 0x0F
DW_CFA_def_cfa_sf, DW_CFA_def_cfa_offset_sf = 0x12, 0x13
_SETS_FRAME: Final = (
    DW_CFA_def_cfa, DW_CFA_def_cfa_offset, DW_CFA_def_cfa_expression, DW_CFA_def_cfa_sf, DW_CFA_def_cfa_offset_sf,
)  # fmt: skip


class _Cie(NamedTuple):
    """What the entries that name a Common Information Entry share."""

    encoding: int
    lsda_encoding: int
    has_augmentation: bool
    is_signal_frame: bool


def eh_frame(image: Image, section: Section) -> list[Unwound]:
    """This also adds to the image's exception tables."""
    data = image.relocated_contents(section)
    cursor = Cursor(data, image.byte_order)
    cies: dict[int, _Cie] = {}
    found = []
    try:
        while cursor.at + 8 <= len(data):
            start, length = cursor.at, cursor.fixed(4)
            if not length:
                break
            end, cie_pointer = cursor.at + length, cursor.fixed(4)
            if not cie_pointer:
                cies[start] = _cie(image, cursor)
            else:
                found.append(_fde(image, cursor, cies[start + 4 - cie_pointer], end, section.address))
            cursor.at = end
    except (IndexError, KeyError):
        image.problems.append(f"the unwind table in {section.name} is damaged at its byte {cursor.at}")
    return found


def eh_frame_address(image: Image, eh_frame_hdr: bytes, address: int) -> int | None:
    """Returns where the index at `address` says that the table is."""
    if len(eh_frame_hdr) < 8:
        return None
    return read_address(image, Cursor(eh_frame_hdr, image.byte_order, 4), eh_frame_hdr[1], address)


def _cie(image: Image, cursor: Cursor) -> _Cie:
    version, augmentation = cursor.byte(), cursor.text()
    cursor.at += 2 if version == 4 else 0  # address_size, segment_selector_size
    cursor.unsigned()  # code_alignment_factor
    cursor.signed()  # data_alignment_factor
    cursor.unsigned()  # return_address_register
    encoding, lsda_encoding = DW_EH_PE_absptr, DW_EH_PE_omit
    for letter in augmentation:
        if letter == "z":  # the length of this data
            cursor.unsigned()
        elif letter == "L":  # how an FDE points to its exception table
            lsda_encoding = cursor.byte()
        elif letter == "P":  # the personality routine
            read_number(image, cursor, cursor.byte())
        elif letter == "R":
            encoding = cursor.byte()
    return _Cie(encoding, lsda_encoding, augmentation.startswith("z"), "S" in augmentation)


def _fde(image: Image, cursor: Cursor, cie: _Cie, end: int, base: int) -> Unwound:
    start = read_address(image, cursor, cie.encoding, base)
    stop = start + read_number(image, cursor, cie.encoding)
    if cie.has_augmentation:
        length = cursor.unsigned()
        following = cursor.at + length
        if length and cie.lsda_encoding != DW_EH_PE_omit:
            address = read_optional_address(image, cursor, cie.lsda_encoding, base)
            _note_exception_table(image, start, address, cie.lsda_encoding)
        cursor.at = following
    if cie.is_signal_frame and (lead := image.isa.binary.signal_frame_lead):
        return Unwound(start + lead, stop)
    # Code whose frame is set before any advance starts within a frame, unless that only restates an offset of 0.
    opcode, _, offset = cursor.data[cursor.at : min(end, cursor.at + 3)].ljust(3, b"\0")
    return Unwound(start, stop, opcode in _SETS_FRAME and (opcode, offset) != (DW_CFA_def_cfa, 0))


def _note_exception_table(image: Image, start: int, address: int | None, encoding: int) -> None:
    if address is not None and encoding & DW_EH_PE_indirect:
        address = int.from_bytes(image.relocated_at(address, image.pointer_bytes), image.byte_order)
    if address:
        image.exception_tables[start] = ExceptionTable(address)
