"""Readers beside a writer: each sees one state, none stops the writer, and one file is left."""

import csv
import shutil
import sqlite3
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from sqlalchemy import select

import codegendb
from codegendb import CodegendbError, Retention
from codegendb.model.store import connection as reading
from codegendb.orm import Function
from support import Indexed, cli, index, ir_function, start, write_tree

NAMES = "SELECT snapshot FROM snapshots ORDER BY seq"
COUNTING = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n {}) SELECT i, name FROM n, functions"


def calling(callee):
    return {"a.s": f"\t.type f,@function\nf:\n\tpushq %rbx\n\tcall {callee}\n\tpopq %rbx\n\tret\n"}


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    """The nights `old` and `new`. Another series holds the code that replaces `new`, so that takes no worker."""
    folder = tmp_path_factory.mktemp("sharing")
    for name, series in (("spare", "other"), ("old", "main"), ("new", "main")):
        db = index(folder, calling(f"from_{name}"), snapshot=name, series=series).db
    return db


@pytest.fixture
def db(tmp_path, made):
    return Path(shutil.copy(made, tmp_path / "test.db"))


def replace_new(db, **options):
    index(db.parent, calling("from_spare"), snapshot="new", replace=True, **{"timeout": 30, **options})


def is_one_file(db):
    """And not in WAL mode, which byte 18 of the header tells."""
    return not list(db.parent.glob(f"{db.name}-*")) and db.read_bytes()[18] == 1


def copy_of(db):
    return Indexed(shutil.copy(db, db.with_name("copy.db")))


CALLS = {
    "diff": lambda db, _: [(each.name, each.causes) for each in db.diff().functions],
    "diff --function": lambda db, _: db.diff(function="f").functions[0].hunks,
    "history": lambda db, _: db.history("f"),
    "tree_history": lambda db, _: db.tree_history(),
    "show": lambda db, _: db.show("f"),
    "check": lambda db, rules: db.check(rules),
}


@pytest.mark.parametrize("call", CALLS)
def test_a_call_sees_one_state_though_a_write_ends_in_the_middle(db, tmp_path, monkeypatch, call):
    rules = write_tree(tmp_path, {"r.toml": "[[forbidden_calls]]\ncallee = 'from_new'"}) / "r.toml"
    with codegendb.open(db) as database:
        before = CALLS[call](database, rules)
    selects = []

    def delete_after_the_first_select(statement):
        if statement.lstrip().startswith("SELECT") and "pragma_" not in statement:
            selects.append(statement)
            if len(selects) == 2:
                writer.executescript("DELETE FROM _function; DELETE FROM _instruction; DELETE FROM _file")

    def traced(*arguments, real=reading.open_read_only):
        connection = real(*arguments)
        connection.set_trace_callback(delete_after_the_first_select)
        return connection

    with closing(sqlite3.connect(db)) as writer:
        writer.executescript("PRAGMA journal_mode = WAL; SELECT * FROM snapshots")
        with codegendb.open(db) as database:
            monkeypatch.setattr(reading, "open_read_only", traced)
            database.connection.set_trace_callback(delete_after_the_first_select)
            assert CALLS[call](database, rules) == before
            assert database.sql("SELECT count(*) AS n FROM files").dicts() == [{"n": 0}]


def test_calls_in_a_reading_block_share_a_state_and_the_last_reader_tidies_up(db):
    Indexed(db).rows("PRAGMA journal_mode = WAL")
    notes = []
    with codegendb.open(db) as database:
        with database.reading():
            replace_new(db, notify=notes.append)
            diff = database.diff()
            assert "from_new" in database.report(diff) and "from_spare" not in database.show("f")
        assert "from_spare" in database.show("f")
        with pytest.raises(CodegendbError, match="'new' has been changed since the diff was made"):
            database.report(diff)
    assert ["lacks what is in test.db-wal" in note for note in notes] == [True]
    assert is_one_file(db)
    assert copy_of(db).value("SELECT callee FROM calls WHERE snapshot = 'new'") == "from_spare"


def test_unread_rows_and_an_open_session_hold_up_no_writer(db):
    with codegendb.open(db) as database, database.session() as session:
        rows = iter(database.sql(COUNTING.format("LIMIT 2500")))
        assert next(rows) == (1, "f")
        function = session.scalars(select(Function)).one()
        unfetched = session.scalars(select(Function.name))
        index(db.parent, calling("from_spare"), snapshot="newer", timeout=5)
        assert [call.callee for call in function.calls] == ["from_new"]
        replace_new(db)
        assert is_one_file(db)
        assert (list(rows), unfetched.all()) == ([(n, "f") for n in range(2, 2501)], ["f"])
        with pytest.raises(CodegendbError, match="'new' has been changed since the session began"):
            _ = function.instructions


