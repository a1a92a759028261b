"""Estimates, against llvm-mca run on one loop."""

import re

import pytest

import codegendb
from support import build, cli, index, need, run_tool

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
    assert indexed.query("loop-costs", "function cycles note") == [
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
