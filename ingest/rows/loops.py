"""Natural loops, as LLVM finds them, in near-linear time and without recursion."""

from codegendb.ingest.rows.dominators import dominated_ranges, immediate_dominators, search


def find_loops(successors: list[list[int]]) -> tuple[list[int | None], list[int]]:
    """For each block, the header of the innermost loop that holds it, and how many loops do.

    A cycle with several ways in has no header that dominates it, and so is no loop.
    """
    headers: list[int | None] = [None] * len(successors)
    depths = [0] * len(successors)
    if not _leads_backwards(successors):
        return headers, depths
    # From here on, blocks go by their number in a depth-first search.
    blocks, parents, predecessors = search(successors)
    first, last = dominated_ranges(immediate_dominators(parents, predecessors))

    count = len(blocks)
    enclosing = [-1] * count
    is_header = [False] * count
    outermost = list(range(count))
    for header in range(count - 1, -1, -1):
        pending = [source for source in predecessors[header] if first[header] <= first[source] <= last[header]]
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
    return headers, depths


def _leads_backwards(successors: list[list[int]]) -> bool:
    return any(target <= source for source, targets in enumerate(successors) for target in targets)


def _root(links: list[int], node: int) -> int:
    while links[node] != node:
        links[node] = links[links[node]]
        node = links[node]
    return node
