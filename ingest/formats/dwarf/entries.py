"""The units of `.debug_info`, and the entries in them."""

from collections.abc import Iterator
from typing import Final

from codegendb.ingest.formats.cursor import Cursor
from codegendb.ingest.formats.dwarf.forms import (
    DW_FORM_implicit_const,
    Value,
    read_value,
    skip_value,
    unit_length,
    width_of,
)
from codegendb.model.referents import ByteOrder

DW_UT_compile: Final = 1
DW_UT_partial: Final = 3
DW_UT_skeleton: Final = 4
DW_UT_split_compile: Final = 5
_CODE_UNITS: Final = (DW_UT_compile, DW_UT_partial, DW_UT_skeleton, DW_UT_split_compile)


class Abbreviation:
    def __init__(self, tag: int) -> None:
        self.tag = tag
        self.attributes: list[tuple[int, int, int]] = []  # each one's name and form, and any implicit constant
        # To pass over an entry: the bytes of each run of fixed fields, and the form, negated, of each other field.
        self.steps: list[int] = []


class Unit:
    """One that describes code, and not only a type."""

    def __init__(self, cursor: Cursor, abbreviations: bytes) -> None:
        self.start = cursor.at
        self.end, self.offset_size = unit_length(cursor)
        self.dwo_id: int | None = None
        self.unit_type, self.address_size, offset = DW_UT_compile, 0, 0
        self.version = cursor.fixed(2) if self.end > cursor.at else 0  # else it is padding
        if self.version >= 5:
            self.unit_type, self.address_size, offset = cursor.byte(), cursor.byte(), cursor.fixed(self.offset_size)
            self.dwo_id = cursor.fixed(8) if self.unit_type in (DW_UT_skeleton, DW_UT_split_compile) else None
        elif self.version:
            offset, self.address_size = cursor.fixed(self.offset_size), cursor.byte()
        self.first = cursor.at
        self._data = cursor.data
        self._byte_order: ByteOrder = cursor.byte_order
        self._table = Cursor(abbreviations, cursor.byte_order, offset)
        self._table_start = offset
        self._abbreviations: dict[int, Abbreviation] = {}

    def entry_at(self, offset: int) -> dict[int, Value]:
        """Its attributes."""
        cursor, found = Cursor(self._data, self._byte_order, offset), dict[int, Value]()
        code = cursor.unsigned()
        for name, form, constant in self._abbreviation(code).attributes if code else []:
            value = read_value(cursor, form, self.offset_size, self.address_size)
            found[name] = Value(form, constant) if form == DW_FORM_implicit_const else value
        return found

    def entries(self, tag: int, attribute: int) -> list[int]:
        """The offsets of those of one tag that have the attribute."""
        cursor, found = Cursor(self._data, self._byte_order, self.first), list[int]()
        while cursor.at < self.end:
            start, code = cursor.at, cursor.unsigned()
            if code:
                abbreviation = self._abbreviation(code)
                if abbreviation.tag == tag and attribute in [each[0] for each in abbreviation.attributes]:
                    found.append(start)
                for step in abbreviation.steps:
                    if step > 0:
                        cursor.at += step
                    else:
                        skip_value(cursor, -step, self.offset_size, self.address_size)
        return found

    def forget(self) -> None:
        """Frees the abbreviations, which are read again if they are needed."""
        self._table.at, self._abbreviations = self._table_start, {}

    def _abbreviation(self, wanted: int) -> Abbreviation:
        """The table is read only as far as it is needed."""
        table = self._table
        while wanted not in self._abbreviations:
            code = table.unsigned()
            if not code:
                raise ValueError(f"there is no abbreviation {wanted}")
            found = self._abbreviations[code] = Abbreviation(table.unsigned())
            table.byte()  # whether it has children
            while True:
                name, form = table.unsigned(), table.unsigned()
                if not name and not form:
                    break
                found.attributes.append((name, form, table.signed() if form == DW_FORM_implicit_const else 0))
                width = width_of(form, self.offset_size, self.address_size)
                if width > 0 and found.steps and found.steps[-1] > 0:
                    found.steps[-1] += width
                elif width:
                    found.steps.append(width if width > 0 else -form)
        return self._abbreviations[wanted]


def units_in(info: bytes, abbreviations: bytes, byte_order: ByteOrder) -> Iterator[Unit]:
    cursor = Cursor(info, byte_order)
    while cursor.at + 4 < len(info):
        unit = Unit(cursor, abbreviations)
        if unit.version and unit.unit_type in _CODE_UNITS:
            yield unit
        cursor.at = unit.end
