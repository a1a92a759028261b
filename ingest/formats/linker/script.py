"""What a linker script says of memory. Its expressions wait for a program, since `--defsym` may give their symbols."""

from typing import NamedTuple

from codegendb.model.memory.regions import Assignment


class Operation(NamedTuple):
    operator: str  # as it is written, or the name of a function
    operands: "tuple[Expression, ...]"
    depth: int


# A number, the name of a symbol or region, or an operation on those.
Expression = int | str | Operation


class Definition(NamedTuple):
    symbol: str
    value: Expression
    is_provided: bool  # it holds only if nothing else defines the symbol
    line: str  # as `link.ld:12`


class Declaration(NamedTuple):
    region: str
    attributes: str
    origin: Expression
    length: Expression
    line: str


class LinkerScript(NamedTuple):
    name: str
    statements: tuple[Definition | Declaration, ...]
    aliases: dict[str, str]
    assignments: dict[str, Assignment]  # by output section
