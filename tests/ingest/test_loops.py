import random

from codegendb.ingest.rows.loops import find_loops
from support import cli, index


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
        headers, depths = find_loops(successors, {})
        assert (headers, depths) == by_definition(successors), successors
        deepest = max(deepest, *depths)
    assert deepest >= 3


def test_shared_lists_of_successors_change_no_loop():
    chance, sharing = random.Random(6), 0
    for _ in range(3000):
        size = chance.randint(3, 12)
        tables = [chance.sample(range(size), chance.randint(2, 3)) for _ in range(2)]
        successors = [
            chance.choice(
                [*tables, [(block + 1) % size], [(block + 1) % size, chance.randrange(size)], []][
                    : chance.randint(3, 5)
                ]
            )
            for block in range(size)
        ]
        shared = {block: successors.index(each) for block, each in enumerate(successors) if each in tables}
        assert find_loops(successors, shared) == by_definition(successors), successors
        sharing += bool(shared)
    assert sharing > 1000


def interpreter(handlers):
    code = "".join(f".L{n}: addl ${n}, %eax\n movzwl (%rsi), %edi\n jmp *.Ltable(,%rdi,8)\n" for n in range(handlers))
    table = "".join(f".quad .L{n}\n" for n in range(handlers))
    return f".type run, @function\nrun:\n{code}.size run, .-run\n.section .rodata\n.Ltable:\n{table}"


def test_the_handlers_of_a_computed_goto_are_stored_once(tmp_path):
    db = index(tmp_path, {"a.s": interpreter(100)})
    assert db.value("SELECT total(json_array_length(successors)) FROM _block") == 100
    assert db.rows("SELECT count(*), count(DISTINCT source), count(DISTINCT target) FROM edges") == [(10_000, 100, 100)]
    assert db.value("SELECT count(*) FROM indirect_jumps") == 100
    loops = db.query("loops", "header depth is_innermost", limit=-1)
    assert loops == [(header, 2, 1) for header in range(1, 100)] + [(0, 1, 0)]
    assert cli("verify", "--db", db.db).returncode == 0


def test_a_cycle_with_two_ways_in_is_no_loop():
    assert find_loops([[1, 2], [2], [1, 3], []], {}) == ([None] * 4, [0] * 4)


def test_deep_nesting_needs_no_recursion():
    depth = 30_000
    successors = [[block + 1] for block in range(depth)]
    successors += [[depth - 1 - n, depth + n + 1] for n in range(depth)] + [[]]
    headers, depths = find_loops(successors, {})
    assert (headers[depth], depths[depth], depths[-1]) == (depth - 1, depth, 0)
