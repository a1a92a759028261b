"""Mutants of real compiler output. Each that is called minor is run, and must do exactly what its original does."""

import random
import re

import pytest

import codegendb
from support import index, need, run_tool

# A pair comes back in two registers. Each page traps when it is first read, which shows the order of loads.
SHARED = r"""
#ifdef __SIZEOF_INT128__
typedef unsigned __int128 pair;
#else
typedef unsigned long long pair;
#endif
#define PAGE (65536 / sizeof(long))
"""
SOURCE = (
    SHARED
    + r"""
long outside(long, long, long);
#define FUNCTION(name) long name(long a, long b, long *p)
FUNCTION(f0) { long x = a - b, y = p[0] ^ a, z = p[1] * b; p[2] = x - y; p[3] = y << (z & 7); return z - x; }
FUNCTION(f1) {
    long x = outside(a, b, 1), y = outside(b, x, a);
    p[0] = x - a;
    return outside(y, p[1], b) - x + a * y;
}
FUNCTION(f2) {
    long sum = a, last = b;
    for (int i = 0; i < (b & 7) + 1; i++) {
        if (p[i] & 1) sum -= outside(last, i, p[i]); else last ^= sum >> 3;
        p[i + 1] -= sum;
    }
    return sum - last;
}
FUNCTION(f3) {
    long c = p[0] - a, d = p[1] - b, e = p[2] * a, f = p[3] ^ b, g = p[4] + 9, h = p[5] | a, i = p[6] - c, j = p[7] * d;
    long k = outside(c, d, e), l = p[8] - k, m = p[9] * 3, n = p[10] - 7, o = p[11] ^ 5;
    long q = outside(f, g, h);
    return ((((((((((q - c) * d - e) * f - g) * h - i) * j - k) * l - m) * n - o) * a) - b) ^ p[2]);
}
FUNCTION(f4) {
    long cells[4] = {a, b, a - b, a ^ 77};
    unsigned char low = a < b, other = (int)p[0] > (int)p[1];
    cells[p[2] & 3] -= outside(low, other, a);
    return cells[p[3] & 3] - (low & other) + (unsigned)a / ((unsigned)b | 1);
}
FUNCTION(f5) {
    volatile long *first = (long *)p[16], *second = (long *)p[17], *third = (long *)p[18];
    long x = *first, y = *second, z = *third;
    return (x - y) * (z - a) + (b >> 3);
}
#ifdef PAIRS
pair f6(long a, long b, long *p) {
    unsigned x = p[0], y = p[5];
    *(unsigned *)&p[1] = x * y;
    return (pair)y << 8 * sizeof(long);
}
#endif
"""
)
HARNESS = (
    SHARED
    + r"""
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>
static volatile unsigned long trace, seed;
static long cells[19], *pages;
static long next(void) { return seed = seed * 6364136223846793005 + 1442695040888963407, seed ^ seed >> 29; }
static void note(long value) { trace = (trace ^ value) * 1099511628211 + (trace >> 31); }
long outside(long a, long b, long c) {
    note(a), note(b), note(c);
    for (int i = 0; i < 16; i++) note(cells[i]), cells[i] += i;
    __asm__ volatile("" ::: "memory");
    return trace;
}
static void touched(int signal, siginfo_t *where, void *context) {
    unsigned long page = ((long *)where->si_addr - pages) / PAGE;
    if (page > 2) _exit(1);
    note(page);
    mprotect(pages + page * PAGE, PAGE * sizeof(long), PROT_READ | PROT_WRITE);
    pages[page * PAGE] = next();
}
static void try(const char *name, pair (*function)(long, long, long *)) {
    trace = seed = 1;
    pages = mmap(0, 3 * PAGE * sizeof(long), PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    for (int i = 0; i < 3; i++) cells[16 + i] = (long)(pages + i * PAGE);
    sigaction(SIGSEGV, &(struct sigaction){.sa_sigaction = touched, .sa_flags = SA_SIGINFO}, 0);
    for (int round = 0; round < 40; round++) {
        for (int i = 0; i < 16; i++) cells[i] = next();
        /* These live in the registers that the function must keep. */
        long a = next(), b = next(), c = next(), d = next(), e = next(), f = next(), g = next(), h = next();
        __asm__ volatile("" : "+r"(a), "+r"(b), "+r"(c), "+r"(d), "+r"(e), "+r"(f), "+r"(g), "+r"(h));
        pair result = function(a, b, cells);
        note(result);
        if (name[1] == '6') note(result >> 8 * sizeof(long));
        outside(a ^ 3 * b, c ^ 3 * d, e ^ 3 * f ^ 5 * g ^ 7 * h);
    }
    printf("%s %lx\n", name, trace);
}
#define TRY(name) { pair name(long, long, long *); pair (*volatile chosen)() = name; try(#name, chosen); }
"""
)
FAMILIES = {
    "x86_64": [
        *(f"%r{x}x %e{x}x %{x}x %{x}l".split() for x in "abcd"),
        *(f"%r{x} %e{x} %{x} %{x}l".split() for x in ("si", "di", "bp")),
        *(f"%r{n} %r{n}d %r{n}w %r{n}b".split() for n in range(8, 16)),
    ],
    "aarch64": [[f"x{n}", f"w{n}"] for n in (*range(13), *range(19, 29))],
    "arm": [[f"r{n}"] for n in range(9)],
    "riscv64": [[f"{kind}{n}"] for kind, count in (("a", 8), ("t", 4), ("s", 12)) for n in range(count)],
}
WORD = re.compile(r"%?\w+")


