"""Proofs that two functions are the same computation. What cannot be proved is not minor."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from codegendb.model.records import Function, Shape
from codegendb.queries.diff.minor import ir, machine
from codegendb.queries.diff.minor.graph import Doubt
from codegendb.queries.diff.minor.platform import Origin


class Outcome(NamedTuple):
    is_proved: bool
    doubt: str | None = None  # as a cause, where the proof has one


def prove(old: Function, new: Function, origin: Origin) -> Outcome:
    if old.isa != new.isa or _outline(old) != _outline(new):
        return Outcome(False)
    if old.isa == "llvm":
        return Outcome(ir.same_computation(old, new))
    try:
        machine.prove(old, new, origin)
    except Doubt as doubt:
        return Outcome(False, doubt.cause)
    return Outcome(True)


def _outline(function: Function) -> Counter[tuple[object, ...]]:
    """Most pairs differ in this, which is quick to see."""
    if function.isa == "llvm":  # versions of LLVM differ in the numbers that they spell out
        return Counter([(shape.opcode,) for shape in function.shapes])
    return Counter([_opcode_and_numbers(shape) for shape in function.shapes if shape.opcode != "nop"])


@lru_cache(maxsize=1 << 16)
def _opcode_and_numbers(shape: Shape) -> tuple[object, ...]:
    return shape.opcode, *sorted([each.value for each in shape.operands if isinstance(each.value, int)])
