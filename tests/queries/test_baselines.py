"""Which processor a file is held to."""

import pytest

from support import build, index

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
