"""Cuts a function into blocks, joins them, and settles which jumps are calls."""

from collections.abc import Collection, Sequence

from codegendb.ingest.isa.interface import Isa
from codegendb.ingest.machine.no_return import never_returns
from codegendb.ingest.machine.shapes import without_call
from codegendb.ingest.machine.table_tracing import Table, Tracer, match_tables
from codegendb.model.records import BRANCH, CALL, JUMP, NEXT, Function, Shape
from codegendb.model.symbol_names import are_parts_of_one

__all__ = ["Table", "connect"]


def connect(
    function: Function,
    isa: Isa,
    tables: Sequence[Table] = (),
    taken: Collection[int] = (),
    entries: Collection[int] = (),
    tail_calls: Collection[int] = (),
) -> None:
    """Fills `block_starts` and `successors` from `shapes`, `labels` and `targets`, and takes back false calls.

    `taken` are the instructions whose addresses a computed goto may use: an indirect jump that goes through none of
    `tables` leads to them all, and is a tail call only if there are none or it is among `tail_calls`.
    `entries` start a block though no edge leads there: landing pads, and where another part of the function jumps in.
    """
    count = len(function.shapes)
    exits, indirect = _direct_exits(function)
    starts = {0, *entries, *taken}
    for table in tables:
        starts.update(table.targets)
        if table.call is not None:
            exits[table.call] = list(dict.fromkeys(table.targets))
    tables = [table for table in tables if table.call is None]
    for idx, destinations in exits.items():
        starts.add(idx + 1)
        starts.update(destinations)
    function.block_starts = sorted([idx for idx in starts if idx < count])
    block_at = {idx: block for block, idx in enumerate(function.block_starts)}
    function.successors = [
        [block_at[idx] for idx in exits.get(end - 1, (end,)) if idx < count]
        for end in ([*function.block_starts[1:], count] if count else [])
    ]
    jumps = [idx for idx in indirect if idx not in tail_calls]
    if jumps and (tables or taken):
        _follow_indirect(function, isa, jumps, tables, taken, block_at)
    if isa.name_callees is not None:
        isa.name_callees(function)


def _direct_exits(function: Function) -> tuple[dict[int, list[int]], list[int]]:
    """Where each instruction that ends a block plainly leads, and which of them are indirect jumps."""
    shapes, targets, labels = function.shapes, function.targets, function.labels
    exits: dict[int, list[int]] = {}
    indirect: list[int] = []
    for idx in [idx for idx, shape in enumerate(shapes) if shape.flow != NEXT]:
        shape = shapes[idx]
        flow, call = shape.flow, shape.call
        label = targets[idx] if targets else None
        if label is not None:
            if call is not None:
                shapes[idx] = without_call(shape)
            destination = labels[label][0]
            destinations = [] if destination is None else [destination]
            if flow != JUMP and destination != idx + 1:
                destinations.append(idx + 1)
            exits[idx] = destinations
        elif flow == CALL:
            if call is not None and call.callee is not None and never_returns(call.callee) and not _is_guarded(shape):
                exits[idx] = []
        else:
            exits[idx] = [idx + 1] if flow == BRANCH else []
            if shape.is_indirect_jump():
                indirect.append(idx)
            elif call is not None and call.callee is not None and are_parts_of_one(call.callee, function.name):
                shapes[idx] = without_call(shape)
    return exits, indirect


def _is_guarded(shape: Shape) -> bool:
    """Whether a call is made only on a condition, for which it reads the flags."""
    return '"flags"' in (shape.reads or "")


def _follow_indirect(
    function: Function,
    isa: Isa,
    jumps: list[int],
    tables: Sequence[Table],
    taken: Collection[int],
    block_at: dict[int, int],
) -> None:
    def blocks(indices: Collection[int]) -> list[int]:
        return [block_at[idx] for idx in dict.fromkeys(indices) if idx in block_at]

    successors = function.successors
    block_of = {jump: block_at.get(jump + 1, len(successors)) - 1 for jump in jumps}
    cases = [blocks(table.targets) for table in tables]
    anywhere = blocks(sorted(taken))
    matched: dict[int, int] = {}
    if tables:
        predecessors = _predecessors(successors, list(block_of.values()), [*cases, anywhere])
        tracer = Tracer(function.shapes, [*function.block_starts, len(function.shapes)], predecessors, isa, tables)
        matched = match_tables(tracer, jumps, tables)
    for jump, block in block_of.items():
        if jump in matched or taken:
            reached = cases[matched[jump]] if jump in matched else anywhere
            successors[block] = list(dict.fromkeys(reached + successors[block])) if successors[block] else reached
            function.shapes[jump] = without_call(function.shapes[jump])


def _predecessors(successors: list[list[int]], jumping: list[int], cases: list[list[int]]) -> list[list[int]]:
    """Until the jumps are matched, each may reach any case. One more block, empty and last, stands for that."""
    predecessors: list[list[int]] = [[] for _ in successors]
    for source, reached in enumerate(successors):
        for block in reached:
            predecessors[block].append(source)
    for reached in cases:
        for block in reached:
            predecessors[block].append(len(successors))
    return [*predecessors, jumping]
