"""Which processor a file is held to."""

import sqlite3
from contextlib import closing

import pytest

from support import build, index, run_tool

SOURCE = """unsigned divide(unsigned a, unsigned b) { return a / b; }
float scale(float a) { return a * 3; }
int add(int a, int b) { return a + b; }
"""
COMPILERS = {
    "m0": "arm-none-eabi-gcc -mcpu=cortex-m0",
    "m3": "arm-none-eabi-gcc -mcpu=cortex-m3",
    "m4f": "arm-none-eabi-gcc -mcpu=cortex-m4 -mfloat-abi=softfp -mfpu=fpv4-sp-d16",
    "a7": "arm-none-eabi-gcc -mcpu=cortex-a7",
    "rv": "riscv64-linux-gnu-gcc -march=rv32imc -mabi=ilp32",
}


@pytest.fixture(scope="module")
def db(tmp_path_factory):
    folder = tmp_path_factory.mktemp("baselines")
    commands = [
        f"{compiler} -Os -{flag} x.c -o out/{name}.{end}"
        for name, compiler in COMPILERS.items()
        for flag, end in ("co", "Ss")
    ]
    return index(folder, build(folder, {"x.c": SOURCE}, *commands))


def test_attributes_choose_the_profile_and_no_extension(db):
    assert db.query("above-baseline", "path function extension", copies=1) == [
        ("a7.o", "divide", "idiv"),
        ("a7.s", "divide", "idiv"),
        ("m4f.o", "scale", "vfp"),
        ("m4f.s", "scale", "vfp"),
    ]


@pytest.mark.parametrize(
    ("path", "level", "needed"),
    [
        ("m0.?", "armv6-m", set()),
        ("m3.o", "armv6-m", {"idiv", "thumb2"}),
        ("m3.o", "armv7-a", {"idiv"}),
        ("a7.?", "armv7ve", set()),
        ("rv.o", "rv32imc", set()),
        ("rv.o", "rv32i", {"m", "c"}),
    ],
)
def test_a_level_by_name(db, path, level, needed):
    breaches = db.broken(f"[[baseline]]; path = '{path}'; level = '{level}'")
    assert {message.split()[1].rstrip(",") for _, message in breaches} == needed


def test_assembly_cannot_pass_for_what_only_its_encoding_shows(db):
    [(path, message)] = db.broken("[[baseline]]; path = 'm3.s'; function = 'add'; level = 'armv6-m'")
    assert path == "m3.s" and "does not show what needs thumb2" in message


NEEDS = """double twice(double *a) { return a[0] + a[1]; }
float scale(float *a) { return a[0] * a[1]; }
float most(float a, float b) { return __builtin_fmaxf(a, b); }
void carry(double *to) { register double kept __asm__("d8") = *to; __asm__ volatile("" : "+w"(kept)); to[1] = kept; }
int count(int *p) { return __atomic_fetch_add(p, 1, __ATOMIC_SEQ_CST); }
int plain(int a) { return a + 5; }
"""
WIDTHS = """int plain(int a) { return a + 5; }
int seventh(int a, int b, int c, int d, int e, int f, int g) { return g; }
int through(int a, int b, int c, int d, int e, int f, int *g) { return *g; }
"""
UPPER = ".syntax unified\n.fpu vfpv3\n.type upper,%function\nupper: vpush {d15-d16}\nvpop {d15-d16}\nbx lr\n"
ARM = "arm-none-eabi-gcc -mfloat-abi=softfp"
PROCESSORS = {
    "m4": f"{ARM} -mcpu=cortex-m4 -mfpu=fpv4-sp-d16 arm.c",
    "m7": f"{ARM} -mcpu=cortex-m7 -mfpu=fpv5-d16 arm.c",
    "m33": f"{ARM} -mcpu=cortex-m33 -mfpu=fpv5-sp-d16 arm.c",
    "a32": f"{ARM} -mcpu=cortex-a8 -mfpu=vfpv3-d16 -marm arm.c",
    "t32": f"{ARM} -mcpu=cortex-a8 -mfpu=vfpv3-d16 -mthumb arm.c",
    "rv64": "riscv64-linux-gnu-gcc -march=rv64imac -mabi=lp64 rv.c",
    "rv32": "riscv64-linux-gnu-gcc -march=rv32imac -mabi=ilp32 rv.c",
    "rv32e": "riscv64-linux-gnu-gcc -march=rv32emc -mabi=ilp32e rv.c",
}
FORMS = {"s": "-S", "o": "-c", "elf": "-nostdlib -static -Wl,-e,plain,--unresolved-symbols=ignore-all"}
BY_HAND = {
    "upper.s": UPPER,
    "implied.s": ".cpu cortex-m4\n.syntax unified\n.type f,%function\nf: adds r0, #1\nbx lr\n",
    "narrow.s": ".option nopic\n.type f,@function\nf: addi a0, a0, 1\nret\n",
    "wide.s": ".option nopic\n.type f,@function\nf: ld a0, 0(a0)\nret\n",
    "macro.s": ".option nopic\n.macro get\nld a0, 0(a0)\nmv a1, t4\n.endm\n.type f,@function\nf: get\nret\n",
}


