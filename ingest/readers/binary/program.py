"""Answers what lies at an address of a binary."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from typing import Final

from codegendb.ingest import isa as isas
from codegendb.ingest.common.numbers import aligned
from codegendb.ingest.formats.image import CODE, CONSTANTS, DATA, GOT, STUBS, VARIABLES, Extent, Image, Name, Section
from codegendb.ingest.formats.relocations import ABSOLUTE, SLOT_OF, THREAD_BASE, Relocation, Target
from codegendb.ingest.formats.section_names import is_initialiser_array
from codegendb.ingest.isa.addresses.program import Program
from codegendb.ingest.readers.binary.boundaries import PAGE, PAGES_SEARCHED, Boundaries
from codegendb.ingest.readers.binary.code_map import CodeMap
from codegendb.ingest.readers.binary.findings import Findings, no_findings
from codegendb.model.referents import symbol
from codegendb.model.symbol_names import IMPORT_PREFIX, by_address, is_made_up, is_unstable, nth

# Operating systems leave the first 64 KB unmapped. Firmware may start at 0.
_LOWEST_USUAL: Final = 1 << 16
_WIDEST_PADDING: Final = 64  # bytes that alignment may add after a section or a function
_OPENS_STRING: Final = re.compile(rb"[\t-\r -~]{2,}\0")  # b"ok\0"
# Calls are searched for if this much of the code has no known bounds. Start-up code alone is less.
_UNKNOWN_SHARE: Final = 0.2


class Addresses(Program):
    """All that a program is asked, but the contents of its data."""

    def __init__(self, image: Image, code_map: CodeMap) -> None:
        super().__init__()
        self.image = image
        self._isa = isas.load(image.isa.name)
        self.code_map = code_map
        self.is_mach_o = image.container == "mach-o"
        self.is_fixed = image.is_fixed
        self.is_low = image.is_fixed and bool(image.sections) and image.sections[0].address < _LOWEST_USUAL
        self.has_aliases = True
        self.pointer_bytes, self.byte_order = image.pointer_bytes, image.byte_order
        self.anchor = image.anchor
        self.thread_start = image.thread_start
        self.reached: set[int] = set()  # code without a name that something was seen to refer to
        self.found = no_findings()
        self._boundaries = Boundaries()
        self._weak = set() if image.is_linked else {name.name for name in image.names if name.linkage == "weak"}
        self._stubs: dict[int, Target] = {}
        self.data_names = sorted(filter(_is_data, image.names), key=_data_order)
        self._data_starts = [name.address for name in self.data_names]
        named = [name for name in self.data_names if not is_made_up(name.name)]
        self._named = [name for name in named if name.size or self.size_of(name)]
        self._named_starts = [name.address for name in self._named]
        self._linker_symbols = _linker_symbols(image)
        self._keys = _keys(code_map, self._named)
        self._ends = {name.address + name.size: name for name in self._named if name.size}
        self._section_ends = _section_ends(image)
        for name in self.data_names:
            self.mark(name.address)
            self.mark(name.address + (name.size or 0))
        for section in image.sections:
            for relocation in section.relocations if section.holds != CODE else []:
                if relocation.name is None and relocation.kind.mode == ABSOLUTE and relocation.kind.width:
                    self.mark(self.pointee(relocation).address or 0)
        unknown = sum(extent.end - extent.start for extent in code_map.extents if not extent.is_sized)
        total = sum(extent.end - extent.start for extent in code_map.extents)
        if not image.names_every_function and unknown > total * _UNKNOWN_SHARE:
            self.reached = _likely_called(image)

    def relocations(self, start: int, end: int) -> list[Relocation]:
        return self.image.relocations(start, end)

    def contains(self, address: int) -> bool:
        if self.image.section_at(address) is not None:
            return address > 0
        return address in self._linker_symbols or address in self._section_ends

    def seems_address(self, number: int) -> bool:
        return self.contains(number) and (not self.is_everyday(number) or self._starts_something(number))

    def is_everyday(self, number: int) -> bool:
        return number < _LOWEST_USUAL

    def is_data(self, address: int) -> bool:
        section = self.image.section_at(address)
        if section is not None and section.holds == CODE:
            return bool(self.code_map.holes(address, address + 1))
        return section is None or section.holds in (CONSTANTS, VARIABLES)

    def is_constant(self, address: int) -> bool:
        """Firmware often has its constants in the section of its code, where they lie in no function."""
        section = self.image.section_at(address)
        if section is None or section.holds != CODE:
            return section is not None and section.holds == CONSTANTS
        extent = self.code_map.extent_at(address)
        if not self.is_data(address) or (extent is not None and extent.is_sized):
            return False
        return extent is None or (self.is_data(extent.end - 1) and extent.end == section.end)

    def may_lead_to_code(self, address: int) -> bool:
        section = self.image.section_at(address)
        if section is None or section.holds == VARIABLES:
            return section is not None and is_initialiser_array(section)
        return self.is_fixed or section.holds != CONSTANTS or bool(section.relocations)

    def variables(self, start: int, end: int) -> list[Name]:
        """The named data that starts in a range, or covers its start."""
        first = max(bisect_right(self._named_starts, start) - 1, 0)
        found = self._named[first : bisect_left(self._named_starts, end)]
        return [name for name in found if name.address + self.size_of(name) > start]

    def next_linker_symbol(self, address: int) -> int | None:
        """Where the next linker's symbol is, if one is at the address too."""
        if address not in self._linker_symbols:
            return None
        section = self.image.section_at(address)
        return min(
            [each for each in self._linker_symbols if each > address] + [address if section is None else section.end]
        )

    def opens_constants(self, address: int) -> bool:
        section = self.image.section_at(address) if self.image.is_linked and address in self._linker_symbols else None
        if section is None or section.address != address or self._is_variable(address):
            return False
        return section.holds == CONSTANTS or section.name in self.image.isa.binary.mixed_sections

    def is_thread_local(self, address: int) -> bool:
        section = self.image.section_at(address)
        return section is not None and section.is_thread_local

    def thread_address(self, offset: int) -> int | None:
        image, start = self.image, self.thread_start
        if start is None:
            return None
        size = image.sections[-1].end - start
        offset -= self._isa.offsets.thread_offset(size, image.thread_alignment)
        return start + offset if 0 <= offset < size else None

    def key_of(self, target: Target) -> str | None:
        if not self._keys or target.address is None:
            return None
        return self._keys.get((target.name, target.address - target.offset))

    def aliases(self, taken: dict[int, bool], used: list[int]) -> dict[int, tuple[str, ...]]:
        found: dict[int, tuple[str, ...]] = {}
        # The address after an array that the function uses may mean the array's end, and not the next variable.
        for address in taken:
            before = self._ends.get(address)
            if before is not None and any(before.address <= each < address for each in used):
                found[address] = (symbol(before.name, before.size or 0).spelling,)
        if not self.image.is_linked:
            return found
        # A linker's symbol often shares its address with some variable. Code that means the symbol uses it with another
        # that ends a section, or compares it with one that the compiler did not know to be equal.
        bounds = {address: names for address in taken if (names := self._bounds_at(address))}
        has_end = any(address in self._section_ends or self.image.section_at(address) is None for address in bounds)
        for address, names in bounds.items():
            if (has_end and len(bounds) > 1) or taken[address] or not self._is_variable(address):
                found[address] = found.get(address, ()) + names
        return found

    def starts_function(self, address: int) -> bool:
        extent = self.code_map.extent_at(address)
        if extent is None or (extent.is_known and extent.start == address):
            return extent is not None
        if address in self.reached or address in self.found.reached:
            return True
        self.found.unreached.append(address)
        return False

    def function_name(self, address: int) -> str | None:
        extent = self.code_map.extent_at(address)
        if extent is None or not extent.is_known:
            return None
        return _name_of(extent)

    def function_start(self, address: int) -> int | None:
        extent = self.code_map.extent_at(address)
        return None if extent is None else extent.start

    def function_after(self, end: int) -> int | None:
        extent = self.code_map.extent_at(end)
        if extent is not None and not extent.is_known and extent.end - end < _WIDEST_PADDING:
            extent = self.code_map.extent_at(extent.end)
        return extent.start if extent is not None and extent.is_known and extent.start >= end else None

    def identify(self, target: Target) -> tuple[str | None, int | None]:
        if target.address is None or target.name in self._weak:
            return target.name, None
        if self.is_code(target.address):
            return target.name, self.image.code_address(target.address)
        return target.name, target.address - target.offset

    def is_code(self, address: int) -> bool:
        section = self.image.section_at(address)
        return section is not None and section.holds == CODE and not self.is_data(address)

    def is_part(self, address: int) -> bool:
        extent = self.code_map.extent_at(address)
        return extent is not None and extent.is_part and extent.name is None

    def read(self, address: int, size: int) -> bytes:
        image = self.image
        return image.relocated(image.stored(address, size), address, image.relocations(address, address + size))

    def end_of_data(self, address: int, most: int = PAGE * PAGES_SEARCHED) -> int:
        end = min(self._next_boundary(address), address + most)
        self.found.unbroken.append((address, end))
        return end

    def begin_findings(self) -> None:
        self.found = no_findings()
        self.side_entries = self.found.side_entries

    def forget_findings(self) -> None:
        """Those since they were begun, so that they cannot sway how other code is read."""
        for address in self.found.marks:
            self._boundaries.remove(address)
        self.begin_findings()

    def mark_all(self, addresses: list[int]) -> None:
        for address in addresses:
            self.mark(address)

    def contradicts(self, found: Findings) -> bool:
        """Whether something that was taken for granted is now known to be false."""
        is_broken = any(self._next_boundary(start) < end for start, end in found.unbroken)
        return is_broken or any(self.starts_function(address) for address in found.unreached)

    def _next_boundary(self, address: int) -> int:
        section = self.image.section_at(address)
        return address if section is None else min(self._boundaries.after(address), section.end)

    def located(self, target: Target) -> Target:
        """With a name, if it had only an address and something is named there."""
        return self.locate(target.address) if target.name is None and target.address is not None else target

    def locate(self, address: int) -> Target:
        section = self.image.section_at(address)
        if address == self.anchor and self.image.anchor_name is not None:
            return Target(self.image.anchor_name, 0, address)
        if section is not None and section.holds == STUBS:
            if (behind := self.behind_stub(address)) is None:
                self.found.unknown_stubs.add(address)
            return behind or Target(f"stub_{address:x}", 0, None)
        if section is not None and section.holds == GOT:
            return self._in_slot(address)._replace(through_got=True)
        if section is not None and section.holds == CODE and not self.code_map.holes(address, address + 1):
            return self._in_code(address)
        self.mark(address)
        return self._in_data(address, section)

    def behind_stub(self, address: int) -> Target | None:
        target = self._stubs.get(address)
        if target is None:
            name = self.image.stubs.get(address)
            slot = self._isa.stubs(self.image, address) if name is None else None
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
        if name.size or name.section is None or not (image.names_every_function or image.has_symbol_table):
            return name.size or 0
        if image.is_linked and image.container == "elf":
            return 0
        following = bisect_right(self._data_starts, name.address)
        end = min([name.section.end + name.section.zeros_after, *self._data_starts[following : following + 1]])
        return max(end - name.address, 0)

    def mark(self, address: int) -> None:
        """Something begins at the address, so whatever comes before it ends there."""
        if self._boundaries.add(address):
            self.found.marks.append(address)

    def _in_code(self, address: int) -> Target:
        address = self.image.code_address(address)
        extent, label = self.code_map.extent_at(address), self.code_map.labels.get(address)
        if (thunk := self.import_thunk(address)) is not None:
            return thunk
        if label is not None:
            self.found.reached.add(address)
            return Target(label.name, 0, address)
        is_whole = extent is not None and (extent.is_sized or self.image.names_every_function)
        if extent is not None and extent.is_known and (is_whole or address == extent.start):
            return Target(_name_of(extent), address - extent.start, address)
        self.found.reached.add(address)
        return Target(by_address(address), 0, address)

    def _in_slot(self, slot: int) -> Target:
        """What a slot of the GOT leads to; the slot itself if that is not known."""
        image = self.image
        relocations = image.relocations(slot, slot + 1)
        address = image.word(slot, self.pointer_bytes) if self.is_fixed else None
        for relocation in relocations:
            if relocation.name is not None:
                return Target(relocation.name, 0, None, True, relocation.kind.specifier)
            if relocation.kind.mode == SLOT_OF and relocation.kind.specifier and self.thread_start is not None:
                return self._in_thread_slot(relocation, self.thread_start)._replace(
                    thread_slot=relocation.kind.specifier
                )
            address = None if relocation.kind.mode == SLOT_OF else self.pointee(relocation).address
        if not relocations and (address is None or image.section_at(address) is None):
            # A program's own thread-local variable has an offset that needs no relocation.
            offset = image.word(slot, self.pointer_bytes, True)
            address = (self.thread_address(offset) if offset else None) or address
        section = None if address is None else image.section_at(address)
        if address is None or not self.contains(address) or (section is not None and section.holds in (GOT, STUBS)):
            return Target(None, 0, slot)
        chosen = self.code_map.ifuncs.get(image.code_address(address))
        return self.locate(address) if chosen is None else Target(chosen, 0, None)

    def _in_thread_slot(self, relocation: Relocation, start: int) -> Target:
        """A relocation that names no symbol is for one of this file's own variables. The slot may have two words."""
        image, width = self.image, self.pointer_bytes
        first, second = (image.word(relocation.address + at, width, True) for at in (0, width))
        if relocation.kind.specifier == "@TLSLD":
            offset = second + self._isa.offsets.module_bias
            return self.locate(start + offset) if offset else Target(THREAD_BASE, 0, start)
        if image.has_implicit_addends:
            return self.locate(start + first + (second if relocation.kind.specifier == "@TLSDESC" else 0))
        return self.locate(start + relocation.addend)

    def _in_data(self, address: int, section: Section | None) -> Target:
        position = bisect_right(self._named_starts, address) - 1
        if position >= 0:
            name = self._named[position]
            offset, size = address - name.address, self.size_of(name)
            # Without a size, a constant may be followed by others that have no name.
            is_doubtful = offset > 0 and not name.size and section is not None and section.holds == CONSTANTS
            is_spaced = section is None or (not self.image.is_linked and section.holds == VARIABLES)
            is_just_past = offset == size and is_spaced and address not in self._linker_symbols
            if (offset < size or is_just_past) and not is_doubtful:
                return Target(name.name, offset, address)
        names = self._linker_symbols.get(address)
        return Target(names[-1] if names else None, 0, address)

    def _bounds_at(self, address: int) -> tuple[str, ...]:
        """The linker's symbols at an address. A stripped file has only its sections to go by."""
        if self.image.names_every_function:
            return tuple(self._linker_symbols.get(address, ()))
        section, before = self.image.section_at(address), self._section_ends.get(address)
        starts = [f"start of {section.name}"] if section is not None and section.address == address else []
        return (*starts, *([] if before is None else [f"end of {before.name}"]))

    def _is_variable(self, address: int) -> bool:
        if self.image.section_at(address) is None:
            return False
        return self._in_data(address, None).name not in self._linker_symbols.get(address, ())

    def _starts_something(self, number: int) -> bool:
        """Small numbers are common, so one is taken for an address only at a function, a symbol or a string."""
        image, address = self.image, self.image.code_address(number)
        if not self.is_data(number):
            return self.starts_function(address) and image.isa.binary.mode_of(number) == self.code_map.mode_at(address)
        position = bisect_right(self._data_starts, number) - 1
        if position >= 0 and self._data_starts[position] == number:
            return True
        follows_code = self.is_constant(number) and not self.is_constant(number - 1)
        is_first = image.stored(number - 1, 1) in (b"", b"\0") or number in self._ends or follows_code
        is_first = is_first or not self.is_data(number - 1)
        return number in self._linker_symbols or (
            is_first and _OPENS_STRING.match(image.stored(number, PAGE)) is not None
        )


