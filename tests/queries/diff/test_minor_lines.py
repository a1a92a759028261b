"""Sources that gain lines above them, built by real compilers. Only a number that is a line may move."""

import re

import pytest

from support import run_tool

SOURCE = r"""
void __assert_fail(const char *, const char *, unsigned, const char *) __attribute__((noreturn));
void __assert_func(const char *, int, const char *, const char *) __attribute__((noreturn));
void report(const char *, int, int), wait(int);
#define CHECK(x) ((x) ? (void)0 : __assert_fail(#x, __FILE__, __LINE__, "here"))
#line 10
int asserts(int *p) { CHECK(p); return *p; }
int newlib(int *p) { if (!p) __assert_func(__FILE__, __LINE__, "here", "p"); return *p; }
int several(int *p, int n) {
    CHECK(p);
    CHECK(n > 3);
    return p[n];
}
int logs(int n) { report(__FILE__, __LINE__, 77); return n; }
int also_changes(int *p) { CHECK(p); return p[3 + MOVED]; }
int other_argument(int n) { report(__FILE__, __LINE__, 77 + MOVED); return n; }
int by_chance(int n) { wait(__LINE__); return n; }
int returns_line(int n) { report(__FILE__, n, n); return __LINE__; }
#line 255
int past_a_byte(int *p) { CHECK(p); return *p; }
#line 2047
int past_twelve_bits(int *p) { CHECK(p); return *p; }
#line 5001
int far_down(int n) { CHECK(n); report(__FILE__, __LINE__, 77); return n; }
"""
ASSERTING = {"asserts", "newlib", "several", "past_a_byte", "past_twelve_bits"}
LOGGING = {"logs", "far_down"}
CHANGING = {"also_changes", "other_argument", "by_chance", "returns_line"}
LINKED = "-shared -fPIC -nostdlib"
BUILDS = {
    "ir.ll": "clang -O2 -S -emit-llvm",
    "ir-g.ll": "clang -g -O0 -S -emit-llvm",
    "x86-g.s": "clang --target=x86_64-linux-gnu -g -Os -S",
    "x86-g.so": f"gcc -g -O2 {LINKED}",
    "i386-g.o": "clang --target=i386-linux-gnu -g -O2 -c",
    "i386.s": "clang --target=i386-linux-gnu -fno-pic -O0 -S",
    "windows.o": "clang --target=x86_64-windows-gnu -O2 -c",
    "aarch64-g.o": "aarch64-linux-gnu-gcc -g -O2 -c",
    "aarch64.so": f"aarch64-linux-gnu-gcc -Os {LINKED}",
    "macho.s": "clang --target=arm64-apple-macos -O2 -S",
    "arm-g.s": "arm-linux-gnueabihf-gcc -g -O2 -S",
    "arm.so": f"arm-linux-gnueabihf-gcc -O2 {LINKED}",
    "thumb1-g.o": "arm-none-eabi-gcc -mcpu=cortex-m0 -g -Os -c",
    "riscv-g.s": "riscv64-linux-gnu-gcc -g -O0 -S",
    "riscv-g.so": f"riscv64-linux-gnu-gcc -g -O2 {LINKED}",
    "riscv.o": "clang --target=riscv64-linux-gnu -O2 -c",
}


def build(tmp_path_factory, compare, name, source, builds):
    """`source` gives the text of the old side, 0, or the new, 1. Returns each file's listed functions."""
    trees = []
    for moved in (0, 1):
        folder = tmp_path_factory.mktemp("lines")
        (folder / name).write_text(source(moved))
        trees.append(tree := tmp_path_factory.mktemp("build"))
        for path, command in builds.items():
            run_tool(*command.split(), name, "-o", tree / path, cwd=folder)
    functions = compare(*trees).functions
    return {path: {each.name.lstrip("_"): each for each in functions if each.path == path} for path in builds}


def summary(change):
    return "moved" if change.status == "minor" and change.causes[0].text == "source lines moved" else change.status