@pytest.fixture(scope="module")
def processors(tmp_path_factory):
    folder = tmp_path_factory.mktemp("processors")
    commands = [
        f"{command} -O2 {flags} -o out/{name}.{end}"
        for name, command in PROCESSORS.items()
        for end, flags in FORMS.items()
    ]
    sources = {"arm.c": NEEDS, "rv.c": WIDTHS} | {f"out/{name}": text for name, text in BY_HAND.items()}
    out = build(folder, sources, *commands, "arm-none-eabi-strip out/m4.elf -o out/stripped.elf")
    (out / "rv64.lst").write_text(run_tool("riscv64-linux-gnu-objdump", "-dr", out / "rv64.o"))
    return index(folder, out)


def needs(db, path, keys):
    """By function, the extensions for which it breaks the rule."""
    found = {}
    for function, message in db.broken(f"[[baseline]]; path = '{path}'; {keys}"):
        found.setdefault(function, set()).add(message.split()[1].rstrip(","))
    return found


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(
    ("name", "keys", "needed"),
    [
        ("m4", "level = 'armv7e-m'; allow = 'vfp'", {}),
        ("m7", "level = 'armv7e-m'; allow = 'vfp'", {"twice": {"fp64"}, "most": {"fpv5"}}),
        ("m7", "allow = ['vfp', 'fp64', 'fpv5']", {}),
        ("m33", "allow = 'vfp'", {}),
        ("m33", "level = 'armv7e-m'; allow = ['vfp', 'fpv5']", {"count": {"acquire-release"}}),
        ("a32", "", {}),
        ("a32", "level = 'armv7-m'; function = 'plain'", {"plain": {"a32"}}),
        ("t32", "level = 'armv7-m'; function = 'plain'", {}),
        ("rv64", "level = 'rv64imac'", {}),
        ("rv64", "level = 'rv32imac'", {name: {"rv64"} for name in ("plain", "seventh", "through")}),
        ("rv32", "", {}),
        ("rv32", "level = 'rva20u64'", {name: {"rv32"} for name in ("plain", "seventh", "through")}),
        ("rv32", "level = 'rv32emc'", {"seventh": {"x16-x31"}, "through": {"x16-x31"}}),
        ("rv32e", "level = 'rv32emc'", {}),
    ],
)
def test_the_state_the_width_the_registers_and_the_precision_count(processors, form, name, keys, needed):
    assert needs(processors, f"{name}.{form}", keys) == needed


