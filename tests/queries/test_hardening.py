"""How files and functions are hardened, against the flags that they were built with."""

import pytest

from support import build, index

SOURCE = """#include <string.h>
__attribute__((noinline)) int copy(const char *text, int n) { char b[40]; strcpy(b, text); return b[n]; }
int main(int n, char **words) { return copy(words[0], n); }
"""
PORTABLE = """void use(char *p) { __asm__ volatile("" :: "r"(p) : "memory"); }
int f(int n) { char b[64]; use(b); return b[n]; }
int bare(int n) { return n * 3; }
"""
PE = "clang --target=x86_64-pc-windows-msvc -nostdlib -fuse-ld=lld y.c -Wl,/entry:bare,/subsystem:console"
MAC = "clang --target=x86_64-apple-macos10.14 -fno-stack-protector -nostdlib -fuse-ld=lld y.c -e _bare"
# By file: the command, and then kind, is_pie, relro, is_nx and is_fortified.
BUILDS = {
    "hard": ("gcc -O2 -pie -fPIE -D_FORTIFY_SOURCE=2 -Wl,-z,relro,-z,now x.c", "executable", 1, "full", 1, 1),
    "partial": ("gcc -O2 -pie -fPIE -Wl,-z,relro,-z,lazy x.c", "executable", 1, "partial", 1, 0),
    "soft": ("gcc -O2 -no-pie -Wl,-z,norelro,-z,execstack x.c", "executable", 0, "none", 0, 0),
    "lib.so": ("gcc -O2 -shared -fPIC -s -D_FORTIFY_SOURCE=2 -Wl,-z,relro x.c", "library", 1, "partial", 1, 1),
    "alone.so": ("gcc -O2 -shared -fPIC -s -nostdlib -Wl,-z,relro,-z,now y.c", "library", 1, "full", 1, 0),
    "x.o": ("gcc -O2 -c x.c", "object", None, None, 1, 0),
    "hard.exe": (PE, "executable", 1, "full", 1, None),
    "soft.exe": (f"{PE},/dynamicbase:no,/nxcompat:no", "executable", 0, "full", 0, None),
    "mac": (MAC, "executable", 1, "full", 1, 0),
    "fixed-mac": (f"{MAC} -Wl,-no_pie", "executable", 0, "full", 1, 0),
}


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hardening")
    commands = [f"{command} -o out/{name}" for name, (command, *_) in BUILDS.items()]
    return index(folder, build(folder, {"x.c": SOURCE, "y.c": PORTABLE}, *commands))


def test_the_columns_follow_the_flags(files):
    rows = files.query("file-hardening", "path kind is_pie relro is_nx is_fortified", copies=1)
    assert {path: tuple(rest) for path, *rest in rows} == {name: each[1:] for name, each in BUILDS.items()}


@pytest.mark.parametrize(
    ("protection", "lacking"),
    [
        ("pie", ["soft", "soft.exe"]),
        ("relro", ["soft"]),
        ("full_relro", ["lib.so", "partial", "soft"]),
        ("nx", ["soft", "soft.exe"]),
        ("fortify", ["alone.so", "partial", "soft", "x.o"]),
    ],
)
def test_the_rule_requires_them(files, protection, lacking):
    rule = f"[[hardening]]; require = '{protection}'; exclude_path = '*mac'"
    assert [path for path, _ in files.broken(rule)] == lacking


def test_a_protection_that_applies_to_no_file_is_an_error(files):
    [finding] = files.check("[[hardening]]; require = 'pie'; path = '*.o'")
    assert finding.status == "error"


GUARD = (
    "long __stack_chk_guard; void __stack_chk_fail(void) { for (;;); } void __stack_chk_fail_local(void) { for (;;); }"
)


@pytest.mark.parametrize(
    "compiler",
    ["gcc", "gcc -m32", "aarch64-linux-gnu-gcc", "riscv64-linux-gnu-gcc", "arm-none-eabi-gcc -mcpu=cortex-m3"],
)
def test_the_stack_protector_shows_in_a_stripped_static_program(tmp_path, compiler):
    start = "int f(int), bare(int); int _start(int n) { return f(n) + bare(n); }"
    link = f"{compiler} -O1 -fno-pic -fno-inline -static -nostdlib y.c z.c"
    out = build(
        tmp_path,
        {"y.c": PORTABLE, "z.c": start + GUARD},
        f"{link} -fstack-protector-strong -o out/named",
        f"{link} -fstack-protector-strong -s -o out/stripped",
        f"{link} -fno-stack-protector -s -o out/without",
    )
    db = index(tmp_path, out)
    address = db.value("SELECT address FROM functions WHERE name = 'f'")
    assert db.rows("SELECT path, address FROM functions WHERE has_stack_protector ORDER BY 1") == [
        ("named", address),
        ("stripped", address),
    ]
    assert [path for path, _ in db.broken("[[hardening]]; per = 'file'; require = 'stack_protector'")] == ["without"]


def test_the_stack_protector_of_windows(tmp_path):
    commands = [
        f"clang --target={target}-pc-windows-msvc -O1 -fno-inline -fstack-protector-strong -c y.c -o out/{target}.obj"
        for target in ("i686", "x86_64", "aarch64", "arm64ec")
    ]
    db = index(tmp_path, build(tmp_path, {"y.c": PORTABLE}, *commands))
    assert [name.lstrip("_#") for name, has in db.query("hardening", "function stack_protector") if has] == ["f"] * 4
