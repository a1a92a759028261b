"""Reads a listing: the output of GNU objdump, llvm-objdump, otool, gdb or lldb."""

import re
from typing import Final

from codegendb.ingest import isa as isas
from codegendb.ingest.readers.frames import Frames
from codegendb.ingest.readers.job import Job
from codegendb.ingest.readers.listing import grammar
from codegendb.ingest.readers.listing.grammar import Instruction
from codegendb.ingest.readers.listing.program import Listed, is_local, plain
from codegendb.ingest.readers.listing.routine import Routine, Row
from codegendb.ingest.readers.listing.survey import Survey, survey
from codegendb.ingest.rows.output import Output
from codegendb.model.records import TOPLEVEL, Position, Symbol

# Stubs are not functions, and `objdump -D` prints data as if it were code: .plt, .rodata.str1.1, __DATA,__got.
_NOT_CODE: Final = re.compile(
    r"\.(?:i?plt|z?debug|[rtsp]?data|s?rodata|xdata|idata|[ts]?bss|comment|note|eh_frame|gcc_except|got|dyn|rel|gnu\.[hv]"
    r"|hash|interp|symtab|strtab|shstrtab|group|llvm|(?:pre)?init_array|fini_array|tm_clone|\w+\.(?:attributes|exidx|extab)"
    r"|rsrc|sframe)|__(?:DATA|DWARF|LD)|__TEXT,__(?:\w*stub|const|cstring|literal|unwind|eh_frame|gcc_except)"
)
# .text, __TEXT,__text, main+0x40
_NAMES_NO_FUNCTION: Final = re.compile(r"\.\w+$|__TEXT|.*[-+]0x[0-9a-f]+$")
_LONGEST_PATH: Final = 4096  # PATH_MAX


def read(job: Job, out: Output) -> None:
    found = survey(job)
    out.isa, out.target = found.isa, found.target
    reader = _Reader(found, out)
    for number, line in grammar.lines_of(job.file):
        reader.take(number, line)
    reader.end()


