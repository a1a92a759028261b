"""The work of each query on the call graph, counted in SQLite's own steps, against the size of the tree."""

from functools import partial

import pytest

from codegendb import Database
from codegendb.queries.running import named
from support import build, index

PANIC = "_ZN4core9panicking18panic_bounds_check17h0123456789abcdefE"


def function(name, *callees):
    calls = "".join(f"  call {callee}@PLT\n" for callee in callees)
    body = f"  push %rbx\n1:\n{calls}  vaddps %ymm0, %ymm0, %ymm0\n  js 2f\n  jne 1b\n  pop %rbx\n  ret\n"
    return f".globl {name}\n.type {name}, @function\n{name}:\n{body}2:\n  call {PANIC}@PLT\n.size {name}, .-{name}\n"


def tree(folder, programs):
    """Each program has a library of its own, and overrides a function of that and of one that all share."""
    sources = {"common.s": function("shared", "hook") + function("hook", "outside")}
    commands = ["gcc -shared -nostdlib common.s -o out/libcommon.so"]
    for n in range(programs):
        leaves = [f"leaf{n}_{k}" for k in range(25)]
        library = "".join(function(leaf, "shared", f"own{n}", f"missing_{leaf}", "outside") for leaf in leaves)
        sources[f"l{n}.s"] = library + function(f"own{n}")
        sources[f"p{n}.s"] = function("main", *leaves) + function("hook") + function(f"own{n}")
        commands += [
            f"gcc -c l{n}.s -o out/l{n}.o",
            f"gcc -shared -nostdlib l{n}.s -Lout -lcommon -o out/lib{n}.so",
            f"gcc -rdynamic -nostdlib -e main p{n}.s -Lout -l{n} -Wl,--unresolved-symbols=ignore-all -o out/p{n}",
        ]
    return index(folder, build(folder, sources, *commands)).db


@pytest.fixture(scope="module")
def trees(tmp_path_factory):
    return [tree(tmp_path_factory.mktemp("graph"), programs) for programs in (8, 32)]


@pytest.mark.parametrize(
    ("name", "given"),
    [
        ("callers", {"function": "outside"}),
        ("all-callers", {"function": "outside"}),
        ("all-callees", {"function": "main"}),
        ("deepest-calls", {}),
        ("panics-in-loops", {}),
        ("above-baseline", {}),
    ],
)
def test_the_work_is_linear(trees, name, given):
    query, work = named.find(name), []
    for db in trees:
        with Database(db) as database:
            ticks = []
            database.connection.set_progress_handler(partial(ticks.append, 1), 100)
            assert database.connection.execute(query.sql, query.bind(given)).fetchall()
            work.append(len(ticks))
    assert work[1] < 4.5 * work[0]


def test_a_search_from_one_function_reads_only_the_calls_that_it_reaches(tmp_path):
    query, work = named.find("all-callees"), []
    for bystanders in (100, 1000):
        source = (
            function("main", "leaf") + function("leaf") + "".join(function(f"f{n}", "leaf") for n in range(bystanders))
        )
        with Database(index(tmp_path, {"x.s": source}).db) as database:
            ticks = []
            database.connection.set_progress_handler(partial(ticks.append, 1), 10)
            rows = database.connection.execute(query.sql, query.bind({"function": "main"})).fetchall()
            assert (1, "x.s", "leaf", "main") in rows
            work.append(len(ticks))
    assert work[1] < 1.2 * work[0]
