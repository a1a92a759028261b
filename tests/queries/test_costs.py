"""Estimates, against llvm-mca run on one loop."""

import os
import re
import sqlite3
from contextlib import closing

import pytest

import codegendb
from support import Indexed, build, cli, index, need, run_tool

SOURCE = """void g(void);
long chain(long x, long n) { for (long i = 0; i < n; i++) x = (x ^ i) * (x + 3); return x; }
void calling(int n) { while (n--) g(); }
"""


@pytest.mark.parametrize(
    ("triple", "cpu"),
    [
        ("x86_64", "znver3"),
        ("i686", "atom"),
        ("aarch64", "neoverse-v2"),
        ("thumbv7em-none-eabi", "cortex-m7"),
        ("armv7a-none-eabi", "cortex-a57"),
        ("riscv64", "sifive-u74"),
    ],
)
def test_cycles_are_those_of_the_tool(tmp_path, triple, cpu):
    compiler = f"clang-22 --target={triple} -O1 -fno-verbose-asm"
    out = build(tmp_path, {"a.c": SOURCE}, f"{compiler} -S a.c -o out/a.s", f"{compiler} -c a.c -o out/a.o")
    loop = re.search(r"(?m)^(\.L\w+):\n((?:\t.*\n)*?\t.*\1\n)", (out / "a.s").read_text())[2]
    printed = run_tool("llvm-mca", f"-mtriple={triple}", f"-mcpu={cpu}", input=loop)
    indexed = index(tmp_path, out)
    summary = codegendb.estimate(cpu, indexed.db)
    cycles = pytest.approx(int(re.search(r"Total Cycles: +(\d+)", printed)[1]) / 100, rel=0.05)
    assert indexed.query("loop-costs", "function cycles note", copies=1) == [
        *[("chain", cycles, None)] * 2,
        *[("calling", None, "holds a call")] * 2,
    ]
    assert list(summary.unmodelled) == ["holds a call"]
    assert codegendb.estimate(cpu, indexed.db).new == 0


def test_an_instruction_that_the_model_lacks_costs_only_its_own_loop(tmp_path):
    need("llvm-mca")
    text = "{0}:\n.L{0}:\n\t{1}\n\tdecl %edi\n\tjne .L{0}\n\tret\n"
    source = text.format("plain", "imull %eax, %eax") + text.format("wide", "vpternlogd $1, %zmm0, %zmm1, %zmm2")
    indexed = index(tmp_path, {"a.s": ".globl plain, wide\n" + source})
    assert "1 not modelled" in cli("estimate", "--cpu", "znver3", "--db", indexed.db).stderr
    assert indexed.rows("SELECT function, cycles ISNULL FROM loop_costs ORDER BY 1") == [("plain", 0), ("wide", 1)]
    for cpu, words in (("z80", "no model of"), ("cortex-a57", "the loops are of x86")):
        done = cli("estimate", "--cpu", cpu, "--db", indexed.db)
        assert done.returncode == 2 and words in done.stderr
    assert "install LLVM" in cli("estimate", "--cpu", "znver3", "--db", indexed.db, env={"PATH": ""}).stderr


LOOP = "long f(int *restrict a, long x, long n) {\n#pragma clang loop %s\nfor (long i = 1; i < n; i++) %s;\nreturn x; }"
PLAIN = "unroll(disable) vectorize(disable) interleave(disable)"
FOUR = "unroll_count(4) vectorize(disable) interleave(disable)"
VECTOR = "unroll(disable) vectorize_width(4) interleave(disable)"


@pytest.mark.parametrize(
    ("old", "new", "ending"),
    [
        ((PLAIN, "a[i] += x"), (PLAIN, "a[i] /= (int)x"), r"cycles an iteration \(estimated, znver3\)"),
        ((VECTOR, "a[i] *= x"), (PLAIN, "a[i] *= x"), r"cycles for 16 bytes stored \(estimated, znver3\)"),
        ((FOUR, "x += a[i]"), (PLAIN, "x = x * x + a[i]"), r"cycles for 16 bytes loaded \(estimated, znver3\)"),
        ((PLAIN, "x = (x ^ i) * x"), (FOUR, "x = (x ^ i) * x"), "cycles an iteration.*cannot be compared.*"),
    ],
)
def test_diff_compares_the_same_work(tmp_path, old, new, ending):
    need("llvm-mca")
    for name, parts in (("old", old), ("new", new)):
        db = index(tmp_path, build(tmp_path / name, {"a.c": LOOP % parts}, "clang-22 -O2 -g -c a.c -o out/a.o")).db
    codegendb.estimate("znver3", db)
    with codegendb.open(db) as database:
        [cause] = [each.text for each in database.diff().functions[0].causes if "cycles" in each.text]
    found = re.fullmatch(rf"loop at a.c:3: ([\d.]+) -> ([\d.]+) {ending}", cause)
    assert found and float(found[1]) < float(found[2]), cause


def looping(name, *instructions, count=100):
    """A function with a loop for each instruction."""
    loops = "".join(f".L{name}{n}:\n{each}\ndecl %edi\njne .L{name}{n}\n" for n, each in enumerate(instructions))
    return f".globl {name}\n{name}:\nmovl ${count}, %edi\n{loops}ret\n"


def estimate_with(tmp_path, script, db, *options):
    """Runs `estimate` with a shell script as the newest llvm-mca."""
    tool = tmp_path / "bin/llvm-mca-999"
    tool.parent.mkdir(exist_ok=True)
    tool.write_text(f"#!/bin/sh\n{script}\n")
    tool.chmod(0o755)
    env = os.environ | {"PATH": f"{tool.parent}{os.pathsep}{os.environ['PATH']}"}
    return cli("estimate", "--cpu", "alderlake", "--db", db, *options, env=env)