class _Reader:
    def __init__(self, found: Survey, out: Output) -> None:
        self._survey = found
        self._out = out
        self._frames = Frames(out)
        self._file = 0
        self._program = self._new_program()
        self._routine: Routine | None = None
        self._is_skipping = False  # a section or stub that holds no functions
        self._is_stub = False
        self._is_after_text = False  # the line before was not understood, and may have been source code
        self._open_dump: int | None = None  # the line on which gdb began a dump that it has not ended
        self._source: Position | None = None
        self._source_file: str | None = None
        self._defined: set[str] = set()
        self._called: dict[str, None] = {}

    def take(self, number: int, line: str) -> None:
        if not line or (line[0] not in " \t" and self._take_heading(number, line)):
            return
        if self._is_skipping or self._is_stub:
            return
        if ("_" in line or "32" in line) and self._take_relocation(line):
            return
        parsed = grammar.instruction(line, not self._survey.has_addresses and self._routine is not None)
        if parsed is not None and self._is_code(parsed):
            self._take_instruction(number, parsed)
            self._is_after_text = False
        elif line.strip() != "...":
            self._is_after_text = True
            self._take_source(line)

    def end(self) -> None:
        self._close(None)
        if self._open_dump is not None:
            self._out.warning(self._open_dump, "the dump that begins here has no end, so it may have been cut short")
        for name in self._called:
            if name not in self._defined:
                self._out.symbol(Symbol(name, "function", False))
        self._frames.finish()

    def _new_program(self) -> Listed:
        headers = self._survey.files[min(self._file, len(self._survey.files) - 1)]
        program = Listed(headers, self._survey.isa)
        program.is_mach_o = "mach-o" in (self._survey.target or "").lower()
        program.pointer_bytes = self._survey.bits // 8
        program.byte_order = "big" if "-big" in (self._survey.target or "") else "little"  # elf32-bigarm
        starts_at_zero = any(found[0][0] == 0 for found in headers.values())
        program.is_unrelocated = starts_at_zero and not self._survey.has_relocations
        return program

    def _take_heading(self, number: int, line: str) -> bool:
        if found := grammar.HEADER.fullmatch(line):
            address = found[1] or found[3]
            self._take_header(number, found[2] or found[4], None if address is None else int(address, 16))
        elif found := grammar.SECTION.fullmatch(line):
            self._close(None)
            self._program.section = found[1] or found[2]
            self._is_skipping = _NOT_CODE.match(self._program.section) is not None
        elif "file format" in line and grammar.FORMAT.fullmatch(line):
            self._close(None)
            self._file += 1
            self._program, self._is_skipping = self._new_program(), False
        elif grammar.OTHER_DUMP.match(line):
            self._close(None)
            self._is_skipping = True
        else:
            return self._take_debugger_heading(number, line)
        return True

    def _take_debugger_heading(self, number: int, line: str) -> bool:
        routine = self._routine
        if found := grammar.GDB_START.fullmatch(line):
            self._open(number, found[1] or TOPLEVEL, None)
            self._open_dump, self._is_skipping = number, False
        elif line == "End of assembler dump." or line.startswith(("(gdb)", "(lldb)")):
            self._close(None)
            self._open_dump = None
        elif grammar.GDB_RANGE.fullmatch(line):
            if routine is not None and routine.rows:
                owner = routine.name.removesuffix(".cold")
                self._open(number, owner + ".cold" * (owner == routine.name), None)
        elif "`" in line and (found := grammar.LLDB_HEADER.fullmatch(line)):
            self._open(number, found[1], None)
        elif self._has_bare_headers() and (found := grammar.BARE_HEADER.fullmatch(line)):
            self._take_header(number, found[1], None)
        else:
            return False
        return True

    def _has_bare_headers(self) -> bool:
        """otool and old versions of llvm-objdump print a function's name alone."""
        return bool(self._program.section) and not any(self._survey.files) and self._survey.has_addresses

    def _take_header(self, number: int, name: str, address: int | None) -> None:
        routine = self._routine
        if routine is not None and is_local(name):
            routine.labels[name] = len(routine.rows)
        elif routine is None or routine.rows or is_local(routine.name) or routine.start != address:
            self._open(number, name, address)

    def _open(self, number: int, name: str, address: int | None) -> None:
        self._close(address)
        self._is_stub = "@plt" in name
        if _NAMES_NO_FUNCTION.match(name):
            name = TOPLEVEL
        self._routine = Routine(plain(name) or name, number, address, self._survey)

    def _close(self, following: int | None) -> None:
        routine, self._routine, self._is_stub, self._source = self._routine, None, False, None
        found = routine.function(self._program, following, self._out) if routine and routine.rows else None
        if routine is None or found is None:
            return
        function, frame = found
        function.section = self._program.section or None
        self._frames.define(self._out.stored(function), frame, routine.span)
        calls = [shape.call for shape in function.shapes if shape.call is not None and not shape.anonymous]
        self._called.update({call.callee: None for call in calls if call.callee is not None})
        if function.name != TOPLEVEL:
            self._defined.add(function.name)
            symbol = Symbol(function.name, "function", True, None, function.section, size=function.size)
            self._out.symbol(symbol._replace(address=function.address))

    def _is_code(self, parsed: Instruction) -> bool:
        routine = self._routine
        if parsed.is_sure or routine is None:
            return bool(parsed.statement or parsed.size)
        if parsed.address is None:
            return bool(parsed.size) or (parsed.statement[:1].islower() and not routine.shows_encodings)
        is_text = self._is_after_text or routine.shows_encodings
        return bool(parsed.statement) and (routine.could_hold(parsed.address) or not is_text)

    def _take_instruction(self, number: int, parsed: Instruction) -> None:
        if parsed.place is not None and "@plt" in parsed.place:
            return
        routine = self._routine_for(number, parsed)
        if not parsed.statement:
            if routine.rows:
                routine.rows[-1].size += parsed.size
            return
        address = routine.following() if parsed.address is None else parsed.address
        if not routine.rows and parsed.place is not None and parsed.place.startswith("-"):
            # A debugger gives both parts of a function one name, and the cold one lies before the other.
            routine.name = routine.name.removesuffix(".cold") + ".cold"
        routine.rows.append(Row(number, address, parsed, self._source))
        if parsed.size and not parsed.statement.startswith("."):
            routine.shows_encodings = True
            routine.has_halfwords = routine.has_halfwords or parsed.is_in_halves
        for line in grammar.relocations_in(parsed.relocations) if parsed.relocations else []:
            self._take_relocation(line)

    def _routine_for(self, number: int, parsed: Instruction) -> Routine:
        """Where each line names its function there are no headers, and elsewhere an address may start again."""
        routine = self._routine
        name = plain(grammar.name_and_offset(parsed.place)[0]) if parsed.place else ""
        latest = routine.rows[-1].address if routine is not None and routine.rows else -1
        is_behind = parsed.address is not None and parsed.address <= latest
        if name and not is_local(name) and (routine is None or routine.name != name):
            source = self._source
            self._open(number, name, parsed.address)
            self._source = source
        elif routine is None or (is_behind and self._open_dump is None and routine.name == TOPLEVEL):
            self._open(number, TOPLEVEL, None)
        assert self._routine is not None
        return self._routine

    def _take_relocation(self, line: str) -> bool:
        found, routine = grammar.RELOCATION.fullmatch(line), self._routine
        if found is not None and routine is not None and routine.rows:
            last = routine.rows[-1]
            is_placed = found[1] is not None and self._survey.has_addresses
            width = isas.load(self._survey.isa).listing.trailing_field_bytes
            field = last.address + (max(last.size - width, 0) if width else 0)
            relocation = self._program.relocation(int(found[1], 16) if is_placed else field, found[2], found[3] or "")
            if relocation is not None:
                routine.relocations.append(relocation)
        return found is not None

    def _take_source(self, line: str) -> None:
        if self._open_dump is not None and (found := grammar.GDB_SOURCE.fullmatch(line)):
            self._source_file = found[2] or self._source_file
            if found[1]:
                self._source = self._source_file, int(found[1]) or None, None, None
            return
        found = grammar.SOURCE.fullmatch(line) if len(line) < _LONGEST_PATH else None
        if found and "." in found[1] and not found[1].startswith("inlined by"):
            self._source = found[1], int(found[2]) or None, int(found[3] or 0) or None, None
