import json
import sqlite3
from functools import partial

import pytest

import codegendb
from support import cli, index, ir_function, need, run_tool, write_tree


def module(name, constant, extra=""):
    steps = "".join(f"  %v{n + 1} = xor i32 %v{n}, {n + constant}\n" for n in range(8))
    return f"define i32 @{name}(i32 %v0) {{\n{steps}  ret i32 %v8\n}}\n{extra}"


STEADY = "steady:\n\tmovl $1, %eax\n\tret\n"
NIGHTS = {
    "mon": {"a.ll": module("read", 1)},
    "tue": {"a.ll": module("read", 2)},
    "wed": {"a.ll": "define i32 @read("},
    "thu": {"a.ll": module("read", 2, module("late", 50))},
    "fri": {"a.ll": module("late", 50), "b.ll": module("parse", 2)},
    "sat": {"a.ll": "", "b.ll": module("parse", 2)},
}


@pytest.fixture(scope="module")
def db(tmp_path_factory):
    folder = tmp_path_factory.mktemp("history")
    index(folder, {"a.ll": module("read", 9)}, snapshot="other", series="arm")
    for name, files in NIGHTS.items():
        indexed = index(folder, {**files, "c.s": STEADY}, snapshot=name, labels={"commit": f"{name}123"})
    return indexed.db


def test_a_function_is_followed_through_gaps_and_renames(db):
    with codegendb.open(db) as database:
        states = database.history("parse")
        assert database.history("read") == states
    assert [(each.snapshot, each.name, each.status, each.since) for each in states] == [
        ("mon", "read", "first", "mon"),
        ("tue", "read", "changed", "tue"),
        ("wed", "read", "unknown", None),
        ("thu", "read", "unchanged", "tue"),
        ("fri", "parse", "renamed", "tue"),
        ("sat", "parse", "unchanged", "tue"),
    ]
    assert (states[1].commit, states[1].causes) == ("tue123", ["constant changed: `1` -> `2`, and 7 more"])


def test_a_function_that_comes_and_goes(db):
    rows = json.loads(cli("history", "late", "--changes", "--format", "json", "--db", db).stdout)
    assert [(row["snapshot"], row["status"], row["instructions"]) for row in rows] == [
        ("thu", "first", 9),
        ("sat", "removed", None),
    ]


def test_the_tree_counts_ir_and_machine_code_apart(db):
    with codegendb.open(db) as database:
        states = database.tree_history()
    assert {(each.since, each.instructions) for each in states if each.code == "machine code"} == {("mon", 2)}
    assert [(each.status, each.instructions, each.growth) for each in states if each.code == "IR"] == [
        ("first", 9, None),
        ("changed", 9, 0),
        ("unknown", None, None),
        ("changed", 18, 9),  # against the last night that read
        ("unchanged", 18, 0),
        ("changed", 9, -9),
    ]


def test_a_file_and_a_series(db):
    lines = cli("history", "c.s", "--last", "2", "--db", db).stdout.splitlines()
    assert [line.split()[:2] for line in lines[2:]] == [["fri", "fri123"], ["sat", "sat123"]]
    with codegendb.open(db, series="arm") as database:
        assert [each.snapshot for each in database.history("read")] == ["other"]


def test_what_is_not_there_is_an_error(db):
    with codegendb.open(db) as database:
        with pytest.raises(codegendb.CodegendbError, match="no function prase"):
            database.history("prase")
        with pytest.raises(codegendb.CodegendbError, match="no file with code matches"):
            database.tree_history("*.o")


def nights(folder, sources, *command, **options):
    """One snapshot for each C source, built into `built`."""
    for number, source in enumerate(sources):
        tree = write_tree(folder / f"night-{number}", {"a.c": source})
        run_tool(*command, "a.c", cwd=tree)
        db = index(folder, tree, snapshot=f"n{number}", **options).db
    return codegendb.open(db)


