"""What the loaders and the reader of binaries ask of an ISA. Each ISA implements this, so the loaders import none."""

import re
from collections.abc import Callable, Iterator, Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, NamedTuple, Protocol

from codegendb.model.records import Shape
from codegendb.model.targets.base import Target

if TYPE_CHECKING:
    from codegendb.ingest.formats.image import Image, Section


class Unwound(NamedTuple):
    """A function's bounds according to the unwind tables."""

    start: int
    end: int | None
    is_part: bool = False  # it begins with a frame already built


def code_words(image: "Image", address: int, count: int) -> list[int]:
    """32-bit instructions, with zeros past the end of the section."""
    return image.structs.numbers("I", image.stored(address, 4 * count).ljust(4 * count, b"\0"))


class BinaryRules:
    """The defaults claim nothing. A mode is the mapping symbol that marks an encoding in ELF, such as `$t`."""

    gnu_prefixes: tuple[str, ...] = ()  # of GNU objdump's names; the first is Debian's
    attributes_section: str | None = None  # where an ELF file lists the extensions that it may use

    has_mapping_symbols = False
    default_mode: str | None = None  # given only if the disassembler has to be told of modes

    fill = b"\0"  # the bytes with which linkers pad between functions
    trap_fill: bytes | None = None  # padding that no compiler puts within a function
    # What an assembler aligns literals with, where the ISA has no `nop`. It would run into them, so it is never run.
    literal_padding: bytes | None = None
    function_endings: tuple[bytes, ...] = (bytes(4),)  # the surest first
    # How an entry of a jump table of clang's -fsanitize=cfi-icall begins. Its symbol has the size of the whole table.
    cfi_table_entry: re.Pattern[bytes] | None = None
    go_trap: bytes | None = None  # the undefined word that Go uses where other compilers use `udf`
    linker_shortens_code = False  # by relaxation, after which mold does not correct functions' sizes

    # The symbol whose address a register holds throughout a linked program, if it is not the GOT.
    global_pointer: str | None = None
    mixed_sections: tuple[str, ...] = ()  # writable ones in which linkers also put constants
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

    def go_data(self, code: bytes) -> range | None:
        """The offsets of the data within a Go function, where no other rule finds it."""
        return None

    def llvm_features(self, image: "Image") -> str:
        """What llvm-objdump must enable to decode all of the file, with spaces between."""
        return ""

    def gnu_machine(self, image: "Image") -> str | None:
        """The `--architecture` that GNU objdump needs for the file, if its own choice would not do."""
        return None

    def decoding_attributes(self, image: "Image") -> bytes:
        """The contents of the `attributes_section` with which a disassembler decodes the file's code."""
        return image.attributes

    def baseline(self, image: "Image") -> str | None:
        """The one that the file says it is for, by its profile or its width."""
        return image.isa.target.baseline_for_width(image.bits)

    def elf_flags(self, image: "Image") -> int:
        """The e_flags with which a disassembler decodes the file's code."""
        return 0

    def syntax(self, mode: str | None) -> str:
        """The `Dialect.syntax` of what the disassembler prints."""
        return ""

    def mode_of(self, pointer: int) -> str | None:
        """The mode that a pointer to a function selects."""
        return None

    def recover_modes(self, image: "Image", section: "Section") -> None:
        """Adds to an image that has no mapping symbols its modes, its data among code, and starts of functions."""

    def likely_calls(self, code: bytes) -> Iterator[int]:
        """The offsets that `code` seems to call, found without disassembling it. Some may be false."""
        return iter(())

    def likely_gots(self, code: bytes) -> Iterator[int]:
        """The offsets from 32-bit `code` that it seems to load as the address of the GOT."""
        return iter(())

    def indexes_table(self, user: Shape, symbol: str) -> bool:
        """Whether the instruction reads an entry of a table at `symbol` that lasts to the end of its own function."""
        return False

    def runtime_functions(self, image: "Image", table: bytes, base: int) -> Iterator[Unwound]:
        """The entries of a PE file's exception table."""
        return iter(())

    def unwind_index(self, image: "Image", section: "Section", section_type: int) -> list[Unwound]:
        """The entries of an ELF section, if its type is that of the ISA's own unwind table."""
        return []

    def windows_counts_from_base(self, bits: int) -> bool:
        """Whether code in a PE file addresses data from `__ImageBase`."""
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
