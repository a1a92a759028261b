"""AArch64, ARM and RISC-V against real compilers, assemblers and disassemblers."""

import re

import pytest

from codegendb.ingest import isa as isas
from codegendb.ingest.isa.base import Dialect
from codegendb.model.records import SLOT
from support import index, run_tool

PREFIXES = {"aarch64": "aarch64-linux-gnu-", "arm": "arm-linux-gnueabihf-", "riscv": "riscv64-linux-gnu-"}

LOOPS = """
#define KERNELS(T, N) \\
  void scale##N(T *restrict a, T *restrict b, int n) { for (int i = 0; i < n; i++) a[i] += b[2 * i] * 3; } \\
  T peak##N(T *a, int n) { T m = 0; for (int i = 0; i < n; i++) m = a[i] > m ? a[i] : m; return m; }
KERNELS(unsigned char, 8) KERNELS(float, f)
extern int total;
int count(int *p, int by) { return __atomic_fetch_add(p, total / by, __ATOMIC_SEQ_CST); }
"""

FRAMES = """
void use(void *, ...);
#define FIXED(N) int fixed##N(int i) { char b[N]; use(b, 1, 2, 3, 4, 5, 6, 7, 8, 9); return b[i]; }
FIXED(8) FIXED(1020) FIXED(5000) FIXED(100001) FIXED(20000003)
int leaf(int i) { return i + 1; }
double floats(double a, double b) { use(0); return a * b; }
void late(int i) { if (i) { char b[64]; use(b); } }
void aligned(void) { _Alignas(128) char b[300]; use(b); }
void varying(int n) { char fixed[9000]; for (int i = 1; i < n; i++) { char b[i]; use(b, fixed); } }
"""


def compile_c(tmp_path, compiler, source, name, *flags):
    tool, *own_flags = compiler.split()
    (tmp_path / "unit.c").write_text(source)
    run_tool(tool, *own_flags, *flags, "unit.c", "-o", name, cwd=tmp_path)
    return tmp_path / name


def test_vector_code_is_wholly_understood(tmp_path):
    builds = {
        "aarch64-linux-gnu-gcc -march=armv9-a -mbranch-protection=standard": ("aarch64", "sve"),
        "clang --target=aarch64-linux-gnu -march=armv8.2-a": ("aarch64", "lse"),
        "clang --target=arm64-apple-macos13": ("aarch64", "neon"),
        "clang --target=aarch64-windows-msvc": ("aarch64", "neon"),
        "arm-linux-gnueabihf-gcc -marm -mfpu=neon": ("arm", "neon"),
        "clang --target=thumbv8.1m.main-none-eabihf -march=armv8.1-m.main+mve.fp": ("arm", "mve"),
        "clang --target=riscv64-linux-gnu -march=rv64gcv_zba": ("riscv", "v"),
        "riscv64-linux-gnu-gcc -march=rv32imafc -mabi=ilp32": ("riscv", "a"),
    }
    files = {
        f"{n}.s": compile_c(tmp_path, compiler, LOOPS, f"{n}.s", "-S", "-O3", "-ffast-math")
        for n, compiler in enumerate(builds)
    }
    db = index(tmp_path, files)
    assert db.rows("SELECT isa, status FROM files ORDER BY path") == [(isa, "ok") for isa, _ in builds.values()]
    assert db.column("SELECT text FROM instructions WHERE category IS NULL OR extension IS NULL") == []
    for path, (_, extension) in zip(files, builds.values(), strict=True):
        assert extension in db.column("SELECT extension FROM instructions WHERE path = ?", path)


def statements(listing):
    lines = re.findall(r"(?m)^ *[0-9a-f]+: *\t(\w.*)", listing)
    return [" ".join(re.sub(r"\w+ <.*", SLOT, re.split(r"//|@|\s#\s", line)[0]).split()) for line in lines]


@pytest.mark.parametrize(("isa", "flag"), [("aarch64", "-march=armv9-a"), ("arm", "-mfpu=neon"), ("riscv", "-fpic")])
def test_gnu_and_llvm_disassemblers_give_the_same_rows(tmp_path, isa, flag):
    file = compile_c(tmp_path, PREFIXES[isa] + "gcc", LOOPS, "unit.o", "-c", "-O3", "-ffast-math", flag)

    def rows(tool):
        texts = statements(run_tool(tool, "-d", "--no-show-raw-insn", file))
        shapes = [isas.load(isa).decode(text, Dialect(disassembled=True)) for text in texts]
        return [(each.opcode, each.flags, [operand._replace(text="") for operand in each.operands]) for each in shapes]

    gnu = rows(PREFIXES[isa] + "objdump")
    assert len(gnu) > 50
    assert gnu == rows("llvm-objdump")


