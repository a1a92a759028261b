"""What the first entry of each compilation unit in `.debug_info` says of it."""

from collections.abc import Iterator
from typing import NamedTuple

from codegendb.ingest.readers.binary.cursor import Cursor
from codegendb.ingest.readers.binary.dwarf.forms import DW_FORM_implicit_const, Strings, Value, read_value, unit_length
from codegendb.ingest.readers.binary.image import DAMAGE, Image
from codegendb.ingest.readers.job import ReadError

DW_UT_compile, DW_UT_skeleton = 1, 4
DW_AT_stmt_list, DW_AT_comp_dir, DW_AT_str_offsets_base, DW_AT_dwo_name, DW_AT_GNU_dwo_name = (
    0x10,
    0x1B,
    0x72,
    0x76,
    0x2130,
)


class CompilationUnit(NamedTuple):
    comp_dir: str | None
    dwo_name: str | None  # the file that holds the rest of it, with split DWARF


def read_units(image: Image) -> dict[int, CompilationUnit]:
    """By the offset of their line tables."""
    units: dict[int, CompilationUnit] = {}
    try:
        units.update(_units(image) if "info" in image.debug and "abbrev" in image.debug else ())
    except (ReadError, *DAMAGE) as error:
        image.warnings.append(f"source files may be given by their full paths: the DWARF units are damaged ({error})")
    return units


def _units(image: Image) -> Iterator[tuple[int, CompilationUnit]]:
    cursor, abbreviations = Cursor(image.debug["info"](), image.byte_order), image.debug["abbrev"]()
    strings = Strings(image)
    while cursor.at + 4 < len(cursor.data):
        end, offset_size = unit_length(cursor)
        if end > cursor.at:  # else it is padding
            found = _first_entry(cursor, offset_size, abbreviations)
            if DW_AT_stmt_list in found:
                base = found[DW_AT_str_offsets_base].number if DW_AT_str_offsets_base in found else 0
                comp_dir, dwo_name = (
                    None if value is None else strings.text(value, base, offset_size)
                    for value in (found.get(DW_AT_comp_dir), found.get(DW_AT_dwo_name, found.get(DW_AT_GNU_dwo_name)))
                )
                yield found[DW_AT_stmt_list].number, CompilationUnit(comp_dir, dwo_name)
        cursor.at = end


def _first_entry(cursor: Cursor, offset_size: int, abbreviations: bytes) -> dict[int, Value]:
    """Its attributes; none if the unit holds only a type or what others share."""
    if cursor.fixed(2) >= 5:
        unit_type, address_size, debug_abbrev_offset = cursor.byte(), cursor.byte(), cursor.fixed(offset_size)
        if unit_type not in (DW_UT_compile, DW_UT_skeleton):
            return {}
        cursor.at += 8 if unit_type == DW_UT_skeleton else 0  # dwo_id
    else:
        debug_abbrev_offset, address_size = cursor.fixed(offset_size), cursor.byte()
    forms = _abbreviation(Cursor(abbreviations, cursor.byte_order, debug_abbrev_offset), cursor.unsigned())
    return {attribute: read_value(cursor, form, offset_size, address_size) for attribute, form in forms}


def _abbreviation(cursor: Cursor, wanted: int) -> list[tuple[int, int]]:
    """The attributes and forms of the one with that code."""
    while code := cursor.unsigned():
        cursor.unsigned()  # the tag
        cursor.byte()  # whether it has children
        forms = []
        while any(pair := (cursor.unsigned(), cursor.unsigned())):
            forms.append(pair)
            if pair[1] == DW_FORM_implicit_const:
                cursor.signed()
        if code == wanted:
            return forms
    return []
