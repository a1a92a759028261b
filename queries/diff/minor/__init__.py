"""Proofs that two functions are the same computation. What cannot be proved is not minor."""

from collections import Counter
from collections.abc import Mapping

from codegendb.model.records import Function, Register
from codegendb.queries.diff.minor import ir, machine


def is_minor(old: Function, new: Function, registers: Mapping[str, Register], target: str | None = None) -> bool:
    """`registers` are those of the functions' ISA, by name; `target` is their file's, and picks the convention."""
    if old.isa != new.isa or _opcodes(old) != _opcodes(new):
        return False
    if old.isa == "llvm":
        return ir.same_computation(old, new)
    return machine.same_computation(old, new, registers, target)


def _opcodes(function: Function) -> Counter[str]:
    return Counter([shape.opcode for shape in function.shapes if shape.opcode != "nop"])
