"""A binary's tables, in terms that ELF, Mach-O and COFF share.

An object's sections are given addresses of their own, as a linker would give them, so that one number places anything.
"""

import mmap
import struct
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from operator import itemgetter
from pathlib import Path
from typing import Any, Final, NamedTuple

from codegendb.ingest.common.errors import ReadError
from codegendb.ingest.common.numbers import wrapped
from codegendb.ingest.formats.architecture import ExceptionTable, LoadIsa, Unwound
from codegendb.ingest.formats.function_lines import FunctionLines
from codegendb.ingest.formats.layout import Layout
from codegendb.ingest.formats.relocations import ADD, RELATIVE, SUBTRACT, Kind, Relocation, by_number
from codegendb.ingest.formats.structs import Row, Structs, whole
from codegendb.ingest.limits import MEMORY_BYTES
from codegendb.model.records import BinaryFacts, DynamicSymbol
from codegendb.model.targets.base import Machine, Target

# What reading a table whose counts or offsets are wrong ends in.
DAMAGE: Final = (struct.error, LookupError, ValueError, ArithmeticError)

# What a section holds.
CODE: Final = "code"
STUBS: Final = "stubs"
GOT: Final = "got"
CONSTANTS: Final = "constants"
VARIABLES: Final = "variables"

# What a symbol names. A LABEL has no type.
FUNCTION: Final = "function"
IFUNC: Final = "ifunc"
DATA: Final = "data"
LABEL: Final = "label"
BOUND: Final = "bound"  # a linker script's label in a section of code

FIRST_ADDRESS: Final = 0x10000  # of an object's sections: above the small numbers that code holds

# What a relocation needs of a symbol: its name, unless that is made up, and its address, if it is defined.
SymbolRef = tuple[str | None, int | None]

_ADDRESS: Final = itemgetter(0)


class Section:
    def __init__(self, name: str, holds: str, address: int, size: int, offset: int | None) -> None:
        self.name = name
        self.holds = holds
        self.address = address
        self.end = address + size
        self.zeros_after = 0  # bytes that a PE section has after its stored ones; they get a Section of their own
        self.offset = offset  # in the file; None if the section starts as zeros
        self.shown_address = address  # as other tools print it
        self.is_thread_local = False
        self.displacement = 0  # of an overlay: what is added to its addresses to keep them apart from the others'
        self.is_displaced = False  # false for the one overlay that an image has in its real place
        self.has_variables = holds == VARIABLES  # firmware may keep code among them, to run it from RAM
        self.string_width = 0  # of a character, if the section holds only strings
        self.entry_size = 0  # if it holds only constants of one size
        self.relocations: list[Relocation] = []  # by address

    def shown(self, address: int) -> int:
        """Returns an address in it, or at its end, as other tools print it."""
        return wrapped(address - self.address + self.shown_address, 64)


class Name(NamedTuple):
    """An entry of the symbol table."""

    name: str
    kind: str
    linkage: str
    section: Section | None
    address: int = 0
    size: int | None = None
    is_defined: bool = True
    version: str | None = None  # such as GLIBC_2.34


class Extent(NamedTuple):
    """A function, or if it is not `is_known`, whatever lies between two."""

    start: int
    end: int
    section: Section
    name: Name | None = None
    is_known: bool = False
    is_sized: bool = False  # otherwise it runs to the next one, padding and all
    is_part: bool = False


