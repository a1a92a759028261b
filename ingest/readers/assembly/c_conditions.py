"""Decides the C preprocessor's `#if`. A name that the file does not define has no known value, rather than 0."""

import re
from typing import Final

from codegendb.ingest import limits
from codegendb.ingest.isa.common.expression import evaluate, integer
from codegendb.ingest.readers.assembly.c_macros import CMacros
from codegendb.ingest.readers.assembly.statements import NotExpandable

# `defined FAST`, `defined(FAST)`
_DEFINED: Final = re.compile(r"\bdefined\b\s*(?:\(\s*(\w+)\s*\)|(\w+))")
_TOKEN: Final = re.compile(r"\w+|<<|>>|[<>=!]=|&&|\|\||\S")
_UNKNOWN: Final = "defined"  # no macro can have this name
_LEVELS: Final = ("||", "&&", "|", "^", "&", "== !=", "< <= > >=", "<< >>", "+ -", "* / %")
_PRECEDENCE: Final = {sign: level for level, signs in enumerate(_LEVELS) for sign in signs.split()}
_COMPARISONS: Final = ("==", "!=", "<", "<=", ">", ">=")


def holds(condition: str, macros: CMacros) -> bool | None:
    def definedness(found: re.Match[str]) -> str:
        is_defined = macros.is_defined(found[1] or found[2])
        return _UNKNOWN if is_defined is None else str(int(is_defined))

    try:
        words = _TOKEN.findall(macros.expanded(_DEFINED.sub(definedness, condition)))
        tokens = ["0" if macros.is_defined(word) is False else word for word in reversed(words)]
        value = _binary(tokens, 0, 0)
    except (NotExpandable, IndexError):
        return None
    return None if tokens or value is None else value != 0


def _binary(tokens: list[str], precedence: int, depth: int) -> int | None:
    """binary = primary { operator binary }"""
    left = _primary(tokens, depth)
    while tokens and _PRECEDENCE.get(tokens[-1], -1) >= precedence:
        sign = tokens.pop()
        left = _combined(left, sign, _binary(tokens, _PRECEDENCE[sign] + 1, depth + 1))
    return left


def _primary(tokens: list[str], depth: int) -> int | None:
    """primary = "(" binary ")" | ( "!" | "+" | "-" | "~" ) primary | number | name"""
    if depth > limits.NESTING:
        raise NotExpandable
    token = tokens.pop()
    if token == "(":
        value = _binary(tokens, 0, depth + 1)
        if tokens.pop() != ")":
            raise NotExpandable
        return value
    if token in ("!", "+", "-", "~"):
        value = _primary(tokens, depth + 1)
        return None if value is None else _value(f"{token}{value}")
    value = integer(token)
    return None if value is None else _value(str(value))


def _combined(left: int | None, sign: str, right: int | None) -> int | None:
    if sign == "&&" and 0 in (left, right):
        return 0
    if sign == "||" and (left or right):
        return 1
    if left is None or right is None:
        return None
    # A comparison that holds is -1 to the assembler.
    return _value(f"-({left}{sign}{right})" if sign in _COMPARISONS else f"{left}{sign}{right}")


def _value(expression: str) -> int | None:
    """Only what signed and unsigned arithmetic agree on is known, so that the types need not be followed."""
    found = evaluate(expression)
    return found.addend if found is not None and found.addend is not None and 0 <= found.addend < 1 << 63 else None