@pytest.mark.parametrize(
    ("path", "keys", "needed"),
    [
        ("upper.s", "level = 'armv7-r'; allow = ['vfp', 'fp64']", {"upper": {"d32"}}),
        ("upper.s", "", {}),
        ("implied.s", "", {}),
        ("stripped.elf", "allow = 'vfp'", {}),
        ("narrow.s", "level = 'rv32ec'", {}),
        ("wide.s", "level = 'rv32imac'", {"f": {"rv64"}}),
        ("macro.s", "level = 'rv32ec'", {"f": {"rv64", "x16-x31"}}),
        ("macro.s", "", {}),
        ("rv64.lst", "level = 'rv32imac'; function = 'seventh'", {"seventh": {"rv64"}}),
    ],
)
def test_files_that_say_less_of_themselves(processors, path, keys, needed):
    assert needs(processors, path, keys) == needed


def test_a_level_of_another_instruction_set_is_an_error(processors):
    [finding] = processors.check("[[baseline]]; path = 'm4.o'; level = 'rv32imac'")
    assert finding.status == "error" and "they hold arm" in finding.message


def test_code_that_an_earlier_release_read_does_not_pass(tmp_path):
    db = index(tmp_path, build(tmp_path, {"x.c": SOURCE}, f"{COMPILERS['m3']} -Os -c x.c -o out/x.o"))
    assert db.broken("[[baseline]]") == []
    with closing(sqlite3.connect(db.db)) as connection, connection:
        connection.execute("UPDATE _unit SET recipe = 2")
    [(path, message)] = db.broken("[[baseline]]")
    assert path == "x.o" and message.endswith("ingest it again")


def test_an_extension_that_the_base_could_not_show_raises_no_alert(tmp_path):
    def snapshot(expression):
        source = f"double f(double *a) {{ return {expression}; }}"
        return index(tmp_path, build(tmp_path, {"arm.c": source}, f"{PROCESSORS['m7']} -O2 -c -o out/x.o"))

    with closing(sqlite3.connect(snapshot("*(float *)a *= 3, a[1]").db)) as connection:
        db = snapshot("a[0] * a[1]")
        assert ["fp64" in message for _, message in db.broken("[[alerts]]")] == [True]
        with connection:
            connection.execute("UPDATE _unit SET recipe = 2 WHERE id = (SELECT min(id) FROM _unit)")
    assert db.broken("[[alerts]]") == []


DISPATCH = """#define WIDE __attribute__((target("avx2"), noinline))
#define SUM(name) int name(int *p) { int s = 0; for (int i = 0; i < 64; i++) s += p[i] * K; return s; }
#define K 3
__attribute__((target_clones("avx2", "default"))) SUM(cloned)
#define K 5
static WIDE SUM(leaked)
static int plain(int *p) { return *p; }
static void *choose(void) { return __builtin_cpu_supports("avx2") ? (void *)leaked : plain; }
int chosen(int *) __attribute__((ifunc("choose")));
#define K 7
static WIDE SUM(only)
static void *no_choice(void) { return only; }
int forced(int *) __attribute__((ifunc("no_choice")));
int main(int n, int *p) { return cloned(p) + chosen(p) + forced(p) + leaked(p); }
"""


def test_code_behind_an_ifunc_is_left_out_unless_it_can_run_anywhere(tmp_path):
    commands = [f"gcc -w -O3 {flags} x.c -o out/{name}" for flags, name in (("", "app"), ("-c", "x.o"), ("-S", "x.s"))]
    db = index(tmp_path, build(tmp_path, {"x.c": DISPATCH}, *commands))
    for path in ("app", "x.o", "x.s"):
        listed = [set(db.query("above-baseline", "function", path=path, dispatched=flag)) for flag in (0, 1)]
        assert listed[0] == {("leaked",), ("only",)} and listed[0] | {("cloned.avx2",)} <= listed[1], path
    rule = "[[baseline]]; function = 'cloned*'; allow_dispatch = "
    assert [bool(db.broken(rule + flag)) for flag in ("true", "false")] == [False, True]
