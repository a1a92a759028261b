"""How files and functions are hardened, against the flags that they were built with."""

import json
import re
import sqlite3
from contextlib import closing

import pytest

from codegendb.model.symbol_versions import highest_of_each_family
from support import build, index, run_tool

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
        ("fortify", ["partial", "soft", "x.o"]),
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


HOOKED = """static int halve(int n) { return n / 2; }
int (*volatile hook)(int) = halve;
int main(int n, char **words) { return hook(n) + 1; }
"""
UNMARKED = ".text\n.globl bare\n.type bare,%function\nbare: ret\n.size bare,.-bare\n"
CALLS_BARE = "int bare(void); int main(void) { return bare() + 1; }"
# What the linker fills in for Control Flow Guard, which MSVC's library would otherwise bring.
LOAD_CONFIG = """.section .rdata,"dr"
.globl _load_config_used, __guard_dispatch_icall_fptr
.p2align 3
_load_config_used: .long 256
.fill 124, 1, 0
.quad __guard_fids_table, __guard_fids_count
.long __guard_flags
.fill 108, 1, 0
__guard_dispatch_icall_fptr: .quad 0
"""
CET, ALONE = "gcc -O2 -fcf-protection", "-fPIC -shared -nostdlib"
BRANCH_PROTECTION = "aarch64-linux-gnu-gcc -O2 -mbranch-protection=standard"
WINDOWS = "clang --target=x86_64-pc-windows-msvc -O1 hook.c"
GUARDED = f"{WINDOWS} -Xclang -cfguard -nostdlib -fuse-ld=lld -Wl,/entry:main,/subsystem:console,/guard:cf"
# By file: the command, its properties, and how `landing_mark` breaks, if it does.
MARKED = {
    "cet.o": (f"{CET} -c hook.c", ["ibt", "shstk"], None),
    "cet32.o": (f"{CET} -m32 -c hook.c", ["ibt", "shstk"], None),
    "returns.o": ("gcc -O2 -fcf-protection=return -c hook.c", ["shstk"], "lacks the ibt"),
    "cet.so": (f"{CET} {ALONE} hook.c", ["ibt", "shstk"], None),
    "lost.so": (f"{CET} {ALONE} hook.c bare.s", [], "lacks the ibt"),
    "bare.so": (f"gcc {ALONE} bare.s -Wl,-soname,bare.so", [], "lacks the ibt"),
    "let-down": (f"{CET} calls.c out/bare.so -Wl,-z,ibt,-z,shstk", ["ibt", "shstk"], "loads bare.so"),
    "cet": (f"{CET} hook.c -Wl,-z,ibt,-z,shstk", ["ibt", "shstk"], None),
    "cet-stripped": (f"{CET} -s hook.c -Wl,-z,ibt,-z,shstk", ["ibt", "shstk"], None),
    "plain": ("gcc -O2 -fcf-protection=none hook.c", [], "lacks the ibt"),
    "forced": ("gcc -O2 -fcf-protection=none hook.c -Wl,-z,ibt", ["ibt"], "no landing mark in 2 functions"),
    "forced-stripped": ("gcc -O2 -s -fcf-protection=none hook.c -Wl,-z,ibt", ["ibt"], "no landing mark in 2 functions"),
    "bti.so": (f"{BRANCH_PROTECTION} {ALONE} hook.c", ["bti", "pac"], None),
    "bti": (f"{BRANCH_PROTECTION} hook.c -Wl,-z,force-bti", ["bti"], None),
    "bti-lost.so": (f"{BRANCH_PROTECTION} {ALONE} hook.c bare.s", [], "lacks the bti"),
    "guarded.exe": (f"{GUARDED},/cetcompat config.s", ["cfg", "shstk"], None),
    "fixed.exe": (f"{GUARDED},/dynamicbase:no config.s", [], "lacks the cfg"),
    "flag-only.exe": (f"{GUARDED.replace('-Xclang -cfguard', '')}", [], "lacks the cfg"),
    "guarded.obj": (f"{WINDOWS} -Xclang -cfguard -c", ["cfg"], None),
    "plain.obj": (f"{WINDOWS} -c", [], "lacks the cfg"),
    "arm64e.o": ("clang --target=arm64e-apple-macos12 -O1 -c hook.c", ["pac"], "lacks the bti"),
}


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("marked")
    sources = {"hook.c": HOOKED, "bare.s": UNMARKED, "calls.c": CALLS_BARE, "config.s": LOAD_CONFIG}
    commands = [f"{command} -o out/{name}" for name, (command, *_) in MARKED.items()]
    return index(folder, build(folder, sources, *commands, f"{CET} -S hook.c -o out/cet.s", "cp bare.s out"))


