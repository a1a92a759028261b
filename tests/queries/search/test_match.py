"""The pattern language."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import codegendb
from codegendb import CodegendbError
from codegendb.ingest.opcodes import opcodes_of
from codegendb.model.targets import TARGETS
from codegendb.queries.search import finding
from support import build, cli, index, run_tool, write_tree

DEAD = "mov $a, _; ...; add _, $a; dead $a"
COPY = "movl %esi,%ecx; addl %ecx,%edi"
LIVENESS = {
    "yes_adjacent": f"{COPY}; ret",
    "yes_apart": "movl %esi,%ecx; imull %edi,%edi; addl %ecx,%edi; ret",
    "yes_overwritten": f"{COPY}; je 1f; xorl %ecx,%ecx; leal (%rcx,%rdi),%eax; 1: ret",
    "yes_in_a_loop": f"1: {COPY}; jne 1b; ret",
    "yes_second_add": f"{COPY}; addl %ecx,%eax; ret",
    "no_used_on_one_path": f"{COPY}; je 1f; imull %ecx,%edi; 1: ret",
    "no_used_round_the_loop": f"1: incl %ecx; {COPY}; jne 1b; ret",
    "no_written_between": "movl %esi,%ecx; incb %cl; addl %ecx,%edi; ret",
    "no_call_between": "movl %esi,%r11d; call g; addl %r11d,%edi; ret",
    "no_unknown_between": "movl %esi,%ecx; rdtsc; addl %ecx,%edi; ret",
    "no_unknown_after": f"{COPY}; rdtsc; movl $0,%ecx; ret",
    "no_system_call_after": "movl %esi,%r10d; addl %r10d,%edi; syscall; ret",
    "no_label_between": "movl %esi,%ecx; 1: addl %ecx,%edi; jmp 1b",
    "no_partly_overwritten": f"{COPY}; movb $1,%cl; movl %ecx,%eax; ret",
    "no_used_implicitly": f"{COPY}; rep stosb; ret",
    "no_returned": "movl %esi,%eax; addl %eax,%edi; ret",
    "no_saved": "movl %esi,%ebx; addl %ebx,%edi; ret",
    "no_argument": f"{COPY}; jmp other",
    "no_kept_across_a_call": "movl %esi,%r11d; addl %r11d,%edi; call g; movl %r11d,%eax; ret",
    "no_for_a_landing_pad": "movl %esi,%ebx; addl %ebx,%edi; call g; popq %rbx; ret",
    "no_jump_to_anywhere": "movl %esi,%r11d; addl %r11d,%edi; jmp *%rax",
    "no_runs_on": COPY,
    "no_interrupt": f"{COPY}; iretq",
    "no_own_subroutine": f"call 1f; movl %ecx,%eax; ret; 1: {COPY}; ret",
    "no_go.Function": f"{COPY}; ret",
}
OPERANDS = {
    "byte": "cmpb $0xff,%al; ret",
    "high": "movzbl %ah,%ecx; ret",
    "low": "movzbl %al,%ecx; ret",
    "field": "movq 16(%rdi),%rax; ret",
    "element": "movl -4(%rdi,%rsi,4),%eax; ret",
    "bare": "movq (%rdi),%rdi; ret",
    "named": "movl counter(%rip),%eax; call malloc@PLT; ret",
    "locked": "lock addl $1,(%rdi); ret",
    "reloads": "movl %eax,(%rdi); movl (%rsi),%ecx; movl (%rdi),%edx; ret",
    "may_alias": "movl %eax,(%rdi); movl %ecx,(%rsi); movl (%rdi),%edx; ret",
    "base_moves": "movl %eax,(%rdi); addq $4,%rdi; movl (%rdi),%edx; ret",
}
IR = """declare void @use(i64)
define i64 @apart(i64 %x, i1 %c) {
  %t = trunc i64 %x to i8
  br i1 %c, label %a, label %b
a:
  ret i64 0
b:
  %w = zext i8 %t to i64
  ret i64 %w
}
define i32 @twice(i64 %x) {
  %t = trunc i64 %x to i8
  %w = zext i8 %t to i32
  %v = sext i8 %t to i32
  %s = add nsw i32 %w, %v
  ret i32 %s
}
define i64 @strangers(i64 %x, i8 %y) {
  %t = trunc i64 %x to i8
  %w = zext i8 %y to i64
  %s = mul i64 %w, %w
  call void @use(i64 %s)
  ret i64 %s
}
"""


@pytest.fixture(scope="module")
def db(tmp_path_factory, written):
    return index(tmp_path_factory.mktemp("match"), {"a.s": written(OPERANDS), "b.ll": IR}, snapshot="one")


@pytest.mark.parametrize("is_object", [False, True])
def test_gaps_and_liveness(tmp_path, written, matching, is_object):
    out = write_tree(tmp_path / "out", {"a.s": written(LIVENESS)})
    if is_object:
        run_tool("gcc", "-c", out / "a.s", "-o", tmp_path / "a.o")
    db = index(tmp_path, tmp_path / "a.o" if is_object else out)
    assert matching(db, DEAD) == sorted(name for name in LIVENESS if name.startswith("yes"))


def test_a_caller_from_gcc_may_count_on_what_a_function_never_writes(tmp_path, written, matching):
    functions = {"reads": "addl %esi,%eax; ret", "writes": "negl %esi; addl %esi,%eax; ret"}
    db = index(tmp_path, {"hand.s": written(functions), "gcc.s": written(functions) + '.ident "GCC: 12"\n'})
    assert matching(db, "add _, $a; dead $a", path="hand.s") == ["reads", "writes"]
    assert matching(db, "add _, $a; dead $a", path="gcc.s") == ["writes"]


@pytest.mark.parametrize(
    ("pattern", "functions"),
    [
        ("cmp al, 0xff", "byte"),
        ("cmp _, -1", "byte"),
        ("cmp eax", ""),
        ("CMP AL, 1|255", "byte"),
        ("movz? _, ah", "high"),
        ("movzx _:32, _:8", "low"),
        ("mov _, [_ + 16]", "field"),
        ("mov _, [rdi + $i * 4 - 4]", "element"),
        ("mov $a, [$a]", "bare"),
        ("mov $a, [$b]:64; $a != $b", ""),
        ("mov _, @count*; call malloc", "named"),
        ("call @free", ""),
        ("add:lock", "locked"),
        ("*:atomic _:memory, $n:immediate", "locked"),
        ("mov $m:memory, _; ...; mov _, $m", "reloads"),
        ("mov _:memory, _; ...; mov _, [rdi]", "base_moves may_alias reloads"),
        ("mov _:memory, _; keep rdi; ...; mov _, [rdi]", "may_alias reloads"),
        ("vpternlogd", ""),
        ("cmp\n# a comment\nret || movzx; ret", "byte high low"),
        ("$t = trunc _; zext $t", "apart twice"),
        ("zext $t; $t = trunc _", "apart twice"),
        ("$t = trunc _; zext $t; once $t", "apart"),
        ("$t = trunc _:$T; $w:$T = zext $t", "apart"),
        ("$w:32 = zext $t; sext $t", "twice"),
        ("isa llvm; add:nsw", "twice"),
        ("mul $a, $a", "strangers"),
        ("$w = zext _; mul $w; once $w", ""),
        ("$s = mul; call use, $s; ret $s", "strangers"),
        ("isa llvm; ret 0", "apart"),
        ("zext $a; zext $b", ""),
    ],
)
def test_what_each_part_means(db, matching, pattern, functions):
    assert matching(db, pattern) == functions.split()


@pytest.mark.parametrize(
    ("pattern", "marked", "message"),
    [
        ("mvo $a, $b", "mvo", "has no opcode mvo; did you mean mov?"),
        ("ret; movl _", "movl", "the opcode of movl is mov"),
        ("cmp _, 0; jx*z", "jx*z", "has no opcode"),
        ("ldr _", "ldr", "llvm or x86 has no opcode ldr"),
        ("mov %eax", "%eax", "with no `%`"),
        ("cmp _, #0", "#0", "with no `#`"),
        ("cmp _, $0", "$0", "with no `$`"),
        ("mov eaxx", "eaxx", "did you mean eax?"),
        ("call mallco", "mallco", "write @mallco"),
        ("mov _ _", "_", "expected `,` or `;`"),
        ("mov _,", "", "ends where an operand should come"),
        ("mov _, [rdi", "", "`+` or `]`"),
        ("mov _, [rdi + 4 + 8]", "4", "an address is"),
        ("mov _, [rdx1]", "rdx1", "no register"),
        ("mov _:regster", "regster", "did you mean register?"),
        ("icmp:eqq", "eqq", "no category or flag"),
        ("mov $a; dead $b", "$b", "no statement before this"),
        ("mov $a; dead flgs", "flgs", "did you mean flags?"),
        ("mov $a:$a", "$a", "both for an operand and for a width"),
        ("...; ret", "...", "must start with an instruction"),
        ("ret; ...", "...", "must follow"),
        ("$t = load _; ...; ret", "...", "for machine code"),
        ("isa x68; ret", "x68", "no ISA"),
        ("nop\n  ret; mvo", "mvo", "line 2, column 8"),
        ("nop; " * 31, "nop", "over 30 statements"),
    ],
)
def test_a_mistake_is_pointed_at(db, matching, pattern, marked, message):
    with pytest.raises(CodegendbError, match=re.escape(message)) as caught:
        matching(db, pattern)
    line, mark = caught.value.choices
    assert line[len(mark) - 1 :].startswith(marked) and (marked or len(mark) > len(line))


WORDS = "mov add ret zext * $a $b $w _ ... ; ; , , = != : | || [ ] + - 0 4 rax flags dead once keep isa x86 @f # \n"


@settings(max_examples=400)
@given(st.lists(st.sampled_from(WORDS.split(" ")), max_size=9).map(" ".join))
def test_any_text_gives_rows_or_a_clear_error(db, matching, pattern):
    try:
        assert set(matching(db, pattern)) <= {*OPERANDS, "apart", "twice", "strangers"}
    except CodegendbError as error:
        assert "pattern" in str(error)


@pytest.mark.parametrize(
    ("pattern", "sql"),
    [
        (
            "isa x86; test|cmp; j*",
            """SELECT a.path, a.function, a.idx FROM instructions a JOIN instructions b USING (function_id, block)
            WHERE b.idx = a.idx + 1 AND a.opcode IN ('test', 'cmp') AND b.opcode GLOB 'j*'""",
        ),
        (
            "$t = load _; zext|sext|icmp $t",
            """SELECT DISTINCT d.path, d.function, d.idx FROM operands o JOIN instructions d
              ON d.function_id = o.function_id AND d.idx = o.def_idx
            WHERE o.opcode IN ('zext', 'sext', 'icmp') AND o.pos = 0 AND d.opcode = 'load'""",
        ),
    ],
)
def test_a_pattern_equals_its_sql(examples, pattern, sql):
    with codegendb.open(examples.db) as database:
        found = [row[:3] for row in database.match(pattern)]
    assert len(found) > 5 and sorted(found) == sorted(examples.rows(sql))


def test_each_isa_lists_the_opcodes_that_it_decodes(examples):
    assert all(len(opcodes_of(isa)) > 50 for isa in ("llvm", *TARGETS))
    used = examples.rows("SELECT DISTINCT isa, opcode FROM functions JOIN opcode_counts USING (function_id)")
    known = {isa: set(opcodes_of(isa)) for isa, _ in used}
    assert [each for each in used if each[1] not in known[each[0]]] == []


@pytest.mark.parametrize("names", [("plain", "go.Function"), ("go.Function", "plain")])
def test_one_instruction_has_the_effects_of_each_functions_own_convention(tmp_path, written, matching, names):
    db = index(tmp_path, {"a.s": written(dict.fromkeys(names, "movl %esi,%ebx; call g; addl %ebx,%edi; ret"))})
    assert matching(db, "mov $a, _; ...; add _, $a") == ["plain"]


def test_an_instruction_that_starts_several_forms_is_one_match(tmp_path, written):
    db = index(tmp_path, {"a.s": written({"f": "movl %esi,%ecx; addl %ecx,%edi; movl %edi,%eax; ret"})})
    with codegendb.open(db.db) as database:
        assert [row[2] for row in database.match("mov; add || mov || add|mov")] == [0, 1, 2]


def test_a_long_block_is_not_walked_from_each_start(tmp_path, written, matching):
    body = "incl %eax; " * 30_000 + "negl %ecx; ret"
    assert matching(index(tmp_path, {"a.s": written({"f": body})}), "inc; ...; inc; ...; neg ecx; dead rax") == []


def test_copies_count_once_and_each_function_of_one_body_counts(tmp_path):
    source = "int f(int x) { return x * 77; } int g(int x) { return x * 77; }"
    out = build(tmp_path, {"a.c": source}, "gcc -O1 -g -c a.c -o out/a.o", "gcc -shared out/a.o -o out/a.so")
    db = index(tmp_path, out).db
    with codegendb.open(db) as database:
        rows = database.match("imul _, _, 77; ret", sequence=True).dicts()
        assert [(each["path"], each["function"], each["source_line"]) for each in rows] == [
            ("a.so", "f", 1),
            ("a.so", "g", 1),
        ]
        assert rows[0]["sequence"] == "imull $0x4d, %edi, %eax; retq"
        assert list(database.match("imul", path="*.o", by_file=True)) == [("a.o", 2, 2)]
        assert [row[:2] for row in database.match("imul", function="g")] == [("a.so", "g")]
    assert "no file matches b.o" in cli("match", "imul", "--path", "b.o", "--db", db).stderr


def test_a_profile_ranks_the_matches(tmp_path):
    source = """__attribute__((noinline)) int seldom(int x) { return x * 77; }
    __attribute__((noinline)) int often(int x) { return x * 78; }
    int main(int n, char **v) { for (int i = 0; i < 99; i++) n = often(n); return seldom(n) == 1; }"""
    out = build(tmp_path, {"a.c": source}, "gcc -O1 a.c -o out/app")
    db = index(tmp_path, out).db
    run_tool("valgrind", "--tool=callgrind", "--dump-instr=yes", f"--callgrind-out-file={tmp_path}/run", out / "app")
    codegendb.profile(tmp_path / "run", db)
    rows = json.loads(cli("match", "imul; ret", "--format", "json", "--db", db).stdout)
    assert [(each["function"], each["weight"]) for each in rows] == [("often", 198), ("seldom", 2)]


def test_what_was_not_searched_is_said_and_breaks_a_rule(tmp_path, written):
    files = {
        "a.s": written({"repeated": f".rept 2; {COPY}; .endr; ret", "plain": "ret"}),
        "cut.s": "f:\n movl (,%eax\n ret\n",
    }
    db = index(tmp_path, files)
    done = cli("match", DEAD, "--db", db.db)
    assert "such as repeated in a.s" in done.stderr and "cut.s did not read in full" in done.stderr
    (tmp_path / "dead.pattern").write_text(DEAD)
    assert [name for name, _ in db.broken("[[match]]; pattern = 'dead.pattern'")] == ["cut.s", "repeated"]


@pytest.mark.parametrize("pattern", ["mov", "mov $a, _; add _, $a", "mov $a, _; ...; add _, $a"])
def test_a_macro_or_repetition_may_hide_a_match_until_the_object_is_there(tmp_path, written, matching, pattern):
    functions = {
        "in_a_macro": "copy; addl %ecx,%edi; ret",
        "round_the_repetition": ".rept 2; addl %ecx,%edi; movl %esi,%ecx; .endr; ret",
        "plain": "ret",
    }
    files = {"a.s": written(functions, ".macro copy; movl %esi,%ecx; .endm")}
    hiding = ["in_a_macro", "round_the_repetition"]
    (tmp_path / "source").mkdir()
    db = index(tmp_path / "source", files)
    assert "to search 2 functions" in cli("match", pattern, "--db", db.db).stderr
    assert "too little" not in cli("match", pattern, "--function", "plain", "--db", db.db).stderr
    (tmp_path / "source" / "hidden.pattern").write_text(pattern)
    assert sorted({name for name, _ in db.broken("[[match]]; pattern = 'hidden.pattern'")}) == hiding

    db = index(tmp_path, build(tmp_path, files, "cp a.s out/a.s", "gcc -c a.s -o out/a.o"))
    assert "too little" not in cli("match", pattern, "--db", db.db).stderr
    assert matching(db, pattern) == hiding


def test_the_rule(tmp_path, written):
    rule = "[[match]]; pattern = 'imul'"
    db = index(tmp_path, {"a.s": written({"f": "imull %esi,%edi; ret", "h": "ret"})})
    assert db.broken(rule) == [("f", "matches, at `imull %esi,%edi`")]
    assert db.broken(f"{rule}; exclude_function = 'f'") == db.broken("[[match]]; pattern = 'vpternlogd'") == []
    index(tmp_path, {"a.s": written({"f": "imull %esi,%edi; imull %edi,%edi; ret", "h": "ret"})})
    assert len(db.broken(rule)) == 2 and len(db.broken(rule, new_only=True)) == 1
    assert db.broken(f"{rule}; max_count = 2") == [] and db.broken(f"{rule}; max_count = 1") == [
        (None, "2 matches, over 1")
    ]
    for wrong in ("imull", "isa riscv\\nmul"):
        assert [each.status for each in db.check(f'[[match]]; pattern = "{wrong}"')] == ["error"]
    with pytest.raises(CodegendbError, match="rule 'match': the pattern, at column 6"):
        db.check("[[match]]; pattern = 'imul %eax'")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_folder_of_ones_own_patterns_compares_two_snapshots(tmp_path, written, encoding):
    mine = {"products.pattern": "# Products.\r\nimul\r\nret\r\n".encode(encoding), "other.pattern": "isa riscv; mul"}
    folder = write_tree(tmp_path / "mine", mine)
    index(tmp_path, {"a.s": written({"f": "imull %esi,%edi; ret"})}, snapshot="old")
    db = index(tmp_path, {"a.s": written(dict.fromkeys("fgh", "imull %esi,%edi; ret"))}, snapshot="new").db
    done = cli("match", "--all", folder, "--against", "old", "--format", "csv", "--db", db)
    assert done.stdout.splitlines() == ["pattern,old,new,change,summary", "products,1,3,2,Products."]


@pytest.mark.parametrize(
    "pattern",
    ["mov $a, _; mov _, $a", "mov $a, _; ...; add _, $a", "cmp; j*; dead flags", "add|sub _, 1|8", "ret"],
)
def test_the_index_finds_what_reading_every_body_does(examples, monkeypatch, pattern):
    found = []
    for uses in (0, 10**6):
        monkeypatch.setattr(finding, "_USES_A_FUNCTION", uses)
        with codegendb.open(examples.db) as database:
            found.append(list(database.match(pattern, jobs=1)))
    assert found[0] == found[1] != []


@pytest.mark.parametrize("uses", [0, 10**6])
def test_a_mask_is_found_in_each_width(tmp_path, written, matching, monkeypatch, uses):
    monkeypatch.setattr(finding, "_USES_A_FUNCTION", uses)
    functions = {"byte": "andb $-16,%al; ret", "word": "andl $-16,%eax; ret", "wide": "andl $240,%eax; ret"}
    db = index(tmp_path, write_tree(tmp_path / "tree", {"a.s": written(functions)}))
    assert matching(db, "and _, 0xf0") == ["byte", "wide"]
    assert matching(db, "and _, 0xfffffff0") == ["word"]
    assert matching(db, "and _, -16") == ["byte", "word"]


def test_a_long_search_is_shared_out_and_gives_the_same_rows(examples, monkeypatch):
    with codegendb.open(examples.db) as database:
        alone = list(database.match("mov $a, _; mov _, $a", jobs=1))
        monkeypatch.setattr(finding, "_INSTRUCTIONS_A_TASK", 20)
        monkeypatch.setattr(finding, "_LONG_SEARCH", 40)
        assert list(database.match("mov $a, _; mov _, $a", jobs=3)) == alone != []


def test_a_task_stays_small_when_many_functions_patch_one_body(tmp_path, written, monkeypatch):
    functions = {f"f{n}": f"leaq .LC{n}(%rip),%rdi; movl %esi,%ecx; movl %ecx,%eax; ret" for n in range(40)}
    strings = "".join(f'.LC{n}: .string "{n}"\n' for n in range(40))
    db = index(tmp_path, {"a.s": written(functions, f".section .rodata\n{strings}")})
    assert db.value("SELECT count(DISTINCT body_id) FROM _function") == 1
    jobs, do = [], finding.Worker.__call__
    monkeypatch.setattr(finding, "_INSTRUCTIONS_A_TASK", 20)
    monkeypatch.setattr(
        finding.Worker, "__call__", lambda worker, task: jobs.append(len(task.jobs)) or do(worker, task)
    )
    with codegendb.open(db.db) as database:
        assert len(list(database.match("mov $a, _; mov _, $a", jobs=1))) == 40
    assert jobs == [5] * 8
