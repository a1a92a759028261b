"""The diff as the views `changes` and `causes`."""

import json

import pytest

import codegendb
from support import Indexed, cli, index, ir_function


def function(name, frame, opcode="addl"):
    return f".globl {name}\n{name}:\nsubq ${frame}, %rsp\n{opcode} %esi, %edi\ncall g\naddq ${frame}, %rsp\nret\n"


@pytest.fixture(scope="module")
def db(tmp_path_factory):
    folder = tmp_path_factory.mktemp("views")
    index(folder, {"a.s": function("grows", 8) + function("stays", 24) + function("goes", 40, "orl")}, snapshot="old")
    new = function("grows", 4104) + function("stays", 24) + function("comes", 56, "imull")
    return index(folder, {"a.s": new}, snapshot="new").db


def rows(db, statement):
    return json.loads(cli("sql", statement, "--against", "old", "-f", "json", "--db", db).stdout)


def test_they_hold_what_the_json_does(db):
    entries = json.loads(cli("diff", "-f", "json", "--db", db).stdout)["functions"]
    changes, causes = rows(db, "SELECT * FROM changes ORDER BY change_id"), rows(db, "SELECT * FROM causes")
    assert {each["name"]: each["status"] for each in changes} == {
        "grows": "changed",
        "goes": "removed",
        "comes": "added",
    }
    for change, entry in zip(changes, entries, strict=True):
        number = change.pop("change_id")
        assert change.items() <= entry.items()
        assert [each for each in causes if each["change_id"] == number] == [
            {"change_id": number, **fact} for fact in entry["facts"]
        ]


def test_they_join_to_the_code_of_both_sides(db):
    statement = """SELECT was.text AS old, now.text AS new, k.new - k.old AS more
      FROM changes c JOIN causes k USING (change_id)
      JOIN main.instructions was ON was.function_id = c.old_function_id AND was.idx = 0
      JOIN instructions now ON now.function_id = c.new_function_id AND now.idx = 0 WHERE k.kind = 'frame'"""
    assert rows(db, statement) == [{"old": "subq $8, %rsp", "new": "subq $4104, %rsp", "more": 4096}]


def test_without_an_older_snapshot_they_are_an_error_and_not_empty(db):
    done = cli("sql", "SELECT * FROM changes", "--db", db)
    assert done.returncode == 2 and "--against" in done.stderr
    assert cli("sql", "SELECT * FROM changes", "--against", "nowhere", "--db", db).returncode == 2


def test_python_has_them_only_when_it_asks(db, tmp_path):
    (file := tmp_path / "added.sql").write_text("SELECT name FROM changes WHERE status = 'added'")
    with codegendb.open(db) as database:
        assert list(database.query(file, against="old")) == [("comes",)]
        assert list(database.sql("SELECT count(*) FROM changes", against="new")) == [(0,)]
        with database.comparing("old"):
            assert list(database.sql("SELECT count(*) FROM changes")) == [(3,)]
        with pytest.raises(codegendb.CodegendbError, match="against"):
            database.sql("SELECT * FROM causes")
    assert cli("query", file, "--against", "old", "-f", "csv", "--db", db).stdout.split() == ["name", "comes"]


RULE = (
    "[[sql]]; query = \"SELECT path, name AS function FROM changes JOIN causes USING (change_id) WHERE kind = 'frame'\""
)


def test_a_rule_reads_them(db):
    assert [function for function, _ in Indexed(db).broken(RULE)] == ["grows"]


def test_such_a_rule_does_not_pass_on_the_first_night(tmp_path):
    indexed = index(tmp_path, {"a.s": function("f", 8)})
    assert [each.status for each in indexed.check(RULE)] == [each.status for each in indexed.check("[[alerts]]")]
    assert "passed" not in [each.status for each in indexed.check(RULE)]


def test_nor_does_it_pass_a_function_that_the_older_snapshot_could_not_read(tmp_path):
    index(tmp_path, {"a.ll": "define i32 @f("})
    [(function, message)] = index(tmp_path, {"a.ll": ir_function()}).broken(RULE)
    assert function == "f" and message.startswith("cannot be compared")
