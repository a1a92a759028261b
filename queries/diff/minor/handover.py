"""Which registers a call or a return may hand over. Machine code does not say, so this errs towards more."""

from typing import Final, NamedTuple

from codegendb.model.targets.base import Convention
from codegendb.queries.diff.minor.forms import FLAGS, Form, Kind
from codegendb.queries.diff.minor.graph import Graph, solve
from codegendb.queries.diff.minor.platform import Platform
from codegendb.queries.diff.minor.steps import SLOT_PREFIX

Names = frozenset[str]
_NONE: Final[Names] = frozenset()


class _Marks(NamedTuple):
    """What may be true of each register, on some path."""

    filled: Names  # it holds a value, and not what a callee left behind
    written: Names  # this function or a callee set it
    wide: Names  # ... and not through a 32-bit name
    unused: Names  # it was set and no instruction reads it, so it is meant for another function


def handed_over(
    blocks: list[list[Form]], graph: Graph, platform: Platform, returns_pairs: bool
) -> dict[int, list[str]]:
    """For each block that ends in a call or return, the registers that it may hand over."""
    convention = platform.convention
    results = frozenset(name for run in convention.results for name in run)
    unused = _unused_writes(blocks, graph, results)
    kept = platform.preserved | {platform.stack_pointer}
    found = {}

    def transfer(block: int, marks: _Marks) -> _Marks:
        filled, written, wide, waiting = (set(names) for names in marks)
        for position, step in enumerate(blocks[block]):
            if step.kind in (Kind.CALL, Kind.TAIL_CALL):
                staying = kept if step.kind is Kind.TAIL_CALL else {platform.stack_pointer}
                found[block] = [*_arguments(convention, filled), *waiting, *staying]
            if step.kind is Kind.CALL:
                filled, waiting = set(results), set()
                written |= {run[0] for run in convention.results}
                continue
            for place in step.writes:
                if place.name != FLAGS and not place.name.startswith(SLOT_PREFIX):
                    filled.add(place.name)
                    written.add(place.name)
                    is_narrow = (place.bits or convention.bits) < convention.bits and place.name in convention.results[
                        0
                    ]
                    (wide.discard if is_narrow else wide.add)(place.name)
                    (waiting.add if (block, position, place.name) in unused else waiting.discard)(place.name)
            if step.kind is Kind.RETURN:
                found[block] = [*_results(convention, written, wide, returns_pairs), *waiting, *kept]
        return _Marks(frozenset(filled), frozenset(written), frozenset(wide), frozenset(waiting))

    arguments = frozenset(name for run in convention.arguments for name in run)
    solve(graph.successors, {0: _Marks(arguments, _NONE, _NONE, _NONE)}, transfer, _join)
    return found


def _arguments(convention: Convention, filled: set[str]) -> list[str]:
    found = []
    for run in convention.arguments:
        for name in run:
            if name not in filled:
                break
            found.append(name)
    return found


def _results(convention: Convention, written: set[str], wide: set[str], returns_pairs: bool) -> list[str]:
    """The second register of a pair is also the commonest scratch register. It is not taken for a result if the first
    was never set, or if neither holds more than 32 bits, since C would pack those into one."""
    found: list[str] = []
    for run in convention.results:
        may_be_pair = returns_pairs or (run[0] in written and not wide.isdisjoint(run))
        found.extend(run if may_be_pair else run[:1])
    return found


def _unused_writes(blocks: list[list[Form]], graph: Graph, results: Names) -> set[tuple[int, int, str]]:
    predecessors: list[list[int]] = [[] for _ in blocks]
    last = len(blocks) - 1
    for block, targets in enumerate(graph.successors):
        for target in targets:
            predecessors[last - target].append(last - block)
    by_block: dict[int, list[tuple[int, int, str]]] = {}

    def transfer(from_end: int, after: Names) -> Names:
        block, live = last - from_end, set(after)
        by_block[block] = []
        for position, step in reversed(list(enumerate(blocks[block]))):
            written = {place.name for place in step.writes}
            if not (FLAGS in written and FLAGS in live):  # a counter is set for the sake of its flags
                by_block[block].extend((block, position, name) for name in written - live)
            live -= (results | {FLAGS}) if step.kind is Kind.CALL else written
            live.update(place.name for place in step.reads if not place.name.startswith(SLOT_PREFIX))
        return frozenset(live)

    solve(predecessors, dict.fromkeys(range(len(blocks)), _NONE), transfer, frozenset.union)
    return {write for writes in by_block.values() for write in writes}


def _join(one: _Marks, other: _Marks) -> _Marks:
    return _Marks(*(left | right for left, right in zip(one, other, strict=True)))
