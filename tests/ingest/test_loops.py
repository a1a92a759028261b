import random

from codegendb.ingest.rows.loops import find_loops


def reachable(successors, start, without=None):
    seen, pending = set(), [start]
    while pending:
        if (block := pending.pop()) not in seen and block != without:
            seen.add(block)
            pending += successors[block]
    return seen


def by_definition(successors):
    """A header dominates the source of an edge to it; its loop is what reaches such a source without passing it."""
    live, loops = reachable(successors, 0), {}
    for header in live:
        dominated = live - reachable(successors, 0, header)
        if latches := {block for block in dominated if header in successors[block]}:
            loops[header] = {header} | {block for block in dominated if reachable(successors, block, header) & latches}
    around = [[header for header, body in loops.items() if block in body] for block in range(len(successors))]
    return [min(each, key=lambda header: len(loops[header]), default=None) for each in around], list(map(len, around))


def test_random_graphs_agree_with_the_definition():
    chance, deepest = random.Random(5), 0
    for _ in range(1500):
        size = chance.randint(1, 12)
        successors = [
            sorted({min(block + 1, size - 1), *chance.choices(range(size), k=chance.randint(0, 2))})[
                : chance.randint(1, 3)
            ]
            for block in range(size)
        ]
        headers, depths = find_loops(successors)
        assert (headers, depths) == by_definition(successors), successors
        deepest = max(deepest, *depths)
    assert deepest >= 3


def test_a_cycle_with_two_ways_in_is_no_loop():
    assert find_loops([[1, 2], [2], [1, 3], []]) == ([None] * 4, [0] * 4)


def test_deep_nesting_needs_no_recursion():
    depth = 30_000
    successors = [[block + 1] for block in range(depth)]
    successors += [[depth - 1 - n, depth + n + 1] for n in range(depth)] + [[]]
    headers, depths = find_loops(successors)
    assert (headers[depth], depths[depth], depths[-1]) == (depth - 1, depth, 0)