def renamed(lines, one, other):
    names = dict(zip(one + other, other + one, strict=True))
    return [WORD.sub(lambda word: names.get(word[0], word[0]), line) for line in lines]


def machine_mutant(lines, chance, families):
    lines = list(lines)
    at = chance.choice([number for number, line in enumerate(lines[:-1]) if line.startswith("\t")])
    used = [family for family in families if set(family) & set(WORD.findall(lines[at]))] or families
    one, other = chance.choice(used), chance.choice(families)
    match chance.randrange(6):
        case 0:
            return renamed(lines, one, other)
        case 1:
            end = at + chance.randrange(1, 12)
            lines[at:end] = renamed(lines[at:end], one, other)
        case 2:
            head, comma, last = lines[at].rpartition(",")
            lines[at] = head + comma + renamed([last], one, other)[0]
        case 3:
            slots = re.findall(r"-?\d+\(%?r?sp\)|\[sp, \d+\]", "\n".join(lines)) or ["none"]
            swap = dict(zip(pair := chance.choices(slots, k=2), pair[::-1], strict=True))
            start = chance.choice((0, at))
            pattern = re.compile(r"-?\d+\(%?r?sp\)|\[sp, \d+\]")
            lines[start:] = [pattern.sub(lambda slot: swap.get(slot[0], slot[0]), line) for line in lines[start:]]
        case _:
            lines.insert(min(at + chance.randrange(1, 4), len(lines) - 2), lines.pop(at))
    return lines


def ir_mutant(lines, chance):
    lines = list(lines)
    at = chance.choice([number for number, line in enumerate(lines[:-1]) if line.startswith("  ")])
    result, _, rest = lines[at].rpartition(" = ")
    values = re.findall(r"%v\d+", rest)
    if chance.randrange(2):
        is_valid = not (result and re.search(rf"{result.strip()}\b", lines[at + 1]))
        if is_valid and not re.search(r"phi|br |ret |:$", lines[at] + lines[at + 1]):
            lines[at : at + 2] = lines[at + 1], lines[at]
    elif values and not re.search(r"phi|br |store|getelementptr|select|ptr", rest):
        one, other = chance.choice(values), chance.choice(values if chance.randrange(2) else ["%v0", "%v1"])
        swap = {one: other, other: one}
        lines[at] = f"{result} = " * bool(result) + re.sub(r"%v\d+", lambda value: swap.get(value[0], value[0]), rest)
    return lines


def mutants_of(bodies, mutate, count):
    chance = random.Random(5)
    for name, lines in bodies.items():
        distinct = dict.fromkeys(tuple(mutate(lines, chance)) for _ in range(count))
        distinct.pop(tuple(lines), None)
        for number, mutant in enumerate(distinct):
            yield f"{name}_{number}", lines, mutant