@pytest.fixture(scope="module")
def changes(compare, tmp_path_factory):
    def source(moved):
        text = re.sub(r"#line (\d+)", lambda found: f"#line {int(found[1]) + 2 * moved}", SOURCE)
        return text.replace("MOVED", str(moved))

    return build(tmp_path_factory, compare, "a.c", source, BUILDS)


@pytest.mark.parametrize("path", BUILDS)
def test_lines_in_calls(changes, path):
    """A logging macro's line is known for one only from a line table."""
    moved = ASSERTING | (LOGGING if "-g." in path else set())
    owners = {}
    for name, change in changes[path].items():  # GCC may split the failing path off, as `asserts.part.0`
        owners.setdefault(name.partition(".")[0], set()).add(summary(change))
    got = {name: "changed" if "changed" in found else found.pop() for name, found in owners.items()}
    assert got == {name: "moved" if name in moved else "changed" for name in ASSERTING | LOGGING | CHANGING}


RUST = """#![no_std]
{0}
#[no_mangle] pub fn indexes(v: &[u32], o: Option<u32>) -> u32 {{ v[2] + o.unwrap() }}
#[no_mangle] pub fn also_changes(v: &[u32]) -> u32 {{ v[2 + {1}] }}
#[no_mangle] pub fn lookalike() -> &'static (&'static str, u32, u32) {{ &("a.txt", 3 + {1}, 4) }}
#[panic_handler] fn stop(_: &core::panic::PanicInfo) -> ! {{ loop {{}} }}
"""


def test_rust_locations(compare, tmp_path_factory):
    rustc = "rustc -O -Cpanic=abort --crate-type=cdylib --emit="
    builds = {"a.ll": rustc + "llvm-ir", "a.s": rustc + "asm", "a.o": rustc + "obj", "a.so": rustc + "link"}
    found = build(tmp_path_factory, compare, "a.rs", lambda moved: RUST.format("\n " * moved, moved), builds)
    wanted = {"indexes": "moved", "also_changes": "changed", "lookalike": "changed"}
    assert {path: {name: summary(found[path][name]) for name in wanted} for path in builds} == dict.fromkeys(
        builds, wanted
    )


LOCATION = r"""
@file = private unnamed_addr constant [5 x i8] c"a.rs\00"
@alloc1 = private constant <{{ ptr, i{0}, i32, i32 }}> <{{ ptr @file, i{0} 4, i32 {1}, i32 9 }}>
declare void @panic(ptr)
define void @f() {{
  call void @panic(ptr @alloc1)
  unreachable
}}
"""


@pytest.mark.parametrize(
    ("target", "bits"),
    [("aarch64", 64), ("thumbv7m-none-eabi", 32), ("thumbv6m-none-eabi", 32), ("riscv64", 64), ("riscv32", 32)],
)
def test_locations_on_other_machines(compare, tmp_path_factory, target, bits):
    builds = {f"a.{suffix}": f"clang -w --target={target} -O2 {flag}" for suffix, flag in (("s", "-S"), ("o", "-c"))}
    found = build(tmp_path_factory, compare, "a.ll", lambda moved: LOCATION.format(bits, 7 + moved), builds)
    assert {path: summary(found[path]["f"]) for path in builds} == dict.fromkeys(builds, "moved")


def test_sanitiser_locations(compare, tmp_path_factory):
    def source(moved):
        text = "int adds(int a, int *b) { return a + *b; }\ntypedef int T;\nT retyped(T *p) { return *p; }\n"
        return "\n" * moved + text.replace("T", "ab"[moved])

    commands = {"a.ll": "clang -S -emit-llvm", "clang.s": "clang -S", "gcc.s": "gcc -S"}
    builds = {path: f"{command} -O2 -fsanitize=undefined" for path, command in commands.items()}
    found = build(tmp_path_factory, compare, "a.c", source, builds)
    assert {path: summary(found[path]["adds"]) for path in builds} == dict.fromkeys(builds, "moved")
    assert found["a.ll"]["retyped"].status == found["clang.s"]["retyped"].status == "changed"  # its message differs
