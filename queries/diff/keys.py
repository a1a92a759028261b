"""Ways to tell whether two instructions are alike."""

import json
from functools import lru_cache

from codegendb.model.canonical import ir as canonical_ir
from codegendb.model.canonical import machine as canonical_machine
from codegendb.model.canonical.fingerprint import positions_without_padding
from codegendb.model.records import Function, Shape


@lru_cache(maxsize=1 << 16)
def loose_key(shape: Shape, isa: str) -> str:
    """Equal for instructions that differ only in the registers or values that they use, or in inferred flags."""
    if isa == "llvm":
        return canonical_ir.essence(shape)
    unnamed = shape.copy()
    unnamed.operands = tuple(
        each._replace(
            register=each.register and "r", base=each.base and "r", index_register=each.index_register and "r"
        )
        for each in shape.operands
    )
    return canonical_machine.instruction(unnamed)


def branch_targets(function: Function) -> list[int | str]:
    """Where each branch leads, in terms that numbering and padding do not change."""
    if function.isa == "llvm":
        return [
            refs[each.slot]
            for shape, refs in zip(function.shapes, (json.loads(each or "[]") for each in function.refs), strict=False)
            for each in shape.operands
            if refs and each.kind == "label" and each.slot is not None
        ]
    positions = positions_without_padding(function)
    labels = [function.labels[target] for target in function.targets if target is not None]
    return [function.meaning(name) if idx is None else positions[idx] for idx, name in labels]
