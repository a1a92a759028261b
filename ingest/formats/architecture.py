"""What the loaders and the reader of binaries ask of an ISA. Each ISA implements this, so the loaders import none."""

import re
from collections.abc import Callable, Iterator, Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, NamedTuple, Protocol

from codegendb.model.records import Shape
from codegendb.model.referents import ByteOrder
from codegendb.model.targets.base import Target

if TYPE_CHECKING:
    from codegendb.ingest.formats.image import Image, Section


class Unwound(NamedTuple):
    """A function's bounds according to the unwind tables."""

    start: int
    end: int | None
    is_part: bool = False  # it begins with a frame already built


class ExceptionTable(NamedTuple):
    """Where a function's unwind entry says that its LSDA is."""

    address: int
    is_ehabi: bool = False  # it lies in `.ARM.extab`, and follows Arm's rules


def code_words(image: "Image", address: int, count: int) -> list[int]:
    """Returns 32-bit instructions, with zeros past the end of the section."""
    code, order = image.stored(address, 4 * count).ljust(4 * count, b"\0"), image.isa.binary.code_order(image)
    return [int.from_bytes(code[at : at + 4], order) for at in range(0, len(code), 4)]


class BinaryRules:
    """The defaults claim nothing. A mode is the mapping symbol that marks an encoding in ELF, such as `$t`."""

    gnu_prefixes: tuple[str, ...] = ()  # of GNU objdump's names; the first is Debian's
    prefers_gnu = False  # as LLVM's disassembler knows less of the ISA
    attributes_section: str | None = None  # where an ELF file lists the extensions that it may use
    property_sections: str | None = None  # how the names begin of those that tell `amend` where code and data lie
    has_fields = False  # `Symbolizer.fields` knows where its code holds addresses, so a relinked file has a memo

    has_mapping_symbols = False
    default_mode: str | None = None  # given only if the disassembler has to be told of modes

    fill = b"\0"  # the bytes with which linkers pad between functions
    trap_fill: bytes | None = None  # padding that no compiler puts within a function
    # What an assembler aligns literals with, where the ISA has no `nop`. It would run into them, so it is never run.
    literal_padding: bytes | None = None
    function_endings: tuple[bytes, ...] = (bytes(4),)  # the surest first
    # How an entry of a jump table of clang's -fsanitize=cfi-icall begins. Its symbol has the size of the whole table.
    cfi_table_entry: re.Pattern[bytes] | None = None
    # An undefined word that code uses as a trap, and the statement that is shown for it.
    undefined_trap: bytes | None = None
    trap_statement = ""
    table_offset_bytes: tuple[int, ...] = (
        4,
    )  # the widths of an entry of a jump table that counts from the table's start
    code_pointer_shift = 0  # a pointer to code holds its address shifted right by this
    has_trampolines = False  # and may lead to a jump that the linker has made, which `past_trampoline` reads
    adds_stored_addends = False  # an object's field of data holds an addend, besides the one in its relocation
    aligns_pointers = True  # in data
    linker_shortens_code = False  # by relaxation, after which mold does not correct functions' sizes

    # The symbol whose address a register holds throughout a linked program, if it is not the GOT.
    global_pointer: str | None = None
    mixed_sections: tuple[str, ...] = ()  # writable ones in which linkers also put constants
    other_memories: tuple[str, ...] = ()  # the sections that lie neither in flash nor in RAM
    # How far before a signal handler's return code its unwind entry starts.
    signal_frame_lead = 0
    # Whether GNU ld takes an object without `.note.GNU-stack` to need an executable stack.
    implies_executable_stack = True
    # Whether the loader also finds the GNU properties in a file that has no PT_GNU_PROPERTY to point them out.
    loader_searches_notes = False

    windows_mode: str | None = None  # of all code in a PE or COFF file
    windows_code_rebases: tuple[int, ...] = ()  # the types of base relocations that are split among instructions
    # The types of COFF relocations that apply to a second instruction too, and how far on that is.
    windows_pair_relocations: Mapping[int, int] = MappingProxyType({})

    def gnu_prefixes_for(self, image: "Image") -> tuple[str, ...]:
        """Returns those of `gnu_prefixes` whose objdump knows the file's processor."""
        return self.gnu_prefixes

    def bits(self, image: "Image") -> int | None:
        """Returns the `Dialect.bits` of an ELF file's code, where neither its machine nor its class tells."""
        return None

    def code_order(self, image: "Image") -> ByteOrder:
        """Returns the byte order of the instructions."""
        return image.byte_order

    def holds(self, section: str) -> str | None:
        """Returns what an ELF section of this name holds, where its flags would say otherwise."""
        return None

    def amend(self, image: "Image", property_tables: list[bytes]) -> None:
        """Adds to a loaded ELF file what only the ISA's conventions tell. The tables have been relocated."""

    def has_got_pointer(self, image: "Image") -> bool:
        """Returns whether code loads the address of the GOT, to count from it."""
        return image.bits == 32

    def relocation_info(self, image: "Image") -> Callable[[int], int] | None:
        """Puts an `r_info` in the usual form, where the ISA's ABI packs it otherwise."""
        return None

    def meanings(self, number: int) -> tuple[int, ...]:
        """Returns the addresses in an image that a pointer with this value may lead to, the likeliest first."""
        return (number,)

    def past_trampoline(self, code: bytes) -> int | None:
        """Returns where the code jumps, if it is a trampoline."""
        return None

    def for_disassembler(self, image: "Image", code: bytearray, mode: str | None) -> bytearray:
        """Returns a run of instructions in one mode, in the byte order that `disassembler_order` gives."""
        return code

    def disassembler_order(self, image: "Image") -> ByteOrder:
        return self.code_order(image)

    def disassembler_shift(self, address: int) -> int:
        """Returns how far code at this address is moved for the disassembler, to tell printed addresses from other
        numbers.
        """
        return 0

    def address_printing(self, is_llvm: bool) -> tuple[int, int]:
        """Returns the base in which a disassembler prints the address of each line, and the bytes that it counts in."""
        return 16, 1

    def llvm_processor(self, image: "Image") -> str | None:
        """Returns the `--mcpu` with which llvm-objdump decodes all of the file."""
        return None

    def go_data(self, code: bytes) -> range | None:
        """Returns the offsets of the data within a Go function, where no other rule finds it."""
        return None

    def llvm_features(self, image: "Image") -> str:
        """Returns what llvm-objdump must enable to decode all of the file, with spaces between."""
        return ""

    def gnu_machine(self, image: "Image") -> str | None:
        """Returns the `--architecture` that GNU objdump needs for the file, if its own choice would not do."""
        return None

    def decoding_attributes(self, image: "Image") -> bytes:
        """Returns the contents of the `attributes_section` with which a disassembler decodes the file's code."""
        return image.attributes

    def baseline(self, image: "Image") -> str | None:
        """Returns the baseline that the file says it is for, by its profile or its width."""
        return image.isa.target.baseline_for_width(image.bits)

    def elf_flags(self, image: "Image") -> int:
        """Returns the e_flags with which a disassembler decodes the file's code."""
        return 0

    def syntax(self, mode: str | None) -> str:
        """Returns the `Dialect.syntax` of what the disassembler prints."""
        return ""

    def mode_of(self, pointer: int) -> str | None:
        """Returns the mode that a pointer to a function selects."""
        return None

    def recover_modes(self, image: "Image", section: "Section") -> None:
        """Adds to an image that has no mapping symbols its modes, its data and stubs among code, and functions."""

    def likely_calls(self, image: "Image", code: bytes) -> Iterator[int]:
        """Yields the offsets that `code` seems to call, found without disassembling it. Some may be false."""
        return iter(())

    def likely_gots(self, code: bytes) -> Iterator[int]:
        """Yields the offsets from 32-bit `code` that it seems to load as the address of the GOT."""
        return iter(())

    def indexes_table(self, user: Shape, symbol: str) -> bool:
        """Returns whether the instruction reads an entry of a table at `symbol` that lasts to the end of its own
        function.
        """
        return False

    def runtime_functions(self, image: "Image", table: bytes, base: int) -> Iterator[Unwound]:
        """Yields the entries of a PE file's exception table."""
        return iter(())

    def unwind_index(self, image: "Image", section: "Section", section_type: int) -> list[Unwound]:
        """Returns the entries of an ELF section, if its type is that of the ISA's own unwind table."""
        return []

    def exception_tables(self, image: "Image", section: "Section", section_type: int) -> dict[int, ExceptionTable]:
        """Returns those that such a section leads to, by their functions' addresses."""
        return {}

    def windows_counts_from_base(self, bits: int) -> bool:
        """Returns whether code in a PE file addresses data from `__ImageBase`."""
        return False


class Architecture(Protocol):
    """The fields of an `Isa` that an image needs."""

    @property
    def name(self) -> str: ...

    @property
    def target(self) -> Target: ...

    @property
    def relocations(self) -> Mapping[str, str]: ...

    @property
    def binary(self) -> BinaryRules: ...


# A loader learns the ISA's name only from the file's header, so its caller gives it this way to get the rest.
LoadIsa = Callable[[str], Architecture]
