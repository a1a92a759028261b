import json

import pytest

import codegendb
from support import cli, index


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
    assert (states[1].commit, states[1].causes) == ("tue123", ["constant changed: `1` -> `9`"])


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
        ("unknown", 0, None),
        ("unknown", 18, None),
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
