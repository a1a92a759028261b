"""Reads a pattern's text, and refuses what could not mean anything in any database."""

from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Any, Final

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedInput, UnexpectedToken

from codegendb.model.errors import CodegendbError
from codegendb.queries.search.patterns import (
    Address,
    Alternative,
    Clause,
    Condition,
    Constraint,
    Gap,
    Kind,
    OperandPattern,
    Pattern,
    PatternError,
    Statement,
    Term,
)

MOST_CHARACTERS: Final = 100_000
MOST_CLAUSES: Final = 30  # of one form. The matchers recurse, once for each.

_KINDS: Final = {
    **{"ANY": Kind.ANY, "VARIABLE": Kind.VARIABLE, "NUMBER": Kind.NUMBER, "NEGATIVE": Kind.NUMBER},
    **{"WORD": Kind.WORD, "NAME": Kind.WORD, "SYMBOL": Kind.SYMBOL},
}
# For the habits of people who write assembly.
_ADVICE: Final = {
    "%": "write a register with no `%`, and a value of IR as a variable such as `$x`",
    "#": "write a number with no `#`",
    "$": "write a number with no `$`; a variable's name starts with a letter",
    "(": "write an address as `[base + index * scale + displacement]`",
}


def parse(text: str, name: str = "") -> Pattern:
    pattern = Pattern(name, text)
    if len(text) > MOST_CHARACTERS:
        raise CodegendbError(f"{name or 'the pattern'} has over {MOST_CHARACTERS:,} characters")
    try:
        tree = _parser().parse(text)
    except UnexpectedInput as error:
        raise _explained(pattern, error) from None
    return pattern._replace(forms=tuple([_form(pattern, each) for each in tree.children]))


@cache
def _parser() -> Lark:
    return Lark(files("codegendb.queries.search").joinpath("pattern.lark").read_text("utf-8"), parser="lalr")


def _explained(pattern: Pattern, error: UnexpectedInput) -> PatternError:
    if isinstance(error, UnexpectedCharacters):
        advice = _ADVICE.get(error.char, f"{error.char!r} has no place here")
        return PatternError(pattern, error.pos_in_stream or 0, advice)
    assert isinstance(error, UnexpectedToken)
    token, wanted = error.token, error.expected
    if {"ANY", "SYMBOL"} <= wanted and "_SEPARATOR" not in wanted:
        missing = "an operand"
    elif "RSQB" in wanted:
        missing = "`+` or `]`"
    elif "_SEPARATOR" in wanted:
        missing = "a statement" if "GAP" in wanted else "`,` or `;`"
    else:
        missing = "`=` or `!=`" if wanted & {"EQUAL", "DIFFERS"} else "a name"
    if token.type == "$END":
        return PatternError(pattern, len(pattern.text.rstrip()), f"it ends where {missing} should come")
    return PatternError(pattern, token.start_pos or 0, f"expected {missing}, not {str(token)!r}")


def _term(token: Any) -> Term:
    assert isinstance(token, Token)
    kind, text, at = _KINDS[token.type], str(token), token.start_pos or 0
    if kind is Kind.NUMBER:
        digits = "".join(text.split())
        return Term(
            kind, text, at, float(digits) if "." in digits else int(digits, 16 if "x" in digits.lower() else 10)
        )
    return Term(kind, text[1:].strip('"') if kind is Kind.SYMBOL else text, at)


def _constraints(tree: Tree[Any]) -> tuple[Constraint, ...]:
    return tuple([tuple(map(_term, each.children)) for each in tree.children])


