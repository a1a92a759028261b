"""Natural loops, as LLVM finds them, in near-linear time and without recursion."""

from bisect import bisect_left

from codegendb.ingest.rows.dominators import dominated_ranges, immediate_dominators, search
from codegendb.model.loops import SHARED_SUCCESSORS


def shared_successors(successors: list[list[int]]) -> dict[int, int]:
    """For each block whose long list of successors another has too, the first block that has that list."""
    shared: dict[int, int] = {}
    by_identity: dict[int, int] = {}  # so that a list which is one object is read once
    by_content: dict[object, int] = {}
    for block, targets in enumerate(successors):
        if len(targets) >= SHARED_SUCCESSORS:
            if id(targets) not in by_identity:
                by_identity[id(targets)] = by_content.setdefault(tuple(targets), block)
            first = by_identity[id(targets)]
            if first != block:
                shared[first] = shared[block] = first
    return shared


def find_loops(successors: list[list[int]], shared: dict[int, int]) -> tuple[list[int | None], list[int]]:
    """For each block, the header of the innermost loop that holds it, and how many loops do.

    A cycle with several ways in has no header that dominates it, and so is no loop.
    `shared` is what `shared_successors` gives.
    """
    n_blocks = len(successors)
    if shared:
        successors = _with_junctions(successors, shared)
    headers: list[int | None] = [None] * len(successors)
    depths = [0] * len(successors)
    if not _leads_backwards(successors):
        return headers[:n_blocks], depths[:n_blocks]
    # From here on, blocks go by their number in a depth-first search.
    blocks, parents, predecessors = search(successors)
    first, last = dominated_ranges(immediate_dominators(parents, predecessors))
    # The blocks that lead to each junction, in the order of the dominator tree.
    sources: dict[int, list[tuple[int, int]]] = {}
    if shared:
        for node, block in enumerate(blocks):
            if block >= n_blocks:
                sources[node] = sorted([(first[source], source) for source in predecessors[node]])

    count = len(blocks)
    enclosing = [-1] * count
    is_header = [False] * count
    outermost = list(range(count))
    for header in range(count - 1, -1, -1):
        if header in sources:
            continue
        pending: list[int] = []
        for source in predecessors[header]:
            if first[header] <= first[source] <= last[header]:
                pending.append(source)
            elif source in sources:  # some of the blocks that lead back through a junction may be dominated
                pending.extend(_between(sources[source], first[header], last[header]))
        is_header[header] = len(pending) > 0
        while pending:
            member = _root(outermost, pending.pop())
            if member != header:
                enclosing[member] = outermost[member] = header
                pending.extend(predecessors[member])

    for node in range(count):
        block = blocks[node]
        if enclosing[node] >= 0:
            around = blocks[enclosing[node]]
            headers[block], depths[block] = around, depths[around]
        if is_header[node]:
            headers[block] = block
            depths[block] += 1
    return headers[:n_blocks], depths[:n_blocks]


def _with_junctions(successors: list[list[int]], shared: dict[int, int]) -> list[list[int]]:
    """Adds a node for each shared list, so that N jumps to N blocks take 2N edges. Dominance stays as it was."""
    graph = list(successors)
    junctions: dict[int, int] = {}
    for block, first in shared.items():
        if first not in junctions:
            junctions[first] = len(graph)
            graph.append(successors[first])
        graph[block] = [junctions[first]]
    return graph


def _between(numbered: list[tuple[int, int]], low: int, high: int) -> list[int]:
    """The nodes of a sorted list whose numbers lie from `low` to `high`."""
    return [node for _, node in numbered[bisect_left(numbered, (low, 0)) : bisect_left(numbered, (high + 1, 0))]]


def _leads_backwards(successors: list[list[int]]) -> bool:
    return any(target <= source for source, targets in enumerate(successors) for target in targets)


def _root(links: list[int], node: int) -> int:
    while links[node] != node:
        links[node] = links[links[node]]
        node = links[node]
    return node
