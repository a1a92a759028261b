"""What a binary's code and data refer to, with each target known by its address."""

from collections.abc import Iterator
from typing import Final

from codegendb.ingest.analysis.addresses.uses import Indirect
from codegendb.ingest.analysis.origins import Hop, targets_of
from codegendb.ingest.formats.image import CODE, CONSTANTS, VARIABLES, Section
from codegendb.ingest.formats.relocations import Target
from codegendb.ingest.formats.section_names import follows_code, is_derived, is_initialiser_array
from codegendb.ingest.readers.binary.program import Binary
from codegendb.ingest.rows.uses import Uses
from codegendb.model.uses import POINTER, THROUGH_POINTER, Use

_WIDEST_BIAS: Final = 2  # words; compilers fold the `- 1` of `table[n - 1]` into the table's address
_LARGEST_TABLE: Final = 1 << 20  # bytes that are searched for one call's targets


class BinaryUses:
    def __init__(self, program: Binary, uses: Uses) -> None:
        self._program = program
        self._image = image = program.image
        self._uses = uses
        self._traced: list[tuple[int, Indirect]] = []
        self._tables: dict[tuple[int, int], list[Target]] = {}
        self._is_doubtful = False  # the last table's bounds were guessed
        uses.shown_address = image.shown_address
        uses.linked_as = image.facts.kind if image.is_linked else None

    def add_traced(self, pos: int, calls: list[Indirect]) -> None:
        """`pos` is the function's position in the file."""
        self._traced += [(pos, call) for call in calls]

    def finish(self) -> None:
        """Once all else has been read, since only then is it known where unnamed data ends."""
        for pos, call in self._traced:
            self._uses.add(pos, self._through_pointer(call))
        for section in self._image.sections:
            for relocation in [each for each in section.relocations if each.kind.is_resolved]:
                resolver = self._program.locator.pointee(relocation).address or 0
                self._uses.resolvers.add(self._program.function_name(self._image.code_address(resolver)) or "")
            for start, end in self._data_in(section):
                self._report_data(start, end)

    def _through_pointer(self, call: Indirect) -> list[Use]:
        self._is_doubtful = False
        found = targets_of(call.leads or [], self._held) or []
        callees = [each for each in found if each.address is None or self._program.is_code(each.address)]
        targets = dict.fromkeys([self._program.identify(each) for each in callees])
        uses: list[Use] = [(call.idx, call.kind, name, address, THROUGH_POINTER) for name, address in targets]
        return uses if uses and not self._is_doubtful else [*uses, (call.idx, call.kind, None, None, None)]

    def _held(self, place: Target, hop: Hop) -> list[Target] | None:
        if place.address is None:
            return None
        address, width = place.address + hop.offset, self._image.pointer_bytes
        section = self._image.section_at(address)
        if section is None or self._program.is_code(address) or not _is_constant(section):
            return None
        start, end = self._table_at(address, section) if hop.is_indexed else (address, address + width)
        if end - start > _LARGEST_TABLE:
            return None
        return self._pointers(start, end)

    def _table_at(self, address: int, section: Section) -> tuple[int, int]:
        program, width = self._program, self._image.pointer_bytes
        if is_initialiser_array(section):
            return section.address, section.end
        variables = program.names.within(address, address + 1)
        if not variables:
            self._is_doubtful |= not self._image.names_every_function
            start, end = address, program.end_of_data(address)
        else:
            start, end = variables[0].address, variables[0].address + program.names.size_of(variables[0])
        if (last := program.names.next_linker_symbol(start)) is not None:
            # A linker script may gather entries from many files between two symbols.
            entries = program.names.within(start, last)
            holders = [each for each in entries if self._holds_code(each.address, program.names.size_of(each))]
            end = max(end, last) if 2 * len(holders) >= len(entries) else end
        if start < address and end - address <= _WIDEST_BIAS * width:
            following = program.names.within(end, end + _WIDEST_BIAS * width)
            end = max([end, *[each.address + program.names.size_of(each) for each in following[:1]]])
        return start, min(end, section.end)

    def _holds_code(self, start: int, size: int) -> bool:
        pointers = self._pointers(start, start + min(size, _LARGEST_TABLE))
        return any(each.address is None or self._program.is_code(each.address) for each in pointers)

    def _pointers(self, start: int, end: int) -> list[Target]:
        if (start, end) not in self._tables:
            program, width = self._program, self._image.pointer_bytes
            places = {each.address for each in self._image.relocations(start, end)}
            places.update(range(start + -start % width, end, width) if program.is_fixed else ())
            found = [program.pointer_at(place) for place in sorted(places)]
            self._tables[start, end] = [self._followed(each) for each in found if each is not None]
        return self._tables[start, end]

    def _followed(self, pointer: Target) -> Target:
        """Notes that something begins where a pointer leads, and names it."""
        if pointer.name is None and pointer.address is not None:
            self._program.note_reference(pointer.address)
        return self._program.locator.located(pointer)

    def _data_in(self, section: Section) -> Iterator[tuple[int, int]]:
        """The ranges that may hold pointers."""
        if section.offset is None or is_derived(section) or follows_code(section.name, False):
            return
        if section.holds == CODE and self._image.is_linked:
            for start, end in self._program.code_map.holes(section.address, section.end):
                extent = self._program.code_map.extent_at(start)
                start = max(start, extent.end) if extent is not None and extent.is_sized else start  # literal pools
                if start < end:
                    yield start, end
        elif section.holds in (CONSTANTS, VARIABLES) and (section.relocations or self._program.is_fixed):
            yield section.address, section.end

    def _report_data(self, start: int, end: int) -> None:
        """Each variable is a source, and so is each stretch between them that something refers to."""
        program = self._program
        for variable in [*program.names.within(start, end), None]:
            limit = end if variable is None else variable.address
            while start < limit:
                following = min(max(program.end_of_data(start), start + 1), limit)
                self._report_pointers(None, start, following)
                start = following
            if variable is not None and variable.address >= start:
                start = variable.address + program.names.size_of(variable)
                name = program.locate(variable.address).name or variable.name
                self._report_pointers(name, variable.address, min(start, end))

    def _report_pointers(self, name: str | None, start: int, end: int) -> None:
        program, image = self._program, self._image
        if not (program.is_fixed or image.relocations(start, end)):
            return
        found: list[Use] = []
        for offset, _, target in program.pointers.fields(start, image.stored(start, end - start)):
            target = self._followed(target)
            is_case = target.offset != 0 and target.address is not None and self._program.is_code(target.address)
            if not is_case:  # of a jump table
                found.append((offset, POINTER, *self._program.identify(target), None))
        self._uses.data(name, start, found)


def _is_constant(section: Section) -> bool:
    return is_initialiser_array(section) or (section.holds in (CONSTANTS, CODE) and not section.has_variables)
