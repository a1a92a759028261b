"""What is recorded of an instruction set. Registers, opcodes and extensions are named as the views name them."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import Final, NamedTuple

from codegendb.model.records import Shape
from codegendb.model.referents import ByteOrder

# The protections that a function's code can show.
STACK_PROTECTOR: Final = "stack_protector"
LANDING_MARK: Final = "landing_mark"
POINTER_AUTHENTICATION: Final = "pointer_authentication"
# This one needs no instruction, so only a file's properties show it.
SHADOW_STACK: Final = "shadow_stack"

RECIPE_OF_LATE_EXTENSIONS: Final = 3


class Machine(NamedTuple):
    """One way in which an object format names the instruction set."""

    container: str  # "elf", "mach-o", "coff" or "wasm"
    number: int  # e_machine, cputype or Machine
    bits: int | None  # of a general register; None where ELF's class tells
    spelling: str  # what objdump calls it, after the format's name
    relocation_prefix: str = ""  # how the names of its relocation types begin
    big_spelling: str = ""  # what objdump calls a big-endian file, if that differs


class Slice(NamedTuple):
    """What Apple's tools call a slice of a fat file."""

    name: str
    cputype: int
    cpusubtype: int | None = None  # None for all that have no name of their own
    properties: tuple[str, ...] = ()  # the names of those that the loader turns on for this subtype


class Convention(NamedTuple):
    """A calling convention, in register families. A run is the registers that values of one class take in turn."""

    name: str
    bits: int
    arguments: tuple[tuple[str, ...], ...]  # the first run is for integers and pointers
    results: tuple[tuple[str, ...], ...]  # all that a result may fill, be it a pair, a structure or a vector
    saved: tuple[str, ...]  # by the callee
    hidden_arguments: tuple[str, ...] = ()  # the address for a large result, and a nested function's static chain
    vararg_count: str | None = None  # is set to a constant before a variadic call
    llvm_results: tuple[str, ...] = ()  # LLVM goes on to these for a value that C returns in memory, as Rust has it do
    prefers_stack: bool = False  # a plain C function takes no argument in a register
    # It applies to a file whose target holds one of these words,
    target_words: tuple[str, ...] = ()
    # and to a function that uses one of these registers as its stack pointer, or pushes one.
    telltale_registers: tuple[str, ...] = ()
    reserved: tuple[str, ...] = ()  # a platform may keep a value of its own in these, across calls and returns

    def argument_registers(self) -> frozenset[str]:
        return frozenset(self.hidden_arguments).union(*self.arguments)

    def result_registers(self, is_rust: bool) -> frozenset[str]:
        return frozenset(self.llvm_results if is_rust else ()).union(*self.results)


class Baseline(NamedTuple):
    """A class of processors, with all that `-march` lets a compiler use for it."""

    name: str
    extensions: tuple[str, ...]
    level: int | None = None  # 1 for the ISA's usual one. Higher levels each hold the one before.
    opcodes: tuple[str, ...] = ()  # those that it has of an `Encoding` that it otherwise lacks
    # The bytes that the processor pushes to take an interrupt, in a program that uses each extension.
    interrupt_frames: tuple[tuple[str, int], ...] = ()


_NO_BASELINE: Final = Baseline("unknown", ())


class Encoding(NamedTuple):
    """An extension that an instruction's `features` leave out. Each of the other fields says what needs it."""

    extension: str
    size: int | None = None  # instructions of this many bytes
    opcodes: tuple[str, ...] = ()
    registers: tuple[str, ...] = ()  # instructions that name one of these
    bits: int | None = None  # all the code of a file that says that its general registers have this width

    def is_shown_by(self, shape: Shape) -> bool:
        """Returns whether the instruction's text shows that it needs the extension."""
        return shape.opcode in self.opcodes or any(
            name in self.registers for each in shape.operands for name in (each.register, each.base)
        )


class ProcessorCheck(NamedTuple):
    """An opcode beyond the baseline with which code asks what the processor has, once `beside` has said that it may."""

    opcode: str
    beside: str


class Property(NamedTuple):
    """A file's word to the loader that all its code is ready for a protection."""

    name: str  # as in `binaries.properties`
    protection: str
    mask: int = 0  # its bits in ELF's GNU property
    is_process_wide: bool = False  # the loader turns it on only if every library of the program has it too