def test_the_properties_follow_the_flags(marked):
    found = {path: json.loads(names) for path, names in marked.query("file-hardening", "path properties", copies=1)}
    assert found == {name: properties for name, (_, properties, _) in MARKED.items()}


@pytest.mark.parametrize(
    ("path", "breach"),
    [*((name, breach) for name, (*_, breach) in MARKED.items()), ("cet.s", None), ("bare.s", "does not show the")],
)
def test_landing_marks_pass_only_if_the_loader_enforces_them(marked, path, breach):
    messages = [
        message
        for _, message in marked.broken(f"[[hardening]]; per = 'file'; require = 'landing_mark'; path = '{path}'")
    ]
    assert [breach in each for each in messages] == [True] * (breach is not None), messages


def test_the_mark_of_a_named_function_must_be_enforced_too(marked):
    rule = "[[hardening]]; require = 'landing_mark'; function = 'main'; path = ['cet.so', 'lost.so', 'guarded.obj']"
    assert [path for path, _ in marked.broken(rule)] == ["lost.so"]


def test_a_property_can_be_required(marked):
    paths = "path = ['cet', 'forced', 'let-down', 'bti.so', '*.exe', '*.obj']"
    assert {path for path, _ in marked.broken(f"[[hardening]]; require = 'shadow_stack'; {paths}")} == {
        *("forced", "let-down", "bti.so", "fixed.exe", "flag-only.exe")
    }
    assert [path for path, _ in marked.broken("[[hardening]]; require = 'pac'; path = ['bti*', 'cet']")] == [
        *("bti", "bti-lost.so")
    ]


@pytest.mark.parametrize(
    ("target", "bits", "properties"),
    [("aarch64", 5, ["bti", "gcs"]), ("riscv64", 3, ["zicfilp", "zicfiss"]), ("riscv64", 4, ["zicfilp"])],
)
def test_the_newer_properties_are_found_after_others(tmp_path, target, bits, properties):
    note = f""".section .note.gnu.property,"a",%note
.p2align 3
.long 4, 32, 5
.asciz "GNU"
.long 0xb0008000, 4, 1, 0
.long 0xc0000000, 4, {bits}, 0
"""
    db = index(tmp_path, build(tmp_path, {"x.s": UNMARKED + note}, f"clang --target={target}-linux -c x.s -o out/x.o"))
    assert json.loads(db.value("SELECT properties FROM binaries")) == properties


def test_signing_in_the_compilers_library_excuses_nothing(tmp_path):
    helper = "int (*volatile step)(int); static __attribute__((noinline)) int inner(int n) { return step(n) + 1; }"
    sources = {"lib.c": helper + "int __helper(int n) { return inner(n) * 3; }"}
    sources["x.c"] = "int __helper(int); int main(int n) { return __helper(n) + 1; }"
    link = "-static -nostdlib -Wl,-e,main x.c lib.o"
    commands = [
        f"{BRANCH_PROTECTION} -c lib.c",
        f"aarch64-linux-gnu-gcc -O2 -mbranch-protection=none {link} -o out/plain",
        f"aarch64-linux-gnu-gcc -O2 -mbranch-protection=none {link} -s -o out/plain-stripped",
        f"{BRANCH_PROTECTION} {link} -o out/signed",
        f"{BRANCH_PROTECTION} {link} -s -o out/signed-stripped",
    ]
    db = index(tmp_path, build(tmp_path, sources, *commands))
    broken = db.broken("[[hardening]]; per = 'file'; require = 'pointer_authentication'")
    assert [path for path, _ in broken] == ["plain", "plain-stripped"]


