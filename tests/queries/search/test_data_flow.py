"""`analyse`, and the view `data_flow`."""

import shutil
from collections import defaultdict

import pytest
from sqlalchemy import select

import codegendb
from codegendb import CodegendbError, orm
from codegendb.ingest.dataflow import analyse
from codegendb.model import processes
from codegendb.queries.search import finding
from support import Indexed, all_rows, build, cli, index, stored_counts

X86 = {
    "branches": "movl %edi,%eax; testl %edx,%edx; je 1f; leal 1(%rax),%eax; 1: cltd; idivl %esi; movb $1,%dl; ret",
    "zeroed": "movl $1,%ecx; xorl %ecx,%ecx; movl $1,%edx; xorb %dl,%dl; ret",
    "calls": "movl $1,%edi; movl $2,%ebx; movl $3,%r11d; call g; addl %ebx,%eax; jmp h",
    "kept": "movl $3,%r11d; call g; addl %r11d,%eax; ret",
    "unknown": "movl $1,%ecx; wrfsbase %rax; addl %ecx,%eax; ret",
    "padded": "movl $1,%eax; jmp 1f; nop; 1: incl %eax; ret",
    "pad": "movl $1,%ebx; call g; movl $2,%ebx; ret; 1: movl %ebx,%edi; call abort",
    "repeated": ".rept 2; movl %ecx,%eax; incl %ecx; .endr; ret",
}
IR = """%pair = type { i32, ptr }
define i32 @f(ptr %p, i32 %n) {
entry:
  %room = alloca [4 x %pair], align 8
  %at = getelementptr inbounds { i32, ptr }, ptr %p, i64 1
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = mul i32 %i, %i
  %go = icmp slt i32 %next, %n
  br i1 %go, label %loop, label %out
out:
  ret i32 %next
}
"""


@pytest.fixture(scope="module")
def db(tmp_path_factory, written):
    files = {
        "x86.s": written(X86),
        "win.s": ".def w; .scl 2; .type 32; .endef\n.globl w\nw:\nmovl $1,%esi\ncall g\nmovl %esi,%eax\nret\n",
        "arm.s": written({"guarded": "mov r1, #1; cmp r0, #0; movne r1, #2; mov r0, r1; bx lr"}, ".syntax unified"),
        "f.ll": IR,
    }
    indexed = index(tmp_path_factory.mktemp("flow"), files, snapshot="first")
    indexed.summary = codegendb.analyse(indexed.db, jobs=1)
    return indexed


def flow(db, function):
    found = defaultdict(set)
    for use, register, definition in db.rows(
        "SELECT use_idx, register, def_idx FROM data_flow WHERE function = ?", function
    ):
        found[use, register].add(definition)
    return dict(found)


@pytest.mark.parametrize(
    ("function", "use", "register", "definitions"),
    [
        ("branches", 0, "rdi", {None}),
        ("branches", 2, "flags", {1}),
        ("branches", 4, "rax", {0, 3}),
        ("branches", 5, "rdx", {4}),
        ("branches", 6, "rdx", {5}),
        ("branches", 7, "rdx", {6}),
        ("branches", 7, "rbx", {None}),
        ("branches", 7, "rsi", None),
        ("zeroed", 1, "rcx", None),
        ("zeroed", 3, "rdx", {2}),
        ("calls", 3, "rdi", {0}),
        ("calls", 3, "r11", None),
        ("calls", 4, "rax", {3}),
        ("calls", 4, "rbx", {1}),
        ("calls", 5, "rdi", {3}),
        ("calls", 5, "rbx", {1}),
        ("kept", 1, "r11", {0}),
        ("kept", 2, "r11", {1}),
        ("unknown", 1, "rcx", {0}),
        ("unknown", 2, "rcx", {1}),
        ("padded", 3, "rax", {0}),
        ("pad", 1, "rbx", {0}),
        ("w", 2, "rsi", {0}),
        ("guarded", 2, "r1", {0}),
        ("guarded", 3, "r1", {2}),
    ],
)
def test_definitions_that_reach_a_use(db, function, use, register, definitions):
    assert flow(db, function).get((use, register)) == definitions


def test_ir_has_a_row_for_each_value_that_an_instruction_uses(db):
    uses = {1: {None}, 3: {4}, 4: {3}, 5: {4, None}, 6: {5}, 7: {4}}
    assert flow(db, "f") == {(use, None): each for use, each in uses.items()}
    assert db.value("SELECT count(*) FROM data_flow WHERE function = 'f'") == 7


def test_implicit_effects_and_element_types(db):
    query = "SELECT implicit_reads, implicit_writes FROM instructions WHERE opcode = ?"
    assert db.rows(query, "idiv") == [('["rax","rdx"]', '["flags","rax","rdx"]')]
    assert db.rows(query, "wrfsbase") == [(None, None)]
    types = db.rows("SELECT opcode, element_type FROM instructions WHERE element_type NOT NULL ORDER BY idx")
    assert types == [("alloca", "[4 x %pair]"), ("getelementptr", "{ i32, ptr }")]


