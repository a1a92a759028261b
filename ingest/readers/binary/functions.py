"""Makes a binary's functions from what the disassembler printed for each extent."""

from bisect import bisect_left
from collections import deque
from typing import Final, NamedTuple

from codegendb.ingest.machine.addresses.draft import Draft, Printed, Reference
from codegendb.ingest.machine.addresses.finish import describe_wanted, finish
from codegendb.ingest.machine.addresses.jump_tables import JumpTables
from codegendb.ingest.machine.addresses.rewriter import Rewriter
from codegendb.ingest.machine.addresses.rewriters import rewriter
from codegendb.ingest.readers.binary import split
from codegendb.ingest.readers.binary.canaries import Canaries
from codegendb.ingest.readers.binary.code_map import Extent
from codegendb.ingest.readers.binary.contents import Binary
from codegendb.ingest.readers.binary.disassembler import without
from codegendb.ingest.readers.binary.dwarf.inlines import Symbolizer
from codegendb.ingest.readers.binary.function_lines import Lines
from codegendb.ingest.readers.binary.image import IFUNC, Name
from codegendb.ingest.readers.binary.parts import Parts
from codegendb.ingest.readers.binary.sizes.atoms import Routine
from codegendb.ingest.readers.binary.uses import BinaryUses
from codegendb.ingest.rows.output import Held, Output
from codegendb.model.records import TOPLEVEL, Function, Symbol
from codegendb.model.spellings import is_fortified
from codegendb.model.symbol_names import by_address

# A jump table ends where the next constant begins, and a cold part is entered where its owner jumps. Later code may be
# the first to show either, so a function is finished only when this many more instructions have been read.
_LOOK_AHEAD: Final = 100_000


class _Waiting(NamedTuple):
    draft: Draft
    tables: JumpTables
    extent: Extent
    name: Name | None


class _Held(NamedTuple):
    function: Held
    wanted: dict[str, tuple[int, int | None]]
    aliases: dict[str, tuple[str, ...]]


