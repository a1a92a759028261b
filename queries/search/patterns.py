"""A parsed pattern."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import Final, NamedTuple

from codegendb.model.errors import CodegendbError

IR: Final = "llvm"


class Kind(Enum):
    ANY = auto()
    VARIABLE = auto()
    NUMBER = auto()
    WORD = auto()  # a register, a keyword such as `eq` or `null`, or a symbol
    SYMBOL = auto()


class Term(NamedTuple):
    kind: Kind
    text: str
    at: int  # its offset in the pattern's text
    number: int | float = 0


# It holds if any of its terms does.
Constraint = tuple[Term, ...]


class Address(NamedTuple):
    """A part that is None must be absent, which for the displacement means 0."""

    base: Term
    index_register: Term | None = None
    scale: Term | None = None
    displacement: Term | None = None


class OperandPattern(NamedTuple):
    choices: tuple[Term, ...]
    constraints: tuple[Constraint, ...] = ()
    address: Address | None = None


class Statement(NamedTuple):
    choices: tuple[Term, ...]  # of opcodes and globs
    constraints: tuple[Constraint, ...]
    operands: tuple[OperandPattern, ...]
    result: OperandPattern | None
    opcodes: frozenset[str] = frozenset()  # those of the database that fit, once `resolving.py` has looked

    def operand_terms(self) -> Iterator[Term]:
        """Yields the terms that stand for the statement's result and operands, or for the parts of an address."""
        for operand in filter(None, (self.result, *self.operands)):
            yield from operand.choices
            yield from filter(None, operand.address or ())

    def operand_constraints(self) -> Iterator[Term]:
        operands = filter(None, (self.result, *self.operands))
        return (term for operand in operands for constraint in operand.constraints for term in constraint)


class Gap(NamedTuple):
    at: int


class Condition(NamedTuple):
    test: str  # `dead`, `once`, `keep` or `!=`
    at: int
    subject: Term
    other: Term | None = None


Clause = Statement | Gap | Condition


class Alternative(NamedTuple):
    """One of a pattern's alternatives. Its first clause is a statement."""

    clauses: tuple[Clause, ...]
    isas: tuple[Term, ...]  # empty for any
    fits_machine_code: bool
    fits_ir: bool

    @property
    def statements(self) -> list[Statement]:
        return [each for each in self.clauses if isinstance(each, Statement)]

    @property
    def needs_effects(self) -> bool:
        """Returns whether, in machine code, it rests on what instructions read and write."""
        return any(
            isinstance(each, Gap) or (isinstance(each, Condition) and each.other is None) for each in self.clauses
        )

    def fits(self, isa: str) -> bool:
        is_named = not self.isas or any(each.text == isa for each in self.isas)
        return is_named and (self.fits_ir if isa == IR else self.fits_machine_code)


class Pattern(NamedTuple):
    name: str  # empty unless it is from a file
    text: str
    forms: tuple[Alternative, ...] = ()

    @property
    def summary(self) -> str:
        """Returns the first line of the comment that opens it."""
        first = self.text.lstrip().partition("\n")[0]
        return first.removeprefix("#").strip() if first.startswith("#") else ""


class PatternError(CodegendbError):
    """`choices` has the line of the pattern, and under it a mark at the mistake."""

    def __init__(self, pattern: Pattern, at: int, problem: str) -> None:
        before = pattern.text[:at]
        number, column = before.count("\n") + 1, len(before.rpartition("\n")[2])
        line = f"line {number}, " if "\n" in pattern.text.strip() else ""
        super().__init__(f"{pattern.name or 'the pattern'}, at {line}column {column + 1}: {problem}")
        self.choices = [pattern.text.split("\n")[number - 1].replace("\t", " "), " " * column + "^"]
