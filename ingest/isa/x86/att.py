"""Operands in AT&T syntax."""

import re
from typing import Final

from codegendb.ingest.isa.base import BadInstruction
from codegendb.ingest.isa.x86 import operands
from codegendb.ingest.isa.x86.operands import NOTHING, Written
from codegendb.ingest.isa.x86.registers import NO_INDEX, SPELLINGS

# %fs:
_SEGMENT: Final = re.compile(r"%([c-gs]s) ?: ?", re.IGNORECASE)
# (%rax,%rbx,4)
_REGISTERS: Final = re.compile(r"\( ?(?=[%,])(?:%(\w+))? ?(?:, ?(?:%(\w+) ?,?)? ?([^%,()]*))?\)")


def operand(text: str, body: str) -> Written:
    """operand = "$" expression | [ "*" ] ( register | memory ); `body` is `text` without its decorations."""
    if body[0] == "$":
        return Written(text, "i", operands.expression(body[1:]))
    is_indirect = body[0] == "*"
    if is_indirect:
        body = body[1:].lstrip()
    if body.startswith("%") and ":" not in body:
        return operands.register(text, _register(body[1:].replace(" ", "")))
    written = _memory(text, body)
    written.is_bare = not (is_indirect or written.base or written.index or written.segment)
    return written


def _memory(text: str, body: str) -> Written:
    """memory = [ segment ":" ] [ expression ] [ "(" [ base ] [ "," [ index "," ] scale ] ")" ]"""
    written = Written(text, "m")
    if body.startswith("%") and (segment := _SEGMENT.match(body)):
        written.segment = segment[1].lower()
        body = body[segment.end() :].removeprefix("*")
    start = body.rfind("(")
    found = _REGISTERS.fullmatch(body, start) if start >= 0 else None
    if found is None:
        written.expression = operands.expression(body)
        return written
    base, index, scale = found.groups()
    if base:
        written.base = _register(base)
    if index and index.lower() not in NO_INDEX:
        written.index = _register(index)
        written.scale = operands.scale(scale) if scale else 1
    written.expression = operands.expression(body[:start].rstrip()) if start else NOTHING
    return written


def _register(spelling: str) -> str:
    name = SPELLINGS.get(spelling.lower())
    if name is None:
        raise BadInstruction(f"unknown register `%{spelling[:80]}`")
    return name
