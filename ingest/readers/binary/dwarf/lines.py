"""Source positions from DWARF's line tables, versions 2 to 5."""

import posixpath
from array import array
from bisect import bisect_right
from typing import Final, NamedTuple

from codegendb.ingest.readers.binary.cursor import Cursor
from codegendb.ingest.readers.binary.image import Image, text_at
from codegendb.model.records import Position

# Past this many rows, a sequence is run again when it is asked for, so that memory does not follow the file.
_KEPT_ROWS: Final = 1_000_000
_FIXED_FORMS: Final = {0x0B: 1, 0x05: 2, 0x06: 4, 0x07: 8, 0x1E: 16}
_STRING, _BLOCK, _IN_STRINGS, _NUMBER, _IN_LINE_STRINGS = 0x08, 0x09, 0x0E, 0x0F, 0x1F
_PATH, _FOLDER = 1, 2
_END_SEQUENCE, _SET_ADDRESS = 1, 2


class _Unit(NamedTuple):
    files: list[str | None]
    address_step: int
    line_base: int
    line_range: int
    opcode_base: int
    argument_counts: bytes
    end: int


class _Rows:
    def __init__(self) -> None:
        self.addresses: array[int] = array("Q")  # the last is where the sequence ends
        self.places: array[int] = array("Q")  # the file, line and column of each, packed


class _Sequence(NamedTuple):
    start: int
    end: int
    unit: _Unit
    offset: int
    rows: _Rows | None


class LineTables:
    """Raises IndexError, ValueError or ArithmeticError if they are damaged."""

    def __init__(self, image: Image) -> None:
        self._image = image
        self._data = image.debug["line"]()
        self._strings: dict[str, bytes] = {}
        self._sequences: list[_Sequence] = []
        self._latest: tuple[int, _Rows] = -1, _Rows()
        kept = 0
        cursor = Cursor(self._data)
        while cursor.at + 4 < len(self._data):
            unit = self._unit(cursor)
            while cursor.at < unit.end:
                offset, rows = cursor.at, _run(cursor, unit)
                # The linker leaves the lines of code that it discards, at an address that holds none.
                if rows.addresses and image.section_at(rows.addresses[0]) is not None:
                    kept += len(rows.addresses)
                    held = rows if kept < _KEPT_ROWS else None
                    self._sequences.append(_Sequence(rows.addresses[0], rows.addresses[-1], unit, offset, held))
            cursor.at = unit.end
        self._sequences.sort(key=lambda sequence: sequence.start)
        self._starts = [sequence.start for sequence in self._sequences]
        self._strings.clear()

    def opening(self, address: int) -> Position | None:
        """The first of the rows at a function's address, which is where its definition begins."""
        sequence = self._sequence(address)
        if sequence is None:
            return None
        rows = self._rows(sequence)
        row = bisect_right(rows.addresses, address) - 1
        while row > 0 and rows.addresses[row - 1] == address:
            row -= 1
        return _position(rows.places[row], sequence.unit)

    def positions(self, addresses: list[int]) -> list[Position | None]:
        found: list[Position | None] = []
        while len(found) < len(addresses):
            sequence = self._sequence(addresses[len(found)])
            if sequence is None:
                found.append(None)
                continue
            rows = self._rows(sequence)
            covered = addresses[len(found) : bisect_right(addresses, sequence.end - 1)]
            first, last = bisect_right(rows.addresses, covered[0]) - 1, bisect_right(rows.addresses, covered[-1])
            starts, packed = (
                rows.addresses[first + 1 : last].tolist(),
                rows.places[first : max(last, first + 1)].tolist(),
            )
            places = [packed[bisect_right(starts, address)] for address in covered]
            known = {place: _position(place, sequence.unit) for place in set(places)}
            found += [known[place] for place in places]
        return found

    def _sequence(self, address: int) -> _Sequence | None:
        position = bisect_right(self._starts, address) - 1
        return self._sequences[position] if position >= 0 and address < self._sequences[position].end else None

    def _rows(self, sequence: _Sequence) -> _Rows:
        if sequence.rows is not None:
            return sequence.rows
        if self._latest[0] != sequence.offset:
            self._latest = sequence.offset, _run(Cursor(self._data, sequence.offset), sequence.unit)
        return self._latest[1]

    def _unit(self, cursor: Cursor) -> _Unit:
        length, width = cursor.fixed(4), 4
        if length == 0xFFFFFFFF:
            length, width = cursor.fixed(8), 8
        end, version = cursor.at + length, cursor.fixed(2)
        if not 2 <= version <= 5 or end > len(cursor.data):
            raise ValueError(f"a table of version {version} and {length} bytes")
        cursor.at += 2 if version == 5 else 0
        header_length = cursor.fixed(width)
        program = cursor.at + header_length
        address_step = cursor.byte()
        cursor.at += 2 if version >= 4 else 1
        line_base, line_range, opcode_base = cursor.fixed(1, True), cursor.byte(), cursor.byte()
        argument_counts = cursor.data[cursor.at - 1 : cursor.at - 1 + opcode_base]
        cursor.at += opcode_base - 1
        files = self._described_files(cursor, width) if version == 5 else _listed_files(cursor)
        cursor.at = program
        return _Unit(files, address_step, line_base, line_range, opcode_base, argument_counts, end)

    def _described_files(self, cursor: Cursor, width: int) -> list[str | None]:
        folders = [path for path, _ in self._entries(cursor, width)]
        # Paths within the folder of the build stay relative, as they are in assembly.
        return [
            path if folders[folder] == folders[0] else posixpath.join(folders[folder], path)
            for path, folder in self._entries(cursor, width)
        ]

    def _entries(self, cursor: Cursor, width: int) -> list[tuple[str, int]]:
        columns = [(cursor.unsigned(), cursor.unsigned()) for _ in range(cursor.byte())]
        entries = []
        for _ in range(min(cursor.unsigned(), len(cursor.data))):
            fields = {meaning: self._field(cursor, form, width) for meaning, form in columns}
            entries.append((str(fields.get(_PATH, "")), int(fields.get(_FOLDER, 0))))
        return entries

    def _field(self, cursor: Cursor, form: int, width: int) -> str | int:
        if form in (_IN_STRINGS, _IN_LINE_STRINGS):
            section = "str" if form == _IN_STRINGS else "line_str"
            if section not in self._strings:
                self._strings[section] = self._image.debug[section]() if section in self._image.debug else b""
            return text_at(self._strings[section], cursor.fixed(width))
        if form in _FIXED_FORMS:
            return cursor.fixed(_FIXED_FORMS[form])
        if form == _STRING:
            return cursor.text()
        if form not in (_NUMBER, _BLOCK):
            raise ValueError(f"a field of form {form:#x}")
        number = cursor.unsigned()
        cursor.at += number if form == _BLOCK else 0
        return number


