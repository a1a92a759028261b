"""A binary as the readers of its code see it: the questions and commands of `Program`."""

from typing import Final

from codegendb.ingest.analysis.constants.describer import Describer, Descriptions
from codegendb.ingest.formats.image import CODE, CONSTANTS, VARIABLES, Image, Section
from codegendb.ingest.formats.place import ORDINARY, THREAD_LOCAL
from codegendb.ingest.formats.relocations import Relocation, Target
from codegendb.ingest.formats.section_names import is_initialiser_array
from codegendb.ingest.isa.addresses.program import Program
from codegendb.ingest.readers.binary.code_map import CodeMap
from codegendb.ingest.readers.binary.data_names import WIDEST_PADDING
from codegendb.ingest.readers.binary.findings import no_findings
from codegendb.ingest.readers.binary.locator import Locator, name_of
from codegendb.ingest.readers.binary.memory import BinaryMemory, Claims
from codegendb.ingest.readers.binary.pointers import Pointers
from codegendb.ingest.readers.binary.starts import Starts
from codegendb.model.links import Link
from codegendb.model.referents import Referent
from codegendb.model.symbol_names import is_preamble

_LARGEST_BIAS: Final = 1 << 16


class Binary(Program):
    def __init__(self, image: Image, code_map: CodeMap) -> None:
        super().__init__()
        self.image = image
        self.code_map = code_map
        self.locator = Locator(image, code_map)
        self.names = self.locator.names
        self.starts = Starts(self.locator)
        self.pointers = Pointers(self.locator, self.starts)
        self.starts.mark_all(self.pointers.unrelocated_pointees())
        self.memory = BinaryMemory(self.locator, self.starts, self.pointers)
        self._wholes: dict[Section, Referent] = {}
        self._claimed: Descriptions = {}
        self.claims = Claims(self.memory, self.starts, self._claimed)
        self.is_mach_o = image.container == "mach-o"
        self.is_fixed, self.is_low = image.is_fixed, self.pointers.is_low
        self.has_aliases, self.has_implicit_addends = True, image.has_implicit_addends
        self.pointer_bytes, self.byte_order = image.pointer_bytes, image.byte_order
        self.anchor = image.anchor
        self.thread_start = image.thread_start
        self._weak = set() if image.is_linked else {name.name for name in image.names if name.linkage == "weak"}

    def relocations(self, start: int, end: int) -> list[Relocation]:
        return self.image.relocations(start, end)

    def locate(self, address: int) -> Target:
        return self.locator.location(address).target

    def contains(self, address: int) -> bool:
        return self.locator.contains(address)

    def seems_address(self, number: int) -> bool:
        return self.pointers.seems_address(number)

    def is_data(self, address: int) -> bool:
        return self.locator.is_data(address)

    def is_constant(self, address: int) -> bool:
        return self.locator.is_constant(address)

    def meant_by(self, number: int) -> int | None:
        return self.pointers.meant_by(number)

    def whole_section(self, address: int) -> Referent | None:
        section = self.image.section_at(address)
        if section is None or section.address != address:
            return None
        if section not in self._wholes:
            self._wholes[section] = self.memory.whole_section(section)
        return self._wholes[section]

    def is_code(self, address: int) -> bool:
        section = self.image.section_at(address)
        return section is not None and section.holds == CODE and not self.is_data(address)

    def may_lead_to_code(self, address: int) -> bool:
        section = self.image.section_at(address)
        if section is None or section.holds == VARIABLES:
            return section is not None and is_initialiser_array(section)
        return self.is_fixed or section.holds != CONSTANTS or bool(section.relocations)

    def opens_constants(self, address: int) -> bool:
        return self.names.opens_constants(address)

    def space_of(self, address: int) -> str:
        section, start = self.image.section_at(address), self.thread_start
        if section is None:  # code may count from an address that is biased to lie past the variables
            return THREAD_LOCAL if start is not None and 0 <= address - start < _LARGEST_BIAS else ORDINARY
        return THREAD_LOCAL if section.is_thread_local else ORDINARY

    def thread_address(self, offset: int) -> int | None:
        return self.locator.thread_address(offset)

    def pointer_at(self, address: int) -> Target | None:
        return self.pointers.pointer_at(address)

    def key_of(self, target: Target) -> Link | None:
        return self.locator.link_to(target)

    def aliases(self, taken: dict[int, bool], used: list[int]) -> dict[int, tuple[str, ...]]:
        return self.names.aliases(taken, used)

    def starts_function(self, address: int) -> bool:
        return self.starts.starts_function(address)

    def function_name(self, address: int) -> str | None:
        extent = self.code_map.extent_at(address)
        return name_of(extent) if extent is not None and extent.is_known else None

    def function_start(self, address: int) -> int | None:
        extent = self.code_map.extent_at(address)
        return None if extent is None else extent.start

    def function_after(self, end: int) -> int | None:
        extent = self.code_map.extent_at(end)
        if extent is not None and not extent.is_known and extent.end - end < WIDEST_PADDING:
            extent = self.code_map.extent_at(extent.end)
        if extent is None or not extent.is_known or extent.start < end:
            return None
        own = self.code_map.extent_at(end - 1)
        return None if own is not None and own.name is not None and is_preamble(own.name.name) else extent.start

    def identify(self, target: Target) -> tuple[str | None, int | None]:
        if target.address is None or target.name in self._weak:
            return target.name, None
        if self.is_code(target.address):
            return target.name, self.image.code_address(target.address)
        return target.name, target.address - target.offset

    def is_part(self, address: int) -> bool:
        extent = self.code_map.extent_at(address)
        return extent is not None and extent.is_part and extent.name is None

    def read(self, address: int, size: int) -> bytes:
        return self.image.relocated_at(address, size)

    def stored(self, address: int, size: int) -> bytes:
        return self.image.stored(address, size)

    def end_of_data(self, address: int, most: int = 1 << 16) -> int:
        return self.starts.end_of_data(address, most)

    def describe(self, address: int, size: int | None) -> Referent:
        place = self.memory.place_of(address)
        known = self._claimed.get((place, size))
        return Describer(self.memory, {}).describe(place, size) if known is None else known.referent

    def note_reference(self, address: int) -> None:
        self.starts.note_reference(address)

    def note_read(self, address: int, size: int) -> None:
        self.starts.found.accounted.append((address, address + size))
        self.starts.found.unbroken.append((address, self.starts.end_of_data(address, size)))

    def note_constant(self, address: int, size: int | None) -> None:
        if not self.memory.is_literal(address, size):
            self.starts.note_reference(address)
        self.claims.describe(self.memory.place_of(address), size)

    def begin_findings(self) -> None:
        """Starts a new list of findings, and keeps what the last one added."""
        self.starts.found = no_findings()
        self.side_entries = self.starts.found.side_entries
        self._claimed.clear()

    def forget_findings(self) -> None:
        """Takes back the findings since they were begun, so that they cannot sway how other code is read."""
        self.starts.unmark_all(self.starts.found.marks)
        self.begin_findings()
