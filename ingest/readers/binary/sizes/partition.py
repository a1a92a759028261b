"""Gives every byte of the file, and of its memory, to one row of `sizes`."""

import re
from bisect import bisect_right
from typing import Final

from codegendb.ingest.formats.layout import Region, Table
from codegendb.ingest.readers.binary.program import Binary
from codegendb.ingest.readers.binary.ranges import Range, Ranges
from codegendb.ingest.readers.binary.sizes.atoms import DIVIDED, Atom, Atoms
from codegendb.model.sizes import BSS, CODE, CONSTANTS, DATA, OTHER, PADDING, STRINGS, Size

_USUAL_PADDING: Final = 16  # bytes; a section's alignment allows more
_SAMPLE_BYTES: Final = 1 << 20  # of a stretch, to tell what it is
# Strings with nothing else among them: b"usage: %s\n\0\0\0error\0"
_ALL_STRINGS: Final = re.compile(rb"\0*+[\t-\r -~]{4}[\t-\r -~]*+(?:\0++[\t-\r -~]*+)*+")

# A section's position, a kind, and the start and name of the owner, and whether the bytes are its own.
_Key = tuple[int, str, int, str | None, bool]


class _Sum:
    def __init__(self, address: int | None, owner: Atom | None) -> None:
        self.address = address
        self.owner = owner
        self.file_size = 0
        self.memory_size = 0