@pytest.mark.parametrize(
    "compiler",
    [
        "aarch64-linux-gnu-gcc",
        "arm-linux-gnueabihf-gcc",
        "riscv64-linux-gnu-gcc",
        "clang --target=aarch64-linux-gnu",
        "clang --target=riscv32-linux-gnu",
    ],
)
def test_frames_agree_with_the_compilers_report(tmp_path, compiler):
    bare = ("-fno-asynchronous-unwind-tables", "-fno-unwind-tables")
    builds = [("-O0", *bare), ("-O2", *bare), ("-O2", "-g"), ("-O2", "-fstack-clash-protection", *bare)]
    files, reported = {}, set()
    for n, flags in enumerate(builds):
        file = files[f"{n}.s"] = compile_c(tmp_path, compiler, FRAMES, f"{n}.s", "-S", "-fstack-usage", *flags)
        report = re.findall(r"(?m):(\w+)\t(\d+)\t(.*)$", file.with_suffix(".su").read_text())
        reported |= {(file.name, name, int(size), kind == "dynamic") for name, size, kind in report}
    assert len(reported) == 40
    assert (
        set(index(tmp_path, files).rows("SELECT path, name, frame_size, frame_is_dynamic FROM functions")) == reported
    )


def test_frames_sized_by_a_pool_a_probe_or_a_routine(tmp_path):
    builds = [
        "arm-linux-gnueabihf-gcc -march=armv6-m -mfloat-abi=soft",
        "clang --target=aarch64-windows-msvc -fno-unwind-tables",
        "riscv64-linux-gnu-gcc -msave-restore",
    ]
    files, reported = {}, []
    for n, compiler in enumerate(builds):
        file = files[f"{n}.s"] = compile_c(tmp_path, compiler, FRAMES, f"{n}.s", "-S", "-O2", "-fstack-usage")
        reported += map(int, re.findall(r":fixed100001\t(\d+)", file.with_suffix(".su").read_text()))
    sql = "SELECT frame_size FROM functions WHERE name = 'fixed100001' AND NOT frame_is_dynamic ORDER BY path"
    assert len(reported) == 3
    assert index(tmp_path, files).column(sql) == reported


def test_aarch64_calls_through_the_got_are_direct(tmp_path):
    source = """
    IMPORT void f(int); IMPORT int g(int); IMPORT int h(int);
    int looping(int n) { for (int i = 0; i < n; i++) f(i); return g(n); }
    int choosing(int n, int (*other)(int)) { int (*chosen)(int) = n ? h : other; f(n); return chosen(n); }
    """
    builds = [
        "aarch64-linux-gnu-gcc -fPIC -fno-plt -DIMPORT=",
        "clang --target=aarch64-windows-msvc -DIMPORT=__declspec(dllimport)",
    ]
    files = {f"{n}.s": compile_c(tmp_path, each, source, f"{n}.s", "-S", "-Os") for n, each in enumerate(builds)}
    db = index(tmp_path, files)
    expected = {("looping", "f", 0), ("looping", "g", 1), ("choosing", "f", 0), ("choosing", None, 1)}
    for path in files:
        assert set(db.rows("SELECT function, callee, is_tail FROM calls WHERE path = ?", path)) == expected


def evidence(text):
    return {isa for isa in PREFIXES for line in text.splitlines() if isas.load(isa).syntax.recognise(line)}


@pytest.mark.parametrize(
    "target",
    ["mips64el-linux-gnu", "powerpc64le-linux-gnu -mregnames", "loongarch64", "sparcv9", "s390x", "x86_64 -masm=intel"],
)
def test_other_instruction_sets_are_no_evidence(tmp_path, target):
    text = compile_c(tmp_path, f"clang --target={target}", LOOPS + FRAMES, "unit.s", "-S", "-O2").read_text()
    # GNU objdump prints MIPS's registers with no `$`.
    assert evidence(text.replace("$", "") if "mips" in target else text) == set()


@pytest.mark.parametrize("isa", PREFIXES)
def test_each_is_evidence_of_itself_alone(tmp_path, isa):
    assert evidence(compile_c(tmp_path, PREFIXES[isa] + "gcc", LOOPS, "unit.s", "-S", "-O3").read_text()) == {isa}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1: subs x0, x0, 1\n bne 1b", {"aarch64"}),
        ("ldr r3, [r0], #4\n cmp r0, r1\n bne .L3", {"arm"}),
        ("vadd.f32 s0, s0, s2", {"arm"}),
        ("lw a5,0(a0)\n add a1,a1,a5\n bne a0,a2,.L3", {"riscv"}),
        ("ld a4,8(a2)\n sub a0,a4,a1\n ret", {"riscv"}),
        ("addiu sp,sp,-32\n sw ra,28(sp)\n lw a0,0(a1)\n jr ra", set()),
        ("add x1, x2, x3\n sub sp, sp, #16\n mov r8, [r9]\n ret", set()),
    ],
)
def test_pasted_lines(text, expected):
    assert evidence(text) == expected
