"""What can be told of a `switch` whose table cannot be read."""

from typing import Final

from codegendb.ingest.isa.addresses.draft import Draft
from codegendb.model.records import BRANCH, CALL, NEXT, Shape
from codegendb.model.targets import base

_ADDS: Final = ("add", "lea")
_SUM_REACH: Final = 8  # instructions; a scheduler puts few between a table's sum and its jump


def looks_like_switch(shapes: list[Shape], jump: int, target: base.Target) -> bool:
    """Whether a jump whose table cannot be read goes to an entry of one, or to a sum, as no call does."""
    shape = shapes[jump]
    if shape.opcode == "add" or "notrack" in shape.flags:
        return True
    if not shape.operands:
        return False
    goal = shape.operands[-1]
    if goal.kind == "memory":
        return (
            goal.index_register is not None and target.is_direct(goal.base) and (goal.symbol or ".LC").startswith(".LC")
        )
    for earlier in reversed(shapes[max(jump - _SUM_REACH, 0) : jump]):
        operands = earlier.operands
        if operands and operands[0].register == goal.register and operands[0].access != "read":
            if earlier.opcode in _ADDS:
                return all(each.kind == "register" or each.index_register for each in operands)
            return any(each.index_register and each.base is None for each in operands)
    return False


def orphans_of(draft: Draft) -> list[int]:
    """The instructions that only a jump through a table can reach."""
    reached = set(draft.branches.values())
    orphans: list[int] = []
    is_cut_off = False
    for idx, shape in enumerate(draft.shapes):
        is_cut_off = is_cut_off and idx not in reached
        if shape.opcode != "nop":
            if is_cut_off:
                orphans.append(idx)
            is_cut_off = shape.flow not in (NEXT, CALL, BRANCH)
    return orphans