class Partition:
    def __init__(self, program: Binary, atoms: Atoms, owners: list[int]) -> None:
        self._program = program
        self._image = image = program.image
        self._atoms = atoms
        self._owners = owners
        self._sums: dict[_Key, _Sum] = {}
        regions = image.layout.regions
        stored = _apart([_stored(region) for region in regions], len(image.data))
        for pos, region in enumerate(regions):
            self._divide(pos, region, stored[pos])
        outside = self._outside(stored)
        for table in outside:
            self._sum(-1, table.kind, None).file_size += table.end - table.start
        self._add_memory_outside(outside)

    def sizes(self) -> list[Size]:
        image, found = self._image, list[Size]()
        for (pos, kind, origin, name, is_own), total in self._sums.items():
            if total.file_size or total.memory_size:
                shown = None if name is None else image.shown_address(origin)
                source_file = None if total.owner is None else total.owner.source_file
                address, owner_address = (shown, None) if is_own else (total.address, shown)
                header = None if pos < 0 else pos
                found.append(
                    Size(
                        header,
                        kind,
                        name,
                        address,
                        total.file_size,
                        total.memory_size,
                        source_file,
                        None,
                        owner_address,
                    )
                )
        commons = [name for name in image.names if name.section is None and name.is_defined and name.size]
        return found + [Size(None, BSS, each.name, None, 0, each.size or 0) for each in commons if not image.is_linked]

    def _sum(self, pos: int, kind: str, address: int | None, owner: Atom | None = None, is_own: bool = False) -> _Sum:
        key = (pos, kind, 0, None, False) if owner is None else (pos, kind, owner.origin, owner.name, is_own)
        found = self._sums.get(key)
        if found is None:
            found = self._sums[key] = _Sum(address, owner)
        return found

    def _divide(self, pos: int, region: Region, stored: Range) -> None:
        """`stored` is what the file holds of it, less what an earlier section has."""
        header, start = region.header, region.start
        if start is None:
            self._sum(pos, header.kind, None).file_size += stored[1] - stored[0]
            return
        shift = start - (header.file_offset or 0)
        low, high, end = stored[0] + shift, stored[1] + shift, start + header.memory_size
        for first, last, kind, owner, is_own in self._pieces(region, start, end):
            total = self._sum(pos, kind, first - start + (header.address or 0), owner, is_own)
            total.file_size += max(min(last, high) - max(first, low), 0)
            total.memory_size += last - first
        if high > end:  # PE rounds up what it stores
            self._sum(pos, PADDING, None).file_size += high - max(end, low)

    def _pieces(self, region: Region, start: int, end: int) -> list[tuple[int, int, str, Atom | None, bool]]:
        home, atoms = self._image.section_at(start), self._atoms.all
        if home is None or home.name != region.header.section:  # an overlay, or empty
            return [(start, end, region.header.kind, None, False)]
        pieces: list[tuple[int, int, str, Atom | None, bool]] = []
        reached = start
        for position in self._atoms.within(start, end):
            atom, owner = atoms[position], self._owners[position]
            if atom.start > reached:
                pieces.append((reached, atom.start, self._kind_of_gap(region, reached, atom.start), None, False))
            kind = atom.kind if region.header.kind in DIVIDED else region.header.kind
            first, reached = max(atom.start, reached), min(atom.end, end)
            pieces.append((first, reached, kind, None if owner < 0 else atoms[owner], owner == position))
        for last in (min(home.end, end), end):  # PE may end a section with zeros that it does not store
            if reached < last:
                pieces.append((reached, last, self._kind_of_gap(region, reached, last), None, False))
                reached = last
        return pieces

    def _kind_of_gap(self, region: Region, start: int, end: int) -> str:
        image, kind = self._image, region.header.kind
        section = image.section_at(start)
        if kind not in DIVIDED or section is None:
            return kind
        data = image.stored(start, min(end - start, _SAMPLE_BYTES))
        is_short = end - start < max(region.alignment, _USUAL_PADDING) and end - start < region.header.memory_size
        is_short = is_short and start != region.start
        if kind == CODE and not data.strip(image.isa.binary.fill + b"\0"):
            return PADDING
        if is_short and not data.strip(b"\0"):
            return PADDING
        if kind == CODE and self._program.is_data(start):
            kind = DATA if section.has_variables else CONSTANTS
        if section.offset is None:
            return BSS
        return STRINGS if kind == CONSTANTS and _ALL_STRINGS.fullmatch(data) else kind

    def _outside(self, stored: list[Range]) -> list[Table]:
        """All of the file that lies in no section, in order."""
        data, tables = self._image.data, self._image.layout.outside
        in_sections = Ranges(stored)
        found = [
            Table(start, end, table.kind)
            for table, own in zip(tables, _apart([(each.start, each.end) for each in tables], len(data)), strict=True)
            for start, end in in_sections.gaps(own[0], own[1])
        ]
        for start, end in Ranges(stored + [(each.start, each.end) for each in found]).gaps(0, len(data)):
            is_blank = not data[start : min(end, start + _SAMPLE_BYTES)].strip(b"\0\xff" + self._image.isa.binary.fill)
            found.append(Table(start, end, PADDING if is_blank else OTHER))
        return sorted(found)

    def _add_memory_outside(self, outside: list[Table]) -> None:
        """A segment takes in headers, tables and padding with its sections."""
        layout, starts = self._image.layout, [table.start for table in outside]
        taken = Ranges(
            [_loaded(each) for each in layout.regions if not (each.is_thread_local and each.header.kind == BSS)]
        )
        spans = _apart([(each.address, each.address + each.memory_size) for each in layout.segments], 1 << 65)
        for segment, span in zip(layout.segments, spans, strict=True):
            shift = segment.file_offset - segment.address
            for start, end in taken.gaps(span[0], span[1]):
                low, high = start + shift, min(end + shift, segment.file_offset + segment.file_size)
                left = end - start
                for table in outside[max(bisect_right(starts, low) - 1, 0) : bisect_right(starts, high)]:
                    size = max(min(table.end, high) - max(table.start, low), 0)
                    self._sum(-1, table.kind, None).memory_size += size
                    left -= size
                self._sum(-1, PADDING, None).memory_size += left


def _stored(region: Region) -> Range:
    offset = region.header.file_offset or 0
    return offset, offset + region.header.file_size


def _loaded(region: Region) -> Range:
    address = region.header.address or 0
    return address, address + region.header.memory_size


def _apart(ranges: list[Range], limit: int) -> list[Range]:
    """Each, less what lies past the limit or in one that starts before it."""
    found, reached = list(ranges), 0
    for start, end, position in sorted([(start, end, position) for position, (start, end) in enumerate(ranges)]):
        start = min(max(start, reached), limit)
        found[position] = start, max(min(end, limit), start)
        reached = found[position][1] if found[position][1] > start else reached
    return found