def test_a_pruned_snapshot_is_an_error_and_not_empty(db, tmp_path):
    rules = write_tree(tmp_path, {"r.toml": "[[sql]]\nquery = 'SELECT 1 FROM calls'"}) / "r.toml"
    with codegendb.open(db, snapshot="old") as database:
        codegendb.prune(db, Retention(keep=1))
        for call in (lambda: database.sql("SELECT * FROM calls"), lambda: database.check(rules), database.session):
            with pytest.raises(CodegendbError, match="there is no snapshot 'old'"):
                call()
        assert [each.name for each in database.snapshots()] == ["new", "spare"]


def test_a_pager_left_open_holds_up_no_writer_and_loses_no_row(db):
    with start("sql", COUNTING.format("LIMIT 30000"), "--db", db, "-f", "csv") as reader:
        reader.stdout.readline()
        codegendb.prune(db, Retention(snapshots=["old"]), timeout=60)
        assert is_one_file(db)
        assert list(csv.reader(reader.stdout)) == [[str(n), "f"] for n in range(1, 30001)]
    assert reader.returncode == 0


def test_endless_rows_are_printed_as_they_come(db):
    with start("sql", COUNTING.format("").replace("n, functions", "n CROSS JOIN functions"), "--db", db) as reader:
        assert reader.stdout.readline().split() == ["i", "name"]
        reader.stdout.close()
    assert reader.returncode == 0


@pytest.mark.parametrize("command", ["ingest", "prune", "merge", "migrate"])
def test_the_wait_for_another_programs_reader_is_explained_and_ends(db, tmp_path, examples, command):
    tree = write_tree(tmp_path / "tree", {"a.ll": ir_function()})
    arguments = {"ingest": [tree], "prune": ["old"], "merge": [db, examples.db], "migrate": []}[command]
    if command == "migrate":
        Indexed(db).rows("PRAGMA user_version = 1")
    before = db.read_bytes()
    with closing(sqlite3.connect(db)) as other:
        other.executescript("BEGIN; SELECT * FROM snapshots")
        done = cli(command, *arguments, "--db", db, "--timeout", 1.5)
    *notices, waiting, ending = done.stderr.splitlines()
    assert [each.startswith("migrating") for each in notices] == [True] * (command == "migrate")
    assert (done.returncode, waiting) == (2, f"waiting up to 1.5 s for another process to finish reading {db}")
    assert "gave up after 1.5 s: another process is still reading" in ending
    assert (db.read_bytes(), is_one_file(db)) == (before, True)


@pytest.mark.parametrize("lock", ["BEGIN", "BEGIN IMMEDIATE"])
def test_a_writer_goes_on_when_the_other_process_lets_go(db, lock):
    """The limit is for readers: behind a writer, even the shortest does not end the wait."""
    with closing(sqlite3.connect(db)) as other:
        other.executescript(f"{lock}; SELECT * FROM snapshots")
        codegendb.prune(
            db,
            Retention(snapshots=["old"]),
            notify=lambda _: other.rollback(),
            timeout=30 if lock == "BEGIN" else 0.001,
        )
    assert (sorted(Indexed(db).column(NAMES)), is_one_file(db)) == (["new", "spare"], True)


def test_an_idle_connection_in_wal_mode_keeps_neither_rows_nor_space_from_the_file(tmp_path, examples):
    db = Path(shutil.copy(examples.db, tmp_path / "test.db"))
    with closing(sqlite3.connect(db)) as other:
        other.executescript("PRAGMA journal_mode = WAL; SELECT * FROM snapshots")
        tree = write_tree(tmp_path / "tree", {"a.ll": ir_function()})
        assert "stays in WAL mode" in cli("ingest", tree, "--snapshot", "next", "--db", db).stderr
        notes = cli("prune", "first", "--db", db).stderr
        sizes = db.stat().st_size, db.with_name("test.db-wal").stat().st_size
        assert cli("sql", "SELECT 1", "--db", db).returncode == 0
    assert "stays in WAL mode" in notes and sizes[0] < 0.8 * examples.db.stat().st_size and sizes[1] == 0
    assert cli("snapshots", "--db", db).returncode == 0
    assert (is_one_file(db), copy_of(db).column(NAMES)) == (True, ["next"])


def test_serve_leaves_one_file_and_says_when_its_snapshot_has_gone(db):
    pytest.importorskip("datasette", reason="the serve extra is not installed")
    Indexed(db).rows("PRAGMA journal_mode = WAL")  # as if it were first asked during a write
    with start("serve", "--db", db, "--snapshot", "old", "--port", 0) as server:
        try:
            address = urlsplit(next(line for line in server.stderr if line.startswith("serving")).split()[1])

            def status():
                with closing(HTTPConnection("127.0.0.1", address.port)) as connection:
                    connection.request("GET", f"{address.path}/calls.json?{address.query}")
                    return connection.getresponse().status

            assert status() == 200
            codegendb.prune(db, Retention(snapshots=["old"]))
            assert (sorted(copy_of(db).column(NAMES)), status()) == (["new", "spare"], 410)
        finally:
            server.terminate()
    assert is_one_file(db)
