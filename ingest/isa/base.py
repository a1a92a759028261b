"""What an instruction set provides. Each module of this package defines one `ISA`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from codegendb.model.records import Function, Register, Shape


class Dialect(NamedTuple):
    """How a file spells its instructions."""

    bits: int = 64
    syntax: str = ""  # x86: "att" or "intel"; ARM: "arm" or "thumb"
    disassembled: bool = False  # printed by a disassembler or debugger, not written for an assembler


class Frame(NamedTuple):
    size: int | None
    is_dynamic: bool | None


class BadInstruction(Exception):
    """The statement is not an instruction of this ISA. An unknown mnemonic with sound operands is not bad."""


@dataclass(frozen=True)
class Isa:
    name: str
    registers: Mapping[str, Register]
    # Takes one statement, with single spaces and its prefixes, and no label or comment. A SLOT in it is a whole
    # operand, of kind `label`. Sets `call` for calls and for every jump to a symbol or through a register or
    # memory; the flow analysis takes it back where the jump stays in the function. Leaves `anonymous` empty.
    decode: Callable[[str, Dialect], Shape]
    # The dialect that one raw line is unmistakable evidence of, if any.
    recognise: Callable[[str], Dialect | None]
    # The frame that the instructions build, for a function with its blocks and successors but no unwind directives.
    frame: Callable[[Function, Dialect], Frame]
    # What starts a comment anywhere on a line, in ELF assembly.
    comment_marks: tuple[str, ...]
    # Words that join the instruction after them, even from a line of their own.
    prefixes: frozenset[str] = frozenset()
    # Names the calls whose target an earlier instruction loads, in a function with its blocks.
    name_callees: Callable[[Function], None] | None = None
