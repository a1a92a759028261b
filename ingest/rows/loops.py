"""Natural loops, as LLVM finds them, in near-linear time and without recursion."""


def find_loops(successors: list[list[int]]) -> tuple[list[int | None], list[int]]:
    """For each block, the header of the innermost loop that holds it, and how many loops do.

    A cycle with several ways in has no header that dominates it, and so is no loop.
    """
    headers: list[int | None] = [None] * len(successors)
    depths = [0] * len(successors)
    if not _leads_backwards(successors):
        return headers, depths
    # From here on, blocks go by their number in a depth-first search.
    blocks, parents, predecessors = _search(successors)
    first, last = _dominated_ranges(_immediate_dominators(parents, predecessors))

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


def _search(successors: list[list[int]]) -> tuple[list[int], list[int], list[list[int]]]:
    """The reachable blocks in preorder, with each one's parent and predecessors by that numbering."""
    number = [-1] * len(successors)
    blocks: list[int] = []
    parents: list[int] = []
    predecessors: list[list[int]] = []
    pending = [(0, -1)]
    while pending:
        block, source = pending.pop()
        if number[block] >= 0:
            predecessors[number[block]].append(source)
            continue
        node = number[block] = len(blocks)
        blocks.append(block)
        parents.append(source)
        predecessors.append([source] if node else [])
        for target in successors[block]:
            pending.append((target, node))
    return blocks, parents, predecessors


def _immediate_dominators(parents: list[int], predecessors: list[list[int]]) -> list[int]:
    """Lengauer and Tarjan's method. The simpler iterative one is quadratic on a chain of early exits."""
    count = len(parents)
    semi = list(range(count))
    best = list(range(count))
    ancestor = [-1] * count
    dominator = [0] * count
    waiting: dict[int, list[int]] = {}
    for node in range(count - 1, 0, -1):
        for source in predecessors[node]:
            semi[node] = min(semi[node], semi[_least(source, ancestor, best, semi)])
        waiting.setdefault(semi[node], []).append(node)
        parent = ancestor[node] = parents[node]
        for each in waiting.pop(parent, []):
            least = _least(each, ancestor, best, semi)
            dominator[each] = least if semi[least] < semi[each] else parent
    for node in range(1, count):
        if dominator[node] != semi[node]:
            dominator[node] = dominator[dominator[node]]
    return dominator


def _least(node: int, ancestor: list[int], best: list[int], semi: list[int]) -> int:
    """The node of least semidominator on the way up the forest, which is shortened as it is walked."""
    path: list[int] = []
    at = node
    while ancestor[at] >= 0 and ancestor[ancestor[at]] >= 0:
        path.append(at)
        at = ancestor[at]
    while path:
        at = path.pop()
        above = ancestor[at]
        if semi[best[above]] < semi[best[at]]:
            best[at] = best[above]
        ancestor[at] = ancestor[above]
    return best[node]


def _dominated_ranges(dominator: list[int]) -> tuple[list[int], list[int]]:
    """Number the dominator tree so that a node dominates just those whose `first` lies in its range."""
    count = len(dominator)
    size = [1] * count
    for node in range(count - 1, 0, -1):
        size[dominator[node]] += size[node]
    first = [0] * count
    last = [0] * count
    for node in range(1, count):
        first[node] = last[node] = last[dominator[node]] + 1
        last[dominator[node]] += size[node]
    return first, last


def _root(links: list[int], node: int) -> int:
    while links[node] != node:
        links[node] = links[links[node]]
        node = links[node]
    return node
