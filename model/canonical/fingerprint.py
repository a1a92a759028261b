"""Fingerprints: digests of what code does, blind to how it was numbered, placed or annotated.

They are made from stored fields alone, so `diff` can make them anew for a snapshot of an older RECIPE.
"""

from itertools import accumulate
from typing import Final

from codegendb.model.canonical import ir as canonical_ir
from codegendb.model.canonical import machine as canonical_machine
from codegendb.model.records import Function, Shape
from codegendb.model.referents import digest_text

# Raise this whenever the same stored function would get another fingerprint.
RECIPE: Final = 2


def canonical(shape: Shape, isa: str) -> str:
    """The shape in the one spelling that all tools and versions share. Anonymous names are cut out."""
    if not shape.canonical:
        shape.canonical = canonical_ir.instruction(shape) if isa == "llvm" else canonical_machine.instruction(shape)
    return shape.canonical


def fingerprint(function: Function) -> str:
    isa = function.isa
    parts = [shape.canonical or canonical(shape, isa) for shape in function.shapes if shape.opcode != "nop"]
    if isa == "llvm":
        parts.append(canonical_ir.header(function))
        parts.append("".join([refs for refs in function.refs if refs is not None]))
    else:
        parts.append(_branch_targets(function))
    if function.referents:
        for shape in function.shapes:
            for name in shape.anonymous:
                parts.append(function.meaning(name))
    return digest_text("\n".join(parts))


def positions_without_padding(function: Function) -> list[int]:
    """For each idx, and the one past the end, the number of instructions before it that are not `nop`."""
    return list(accumulate([shape.opcode != "nop" for shape in function.shapes], initial=0))


def _branch_targets(function: Function) -> str:
    if not function.labels:
        return ""
    position = positions_without_padding(function)
    meanings = [function.meaning(name) if idx is None else str(position[idx]) for idx, name in function.labels]
    return ",".join([meanings[target] for target in function.targets if target is not None])
