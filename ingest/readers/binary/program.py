"""Answers what lies at an address of a binary."""

from bisect import bisect_right
from typing import Final

from codegendb.ingest.machine.addresses.program import THREAD_BASE, Program, Relocation, Target
from codegendb.ingest.machine.addresses.relocations import ABSOLUTE, SLOT_OF
from codegendb.ingest.readers.binary.code_map import CodeMap
from codegendb.ingest.readers.binary.coff.loader import IMPORT_PREFIX
from codegendb.ingest.readers.binary.image import CODE, CONSTANTS, DATA, GOT, STUBS, VARIABLES, Image, Name, Section
from codegendb.model.symbol_names import by_address, is_made_up

_PAGE_BITS: Final = 12
_PAGE: Final = 1 << _PAGE_BITS
_PAGES_SEARCHED: Final = 16  # for the end of unnamed data, which bounds the cost of each constant
# Calls are searched for if this much of the code has no known bounds. Start-up code alone is less.
_UNKNOWN_SHARE: Final = 0.2


class Addresses(Program):
    """All that a program is asked, but the contents of its data."""

    def __init__(self, image: Image, code_map: CodeMap) -> None:
        super().__init__()
        self.image = image
        self.code_map = code_map
        self.is_mach_o = image.container == "mach-o"
        self.is_fixed = image.is_fixed
        self.pointer_bytes = image.pointer_bytes
        self.anchor = image.anchor
        self.thread_start = image.thread_start
        self.reached: set[int] = set()  # code without a name that something was seen to refer to
        self._boundaries: dict[int, int] = {}  # a bit for each address, by page
        self._stubs: dict[int, Target] = {}
        self.data_names = sorted(filter(_is_data, image.names), key=_data_order)
        self._data_starts = [name.address for name in self.data_names]
        named = [name for name in self.data_names if not is_made_up(name.name)]
        self._named = [name for name in named if name.size or self.size_of(name)]
        self._named_starts = [name.address for name in self._named]
        self._marks = {name.address: name.name for name in named if not name.size}
        for name in self.data_names:
            self._mark(name.address)
            self._mark(name.address + (name.size or 0))
        for section in image.sections:
            for relocation in section.relocations if section.holds != CODE else []:
                if relocation.name is None and relocation.kind.mode == ABSOLUTE and relocation.kind.width:
                    self._mark(self.pointee(relocation).address or 0)
        unknown = sum(extent.end - extent.start for extent in code_map.extents if not extent.is_sized)
        total = sum(extent.end - extent.start for extent in code_map.extents)
        if not image.names_every_function and unknown > total * _UNKNOWN_SHARE:
            self.reached = _likely_called(image)

    def relocations(self, start: int, end: int) -> list[Relocation]:
        return self.image.relocations(start, end)

    def contains(self, address: int) -> bool:
        return address >= _PAGE * 16 * self.is_fixed and self.image.section_at(address) is not None

    def is_constant(self, address: int) -> bool:
        section = self.image.section_at(address)
        return section is not None and section.holds == CONSTANTS

    def starts_function(self, address: int) -> bool:
        extent = self.code_map.extent_at(address)
        if extent is None or (extent.is_known and extent.start == address):
            return extent is not None
        return address in self.reached

    def function_name(self, address: int) -> str | None:
        extent = self.code_map.extent_at(address)
        if extent is None or not extent.is_known:
            return None
        return by_address(extent.start) if extent.name is None else extent.name.name

    def is_part(self, address: int) -> bool:
        extent = self.code_map.extent_at(address)
        return extent is not None and extent.is_part and extent.name is None

    def read(self, address: int, size: int) -> bytes:
        image = self.image
        return image.relocated(image.stored(address, size), address, image.relocations(address, address + size))

    def end_of_data(self, address: int) -> int:
        section = self.image.section_at(address)
        if section is None:
            return address
        first = address + 1 >> _PAGE_BITS
        for page in range(first, first + _PAGES_SEARCHED):
            skipped = (address + 1) % _PAGE if page == first else 0
            if bits := self._boundaries.get(page, 0) >> skipped:
                return min(page * _PAGE + skipped + (bits & -bits).bit_length() - 1, section.end)
        return min(address + _PAGE * (_PAGES_SEARCHED - 1), section.end)

    def locate(self, address: int) -> Target:
        section = self.image.section_at(address)
        if address == self.anchor and self.image.anchor_name is not None:
            return Target(self.image.anchor_name, 0, address)
        if section is not None and section.holds == STUBS:
            if (behind := self.behind_stub(address)) is None:
                self.image.unknown_stubs.add(address)
            return behind or Target(f"stub_{address:x}", 0, None)
        if section is not None and section.holds == GOT:
            return self._in_slot(address)._replace(through_got=True)
        if section is not None and section.holds == CODE and not self.code_map.holes(address, address + 1):
            return self._in_code(address)
        self._mark(address)
        return self._in_data(address, section)

    def behind_stub(self, address: int) -> Target | None:
        target = self._stubs.get(address)
        if target is None:
            name = self.image.stubs.get(address)
            slot = self.image.isa.stubs(self.image, address) if name is None else None
            if slot is not None and self.image.container == "coff":
                name = self._in_data(slot, None).name or ""
                name = name.removeprefix(IMPORT_PREFIX) if name.startswith(IMPORT_PREFIX) else None
            elif slot is not None:
                name = self._in_slot(slot).name
            if name is not None:
                target = self._stubs[address] = Target(name, 0, None)
        return target

    def import_thunk(self, address: int) -> Target | None:
        """What the code at the address calls, if it is a stub among the functions."""
        if not self.image.mixes_stubs:
            return None
        target, extent = self.behind_stub(address), self.code_map.extent_at(address)
        own = extent.name if extent is not None and extent.start == address else None
        return (
            target
            if target is not None and (own is None or own.name.lstrip("_") == (target.name or "").lstrip("_"))
            else None
        )

    def pointee(self, relocation: Relocation) -> Target:
        """What a relocated field of data refers to."""
        kind = relocation.kind
        is_implicit = self.image.has_implicit_addends and kind.mode != SLOT_OF
        is_signed = relocation.base != 0
        return relocation.target(self.image.word(relocation.address, kind.width, is_signed) if is_implicit else 0)

    def size_of(self, name: Name) -> int:
        """What the symbol says, or else as far as the next one, if there is one for everything."""
        image = self.image
        if name.size or name.section is None or not image.names_every_function:
            return name.size or 0
        if image.is_linked and image.container == "elf":
            return 0
        following = bisect_right(self._data_starts, name.address)
        end = min([name.section.end, *self._data_starts[following : following + 1]])
        return max(end - name.address, 0)

    def _mark(self, address: int) -> None:
        page = address >> _PAGE_BITS
        self._boundaries[page] = self._boundaries.get(page, 0) | 1 << address % _PAGE

    def _in_code(self, address: int) -> Target:
        address = self.image.code_address(address)
        extent, label = self.code_map.extent_at(address), self.code_map.labels.get(address)
        if (thunk := self.import_thunk(address)) is not None:
            return thunk
        if label is not None:
            self.reached.add(address)
            return Target(label.name, 0, address)
        is_whole = extent is not None and (extent.is_sized or self.image.names_every_function)
        if extent is not None and extent.is_known and (is_whole or address == extent.start):
            name = by_address(extent.start) if extent.name is None else extent.name.name
            return Target(name, address - extent.start, address)
        self.reached.add(address)
        return Target(by_address(address), 0, address)

    def _in_slot(self, slot: int) -> Target:
        address = self.image.word(slot, self.pointer_bytes) if self.is_fixed else None
        for relocation in self.image.relocations(slot, slot + 1):
            if relocation.name is not None:
                return Target(relocation.name, 0, None)
            if relocation.kind.specifier == "@TLSLD" and not self.image.word(slot + 8, 8):
                return Target(THREAD_BASE, 0, None)
            address = None if relocation.kind.mode == SLOT_OF else self.pointee(relocation).address
        section = None if address is None else self.image.section_at(address)
        if address is None or section is None or section.holds in (GOT, STUBS):
            return Target(None, 0, None)
        chosen = self.code_map.ifuncs.get(self.image.code_address(address))
        return self.locate(address) if chosen is None else Target(chosen, 0, None)

    def _in_data(self, address: int, section: Section | None) -> Target:
        position = bisect_right(self._named_starts, address) - 1
        if position >= 0:
            name = self._named[position]
            offset, size = address - name.address, self.size_of(name)
            # Without a size, a constant may be followed by others that have no name.
            is_doubtful = offset > 0 and not name.size and section is not None and section.holds == CONSTANTS
            is_spaced = section is None or (not self.image.is_linked and section.holds == VARIABLES)
            is_just_past = offset == size and is_spaced and address not in self._marks
            if (offset < size or is_just_past) and not is_doubtful:
                return Target(name.name, offset, address)
        return Target(self._marks.get(address), 0, address)


def _likely_called(image: Image) -> set[int]:
    """Other bytes look like calls too, but those seldom lead to just after a return."""
    return {
        section.address + offset
        for section in image.sections
        if section.holds == CODE
        for offset in image.isa.binary.likely_calls(image.stored(section.address, section.end - section.address))
    }


def _is_data(name: Name) -> bool:
    return name.section is not None and (name.kind == DATA or name.section.holds not in (CODE, STUBS))


def _data_order(name: Name) -> tuple[int, int, bool, int, str]:
    """Of an address's names, the one to use comes last."""
    return name.address, name.size or 0, name.linkage != "local", -len(name.name), name.name
