"""Makes the functions of a binary's extent: from their disassemblies, or from the memo."""

from codegendb.ingest.analysis.addresses.finish import finish, frame_of
from codegendb.ingest.analysis.frames.records import FrameNote
from codegendb.ingest.formats.function_lines import Lines
from codegendb.ingest.formats.image import IFUNC, Extent, Image, Name
from codegendb.ingest.isa.addresses.disassembly import Disassembly, Printed
from codegendb.ingest.isa.addresses.jump_tables import JumpTables
from codegendb.ingest.readers.binary.canaries import canary_note
from codegendb.ingest.readers.binary.exceptions import ExceptionTables
from codegendb.ingest.readers.binary.extents import ExtentReader
from codegendb.ingest.readers.binary.function_uses import function_uses
from codegendb.ingest.readers.binary.inlines import InlineFinder
from codegendb.ingest.readers.binary.program import Binary
from codegendb.ingest.readers.binary.readings import Notes, ReadFunction, Reading
from codegendb.ingest.readers.binary.recognition.entries import ReadCode, Unread, entry_of, match
from codegendb.ingest.readers.binary.recognition.memo import Memo
from codegendb.ingest.readers.binary.recognition.recorder import Recorder
from codegendb.ingest.readers.binary.sizes.atoms import Routine
from codegendb.ingest.rows.output import Output
from codegendb.model.records import TOPLEVEL, Function, Symbol
from codegendb.model.symbol_names import parent_of