class Conversions(NamedTuple):
    """For each kind, a pattern for how the text of such an instruction begins, in lower case."""

    float_to_double: str = ""
    double_to_float: str = ""
    from_integer: str = ""
    to_integer: str = ""


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)  # each generated method would slow every start
class Target:
    name: str
    bits: int  # of a general register, where a file does not say
    # False for a processor of which only the text of its instructions is read, and nothing is known of what they do.
    is_known: bool = True
    pointer_bytes: int | None = None  # if a pointer is narrower than the addresses of its files
    machines: tuple[Machine, ...] = ()
    unread_machines: tuple[Machine, ...] = ()  # their files are skipped, with the spelling in the message
    slices: tuple[Slice, ...] = ()
    instruction_bytes: int | None = None  # if all instructions are of one size
    # The bits of a pointer to code that choose an encoding, and are no part of the address.
    mode_bits: int = 0
    byte_order: ByteOrder | None = None  # if it has only one
    has_literal_pools: bool = False  # constants lie among the instructions
    # The opcodes that load only the high bits of an address, where one instruction cannot hold it all.
    high_halves: tuple[str, ...] = ()
    # The opcodes that an assembler or a linker adds, drops or puts in place of one another, in most functions.
    rewritten_opcodes: tuple[str, ...] = ("nop",)
    label_users: tuple[str, ...] = ()  # the opcodes that name a label, though they neither jump there nor load it
    # Helpers that a `switch` calls. They read the table that follows the call, and return to one of its cases.
    switch_helpers: tuple[str, ...] = ()

    # These patterns tell its assembly without loading its decoder, which a tree that has none should not pay for.
    assembly_hint: str = ""  # finds, in a file's first lines, what compilers write for this ISA alone
    # An ISA that has the next two is told by them alone. The others are weighed by `Syntax.recognise`.
    assembly_declarations: str = ""  # matches the start of a directive that settles it
    assembly_statements: str = ""  # matches the start of an instruction that no other ISA has

    # What LLVM's tools may call its code: triples, each with a directive for the text. The likeliest first.
    llvm_dialects: tuple[tuple[str, str], ...] = ()

    # Each role lists every name that fills it. The first is the family's, and the usual choice.
    stack_pointers: tuple[str, ...] = ()
    frame_pointers: tuple[str, ...] = ()
    # For each width of the ISA, the number that DWARF gives the stack pointer.
    dwarf_stack_pointers: tuple[tuple[int, int], ...] = ()
    program_counters: tuple[str, ...] = ()
    link_register: str | None = None
    other_link_register: str = ""  # through which small routines return, so that their callers can keep the first
    # The families, besides the general ones, in which code keeps an address of code or of the stack.
    address_registers: tuple[str, ...] = ()
    reloads_stack_pointer: bool = False  # functions save it with the other registers, and leave by loading it again
    has_vector_table: bool = False  # its firmware has handlers that run on the stack of whatever they interrupt
    vector_registers: tuple[str, ...] = ()  # these hold the address of such a handler, or of a row of jumps to them
    handler_names: str = ""  # or else the linker puts the functions whose names match this pattern in the table
    # Whether a function that calls nothing may keep data below the stack pointer.
    has_red_zone: bool = False
    # The first that applies is used, and the last if none does.
    conventions: tuple[Convention, ...] = ()
    # How the names of helpers begin that compilers call by conventions of their own.
    special_helpers: tuple[str, ...] = ()
    # And of those that stand for an indirect branch through the register that ends their name, and for a return.
    indirect_thunks: tuple[str, ...] = ()
    return_thunks: tuple[str, ...] = ()
    frame_helpers: tuple[str, ...] = ()  # what these push counts in their caller's frame
    veneer: str | None = None  # a pattern for the names of linkers' veneers; a group holds the destination's

    # What `diff` must know of registers to prove two functions equal.
    renamable_classes: tuple[str, ...] = ("general",)  # any register of such a class can do another's work
    constant_registers: tuple[str, ...] = ()  # families that no instruction sets: zero, and the program counter
    partial_write_bits: tuple[int, ...] = ()  # a write to a general register this narrow keeps the other bits
    high_bytes: tuple[str, ...] = ()  # bits 8 to 15 of their families
    register_stack: tuple[str, ...] = ()  # a push or pop renumbers them all

    # And of opcodes, beyond what `model/effects` says of them.
    register_moves: tuple[str, ...] = ()
    commutative: tuple[str, ...] = ()
    constant_of_twins: tuple[str, ...] = ()  # the result is fixed when both sources are one register
    barriers: tuple[str, ...] = ()  # they change registers that they do not list
    reads_partial_result: tuple[str, ...] = ()  # they read, without naming it, a narrow register that they write
    load_address: str | None = None  # its memory operand is computed, and not accessed
    conversions: Conversions = Conversions()  # noqa: RUF009

    scalable_extensions: tuple[str, ...] = ()  # how the names begin of those whose vectors have no fixed width
    scalar_masking: tuple[str, ...] = ()  # how the vector opcodes end with which scalar code masks and selects floats

    baselines: tuple[Baseline, ...] = ()  # the usual one comes first
    encodings: tuple[Encoding, ...] = ()
    # The extensions that code may need without showing it, if it was stored before `RECIPE_OF_LATE_EXTENSIONS`.
    late_extensions: tuple[str, ...] = ()
    # Compilers put these in baseline code, since older processors take them for something harmless.
    compatible_opcodes: tuple[str, ...] = ()
    processor_checks: tuple[ProcessorCheck, ...] = ()
    landing_marks: tuple[str, ...] = ()  # as a first instruction, these let an indirect branch in
    return_signing: tuple[str, ...] = ()
    property_type: int | None = None  # the `pr_type` of the GNU property whose bits `properties` names
    properties: tuple[Property, ...] = ()

    @cached_property
    def stack_registers(self) -> frozenset[str]:
        """Returns the registers from which a function addresses its frame."""
        return frozenset(self.stack_pointers + self.frame_pointers)

    @cached_property
    def argument_registers(self) -> frozenset[str]:
        """Returns the registers that hold arguments in any of the conventions."""
        return frozenset(name for each in self.conventions for run in each.arguments for name in run)

    @cached_property
    def result_registers(self) -> frozenset[str]:
        """Returns the registers that hold results in any of the conventions."""
        return frozenset(name for each in self.conventions for run in each.results for name in run)

    @cached_property
    def levels(self) -> dict[str, int]:
        """Returns for each extension the level of the first numbered baseline that has it."""
        found: dict[str, int] = {}
        for each in self.baselines:
            found |= {name: each.level for name in each.extensions if each.level and name not in found}
        return found

    def baseline(self, name: str | None) -> Baseline:
        """Returns the usual baseline, for a file that names none."""
        named = [each for each in self.baselines if each.name == name]
        return next(iter([*named, *self.baselines]), _NO_BASELINE)

    def baseline_for_width(self, bits: int) -> str | None:
        """Returns the usual baseline for general registers of this width.

        None if the ISA's baselines do not go by width.
        """
        widths = {each.extension for each in self.encodings if each.bits == bits}
        return next((each.name for each in self.baselines if widths.intersection(each.extensions)), None)

    def is_direct(self, base: str | None) -> bool:
        """Returns whether an address with this base register depends on no value that the code computes."""
        return base is None or base in self.program_counters

    def is_switch(self, shape: Shape) -> bool:
        return shape.call is not None and shape.call.callee in self.switch_helpers

    def ignores_sources(self, shape: Shape) -> bool:
        """Returns whether the result is the same whatever its last two operands hold, as that of `xor a, a` is."""
        if shape.opcode not in self.constant_of_twins or len(shape.operands) < 2:
            return False
        is_plain = all(each.kind == "register" and not each.modifiers for each in shape.operands)
        return is_plain and shape.operands[-1].register == shape.operands[-2].register

    def convention_of(self, shapes: Iterable[Shape], target: str | None) -> Convention | None:
        """`shapes` are a function's, and `target` is its file's, as in the `files` view."""
        used = {
            name
            for shape in set(shapes)
            for each in shape.operands
            for name in (each.register, each.base)
            if name in self.stack_pointers
            or (shape.category == "stack" and each.access == "read" and name == each.register)
        }
        for each in self.conventions:
            if any(word in (target or "").lower() for word in each.target_words) or used & {*each.telltale_registers}:
                return each
        return self.conventions[-1] if self.conventions else None


def words(text: str) -> tuple[str, ...]:
    return tuple(text.split())


def growing(*steps: Baseline) -> tuple[Baseline, ...]:
    """Baselines that each have their own extensions and those of the ones before."""
    return tuple(accumulate(steps, lambda last, each: each._replace(extensions=last.extensions + each.extensions)))


def numbered(prefix: str, first: int, last: int) -> tuple[str, ...]:
    """Returns a run of names, such as `x0` to `x7`."""
    return tuple(f"{prefix}{number}" for number in range(first, last + 1))