class Functions:
    def __init__(
        self, program: Binary, uses: BinaryUses, lines: Lines | None, symbolizer: Symbolizer | None, out: Output
    ) -> None:
        self._program = program
        self._uses = uses
        self._parts = Parts(program)
        self._canaries = Canaries() if program.image.lacks_names else None
        self.calls_fortified = False
        self._lines = lines
        self._symbolizer = symbolizer
        self._out = out
        self._waiting: deque[_Waiting] = deque()
        self._instructions = 0
        self._held: list[_Held] = []
        self.routines: list[Routine] = []
        self.taken_for_data: list[tuple[int, int]] = []
        self._first_data = ""

    def add(self, extent: Extent, printed: Printed) -> None:
        if extent.is_sized and extent.name is None and self._holds_stubs(extent):
            return
        if extent.is_sized:
            self._wait(extent, extent.name, *self._draft(extent, extent.name, extent.start, extent.end, printed))
            return
        program = self._program
        whole = Draft("", extent.start, extent.end, program, self._rewriter(extent.start).decoder)
        self._rewriter(extent.start).scan(whole, printed)
        is_in_data = False
        candidates = split.candidates(program, extent, whole, {})
        if last_cases := self._last_cases(extent, candidates, printed):
            candidates = split.candidates(program, extent, whole, last_cases)
        program.reached.update([candidate.start for candidate in candidates])
        for candidate in candidates:
            if program.import_thunk(candidate.start) is not None:
                continue
            name = extent.name if candidate.start == extent.start else program.code_map.labels.get(candidate.start)
            draft, tables = self._draft(extent, name, candidate.start, candidate.end, _within(printed, candidate))
            is_in_data = is_in_data and not candidate.is_sure and not split.follows_trap(program, candidate.start)
            is_open = not candidate.is_closed and not candidate.is_sure and bool(whole.undecoded)
            if is_in_data or is_open or (draft.undecoded and name is None):
                is_in_data = True
                self.taken_for_data.append((candidate.start, candidate.end))
                self._first_data = self._first_data or self._place(extent, candidate.start)
            else:
                self._wait(extent, name, draft, tables)

    def flush(self, kept: int = 0) -> None:
        """Finishes the waiting functions, but for the last `kept` instructions' worth."""
        while self._waiting and self._instructions - len(self._waiting[0].draft.shapes) >= kept:
            waiting = self._waiting.popleft()
            self._instructions -= len(waiting.draft.shapes)
            self._finish(*waiting)

    def close(self) -> None:
        """Only now is it known where each unnamed constant ends."""
        self.flush()
        for pos, frame in self._parts.frames().items():
            self._held[pos].function.amend(frame_size=frame.size, frame_is_dynamic=frame.is_dynamic)
        for pos in self._canaries.protected() if self._canaries else ():
            self._held[pos].function.amend(has_stack_protector=True)
        for held, wanted, aliases in self._held:
            describe_wanted(self._program, wanted, aliases, held.referents)
            self._out.release(held)
        self._held = []

    def report_data(self) -> None:
        if size := sum(end - start for start, end in self.taken_for_data):
            self._out.warning(
                None,
                f"{size} bytes outside any known function do not decode as whole functions and were "
                f"taken for data, the first at {self._first_data}",
            )

    def _last_cases(self, extent: Extent, candidates: list[split.Candidate], printed: Printed) -> dict[int, int]:
        """Of the tables that lie in the code, where their ends are plain."""
        found: dict[int, int] = {}
        for candidate in candidates:
            if candidate.has_switch and self._program.image.is_linked:
                draft, tables = self._draft(extent, None, candidate.start, candidate.end, _within(printed, candidate))
                for address, table in tables.found.items():
                    for jump in table.jumps if candidate.start < address < candidate.end else []:
                        found[draft.addresses[jump]] = max(table.cases)
        return found

    def _holds_stubs(self, extent: Extent) -> bool:
        """The unwind tables have one entry for a whole PLT, whose first stub is unlike the others."""
        return any(self._program.import_thunk(start) is not None for start in range(extent.start, extent.end, 16)[:2])

    def _rewriter(self, address: int) -> Rewriter:
        image = self._program.image
        syntax = image.isa.binary.syntax(self._program.code_map.mode_at(address))
        return rewriter(image.isa.name, image.bits, syntax, image.is_fixed, self._program.is_low)

    def _draft(
        self, extent: Extent, name: Name | None, start: int, end: int, printed: Printed
    ) -> tuple[Draft, JumpTables]:
        is_loose = not extent.is_known and not self._program.image.is_linked
        text = name.name if name is not None else TOPLEVEL if is_loose else by_address(start)
        draft, tables = self._symbolised(text, start, end, printed)
        data = _data_within(draft, tables)
        return self._symbolised(text, start, end, without(printed, data)) if data else (draft, tables)

    def _symbolised(self, name: str, start: int, end: int, printed: Printed) -> tuple[Draft, JumpTables]:
        chosen = self._rewriter(start)
        draft = Draft(name, start, end, self._program, chosen.decoder)
        tables = JumpTables(draft)
        chosen.scan(draft, printed)
        chosen.symbolise(draft, tables)
        return draft, tables

    def _wait(self, extent: Extent, name: Name | None, draft: Draft, tables: JumpTables) -> None:
        draft.spots = {}
        self._waiting.append(_Waiting(draft, tables, extent, name))
        self._instructions += len(draft.shapes)
        self.flush(_LOOK_AHEAD)

    def _finish(self, draft: Draft, tables: JumpTables, extent: Extent, name: Name | None) -> None:
        out, section = self._out, extent.section
        if draft.undecoded:
            where = self._place(extent, draft.undecoded[0])
            out.error(None, f"{draft.name}: bytes do not decode at {where}{_and_more(draft.undecoded)}")
        if draft.unplaced:
            where = self._place(extent, draft.unplaced[0])
            out.warning(None, f"{draft.name}: a symbol was left as a number at {where}{_and_more(draft.unplaced)}")
        function = finish(draft, tables, self._program.code_map.labels_within(draft.start, draft.end))
        function.section, function.size = section.name, draft.end - draft.start
        function.address = self._program.image.shown_address(draft.start)
        function.linkage = None if name is None else name.linkage
        if self._lines is not None and any(sources := self._lines.positions(draft.addresses)):
            function.sources = sources
            function.source_file, function.source_line = (self._lines.opening(draft.start) or (None, None))[:2]
            if self._symbolizer is not None:
                self._symbolizer.add_sites(function, draft.addresses)
        self._relate(function, draft)
        self._held.append(_Held(out.hold(function, span=(draft.start, draft.end)), draft.wanted, draft.aliases))
        cases = [(address, len(table.cases) * table.entry_format.width) for address, table in tables.found.items()]
        constants = [*draft.wanted.values(), *cases]
        self.routines.append(Routine(draft.start, draft.end, draft.name, function.source_file, constants))
        if draft.name != TOPLEVEL:
            kind = "ifunc" if name is not None and name.kind == IFUNC else "function"
            symbol = Symbol(draft.name, kind, True, function.linkage, section.name, size=function.size)
            out.symbol(
                symbol._replace(is_anonymous=name is None, version=name and name.version, address=function.address)
            )

    def _relate(self, function: Function, draft: Draft) -> None:
        """Notes all that the function has to do with others."""
        image, pos = self._program.image, len(self._held)
        function.uses = self._uses.of_function(function, draft, pos)
        self._parts.note(function, draft)
        if not self.calls_fortified and not is_fortified(function.name):
            self.calls_fortified = any(is_fortified(name or "") for _, _, name, _, _ in function.uses)
        if self._canaries is not None:
            self._canaries.note(function, draft, pos)
            if image.container == "coff" and image.isa.target.link_register and not function.has_stack_protector:
                function.has_stack_protector = None  # there a helper, which has lost its name, does all the work

    def _place(self, extent: Extent, address: int) -> str:
        section = extent.section
        shown = f"{address - section.address + section.shown_address:#x}"
        return shown if self._program.image.is_linked else f"{shown} in {section.name}"


def _within(printed: Printed, candidate: split.Candidate) -> Printed:
    low, high = bisect_left(printed.addresses, candidate.start), bisect_left(printed.addresses, candidate.end)
    return Printed(printed.addresses[low:high], printed.sizes[low:high], printed.texts[low:high])


def _and_more(addresses: list[int]) -> str:
    return f" and {len(addresses) - 1} more places" if len(addresses) > 1 else ""


def _data_within(draft: Draft, tables: JumpTables) -> list[tuple[int, int]]:
    """What the function loads from among its own instructions, though nothing marks it as data."""
    found, undecoded = [], set(draft.undecoded)
    for address in {*draft.references, *tables.found}:
        if not draft.start < address < draft.end or (
            draft.instruction_at(address) is None and address not in undecoded
        ):
            continue
        table = tables.found.get(address)
        if table is not None:
            found.append((address, address + len(table.cases) * table.entry_format.width))
        elif loaded_bytes := draft.references[address].loaded_bytes:
            found.append((address, address + loaded_bytes))
        elif _is_indexed(draft, draft.references[address]):
            found.append((address, draft.end))
    return sorted(found)


def _is_indexed(draft: Draft, reference: Reference) -> bool:
    rules = draft.decoder.isa.binary
    return any(rules.indexes_table(draft.shapes[user], reference.name) for user in reference.users)
