"""How an ISA's assembly is written. Each ISA's `syntax.py` states where it differs from these defaults."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from codegendb.ingest.isa.base import Dialect
from codegendb.model.records import Shape
from codegendb.model.referents import ByteOrder


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)  # each generated method would slow every start
class Syntax:
    # --- Telling the ISA and its dialect. A file's "head" is its first lines.

    # The dialect that one raw line is unmistakable evidence of, if any.
    recognise: Callable[[str], Dialect | None] = lambda line: None
    # The dialect that a statement's operands point to, whatever its mnemonic. This is weaker evidence, and counts only
    # in a file that looks like no other ISA's and has little else that is strange to this one.
    recognise_operands: Callable[[str], Dialect | None] = lambda statement: None
    # Finds in the head what other ISAs share. It decides only where nothing else does, as when all the code is `ret`.
    weak_hint: re.Pattern[str] | None = None
    # Whether its compilers may leave no hint at all, so that a file without any can be this ISA's.
    may_lack_hints: bool = False
    # The width of a general register, from the head and its statements. Without this it is the target's usual one.
    bits_of: Callable[[str, Sequence[str]], int] | None = None
    # The same from a piece of the file, if that shows it, where the head may not. The first piece that does counts.
    bits_shown_by: Callable[[bytes], int | None] | None = None
    # The byte order that the head implies, if any.
    byte_order_of: Callable[[str], ByteOrder | None] = lambda head: None
    # The baseline that the head says the file is for, by its profile or its width.
    baseline_of: Callable[[str], str | None] = lambda head: None
    # The `Dialect.syntax` that the assembler starts in.
    first_syntax: str = ""
    # The one that it starts in instead, for the baselines that have no other.
    only_syntaxes: Mapping[str, str] = field(default_factory=dict)
    # By width, the architecture's name in a file's `target`, where that is not the ISA's.
    architectures: Mapping[int, str] = field(default_factory=dict)
    # The directives that only one object format has, with that format.
    format_directives: Mapping[str, str] = field(default_factory=dict)

    # --- Lines

    # What starts a comment anywhere on a line: always, also in Mach-O, and also in an excerpt of a given syntax.
    comment_marks: tuple[str, ...] = ("#",)
    macho_comment_marks: tuple[str, ...] = ()
    excerpt_comment_marks: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    local_prefixes: tuple[str, ...] = ()  # what starts a local label, besides `.L`
    # By width, what else starts a local label in COFF.
    coff_local_prefixes: Mapping[int, tuple[str, ...]] = field(default_factory=dict)
    # Words that join the instruction after them, even from a line of their own.
    prefixes: frozenset[str] = frozenset()
    # Matches the bytes that hide no code when they are written as data: padding, and the next instruction's prefixes.
    inert_bytes: bytes = b""
    # The signs that GNU as counts as part of a word, so that a space beside one separates a macro's arguments.
    name_characters: str = ""
    assigned_registers: re.Pattern[str] | None = None  # an assignment to such a name is an instruction
    # The bytes of an instruction, for following `.+8`. Without this they are the target's `instruction_bytes`.
    size_of: Callable[[Shape], int] | None = None
    dot_is_next: bool = False  # in a branch, `.` is the address of the next instruction

    # --- Directives

    # Those that choose the syntax or the width of the lines after them. A key may include the argument.
    syntax_directives: Mapping[str, str] = field(default_factory=dict)
    bits_directives: Mapping[str, int] = field(default_factory=dict)
    # Those that make a function of their argument, or else of the next label.
    function_directives: tuple[str, ...] = ()
    # Further spellings of `.set`, and of `.inst`, whose values are instructions.
    set_directives: tuple[str, ...] = ()
    inst_directives: tuple[str, ...] = ()
    # Turns a directive of the ISA's own that defines a literal into its label, if it has one, and its values.
    literal_directives: Mapping[str, Callable[[str], tuple[str | None, str]]] = field(default_factory=dict)
    # The section in which a function's own name labels a descriptor, whose first word names the code.
    descriptor_section: str | None = None
    # The size of a `.word`; None if it is not known.
    word_bytes: int | None = 4
    # Whether `.align` takes bytes rather than a power of two. In Mach-O it never does.
    align_takes_bytes: bool = False
    # The ISA's own sections of exception tables, by prefix; the directives that enter one, and those that leave it.
    exception_sections: tuple[str, ...] = ()
    exception_entries: Mapping[str, str] = field(default_factory=dict)
    exception_exits: tuple[str, ...] = ()
    # Besides CFI, those that grow the frame: by so many bytes, or with None by their argument. List all or none.
    frame_directives: Mapping[str, int | None] = field(default_factory=dict)
    # By width, how far above the stack pointer unwind directives put the frame's address as a function is entered.
    first_frame_offsets: Mapping[int, int] = field(default_factory=dict)
    # Those after which moves of the stack pointer go undescribed.
    frame_pointer_directives: tuple[str, ...] = ()
