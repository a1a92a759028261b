"""Makes a binary's functions from what the disassembler printed for each extent."""

from bisect import bisect_left

from codegendb.ingest.machine.addresses.draft import Draft, Printed, Reference
from codegendb.ingest.machine.addresses.finish import finish
from codegendb.ingest.machine.addresses.jump_tables import JumpTables
from codegendb.ingest.machine.addresses.rewriter import Rewriter
from codegendb.ingest.machine.addresses.rewriters import rewriter
from codegendb.ingest.readers.binary import split
from codegendb.ingest.readers.binary.canaries import canary_note
from codegendb.ingest.readers.binary.code_map import Extent
from codegendb.ingest.readers.binary.contents import Binary
from codegendb.ingest.readers.binary.disassembler import without
from codegendb.ingest.readers.binary.dwarf.inlines import Symbolizer
from codegendb.ingest.readers.binary.function_lines import Lines
from codegendb.ingest.readers.binary.image import IFUNC, Image, Name
from codegendb.ingest.readers.binary.parts import part_note
from codegendb.ingest.readers.binary.readings import Notes, ReadFunction, Reading
from codegendb.ingest.readers.binary.recognition.entries import Code, Match, entry_of, match
from codegendb.ingest.readers.binary.recognition.memo import Memo
from codegendb.ingest.readers.binary.recognition.recorder import RecordedTables, Recorder
from codegendb.ingest.readers.binary.sizes.atoms import Routine
from codegendb.ingest.readers.binary.uses import function_uses
from codegendb.ingest.rows.output import Output
from codegendb.model.records import TOPLEVEL, Function, Symbol
from codegendb.model.symbol_names import by_address

_Drafted = tuple[Name | None, Draft, JumpTables]