def failing(trigger, action):
    """A script that does `action` if its input holds `trigger`, and is otherwise the real tool."""
    return f'text=$(cat); case $text in *{trigger}*) {action} ;; esac; echo "$text" | {need("llvm-mca")} "$@"'


def change(db, sql):
    with closing(sqlite3.connect(db)) as connection, connection:
        connection.execute(sql)


@pytest.mark.parametrize(
    ("action", "words", "kept"),
    [
        ("kill -KILL $$", "was ended by signal 9", ["plain"]),
        ("echo 'LLVM ERROR: out of memory' >&2; exit 1", "status 1 and no answer: LLVM ERROR: out of", ["plain"]),
        ("echo '{\"CodeRegions\": ['; exit", "status 0 and no answer", ["plain"]),
        ("exec sleep 60", "took over 5 s", []),
    ],
)
def test_a_run_with_no_answer_is_tried_again(tmp_path, action, words, kept):
    source = looping("plain", "addl %eax, %eax") + looping("unlucky", "imull %eax, %eax", "incl %eax")
    indexed = index(tmp_path, {"a.s": source})
    done = estimate_with(tmp_path, failing("imull", action), indexed.db, "--timeout", 5)
    assert done.returncode == 1 and words in done.stderr and f"stored for {3 - len(kept)} loops" in done.stderr
    assert indexed.column("SELECT function FROM loop_costs") == kept
    summary = codegendb.estimate("alderlake", indexed.db)
    assert (summary.estimated, summary.new, summary.failed) == (3, 3 - len(kept), {})


def test_a_tool_that_is_killed_while_asked_for_its_models_does_not_lack_them(tmp_path):
    indexed = index(tmp_path, {"a.s": looping("f", "imull %eax, %eax")})
    done = estimate_with(tmp_path, failing("intel_syntax", "kill -KILL $$"), indexed.db)
    assert done.returncode == 2 and "signal 9" in done.stderr and indexed.rows("SELECT * FROM loop_costs") == []


def costs_in_diff(db):
    with codegendb.open(db) as database:
        return [each.text for each in database.diff().functions[0].causes if "loop" in each.pattern]


def test_costs_of_two_versions_are_never_compared(tmp_path):
    for name, version, count in (("old", 14, 100), ("new", 22, 101)):
        source = looping("f", "mulsd (%rsi), %xmm0\ncvtsi2sd %edi, %xmm1", count=count)
        indexed = index(tmp_path, {"a.s": source}, snapshot=name)
        script = f'exec {need(f"llvm-mca-{version}")} "$@"'
        assert estimate_with(tmp_path, script, indexed.db, "--snapshot", name).returncode == 0
    was, now = indexed.column("SELECT cycles FROM loop_costs ORDER BY tool_version")
    assert max(was / now, now / was) > 1.1
    [cause] = costs_in_diff(indexed.db)
    assert re.search(r"not compared, being from llvm-mca 14\.\S+ and 22\.", cause)
    assert "(1 new)" in estimate_with(tmp_path, script, indexed.db).stderr
    assert indexed.column("SELECT cycles FROM loop_costs") == [now, now] and costs_in_diff(indexed.db) == []


def test_costs_of_unknown_version_are_not_compared_and_are_made_again(tmp_path):
    need("llvm-mca")
    for instruction in ("incl %eax", "imull %eax, %eax"):
        indexed = index(tmp_path, {"a.s": looping("f", instruction)})
    codegendb.estimate("znver3", indexed.db)
    [slower], rows = costs_in_diff(indexed.db), indexed.rows("SELECT * FROM loop_costs")
    change(indexed.db, "UPDATE _loop_cost SET tool_version = NULL")
    assert "cycles" in slower and "llvm-mca of unknown version" in costs_in_diff(indexed.db)[0]
    change(indexed.db, "UPDATE _loop_cost SET cycles = NULL, note = 'has an instruction that the model lacks'")
    assert codegendb.estimate("znver3", indexed.db).new == 2 and indexed.rows("SELECT * FROM loop_costs") == rows


def test_merge_leaves_each_function_with_costs_of_one_version(tmp_path):
    shared, parts = looping("shared", "imull %eax, %eax", "incl %eax"), []
    for version, own in ((14, looping("slow", "divl %ecx")), (22, looping("quick", "notl %eax"))):
        (folder := tmp_path / str(version)).mkdir()
        parts.append(index(folder, {"a.s": shared + own}, snapshot=str(version)).db)
        estimate_with(folder, f'exec {need(f"llvm-mca-{version}")} "$@"', parts[-1])
    codegendb.merge(tmp_path / "merged.db", parts)
    merged = Indexed(tmp_path / "merged.db")
    ranked = [(name, version[:2]) for name, version in merged.query("loop-costs", "function tool_version")]
    assert ranked == [("quick", "22"), ("shared", "14"), ("shared", "14")] and codegendb.verify(merged.db) == []
    change(merged.db, "UPDATE _loop_cost SET tool_version = '19' WHERE loop_header = 2")
    assert "another version of llvm-mca" in codegendb.verify(merged.db)[0].message


def test_wider_loads_of_the_same_elements_are_not_more_work(tmp_path):
    need("llvm-mca")
    for load, count in (("movzwl", 1), ("movl", 2)):
        steps = "".join(f"{load} {8 * n}(%rsi), %ecx\nimull %ecx, %eax\n" for n in range(count))
        db = index(tmp_path, {"a.s": looping("f", f"{steps}addq ${8 * count}, %rsi")}).db
    codegendb.estimate("znver3", db)
    [cause] = costs_in_diff(db)
    assert "cannot be compared" in cause