def _name_of(extent: Extent) -> str:
    return by_address(extent.start) if extent.name is None else extent.name.name


def _likely_called(image: Image) -> set[int]:
    """The targets of all bytes that look like calls. Some are false, so one counts only where no code runs on to it."""
    return {
        section.address + offset
        for section in image.sections
        if section.holds == CODE
        for offset in image.isa.binary.likely_calls(image.contents(section))
    }


def _section_ends(image: Image) -> dict[int, Section]:
    """A linker may round a section's end up to a whole word, and put a symbol there."""
    ends = {section.end: section for section in image.sections}
    for section in image.sections if image.is_linked else []:
        rounded = aligned(section.end, image.pointer_bytes)
        if image.section_at(rounded - 1) is None:
            ends.setdefault(rounded, section)
    return ends


def _linker_symbols(image: Image) -> dict[int, list[str]]:
    """The symbols that name a place and no thing, such as `_ebss`. The one to show comes last."""
    found: dict[int, list[str]] = {}
    ends = sorted(section.end for section in image.sections)
    for name in sorted([each for each in image.names if each.is_defined and not each.size], key=_data_order):
        if name.section is None:
            # An absolute symbol is a place if it follows a section, as the copy of `.data` in flash does.
            before = bisect_right(ends, name.address) - 1
            is_place = image.is_fixed and before >= 0 and name.address - ends[before] < _WIDEST_PADDING
        else:
            is_place = _is_data(name) or (image.is_linked and name.address >= name.section.end)
        if is_place and not is_made_up(name.name):
            found.setdefault(name.address, []).append(name.name)
    return found


def _keys(code_map: CodeMap, variables: list[Name]) -> dict[tuple[str | None, int], str]:
    """A linked file may have a `count.0` from each of its sources. The second has the key `count.0#1`, and so on."""
    keys: dict[tuple[str | None, int], str] = {}
    for names in ([extent.name for extent in code_map.extents if extent.name is not None], variables):
        seen: Counter[str] = Counter()
        for name in names:
            if seen[name.name] and is_unstable(name.name):
                keys[name.name, name.address] = nth(name.name, seen[name.name])
            seen[name.name] += 1
    return keys


def _is_data(name: Name) -> bool:
    return name.section is not None and (name.kind == DATA or name.section.holds not in (CODE, STUBS))


def _data_order(name: Name) -> tuple[int, int, bool, int, str]:
    """Of an address's names, the one to use comes last."""
    return name.address, name.size or 0, name.linkage != "local", -len(name.name), name.name