@pytest.mark.parametrize("command", [("gcc", "-S"), ("gcc", "-c"), ("clang", "-S", "-emit-llvm")])
def test_data_has_a_history_and_a_diff(tmp_path, command):
    rows = ["1, 2, 3", "1, 2, 3", "1, 7, 3"]
    sources = [f"int limits[] = {{{row}}}, other = {night};" for night, row in enumerate(rows)]
    with nights(tmp_path, sources, *command) as database:
        states = database.history("limits")
        assert [(each.status, each.since) for each in states] == [
            ("first", "n0"),
            ("unchanged", "n0"),
            ("changed", "n2"),
        ]
        assert "7" in states[2].causes[0] and states[2].instructions is None
        diff = database.diff(function="limits")
        assert [(each.name, each.status) for each in diff.symbols] == [("limits", "changed")]
        for format in ("text", "markdown", "html", "json"):
            assert "initialiser changed" in database.report(diff, format)
        assert "No change in 1 data symbol" in database.report(database.diff("n0", "n1", function="limits"))


@pytest.mark.parametrize("command", [("gcc", "-c"), ("clang", "-S", "-emit-llvm")])
def test_a_function_that_exists_only_inlined(tmp_path, command):
    need("llvm-symbolizer")
    source = """extern volatile int port;
    static inline void poke(void) {{ port = {inner}; }}
    void first(void) {{
        port = {outer};
        poke();
    }}
    void second(void) {{ {body} }}
    """
    edits = [(1, 50, ""), (1, 51, ""), (2, 51, ""), (2, 51, "poke();")]
    sources = [source.format(inner=inner, outer=outer, body=body) for inner, outer, body in edits]
    with nights(tmp_path, sources, *command, "-O2", "-g", inlines=True) as database:
        states = database.history("poke")
        with pytest.raises(codegendb.CodegendbError, match="exists only inlined"):
            database.diff(function="poke")
    assert [(each.name, each.status, each.instructions, each.causes) for each in states] == [
        ("poke", "first", 1, ["inlined in `first`"]),
        ("poke", "unchanged", 1, []),
        ("poke", "changed", 1, ["in `first`: constant changed: `1` -> `2`"]),
        ("poke", "changed", 2, ["now inlined in `second`"]),
    ]


def test_work_grows_with_the_nights_and_no_faster(tmp_path, monkeypatch):
    def counting(*arguments, connect=sqlite3.connect, **options):
        connection = connect(*arguments, **options)
        connection.set_progress_handler(partial(ticks.append, 1), 100)
        return connection

    tree = write_tree(tmp_path / "tree", {"a.ll": "".join(ir_function(f"f{n}", n) for n in range(10))})
    ticks, steps = [], []
    monkeypatch.setattr(sqlite3, "connect", counting)
    for night in range(1, 61):
        db = index(tmp_path, tree, snapshot=f"n{night}").db
        if night in (6, 60):
            with codegendb.open(db) as database:
                ticks.clear()
                assert len(database.history("f*")) == 10 * night
            steps.append(len(ticks))
    assert 0 < steps[1] < 15 * steps[0]


def test_a_function_in_a_missing_shard_is_unknown_and_not_removed(tmp_path):
    files = {f"{name}.ll": ir_function(name) for name in "abcdefgh"}
    db = index(tmp_path, files, snapshot="whole").db
    write_tree(tmp_path / "again", files)
    assert cli("ingest", tmp_path / "again", "--snapshot", "part", "--shard", "1/2", "--db", db).returncode == 0
    with codegendb.open(db) as database:
        assert {database.history(name)[-1].status for name in "abcdefgh"} == {"unchanged", "unknown"}


def test_the_totals_of_a_night_that_did_not_read_are_not_known(tmp_path):
    good = "define void @f() {\n  ret void\n}\n"
    for text in (good, "\0\1", "\0\1", good):
        indexed = index(tmp_path, {"a.ll": text})
    with codegendb.open(indexed.db) as database:
        states = database.tree_history()
    assert states[1].status == "unknown"
    assert [(each.functions, each.instructions) for each in states] == [(1, 1), (None, None), (None, None), (1, 1)]