def _operand(pattern: Pattern, tree: Tree[Any]) -> OperandPattern:
    *choices, constraints = tree.children
    if not isinstance(choices[0], Tree):
        return OperandPattern(tuple(map(_term, choices)), _constraints(constraints))
    base, *addends = choices[0].children
    address = Address(_term(base))
    for number, addend in enumerate(addends):
        term, scale = _term(addend.children[0]), addend.children[1] if len(addend.children) > 1 else None
        is_index = scale is not None or term.kind is Kind.WORD or number + 1 < len(addends)
        if address.displacement is not None or (
            is_index and (address.index_register is not None or term.kind is Kind.NUMBER)
        ):
            raise PatternError(
                pattern, term.at, "an address is `[base + index * scale + displacement]`, or a part of it"
            )
        if is_index:
            address = address._replace(
                index_register=term, scale=_term(scale) if scale else Term(Kind.NUMBER, "1", term.at, 1)
            )
        else:
            address = address._replace(displacement=term)
    return OperandPattern((), _constraints(constraints), address)


def _clause(pattern: Pattern, tree: Tree[Any]) -> Clause:
    first: Any = tree.children[0]
    if tree.data == "gap":
        return Gap(first.start_pos)
    if tree.data == "condition":
        return Condition(str(first), first.start_pos, _term(tree.children[1]))
    if tree.data == "difference":
        return Condition("!=", first.start_pos, _term(first), _term(tree.children[2]))
    _, words, constraints, operands = tree.children
    return Statement(
        tuple(map(_term, words.children)),
        _constraints(constraints),
        tuple([_operand(pattern, each) for each in (operands.children if operands else ())]),
        first and _operand(pattern, first),
    )


def _form(pattern: Pattern, tree: Any) -> Alternative:
    isas = tuple([_term(word) for each in tree.children if each.data == "isas" for word in each.children[0].children])
    clauses = [_clause(pattern, each) for each in tree.children if each.data != "isas"]
    if not clauses or not isinstance(clauses[0], Statement):
        raise PatternError(pattern, _start(clauses[0]) if clauses else isas[0].at, "it must start with an instruction")
    if len(clauses) > MOST_CLAUSES:
        raise PatternError(pattern, _start(clauses[MOST_CLAUSES]), f"it has over {MOST_CLAUSES} statements")
    for clause, following in zip(clauses, [*clauses[1:], None], strict=True):
        if isinstance(clause, Gap) and not isinstance(following, Statement):
            raise PatternError(pattern, clause.at, "an instruction must follow `...`")
    _check_variables(pattern, clauses)
    of_machine_code = [at for each in clauses for at in _needs_machine_code(each)]
    of_ir = [each.result.choices[0].at for each in clauses if isinstance(each, Statement) and each.result]
    if of_machine_code and of_ir:
        raise PatternError(pattern, of_machine_code[0], "this is for machine code, and a result with `=` is for IR")
    return Alternative(tuple(clauses), isas, not of_ir, not of_machine_code)


def _start(clause: Clause) -> int:
    return clause.choices[0].at if isinstance(clause, Statement) else clause.at


def _needs_machine_code(clause: Clause) -> Iterator[int]:
    if isinstance(clause, Statement):
        yield from (each.address.base.at for each in clause.operands if each.address)
    elif isinstance(clause, Gap) or clause.test in ("dead", "keep") or clause.subject.kind is Kind.WORD:
        yield clause.at


def _check_variables(pattern: Pattern, clauses: list[Clause]) -> None:
    operands, widths = set[str](), set[str]()
    for clause in clauses:
        if isinstance(clause, Statement):
            for own, other, terms in (
                (operands, widths, clause.operand_terms()),
                (widths, operands, clause.operand_constraints()),
            ):
                for term in (each for each in terms if each.kind is Kind.VARIABLE):
                    if term.text in other:
                        raise PatternError(pattern, term.at, f"{term.text} stands both for an operand and for a width")
                    own.add(term.text)
        elif isinstance(clause, Condition):
            bound = operands | widths if clause.other else operands
            for term in filter(None, (clause.subject, clause.other)):
                if term.kind is Kind.VARIABLE and term.text not in bound:
                    raise PatternError(pattern, term.at, f"no statement before this has the operand {term.text}")