def _listed_files(cursor: Cursor) -> list[str | None]:
    folders = [""]
    while folder := cursor.text():
        folders.append(folder)
    files: list[str | None] = [None]
    while path := cursor.text():
        files.append(posixpath.join(folders[cursor.unsigned()], path))
        cursor.unsigned()
        cursor.unsigned()
    return files


def _position(place: int, unit: _Unit) -> Position:
    file = place >> 44
    return (
        unit.files[file] if file < len(unit.files) else None,
        place >> 16 & 0xFFFFFFF or None,
        place & 0xFFFF or None,
        None,
    )


def _run(cursor: Cursor, unit: _Unit) -> _Rows:
    """Runs the line program to the end of one sequence.

    Its opcodes: 1 adds a row, 2, 8 and 9 advance the address, 3 the line, 4 sets the file, and 5 the column.
    """
    rows, data = _Rows(), cursor.data
    _, step, line_base, line_range, opcode_base, argument_counts, end = unit
    address, file, line, column = 0, 1, 1, 0
    at = cursor.at
    while at < end:
        opcode = data[at]
        at += 1
        if opcode >= opcode_base or opcode == 1:
            if opcode != 1:
                address += (opcode - opcode_base) // line_range * step
                line += line_base + (opcode - opcode_base) % line_range
            rows.addresses.append(address & 0xFFFFFFFFFFFFFFFF)
            rows.places.append((file & 0xFFFFF) << 44 | (line & 0xFFFFFFF) << 16 | (column if column < 0x10000 else 0))
        elif opcode == 5 and data[at] < 0x80:
            column = data[at]
            at += 1
        elif opcode == 8:
            address += (255 - opcode_base) // line_range * step
        elif opcode == 0 or argument_counts[opcode]:
            cursor.at = at
            if opcode == 3:
                line += cursor.signed()
            elif opcode == 2:
                address += cursor.unsigned() * step
            elif opcode == 4:
                file = cursor.unsigned()
            elif opcode == 5:
                column = cursor.unsigned()
            elif opcode == 9:
                address += cursor.fixed(2)
            elif opcode:
                for _ in range(argument_counts[opcode]):
                    cursor.unsigned()
            else:
                length = cursor.unsigned()
                following, extended = cursor.at + length, cursor.byte()
                address = cursor.fixed(length - 1) if extended == _SET_ADDRESS else address
                cursor.at = following
                if extended == _END_SEQUENCE:
                    rows.addresses.append(address & 0xFFFFFFFFFFFFFFFF)
                    rows.places.append(0)
                    return rows
            at = cursor.at
    cursor.at = at
    return rows
