"""Telling x86, its syntax and its width from one line."""

import re
from functools import cache
from typing import Final

from codegendb.ingest.isa.base import Dialect
from codegendb.ingest.isa.common.syntax import Syntax
from codegendb.ingest.isa.x86 import spelling, table
from codegendb.ingest.isa.x86.spelling import PREFIXES

_WIDE: Final = r"r(?:[abcd]x|[sd]i|[sbi]p|(?:[89]|1[0-5])[dwb])|[sd]il|[xy]mm(?:[89]|[1-3][0-9])"
_NARROW: Final = r"e(?:[abcd]x|[sd]i|[sb]p)"
_OTHER: Final = r"[xyz]mm[0-9]+|[abcd][lhx]|st\([0-7]\)"
_OPERANDLESS: Final = {"cltq": 64, "cqto": 64, "retq": 64, "leaveq": 64, "callq": 64, "retl": 32, "calll": 32}


class _Patterns:
    def __init__(self) -> None:
        self.statement = re.compile(r"\s*(?:[\w.$]+:\s*)?(?:(?:lock|rep[a-z]*|notrack)\s+)?([a-z][a-z0-9]*)\b([^#;/]*)")
        self.att = re.compile(rf"%(?:{_WIDE}|{_NARROW}|{_OTHER})\b|%st\b")
        # A register in Intel syntax is followed by a comma, or follows one or a bracket: `call rax` alone is no proof.
        names = rf"(?:{_WIDE}|{_NARROW}|{_OTHER})"
        self.intel = re.compile(rf"^\s+{names}\s*[,{{]|[,\[]\s*{names}\s*(?:$|[-+*,\]])|\b[a-z]*(?:word|byte) ptr\b")
        self.intel_stack = re.compile(rf"\s+(?:{_WIDE}|{_NARROW})\s*")
        self.wide = re.compile(rf"\b(?:{_WIDE}|r[89]|r1[0-5])\b")


@cache
def _patterns() -> _Patterns:
    return _Patterns()


def recognise(line: str) -> Dialect | None:
    """The width is the least that the line needs, so a file has the greatest of its lines'."""
    patterns = _patterns()
    found = patterns.statement.match(line[:400].lower())
    if found is None:
        return None
    mnemonic, rest = found.groups()
    if mnemonic in _OPERANDLESS:
        return Dialect(_OPERANDLESS[mnemonic], "att")
    is_stack = mnemonic in ("push", "pop", "pushl", "popl")
    opcode, suffix_bits = spelling.resolve(mnemonic)
    if patterns.att.search(rest):
        syntax = "intel" if "[" in rest else "att"
    elif not suffix_bits and (patterns.intel.search(rest) or (is_stack and patterns.intel_stack.fullmatch(rest))):
        syntax = "intel"
    else:
        return None
    if not table.is_known(opcode) and opcode not in spelling.STAND_INS:
        return None
    return Dialect(64 if patterns.wide.search(rest) or mnemonic in ("pushq", "popq") else 32, syntax)


SYNTAX: Final = Syntax(recognise=recognise, comment_marks=("#",), prefixes=frozenset(PREFIXES))