class Functions:
    def __init__(
        self, program: Binary, memo: Memo | None, lines: Lines | None, inlines: InlineFinder | None, out: Output
    ) -> None:
        """`memo` is the last build's, which may be empty. With None, none is kept of this build."""
        self._program = program
        self._memo = memo
        self._extents = ExtentReader(program, keeps_memo=memo is not None)
        self._exceptions = ExceptionTables(program.locator)
        self._lines = lines
        self._inlines = inlines
        self._out = out

    def read(self, extent: Extent, printed: Printed, side_entries: list[int]) -> Reading:
        """`side_entries` are where other code is known to jump into it."""
        reading = self._begin(side_entries)
        try:
            for name, disassembly, tables in self._extents.disassemblies(extent, printed, reading):
                reading.functions.append(self._finish(disassembly, tables, extent, name, reading, side_entries))
        finally:
            self._program.forget_findings()
        return self._with_warnings(reading)

    def unread(self, extent: Extent) -> Reading:
        """Returns what the file's tables alone tell of a function that no disassembler has read."""
        program, reading = self._program, self._begin([])
        name, decoder = self._extents.name(extent, extent.name, extent.start), self._extents.decoder(extent.start)
        function = Function(name, decoder.isa.name)
        function.parent = parent_of(name)
        notes = Notes([], {}, [], {}, [], FrameNote(decoder.semantics.bits, None, None), None, None)
        read = ReadCode(function, self._out.store_code(function), notes)
        empty = Disassembly(name, extent.start, extent.end, program, decoder)
        reading.functions.append(self._placed(read, empty, extent, extent.name, None, False))
        program.forget_findings()
        return reading

    def recognise(self, extent: Extent, side_entries: list[int]) -> Reading | None:
        """Returns what `read` would give, if the memo shows that."""
        memo = self._memo
        if memo is None or not (positions := memo.candidates(extent)):
            return None
        if self._extents.is_stubs(extent) or not self._extents.may_be_in_memo(extent):
            return None
        code, decoder = self._code(extent, side_entries), self._extents.decoder(extent.start)
        for position in positions:
            reading, entry = self._begin(side_entries), memo.entry(position)
            disassembly = Disassembly(
                self._extents.name(extent, extent.name, extent.start), extent.start, extent.end, self._program, decoder
            )
            found = None if entry is None else match(entry, code, disassembly, self._out)
            self._program.forget_findings()
            # The entry lacks what a table's digest needs, if the function had no table when it was made.
            if found is not None and (found.notes.transfers is not None) == self._exceptions.has_one(extent.start):
                memo.latest = position
                reading.functions.append(self._placed(found, disassembly, extent, extent.name, entry, True))
                return self._with_warnings(reading)
        return None

    def _begin(self, side_entries: list[int]) -> Reading:
        self._program.begin_findings()
        self._program.side_entries.update(side_entries)
        return Reading([], [], [], [], self._program.starts.found)

    def _with_warnings(self, reading: Reading) -> Reading:
        reading.warnings.extend(self._program.image.warnings)
        self._program.image.warnings.clear()
        return reading

    def _code(self, extent: Extent, side_entries: list[int]) -> Unread:
        return Unread(extent.start, self._program.image.stored(extent.start, extent.end - extent.start), side_entries)

    def _finish(
        self,
        disassembly: Disassembly,
        tables: JumpTables,
        extent: Extent,
        name: Name | None,
        reading: Reading,
        entered: list[int],
    ) -> ReadFunction:
        program, image = self._program, self._program.image
        if disassembly.undecoded:
            where = place_in(image, extent, disassembly.undecoded[0])
            reading.errors.append(
                f"{disassembly.name}: bytes do not decode at {where}{_and_more(disassembly.undecoded)}"
            )
        if disassembly.raw:
            where = place_in(image, extent, disassembly.raw[0])
            reading.warnings.append(
                f"{disassembly.name}: bytes that do not decode are kept as such at {where}{_and_more(disassembly.raw)}"
            )
        if disassembly.unplaced:
            where = place_in(image, extent, disassembly.unplaced[0])
            reading.warnings.append(
                f"{disassembly.name}: a symbol was left as a number at {where}{_and_more(disassembly.unplaced)}"
            )
        function = finish(disassembly, tables, program.code_map.labels_within(disassembly.start, disassembly.end))
        function.uses, traced = function_uses(function, disassembly)
        frame = frame_of(function, disassembly)
        canary = canary_note(function, disassembly) if image.lacks_names else None
        if canary and image.container == "coff" and image.isa.target.link_register and not function.has_stack_protector:
            function.has_stack_protector = None  # there a helper, which has lost its name, does all the work
        cases = [(address, table.size()) for address, table in tables.found.items()]
        block_offsets = [disassembly.addresses[idx] - disassembly.start for idx in function.block_starts]
        transfers = self._exceptions.transfers(disassembly)
        notes = Notes(block_offsets, disassembly.wanted, cases, disassembly.aliases, traced, frame, canary, transfers)
        read, entry = ReadCode(function, self._out.store_code(function), notes), None
        is_clean = not (disassembly.undecoded or disassembly.unplaced)
        if isinstance(disassembly.program, Recorder) and is_clean:
            code = self._code(extent, entered)
            held = self._extents.symbolizer(disassembly.start).fields(disassembly, code.content)
            entry = None if held is None else entry_of(code, held, disassembly, disassembly.program, read)
        return self._placed(read, disassembly, extent, name, entry, False)

    def _placed(
        self,
        read: ReadCode,
        disassembly: Disassembly,
        extent: Extent,
        name: Name | None,
        entry: bytes | None,
        was_recognised: bool,
    ) -> ReadFunction:
        """Adds what the file's tables say of the function."""
        function, stored, notes = read
        function.section, function.size = extent.section.name, disassembly.end - disassembly.start
        function.address = self._program.image.shown_address(disassembly.start)
        function.linkage = None if name is None else name.linkage
        function.exception_table = self._exceptions.digest(disassembly, notes.transfers)
        self._add_lines(function, disassembly.start, disassembly.addresses)
        constants = [*notes.wanted.values(), *notes.tables]
        return ReadFunction(
            self._out.prepare(function, stored, is_final=not notes.wanted),
            Routine(disassembly.start, disassembly.end, disassembly.name, function.source_file, constants),
            _symbol(function, name),
            notes,
            entry,
            was_recognised,
        )

    def _add_lines(self, function: Function, start: int, addresses: list[int]) -> None:
        if self._lines is not None and any(sources := self._lines.positions(addresses)):
            function.sources = sources
            function.source_file, function.source_line = (self._lines.opening(start) or (None, None))[:2]
            if self._inlines is not None:
                self._inlines.add_sites(function, addresses)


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


def _and_more(addresses: list[int]) -> str:
    return f" and {len(addresses) - 1} more places" if len(addresses) > 1 else ""