class Image:
    def __init__(self, data: mmap.mmap, structs: Structs, target: Target, machine: Machine, load_isa: LoadIsa) -> None:
        self.data = data
        self.structs = structs
        self.byte_order = structs.byte_order
        self.pointer_bytes = target.pointer_bytes or structs.word_bytes
        self.container = machine.container
        self.machine = machine.number
        self.isa = load_isa(target.name)
        self.load_isa = load_isa  # loading the file's debug files needs it too
        self.bits = machine.bits or structs.word_bytes * 8  # of a general register
        self.kinds = by_number(self.isa.relocations.get(machine.relocation_prefix, ""))
        self.target = f"{machine.container}-{machine.spelling}"
        self.producer: str | None = None
        self.facts = BinaryFacts("object")
        self.is_linked = False
        self.is_fixed = False
        self.names_every_function = True
        self.mixes_stubs = False  # they have no section of their own
        self.has_implicit_addends = True  # a relocated field holds some of its addend
        self.anchor: int | None = None
        self.anchor_name: str | None = None  # if the anchor's address is not to be named for what lies there
        self.thread_start: int | None = None  # of the thread-local variables of a linked file
        self.thread_alignment = 1
        self.has_symbol_table = False  # of a PE file: more than its exports are named
        self.stamps: list[tuple[int, int]] = []  # the addresses and sizes of time stamps and build ids among data
        self.sections: list[Section] = []  # those that are loaded, by address
        self.layout = Layout()
        self.names: list[Name] = []
        self.dynamic_symbols: list[DynamicSymbol] = []
        self.unwound: list[Unwound] = []
        self.exception_tables: dict[int, ExceptionTable] = {}  # by the address of the function
        self.stubs: dict[int, str] = {}  # where the file itself says what each calls
        self.data_in_code: list[tuple[int, int]] = []
        self.filler: list[tuple[int, int]] = []  # among code too, but it only pads or follows from the code
        self.modes: dict[int, str] = {}  # where the encoding changes, as ELF's mapping symbols say it
        self.knows_modes = False  # otherwise they are only what pointers to functions imply
        self.flags = 0  # ELF's, and its attributes, which tell a disassembler the extensions in use
        self.attributes = b""
        self.debug: dict[str, Callable[[], bytes]] = {}  # loads a DWARF section, by its name after `debug_`
        self.dwarf_shift = 0  # what to add to an address of code in those
        self.supplement: Image | None = None  # dwz's file of the DWARF that several programs share
        self.mini_debug_info: Callable[[], bytes] | None = None  # loads `.gnu_debugdata`, a compressed symbol table
        self.has_debug_map = False  # of a Mach-O file: it lists the objects from which dsymutil makes a dSYM
        self.lines: FunctionLines | None = None  # from a PDB or Go's table, where there is no DWARF
        self.variable_files: dict[int, str] = {}  # from the debug information, by address
        self.variable_build_folders: dict[int, str | None] = {}  # where the compiler ran for each of those
        self.source_checksums: dict[str, str] = {}  # those that a PDB has, by source file
        self.build_folders: list[tuple[int, str | None]] = []  # and for the code from each shown address on
        # For a format that needs no objdump: the addresses, sizes and texts of an extent's instructions.
        self.disassembler: Callable[[Extent], tuple[list[int], list[int | None], list[str]]] | None = None
        self.is_go = False
        self.has_relative_code = False  # even if it is fixed, no number in an instruction is an address
        self.has_codeview = False
        self.pdb_path: str | None = None  # as the linker wrote it
        self.pdb_file: Path | None = None  # the one that was read
        self.problems: list[str] = []  # each makes the file `partial`
        self.warnings: list[str] = []
        self.unknown_types: set[int] = set()  # of relocations
        self._starts: list[int] = []

    @property
    def lacks_names(self) -> bool:
        return bool(self.facts.is_stripped) and self.facts.debug_file is None

    def add_sections(self, sections: list[Section]) -> None:
        """Keeps those that take up addresses, as far as the file holds them."""
        for section in sorted(sections, key=lambda each: each.address):
            if section.offset is not None and section.offset + section.end - section.address > len(self.data):
                self.problems.append(f"the file is cut short: section {section.name} runs past its end")
                section.end = section.address + max(len(self.data) - section.offset, 0)
            if section.holds == CODE and section.end - section.displacement * section.is_displaced > 1 << max(
                self.bits, 32
            ):
                self.problems.append(f"the file is damaged: section {section.name} runs past the last address")
            elif self.sections and section.address < min(self.sections[-1].end, section.end):
                if section.holds == CODE:
                    self.problems.append(f"section {section.name} was left out: it overlays {self.sections[-1].name}")
            elif 0 < section.end - section.address < MEMORY_BYTES:
                self.sections.append(section)
        self._starts = [section.address for section in self.sections]

    def take_from(self, twin: "Image") -> None:
        """`twin` is its debug file, loaded with this image's sections. A file's own DWARF stays."""
        if twin.problems:
            raise ReadError(twin.problems[0])

        def key(name: Name) -> tuple[str, int]:
            return name.name.partition("@")[0] or name.name, name.address if name.section else 0

        # Only the dynamic table has versions, and that is in this file.
        own, theirs = {key(name): name for name in self.names}, {key(name) for name in twin.names}
        named = [name._replace(version=name.version or own.get(key(name), name).version) for name in twin.names]
        self.names = named + [name for name in self.names if key(name) not in theirs]
        self.debug = self.debug if "line" in self.debug else twin.debug
        self.producer = self.producer or twin.producer
        self.layout.absolutes |= twin.layout.absolutes

    def section_at(self, address: int) -> Section | None:
        position = bisect_right(self._starts, address) - 1
        return self.sections[position] if position >= 0 and address < self.sections[position].end else None

    def shown_address(self, address: int) -> int:
        """Returns the address as other tools print it, and as a signed 64-bit number."""
        section = self.section_at(address)
        return wrapped(address, 64) if section is None else section.shown(address)

    def section_named(self, name: str) -> Section | None:
        return next((section for section in self.sections if section.name == name), None)

    def add_relocation(self, relocation: Relocation) -> None:
        section = self.section_at(relocation.address)
        if section is not None:
            section.relocations.append(relocation)

    def unknown_kind(self, number: int) -> Kind:
        """Returns the kind of a relocation whose type is not among `kinds`. It will be reported."""
        if self.isa.target.is_known:  # otherwise few types are, and a reference needs only its symbol
            self.unknown_types.add(number)
        return Kind(unknown_type=number)

    def sort_relocations(self) -> None:
        for section in self.sections:
            section.relocations.sort(key=_ADDRESS)

    def relocations(self, start: int, end: int) -> list[Relocation]:
        section = self.section_at(start)
        if section is None or not section.relocations:
            return []
        found = section.relocations
        return found[bisect_left(found, start, key=_ADDRESS) : bisect_left(found, end, key=_ADDRESS)]

    def stored(self, address: int, size: int) -> bytes:
        """Returns the bytes in the file, as far as the end of their section."""
        section = self.section_at(address)
        if section is None or section.offset is None:
            return b""
        start = section.offset + address - section.address
        return self.data[start : start + min(size, section.end - address)]

    def contents(self, section: Section) -> bytes:
        return self.stored(section.address, section.end - section.address)

    def code_address(self, pointer: int) -> int:
        """Returns the pointer without the bits that select a mode."""
        return pointer & ~self.isa.target.mode_bits

    def note_function_pointer(self, pointer: int) -> int:
        """Keeps the mode that it selects, and returns its address."""
        address = self.code_address(pointer)
        if mode := self.isa.binary.mode_of(pointer):
            self.modes.setdefault(address, mode)
        return address

    def word(self, address: int, width: int, is_signed: bool = False) -> int:
        return int.from_bytes(self.stored(address, width), self.byte_order, signed=is_signed)

    def relocated(self, data: bytes, address: int, relocations: list[Relocation]) -> bytes:
        """Returns `data`, which lies at `address`, with its whole fields filled in."""
        if not relocations:
            return data
        result = bytearray(data)
        for relocation in relocations:
            mode, width = relocation.kind.mode, relocation.kind.width
            at = relocation.address - address
            if width and 0 <= at <= len(result) - width:
                field = int.from_bytes(result[at : at + width], self.byte_order)
                value = (relocation.base or 0) + relocation.addend
                if mode == SUBTRACT:
                    value = field - value
                elif mode == ADD or self.has_implicit_addends:
                    value += field
                if mode == RELATIVE:
                    value -= relocation.address
                value >>= relocation.kind.shift
                result[at : at + width] = (value % (1 << 8 * width)).to_bytes(width, self.byte_order)
        return bytes(result)

    def relocated_at(self, address: int, size: int) -> bytes:
        return self.relocated(self.stored(address, size), address, self.relocations(address, address + size))

    def relocated_contents(self, section: Section) -> bytes:
        return self.relocated(self.contents(section), section.address, section.relocations)

    def whole(self, offset: int, size: int, what: str) -> bytes:
        return whole(self.data, offset, size, what)

    def read(self, kind: type[Row], offset: int, what: str) -> Row:
        return self.structs.read(kind, self.data, offset, what)

    def table(self, kind: type[Row], offset: int, count: int, what: str) -> list[Row]:
        return self.structs.entries(kind, self.whole(offset, count * self.structs.size(kind), what))

    def rows(self, kind: type | str, table: bytes) -> Iterator[tuple[Any, ...]]:
        return self.structs.rows(kind, table)


def text_at(strings: bytes, offset: int) -> str:
    end = strings.find(b"\0", offset)
    return strings[offset : end if end >= 0 else len(strings)].decode("utf-8", "backslashreplace")


def after(address: int, alignment: int) -> int:
    """Returns where an object's next section goes.

    A gap keeps the end of one section from being the start of another.
    """
    alignment = min(max(alignment, 16), 4096)  # no instruction depends on more than a page's
    return (address // alignment + 1) * alignment


def relro_of(slots: list[bool]) -> str:
    """`slots` says of each table of imports' addresses whether the loader makes it read-only."""
    return "full" if all(slots) else "partial" if any(slots) else "none"