class Functions:
    def __init__(
        self, program: Binary, memo: Memo | None, lines: Lines | None, symbolizer: Symbolizer | None, out: Output
    ) -> None:
        """`memo` is the last build's, which may be empty. With None, none is kept of this build."""
        self._program = program
        self._memo = memo
        self._lines = lines
        self._symbolizer = symbolizer
        self._out = out

    def read(self, extent: Extent, printed: Printed, side_entries: list[int]) -> Reading:
        """`side_entries` are where other code is known to jump into it."""
        reading = self._begin(side_entries)
        try:
            for name, draft, tables in self._drafts(extent, printed, reading):
                reading.functions.append(self._finish(draft, tables, extent, name, reading, side_entries))
        finally:
            self._program.take_findings()
        return self._with_warnings(reading)

    def recognise(self, extent: Extent, side_entries: list[int]) -> Reading | None:
        """What `read` would give, if the memo shows that."""
        memo = self._memo
        if memo is None or not (positions := memo.candidates(extent)) or not self._may_be_in_memo(extent):
            return None
        code, decoder = self._code(extent, side_entries), self._rewriter(extent.start).decoder
        for position in positions:
            reading, entry = self._begin(side_entries), memo.entry(position)
            draft = Draft(
                self._name(extent, extent.name, extent.start), extent.start, extent.end, self._program, decoder
            )
            found = None if entry is None else match(entry, code, draft)
            self._program.take_findings()
            if found is not None:
                memo.latest = position
                reading.functions.append(self._placed(found, draft, extent, extent.name, entry, True))
                return self._with_warnings(reading)
        return None

    def _begin(self, side_entries: list[int]) -> Reading:
        self._program.begin_findings()
        self._program.side_entries.update(side_entries)
        return Reading([], [], [], [], self._program.found)

    def _with_warnings(self, reading: Reading) -> Reading:
        reading.warnings.extend(self._program.image.warnings)
        self._program.image.warnings.clear()
        return reading

    def _may_be_in_memo(self, extent: Extent) -> bool:
        """Whether the file says nothing of the function but its name and bounds. Address 0 often stands for none."""
        code_map, start, end = self._program.code_map, extent.start, extent.end
        if self._memo is None or not (extent.is_sized and extent.is_known and start) or self._is_stubs(extent):
            return False
        return not (code_map.holes(start, end) or code_map.labels_within(start, end))

    def _code(self, extent: Extent, side_entries: list[int]) -> Code:
        return Code(extent.start, self._program.image.stored(extent.start, extent.end - extent.start), side_entries)

    def _drafts(self, extent: Extent, printed: Printed, reading: Reading) -> list[_Drafted]:
        if not extent.is_sized:
            return self._split(extent, printed, reading)
        if self._is_stubs(extent):
            return []
        draft, tables = self._draft(extent, extent.name, extent.start, extent.end, printed)
        return [(extent.name, draft, tables)]

    def _split(self, extent: Extent, printed: Printed, reading: Reading) -> list[_Drafted]:
        program = self._program
        whole = Draft("", extent.start, extent.end, program, self._rewriter(extent.start).decoder)
        self._rewriter(extent.start).scan(whole, printed)
        is_in_data = False
        candidates = split.candidates(program, extent, whole, {})
        if last_cases := self._last_cases(extent, candidates, printed):
            candidates = split.candidates(program, extent, whole, last_cases)
        program.found.reached.update([candidate.start for candidate in candidates])
        found: list[_Drafted] = []
        for candidate in candidates:
            if program.import_thunk(candidate.start) is not None:
                continue
            name = extent.name if candidate.start == extent.start else program.code_map.labels.get(candidate.start)
            draft, tables = self._draft(extent, name, candidate.start, candidate.end, _within(printed, candidate))
            is_in_data = is_in_data and not candidate.is_sure and not split.follows_trap(program, candidate.start)
            is_open = not candidate.is_closed and not candidate.is_sure and bool(whole.undecoded)
            if is_in_data or is_open or (draft.undecoded and name is None):
                is_in_data = True
                reading.taken_for_data.append((candidate.start, candidate.end))
            else:
                found.append((name, draft, tables))
        return found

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

    def _is_stubs(self, extent: Extent) -> bool:
        """The unwind tables have one entry for a whole PLT, whose first stub is unlike the others."""
        starts = range(extent.start, extent.end, 16)[:2]
        return extent.name is None and any(self._program.import_thunk(start) is not None for start in starts)

    def _rewriter(self, address: int) -> Rewriter:
        image = self._program.image
        syntax = image.isa.binary.syntax(self._program.code_map.mode_at(address))
        return rewriter(image.isa.name, image.bits, syntax, image.is_fixed, self._program.is_low)

    def _name(self, extent: Extent, name: Name | None, start: int) -> str:
        is_loose = not extent.is_known and not self._program.image.is_linked
        return name.name if name is not None else TOPLEVEL if is_loose else by_address(start)

    def _draft(
        self, extent: Extent, name: Name | None, start: int, end: int, printed: Printed
    ) -> tuple[Draft, JumpTables]:
        text, recorder = (
            self._name(extent, name, start),
            Recorder(self._program) if self._may_be_in_memo(extent) else None,
        )
        draft, tables = self._symbolised(text, start, end, printed, recorder)
        data = _data_within(draft, tables)
        return self._symbolised(text, start, end, without(printed, data), None) if data else (draft, tables)

    def _symbolised(
        self, name: str, start: int, end: int, printed: Printed, recorder: Recorder | None
    ) -> tuple[Draft, JumpTables]:
        chosen = self._rewriter(start)
        draft = Draft(name, start, end, recorder or self._program, chosen.decoder)
        tables = JumpTables(draft) if recorder is None else RecordedTables(draft, recorder)
        chosen.scan(draft, printed)
        chosen.symbolise(draft, tables)
        return draft, tables

    def _finish(
        self, draft: Draft, tables: JumpTables, extent: Extent, name: Name | None, reading: Reading, entered: list[int]
    ) -> ReadFunction:
        program, image = self._program, self._program.image
        if draft.undecoded:
            where = place_in(image, extent, draft.undecoded[0])
            reading.errors.append(f"{draft.name}: bytes do not decode at {where}{_and_more(draft.undecoded)}")
        if draft.unplaced:
            where = place_in(image, extent, draft.unplaced[0])
            reading.warnings.append(
                f"{draft.name}: a symbol was left as a number at {where}{_and_more(draft.unplaced)}"
            )
        function = finish(draft, tables, program.code_map.labels_within(draft.start, draft.end))
        function.uses, traced = function_uses(function, draft)
        part = part_note(function, draft)
        canary = canary_note(function, draft) if image.lacks_names else None
        if canary and image.container == "coff" and image.isa.target.link_register and not function.has_stack_protector:
            function.has_stack_protector = None  # there a helper, which has lost its name, does all the work
        cases = [(address, len(table.cases) * table.entry_format.width) for address, table in tables.found.items()]
        block_offsets = [draft.addresses[idx] - draft.start for idx in function.block_starts]
        notes = Notes(block_offsets, draft.wanted, cases, draft.aliases, traced, part, canary)
        read, entry = Match(function, self._out.store_code(function), notes), None
        if isinstance(draft.program, Recorder) and not (draft.undecoded or draft.unplaced):
            code = self._code(extent, entered)
            held = self._rewriter(draft.start).fields(draft, code.content)
            entry = None if held is None else entry_of(code, held, draft, draft.program, read)
        return self._placed(read, draft, extent, name, entry, False)

    def _placed(
        self, read: Match, draft: Draft, extent: Extent, name: Name | None, entry: bytes | None, was_recognised: bool
    ) -> ReadFunction:
        """Adds what the file's tables say of the function."""
        function, stored, notes = read
        function.section, function.size = extent.section.name, draft.end - draft.start
        function.address = self._program.image.shown_address(draft.start)
        function.linkage = None if name is None else name.linkage
        self._add_lines(function, draft.start, draft.addresses)
        constants = [*notes.wanted.values(), *notes.tables]
        return ReadFunction(
            self._out.prepare(function, stored, is_final=not notes.wanted),
            Routine(draft.start, draft.end, draft.name, function.source_file, constants),
            _symbol(function, name),
            notes,
            entry,
            was_recognised,
        )

    def _add_lines(self, function: Function, start: int, addresses: list[int]) -> None:
        if self._lines is not None and any(sources := self._lines.positions(addresses)):
            function.sources = sources
            function.source_file, function.source_line = (self._lines.opening(start) or (None, None))[:2]
            if self._symbolizer is not None:
                self._symbolizer.add_sites(function, addresses)


def place_in(image: Image, extent: Extent, address: int) -> str:
    section = extent.section
    shown = f"{address - section.address + section.shown_address:#x}"
    return shown if image.is_linked else f"{shown} in {section.name}"


def _symbol(function: Function, name: Name | None) -> Symbol | None:
    if function.name == TOPLEVEL:
        return None
    return Symbol(
        function.name,
        "ifunc" if name is not None and name.kind == IFUNC else "function",
        True,
        function.linkage,
        function.section,
        size=function.size,
        is_anonymous=name is None,
        version=None if name is None else name.version,
        address=function.address,
    )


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