def test_what_cannot_be_worked_out_is_said(db):
    assert db.column("SELECT name FROM functions WHERE NOT has_data_flow") == ["repeated"]
    assert db.summary.not_known == {"x86": 1} and db.summary.functions == len(X86) + 2
    assert "the data flow of repeated is not known" in cli("sql", "SELECT 1 FROM data_flow", "--db", db.db).stderr
    [(path, message)] = db.broken("[[sql]]; query = 'SELECT * FROM data_flow WHERE use_idx > 99'")
    assert path == "x86.s" and "cannot be checked" in message


@pytest.mark.parametrize("condition", ["def_idx = 3", "use_idx = 3"])
def test_both_ways_go_by_an_index(db, condition):
    with codegendb.open(db.db) as database:
        plan = database.sql(f"EXPLAIN QUERY PLAN SELECT * FROM data_flow WHERE function_id = 1 AND {condition}")
        assert any(f"flow_id=? AND {condition[:7]}=?" in step for *_, step in plan)


def test_the_orm_follows_it_both_ways(db):
    with codegendb.open(db.db) as database, database.session() as session:
        function = session.scalars(select(orm.Function).where(orm.Function.name == "branches")).one()
        assert [each.idx for each in function.instructions[0].users] == [3, 4, 5]
        assert [each.idx for each in function.instructions[5].definitions] == [0, 3, 4]


def test_before_analyse_nothing_answers_with_no_rows(tmp_path, examples):
    db = Indexed(shutil.copy(examples.db, tmp_path / "test.db"))
    with codegendb.open(db.db) as database, database.session() as session:
        for ask in (
            lambda: database.sql("WITH f AS (SELECT * FROM DATA_FLOW WHERE use_idx = ?) SELECT count(*) FROM f", [1]),
            lambda: session.get(orm.Instruction, (1, 2)).users,
            lambda: database.export(tmp_path / "out", ["data_flow"]),
        ):
            with pytest.raises(CodegendbError, match="codegendb analyse --snapshot first"):
                ask()
        assert list(database.sql("SELECT DISTINCT has_data_flow, 'data_flow' FROM functions")) == [(None, "data_flow")]
    assert [each.status for each in db.check("[[sql]]; query = 'SELECT * FROM data_flow'")] == ["error"]


def test_a_body_is_analysed_once_and_goes_with_its_last_snapshot(tmp_path, written):
    files = {"a.s": written({"f": X86["branches"], "twin": X86["branches"]})}
    db = index(tmp_path, files, snapshot="old")
    assert codegendb.analyse(db.db).new_bodies == 1 and codegendb.analyse(db.db).new_bodies == 0
    index(tmp_path, files | {"b.s": written({"g": X86["calls"]})}, snapshot="new")
    assert db.rows("SELECT DISTINCT snapshot FROM data_flow") == [("old",)]
    assert codegendb.analyse(db.db).new_bodies == 1 and codegendb.verify(db.db) == []

    codegendb.merge(tmp_path / "merged.db", [db.db])
    assert codegendb.verify(tmp_path / "merged.db") == []
    assert codegendb.analyse(tmp_path / "merged.db").new_bodies == 2
    assert all_rows(tmp_path / "merged.db", "new") == all_rows(db.db, "new")

    codegendb.prune(db.db, codegendb.Retention(snapshots=["new"]))
    assert stored_counts(db.db)["_flow"] == 1 and codegendb.verify(db.db) == []


def test_other_processes_give_the_same_rows(tmp_path, examples, monkeypatch):
    one, many = (shutil.copy(examples.db, tmp_path / name) for name in ("one.db", "many.db"))
    codegendb.analyse(one, jobs=1)
    monkeypatch.setattr(processes, "_SECONDS_ALONE", -1)
    monkeypatch.setattr(analyse, "_INSTRUCTIONS_A_TASK", 100)
    monkeypatch.setattr(finding, "_INSTRUCTIONS_A_TASK", 100)
    codegendb.analyse(many, jobs=2)
    rows = all_rows(one, "first")["data_flow"]
    assert len(rows) > 1000 and all_rows(many, "first")["data_flow"] == rows
    with codegendb.open(many) as database:
        pattern = "mov $a, _; ...; add _, $a"
        assert list(database.match(pattern, jobs=2)) == list(database.match(pattern, jobs=1)) != []


def test_a_jump_to_the_cold_part_reads_everything(tmp_path):
    source = "void g(int), h(int) __attribute__((cold)); int f(int x) { if (x > 9) { h(1); h(x); } g(x); return 1; }"
    db = index(tmp_path, build(tmp_path, {"a.c": source}, "gcc -O2 -c a.c -o out/a.o"))
    codegendb.analyse(db.db)
    query = """SELECT DISTINCT register FROM data_flow JOIN instructions i USING (function_id)
      WHERE i.idx = use_idx AND i.function = 'f' AND opcode = 'jg'"""
    assert {"flags", "rbx", "rdi", "rsp"} <= set(db.column(query))
