"""Proofs that two functions are the same computation. What cannot be proved is not minor."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache

from codegendb.model.records import Function, Register, Shape
from codegendb.queries.diff.minor import ir, machine


def is_minor(old: Function, new: Function, registers: Mapping[str, Register], target: str | None = None) -> bool:
    """`registers` are those of the functions' ISA, by name; `target` is their file's, and picks the convention."""
    if old.isa != new.isa or _outline(old) != _outline(new):
        return False
    if old.isa == "llvm":
        return ir.same_computation(old, new)
    return machine.same_computation(old, new, registers, target)


def _outline(function: Function) -> Counter[tuple[object, ...]]:
    """Most pairs differ in this, which is quick to see."""
    if function.isa == "llvm":  # versions of LLVM differ in the numbers that they spell out
        return Counter([(shape.opcode,) for shape in function.shapes])
    return Counter([_opcode_and_numbers(shape) for shape in function.shapes if shape.opcode != "nop"])


@lru_cache(maxsize=1 << 16)
def _opcode_and_numbers(shape: Shape) -> tuple[object, ...]:
    return shape.opcode, *sorted([each.value for each in shape.operands if isinstance(each.value, int)])
