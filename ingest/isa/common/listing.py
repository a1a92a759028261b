"""What the reader of listings asks of an ISA."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple


class Evidence(NamedTuple):
    """What a listing shows of one function that may tell its syntax or encoding."""

    statements: list[str]
    usual_syntax: str  # of the listing as a whole; "" if nothing showed it
    has_halfwords: bool  # some instruction is two bytes long, lies at such an address, or is printed in such groups


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)  # each generated method would slow every start
class ListingRules:
    # Patterns for the lower-case name after `file format`, each with the bits that it implies. The first match counts.
    formats: tuple[tuple[str, int], ...] = ()
    syntax_of: Callable[[Evidence], str] = lambda evidence: evidence.usual_syntax
    # How the mnemonics begin whose last operand is an address in the code.
    jumps: tuple[str, ...] = ()
    # Opcodes that pad the end of a function, besides `nop`.
    fill: tuple[str, ...] = ()
    # Opcodes that end start-up code, though the processor could go on after them.
    halts: tuple[str, ...] = ()
    # The bytes at an instruction's end that a relocation fills; 0 if it names the instruction's start.
    trailing_field_bytes: int = 0
    # Whether a branch to a local label is printed with its real target, though it has a relocation too.
    prints_relocated_branches: bool = False
    # Whether old tools print a jump's distance, in decimal, where newer ones print its target in hexadecimal.
    prints_distances: bool = False
    # Puts back a memory operand that the tool left out in favour of a name. Takes the statement and the syntax.
    restore_operand: Callable[[str, str], str] = lambda statement, syntax: statement
