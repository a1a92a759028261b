"""Gives the instructions that reach or build followed addresses their anonymous names."""

from collections.abc import Callable
from typing import Final

from codegendb.ingest.analysis.offsets.flow import NUMBER, Flow, Value
from codegendb.ingest.analysis.offsets.steps import THREAD_POINTER, THREAD_TERM, step_of
from codegendb.ingest.isa.interface import Isa
from codegendb.ingest.isa.shapes import with_anonymous
from codegendb.model.records import Function
from codegendb.model.referents import BASE, PLACE_PREFIX, Referent

_BASE_NAME: Final = PLACE_PREFIX + BASE

# Given an instruction's idx, a value, and the bytes read there if it is not used as an address: a name that starts with
# PLACE_PREFIX and has a referent. None if nothing is known to lie there.
Namer = Callable[[int, Value, int | None], str | None]


def uses_thread_pointer(function: Function, isa: Isa) -> bool:
    """For variables, that is: not just for the stack canary, which lies beyond the thread pointer's own word."""
    whole = "\n".join([shape.text for shape in function.shapes])  # one search is quicker than one an instruction
    for hint in [hint for hint in isa.offsets.thread_hints if hint in whole]:
        for step in [step_of(shape, isa) for shape in function.shapes if hint in shape.text]:
            access = step.access
            if step.kind == THREAD_POINTER or THREAD_TERM in step.terms:
                return True
            if access is not None and THREAD_TERM in access.terms:
                is_canary = bool(isa.offsets.thread_segments) and access.displacement > 0 and len(access.terms) == 1
                if not is_canary:
                    return True
    return False


def name_places(function: Function, flow: Flow, name_of: Namer) -> None:
    """The names that the flow's seeds had before are dropped, but their referents are not."""
    for fate in (flow.based_on, flow.copied, flow.escaped, flow.may_escape):
        _spread(fate, flow.parents, through_instructions=False)

    names: dict[int, list[str]] = {}
    unexplained: set[int] = set()  # nodes whose numbers must go on counting
    for reach in flow.reaches:
        if (name := name_of(reach.idx, reach.value, reach.size)) is not None:
            names[reach.idx] = [name]
        else:
            unexplained.update([reach.idx, *reach.sources])
    used_whole = {idx for idx in flow.made if _is_used_whole(idx, flow)}
    for idx in sorted(used_whole):
        value = flow.made[idx]
        if value.base != NUMBER and (name := name_of(idx, value, None)) is not None:
            names.setdefault(idx, []).append(name)
        else:
            unexplained.add(idx)
    _spread(unexplained, flow.parents, through_instructions=True)

    for idx in flow.made:
        if idx not in used_whole and idx not in unexplained and flow.steps[idx].has_numbers:
            names.setdefault(idx, [_BASE_NAME])
            function.referents[_BASE_NAME] = Referent(BASE)
    for idx, found in names.items():
        function.shapes[idx] = with_anonymous(function.shapes[idx], tuple(found))


def _is_used_whole(idx: int, flow: Flow) -> bool:
    """Whether the address itself matters, and not only what is counted from it."""
    if idx in flow.escaped:
        return True
    return idx not in flow.based_on and (idx in flow.may_escape or idx not in flow.copied)


def _spread(nodes: set[int], parents: dict[int, list[int]], through_instructions: bool) -> None:
    """Adds the nodes that these took their values from."""
    work = list(nodes)
    while work:
        node = work.pop()
        for parent in parents.get(node, []) if node < 0 or through_instructions else []:
            if parent not in nodes:
                nodes.add(parent)
                work.append(parent)
