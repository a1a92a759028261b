"""Drafts a binary's functions from what the disassembler printed for an extent."""

from bisect import bisect_left

from codegendb.ingest.analysis.addresses.rewriters import rewriter
from codegendb.ingest.formats.image import Extent, Name
from codegendb.ingest.isa.addresses.draft import Destination, Draft, Printed
from codegendb.ingest.isa.addresses.jump_tables import JumpTables
from codegendb.ingest.isa.addresses.rewriter import Rewriter
from codegendb.ingest.readers.binary import split
from codegendb.ingest.readers.binary.disassembler import without
from codegendb.ingest.readers.binary.program import Binary
from codegendb.ingest.readers.binary.readings import Reading
from codegendb.ingest.readers.binary.recognition.recorder import RecordedTables, Recorder
from codegendb.model.records import TOPLEVEL
from codegendb.model.symbol_names import by_address

Drafted = tuple[Name | None, Draft, JumpTables]


class Drafter:
    def __init__(self, program: Binary, keeps_memo: bool) -> None:
        self._program = program
        self._keeps_memo = keeps_memo

    def drafts(self, extent: Extent, printed: Printed, reading: Reading) -> list[Drafted]:
        if not extent.is_sized:
            return self._split(extent, printed, reading)
        if self.is_stubs(extent):
            return []
        draft, tables = self._draft(extent, extent.name, extent.start, extent.end, printed)
        return [(extent.name, draft, tables)]

    def _split(self, extent: Extent, printed: Printed, reading: Reading) -> list[Drafted]:
        program = self._program
        whole = Draft("", extent.start, extent.end, program, self.rewriter(extent.start).decoder)
        self.rewriter(extent.start).scan(whole, printed)
        is_in_data = False
        candidates = split.candidates(program, extent, whole, {})
        if last_cases := self._last_cases(extent, candidates, printed):
            candidates = split.candidates(program, extent, whole, last_cases)
        program.starts.found.reached.update([candidate.start for candidate in candidates])
        found: list[Drafted] = []
        for candidate in candidates:
            if program.locator.import_thunk(candidate.start) is not None:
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

    def is_stubs(self, extent: Extent) -> bool:
        """The unwind tables have one entry for a whole PLT, whose first stub is unlike the others."""
        starts = range(extent.start, extent.end, 16)[:2]
        return extent.name is None and any(self._program.locator.import_thunk(start) is not None for start in starts)

    def rewriter(self, address: int) -> Rewriter:
        image = self._program.image
        syntax = image.isa.binary.syntax(self._program.code_map.mode_at(address))
        return rewriter(image.isa.name, image.bits, syntax, image.is_fixed, self._program.is_low)

    def name(self, extent: Extent, name: Name | None, start: int) -> str:
        is_loose = not extent.is_known and not self._program.image.is_linked
        return name.name if name is not None else TOPLEVEL if is_loose else by_address(start)

    def _draft(
        self, extent: Extent, name: Name | None, start: int, end: int, printed: Printed
    ) -> tuple[Draft, JumpTables]:
        text = self.name(extent, name, start)
        recorder = Recorder(self._program) if self.may_be_in_memo(extent) else None
        draft, tables = self._symbolised(text, start, end, printed, recorder)
        data = _data_within(draft, tables)
        return self._symbolised(text, start, end, without(printed, data), None) if data else (draft, tables)

    def _symbolised(
        self, name: str, start: int, end: int, printed: Printed, recorder: Recorder | None
    ) -> tuple[Draft, JumpTables]:
        chosen = self.rewriter(start)
        draft = Draft(name, start, end, recorder or self._program, chosen.decoder)
        tables = JumpTables(draft) if recorder is None else RecordedTables(draft, recorder)
        chosen.scan(draft, printed)
        chosen.symbolise(draft, tables)
        return draft, tables

    def may_be_in_memo(self, extent: Extent) -> bool:
        """Whether the file says nothing of the function but its name and bounds. Address 0 often stands for none."""
        code_map, start, end = self._program.code_map, extent.start, extent.end
        if not (self._keeps_memo and extent.is_sized and extent.is_known and start):
            return False
        return not (code_map.holes(start, end) or code_map.labels_within(start, end))


def _within(printed: Printed, candidate: split.Candidate) -> Printed:
    low, high = bisect_left(printed.addresses, candidate.start), bisect_left(printed.addresses, candidate.end)
    return Printed(printed.addresses[low:high], printed.sizes[low:high], printed.texts[low:high])


def _data_within(draft: Draft, tables: JumpTables) -> list[tuple[int, int]]:
    """What the function loads from among its own instructions, though nothing marks it as data."""
    found, undecoded = [], set(draft.undecoded)
    for address in {*draft.destinations, *tables.found}:
        if not draft.start < address < draft.end or (
            draft.instruction_at(address) is None and address not in undecoded
        ):
            continue
        table = tables.found.get(address)
        if table is not None:
            found.append((address, address + table.size()))
        elif loaded_bytes := draft.destinations[address].loaded_bytes:
            found.append((address, address + loaded_bytes))
        elif _is_indexed(draft, draft.destinations[address]):
            found.append((address, draft.end))
    return sorted(found)


def _is_indexed(draft: Draft, destination: Destination) -> bool:
    rules = draft.decoder.isa.binary
    return any(rules.indexes_table(draft.shapes[user], destination.name) for user in destination.users)
