"""The source file in which each variable is defined, by its address."""

from bisect import bisect_right
from typing import Final

from codegendb.ingest.common.errors import ReadError
from codegendb.ingest.common.other_files import OtherFiles
from codegendb.ingest.formats.cursor import Cursor
from codegendb.ingest.formats.dwarf.entries import Unit
from codegendb.ingest.formats.dwarf.forms import UNIT_REFERENCES, DW_FORM_ref_addr, Value
from codegendb.ingest.formats.dwarf.lines import LineTables
from codegendb.ingest.formats.dwarf.split import SplitUnits
from codegendb.ingest.formats.dwarf.units import CompilationUnit
from codegendb.ingest.formats.image import DAMAGE, Image

DW_TAG_variable: Final = 0x34
DW_AT_location: Final = 0x02
DW_AT_abstract_origin: Final = 0x31
DW_AT_decl_file: Final = 0x3A
DW_AT_specification: Final = 0x47
DW_OP_addr: Final = 0x03
DW_OP_const4u: Final = 0x0C
DW_OP_const8u: Final = 0x0E
DW_OP_plus_uconst: Final = 0x23
_INDEXED: Final = (0xA1, 0xA2, 0xFB, 0xFC)  # addrx, constx, GNU_addr_index, GNU_const_index
_THREAD_LOCAL: Final = (b"\x9b", b"\xe0")  # form_tls_address, GNU_push_tls_address
_LONGEST_CHAIN: Final = 4  # of entries that complete one another


def variable_files(image: Image, lines: LineTables, others: OtherFiles) -> dict[int, str]:
    reader, split = _Reader(image, lines), SplitUnits(image, others)
    try:
        for unit in lines.compilation_units():
            entries = split.rest_of(unit) if unit.dwo_name else unit.entries
            if entries is not None:
                reader.read(unit, entries)
    except (ReadError, *DAMAGE) as error:
        image.warnings.append(f"some variables have no source file: the DWARF units are damaged ({error})")
    split.report()
    return reader.files


class _Reader:
    def __init__(self, image: Image, lines: LineTables) -> None:
        self.files: dict[int, str] = {}
        self._image = image
        self._lines = lines
        self._units = lines.compilation_units()
        self._starts = [unit.entries.start for unit in self._units]
        self._addresses: bytes | None = None

    def read(self, unit: CompilationUnit, entries: Unit) -> None:
        """`entries` are the unit's own, or those of its split part."""
        for offset in entries.entries(DW_TAG_variable, DW_AT_location):
            found = entries.entry_at(offset)
            address = self._address(found[DW_AT_location].block, unit, entries.address_size)
            # The linker leaves a variable that it discards at 0.
            if address and (file := self._file(found, unit, entries)) is not None:
                self.files.setdefault(address, file)
        entries.forget()

    def _address(self, expression: bytes, unit: CompilationUnit, width: int) -> int | None:
        """None unless the expression names one fixed place."""
        image = self._image
        cursor, operation = Cursor(expression, image.byte_order, 1), expression[0] if expression else 0
        if operation in (DW_OP_addr, DW_OP_const4u, DW_OP_const8u):
            address = cursor.fixed(width if operation == DW_OP_addr else 4 if operation == DW_OP_const4u else 8)
        elif operation in _INDEXED and "addr" in image.debug:
            self._addresses = self._addresses or image.debug["addr"]()
            address = Cursor(self._addresses, image.byte_order, unit.addr_base + cursor.unsigned() * width).fixed(width)
        else:
            return None
        if cursor.at < len(expression) and expression[cursor.at] == DW_OP_plus_uconst:
            cursor.at += 1
            address += cursor.unsigned()
        rest = expression[cursor.at :]
        if rest in _THREAD_LOCAL:
            return address + (image.thread_start or 0)
        return None if rest or operation in (DW_OP_const4u, DW_OP_const8u) else address

    def _file(self, found: dict[int, Value], unit: CompilationUnit, entries: Unit) -> str | None:
        """A definition leaves out what is the same in its declaration."""
        for _ in range(_LONGEST_CHAIN):
            if DW_AT_decl_file in found:
                return self._lines.file(unit.stmt_list, found[DW_AT_decl_file].number)
            link = found.get(DW_AT_specification) or found.get(DW_AT_abstract_origin)
            if link is not None and link.form in UNIT_REFERENCES:
                found = entries.entry_at(entries.start + link.number)
            elif link is not None and link.form == DW_FORM_ref_addr and not unit.dwo_name:
                unit = self._units[bisect_right(self._starts, link.number) - 1]
                entries = unit.entries
                found = entries.entry_at(link.number) if entries.start < link.number < entries.end else {}
        return None