def judge_and_run(tmp_path, mutants, suffix, text_of, compiler, runner=()):
    for side, snapshot in enumerate(("old", "new")):
        text = text_of({name: bodies[side] for name, *bodies in mutants})
        indexed = index(tmp_path, {f"mutants{suffix}": text}, snapshot=snapshot)
    assert indexed.column("SELECT status FROM files") == ["ok", "ok"]
    with codegendb.open(indexed.db) as database:
        statuses = {change.name: change.status for change in database.diff().functions}
    # What is not listed at all is held to the same standard.
    same = {name: mutant for name, _, mutant in mutants if statuses.get(name, "minor") == "minor"}
    same |= {name.partition("_")[0]: original for name, original, _ in mutants}
    (tmp_path / f"same{suffix}").write_text(text_of(same))
    (tmp_path / "main.c").write_text(HARNESS + "int main(void) {" + "".join(f"TRY({name})" for name in same) + "}")
    run_tool(*compiler, "-w", "-O1", "main.c", f"same{suffix}", "-o", "main", cwd=tmp_path)
    traces = dict(line.split() for line in run_tool(*runner, tmp_path / "main", timeout=60).splitlines())
    assert [name for name in same if traces[name] != traces[name.partition("_")[0]]] == []
    assert len(same) > len(mutants) // 20, "a prover that proves nothing would pass too"


def assembly_of(bodies):
    def text(name, lines):
        body = re.sub(r"\.L\w+", rf"\g<0>_{name}", "\n".join(lines))
        return f"\t.globl {name}\n\t.type {name}, %function\n{name}:\n{body}\n\t.size {name}, .-{name}\n"

    return "\t.text\n" + "".join(text(name, lines) for name, lines in bodies.items())


def ir_of(bodies):
    header = "define i64 @{}(i64 %v0, i64 %v1, ptr %v2) {{\nv3:\n{}\n}}\n"
    functions = [header.format(name, "\n".join(lines)) for name, lines in bodies.items()]
    return "declare i64 @outside(i64, i64, i64)\n" + "".join(functions)


@pytest.mark.parametrize(
    ("compiler", "machine"),
    [
        ("gcc", "x86_64"),
        ("clang", "x86_64"),
        ("aarch64-linux-gnu-gcc", "aarch64"),
        ("arm-linux-gnueabihf-gcc", "arm"),
        ("riscv64-linux-gnu-gcc", "riscv64"),
    ],
)
def test_machine_code_that_is_called_minor_behaves_the_same(tmp_path, compiler, machine, count=40):
    if compiler in ("gcc", "clang") and not run_tool(compiler, "-dumpmachine").startswith(machine):
        pytest.skip(f"{compiler} does not build for {machine}")
    runner = () if machine == "x86_64" else (need(f"qemu-{machine}"),)
    flags = ["-O2", "-fno-tree-vectorize", "-fno-tree-slp-vectorize", "-fno-asynchronous-unwind-tables", "-S"]
    flags += ["-DPAIRS", "-fno-stack-protector", *["-marm"] * (machine == "arm")]
    text = run_tool(compiler, *flags, "-x", "c", "-", "-o", "-", input=SOURCE)
    bodies = {
        name: [line for line in body.splitlines() if re.match(r"\t[a-z]|\.L(BB)?\d", line)]
        for name, body in re.findall(r"(?ms)^(f\d):(.*?)^\s*\.size", text)
    }
    mutants = list(mutants_of(bodies, lambda lines, chance: machine_mutant(lines, chance, FAMILIES[machine]), count))
    header = ".arch armv7-a\n.syntax unified\n.arm\n" * (machine == "arm")
    judge_and_run(tmp_path, mutants, ".s", lambda bodies: header + assembly_of(bodies), (compiler, "-static"), runner)


def test_ir_that_is_called_minor_behaves_the_same(tmp_path, count=40):
    flags = ["-O1", "-S", "-emit-llvm"]
    text = run_tool("clang", *flags, "-x", "c", "-", "-o", "-", input=SOURCE)
    text = re.sub(r"(?m)^(\d+):.*", r"v\1:", re.sub(r"%(\d+)", r"%v\1", re.sub(r"(?m)(, !| #\d).*$", "", text)))
    bodies = {
        name: [line for line in body.splitlines() if line and "@llvm.lifetime" not in line]
        for name, body in re.findall(r"(?ms)^define [^@]*@(f\d)[^\n]*\n(.*?)^}", text)
    }
    judge_and_run(tmp_path, list(mutants_of(bodies, ir_mutant, count)), ".ll", ir_of, ("clang",))