@pytest.fixture(scope="module")
def segments(tmp_path_factory):
    folder = tmp_path_factory.mktemp("segments")
    sources = {
        "x.c": "#include <stdlib.h>\nint main(int n, char **words) { return !reallocarray(words, n, n); }",
        "open.c": "#include <fcntl.h>\nint main(int n, char **words) { return open(words[0], n); }",
        "patched.s": f"{UNMARKED}.quad outside\n",
        "bare.s": UNMARKED,
    }
    commands = [
        "gcc -O2 x.c -o out/app",
        "gcc -O2 x.c -Wl,-z,pack-relative-relocs -o out/packed",
        "gcc -nostdlib -static bare.s -Wl,-N,-e,bare -o out/omagic",
        "gcc -nostdlib -shared patched.s -Wl,-z,notext -o out/patched.so",
        "gcc -O2 -D_FORTIFY_SOURCE=2 open.c -o out/checks-open",
        "gcc -O2 -U_FORTIFY_SOURCE open.c -o out/opens",
        *(f"{prefix}-linux-gnu-gcc -c bare.s -o out/{prefix}.o" for prefix in ("aarch64", "riscv64", "x86_64")),
    ]
    return index(folder, build(folder, sources, *commands))


@pytest.mark.parametrize(
    ("keys", "lacking"),
    [
        ("require = 'no_wx_segment'", ["omagic"]),
        ("require = 'no_text_relocations'", ["patched.so"]),
        ("require = 'nx'; path = '*.o'", ["x86_64.o"]),
        ("require = 'fortify'", ["opens"]),
        ("require = 'fortify'; path = 'app'", []),
        ("max_version = 'GLIBC_2.9'; path = ['app', 'omagic']", ["app"]),
        ("max_version = 'GLIBC_2.999'", ["packed"]),
        ("max_version = ['GLIBC_2.999', 'GLIBC_ABI_DT_RELR']", []),
    ],
)
def test_segments_relocations_and_versions(segments, keys, lacking):
    assert [path for path, _ in segments.broken(f"[[hardening]]; {keys}")] == lacking


def test_the_highest_version_is_readelfs_and_is_within_its_own_limit(segments):
    printed = run_tool("readelf", "-V", segments.db.parent / "out/app")
    highest = f"GLIBC_2.{max(map(int, re.findall(r'Name: GLIBC_2.([0-9]+)', printed)))}"
    assert segments.value("SELECT needed_versions FROM binaries WHERE path = 'app'") == f'["{highest}"]'
    assert segments.broken(f"[[hardening]]; path = 'app'; max_version = '{highest}'") == []
    assert [each.status for each in segments.check("[[hardening]]; max_version = 'GLIBZ_2.28'")] == ["error"]


def test_versions_are_ordered_by_their_numbers_within_a_family():
    names = ["GLIBC_2.9", "GLIBC_2.17", "GLIBC_2.2.5", "GLIBC_PRIVATE", "SSL_1_1_0d", "SSL_1_1_0", "CXXABI_TM_1"]
    assert highest_of_each_family(names) == ["CXXABI_TM_1", "GLIBC_2.17", "GLIBC_PRIVATE", "SSL_1_1_0d"]


def test_what_an_earlier_release_did_not_read_does_not_pass(tmp_path):
    db = index(tmp_path, build(tmp_path, {"x.c": HOOKED}, f"{CET} x.c -Wl,-z,ibt,-z,shstk -o out/app"))
    keys = (
        "require = 'landing_mark'; per = 'file'",
        "require = 'shstk'",
        "require = 'no_wx_segment'",
        "max_version = 'GLIBC_9'",
    )
    assert [db.broken(f"[[hardening]]; {each}") for each in keys] == [[]] * len(keys)
    with closing(sqlite3.connect(db.db)) as connection, connection:
        connection.execute("UPDATE _binary SET properties = NULL, has_wx_segment = NULL, needed_versions = NULL")
    for each in keys:
        [(_, message)] = db.broken(f"[[hardening]]; {each}")
        assert message.endswith("ingest it again")


def test_the_kernels_guard_is_told_from_a_slot_of_windows(tmp_path):
    sources = {
        "y.c": PORTABLE + "void __stack_chk_fail(void) { for (;;); }",
        "slot.c": "int slot(void) { int *volatile at = *(int *__seg_gs *)0x28; return *at; }",
    }
    link = "-O1 -fno-pic -mcmodel=kernel -fstack-protector-strong -static -nostdlib -s -Wl,-e,f y.c"
    commands = [f"gcc {link} -o out/gcc", f"clang {link} -o out/clang"]
    commands.append("clang --target=x86_64-pc-windows-msvc -O1 -fno-stack-protector -c slot.c -o out/slot.obj")
    db = index(tmp_path, build(tmp_path, sources, *commands))
    assert db.column("SELECT path FROM functions WHERE has_stack_protector ORDER BY 1") == ["clang", "gcc"]
