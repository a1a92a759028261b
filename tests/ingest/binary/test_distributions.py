"""Debug data as distributions rework it gives what the compiler's own gives."""

import lzma
import re
import shutil

import pytest

from codegendb.ingest.common.source_paths import source_path
from support import build, index, need, run_tool, write_tree

HEADER = """inline const int shared_table[10] = {1, 2, 3};
struct Box { int a, b, c; long d; static int count; int sum() const { return a + b * count; } };
extern volatile int sink;
static inline int square(int v) { sink = v; return v * v + sink; }
inline int norm(const Box &box) { return square(box.sum()) + square(box.c); }
"""
SOURCES = {
    "inc/box.h": HEADER,
    "src/a.cc": '#include "box.h"\nnamespace n { int counts[30] = {3}; }\nint Box::count = 4; Box one;\n'
    "volatile int sink;\nint get(int i) { return shared_table[i] + n::counts[i]++ + norm(one); }\n",
    "src/main.cc": '#include "box.h"\nBox two; int get(int);\n'
    "int main(int c, char **) { return get(c) + shared_table[c] + norm(two); }\n",
}
COMPILE = "-std=c++17 -O2 -g -Iinc src/a.cc src/main.cc"
INLINED = """SELECT function, idx, depth, inlined, source_file, source_line FROM inline_frames
  JOIN snapshots USING (snapshot) WHERE is_latest AND path GLOB ? ORDER BY 1, 2, 3"""
VARIABLES = """SELECT name, source_file FROM sizes
  JOIN snapshots USING (snapshot) WHERE is_latest AND path GLOB ? AND name NOT NULL ORDER BY 1, 2"""
WARNINGS = "SELECT message FROM diagnostics JOIN snapshots USING (snapshot) WHERE is_latest"


def facts(db, path):
    inlined, variables = db.rows(INLINED, path), db.rows(VARIABLES, path)
    assert {"square", "_ZNK3Box3sumEv"} <= {row[3].removeprefix("_ZL6").removesuffix("i") for row in inlined}
    assert {("shared_table", "inc/box.h"), ("_ZN1n6countsE", "src/a.cc")} <= set(variables)
    return inlined, variables


@pytest.mark.parametrize("version", ["-gdwarf-4", "-gdwarf-5", "-gdwarf-3 -gstrict-dwarf"])
@pytest.mark.parametrize("dwz", ["", "-m out/shared -M shared", "-5 -m out/shared -M shared"])
def test_dwz_changes_nothing(tmp_path, version, dwz):
    steps = [f"g++ {COMPILE} {version} -o out/plain", "cp out/plain out/app", f"g++ {COMPILE} {version} -Os -o other"]
    out = build(tmp_path, SOURCES, *steps, f"dwz {dwz} out/app other")
    assert (out / "app").read_bytes() != (out / "plain").read_bytes()
    db = index(tmp_path, out, inlines=True)
    assert facts(db, "app") == facts(db, "plain")
    assert db.column("SELECT path FROM files ORDER BY 1") == ["app", "plain"] and db.column(WARNINGS) == []


@pytest.fixture(scope="module")
def packaged(tmp_path_factory):
    """Laid out as Debian does it: a stripped program, and a tree of debug files with the shared one."""
    folder, shared = tmp_path_factory.mktemp("packaged"), "usr/lib/debug/.dwz/x86_64-linux-gnu/app.debug"
    steps = [f"g++ {COMPILE} -Wl,--build-id=0xabcdef01 -o plain", "cp plain app", f"g++ {COMPILE} -Os -o other"]
    steps += ["mkdir -p dbg/usr/lib/debug/.dwz/x86_64-linux-gnu dbg/usr/lib/debug/.build-id/ab"]
    steps += [f"dwz -m dbg/{shared} -M /{shared} app other", f"objcopy --compress-debug-sections dbg/{shared}"]
    steps += ["objcopy --only-keep-debug --compress-debug-sections app dbg/usr/lib/debug/.build-id/ab/cdef01.debug"]
    build(folder, SOURCES, *steps, "strip app -o out/app", "tar czf dbg.tgz -C dbg usr", "tar cf app.tar -C out app")
    return folder


def test_the_shared_file_is_found_in_a_package_or_a_debug_folder(tmp_path, packaged):
    wanted = facts(index(tmp_path, packaged / "plain", inlines=True), "plain")
    db = index(tmp_path, [packaged / "app.tar", packaged / "dbg.tgz"], inlines=True, include=["app"])
    assert facts(db, "app.tar(app)") == wanted
    db = index(tmp_path, packaged / "out", inlines=True, debug_dirs=[packaged / "dbg/usr/lib/debug"])
    assert facts(db, "app") == wanted and db.column(WARNINGS) == []


@pytest.mark.parametrize("fault", ["was not found", "is of another build"])
def test_a_shared_file_that_cannot_serve_is_a_warning(tmp_path, packaged, fault):
    store = shutil.copytree(packaged / "dbg/usr/lib/debug", tmp_path / "store")
    shared = store / ".dwz/x86_64-linux-gnu/app.debug"
    shared.unlink() if fault == "was not found" else shutil.copy(packaged / "other", shared)
    [said] = index(tmp_path, packaged / "out", debug_dirs=[store]).column(WARNINGS)
    assert said.startswith("the debug file app.debug, ") and fault in said


@pytest.mark.parametrize(
    "compiler", ["g++", "g++ -gdwarf-4", "g++ -fdebug-types-section", "clang++ -fdebug-types-section"]
)
def test_split_dwarf_serves_from_beside_the_program(tmp_path, compiler):
    steps = [
        f"{compiler} {COMPILE} -o out/plain",
        f"{compiler} {COMPILE} -gsplit-dwarf -c",
        "g++ a.o main.o -o out/app",
    ]
    out = build(tmp_path / "build", SOURCES, *steps, "mv a.dwo main.dwo out")
    db = index(tmp_path, out.rename(tmp_path / "moved"), inlines=True)
    assert facts(db, "app") == facts(db, "plain") and db.column(WARNINGS) == []


@pytest.mark.parametrize("prefix", ["", "arm-linux-gnueabihf-"])
def test_mini_debug_info_names_functions(tmp_path, prefix):
    source = (
        "static __attribute__((noipa)) int inner(int n) { return n * 7; }\nint main(int n) { return inner(n) + 1; }"
    )
    steps = [f"{prefix}gcc -w -O2 -g a.c -o out/whole", f"{prefix}objcopy --only-keep-debug out/whole debug"]
    steps += [
        f"{prefix}objcopy -S --keep-symbol=inner --keep-symbol=main debug mini",
        f"{prefix}strip out/whole -o bare",
    ]
    out = build(tmp_path, {"a.c": source}, *steps)
    packed = lzma.compress((tmp_path / "mini").read_bytes())
    for name, section in {"app": packed, "cut": packed[:-40], "text": lzma.compress(b"text")}.items():
        write_tree(tmp_path, {"section": section})
        run_tool(f"{prefix}objcopy", "--add-section=.gnu_debugdata=section", "bare", out / name, cwd=tmp_path)
    db = index(tmp_path, out)
    code = "SELECT function, address, text FROM instructions WHERE path = ? AND function IN ('inner', 'main')"
    assert db.rows(code, "app") == db.rows(code, "whole") != []
    said = db.rows("SELECT path, instr(message, '.gnu_debugdata could not be read') > 0 FROM diagnostics ORDER BY 1")
    assert said == [("cut", 1), ("text", 1)] and set(db.column("SELECT status FROM files")) == {"ok"}


@pytest.mark.parametrize(
    ("link", "said"),
    [
        ("--target=x86_64-pc-windows-msvc -gcodeview -Wl,-entry:main", "the debug file app.pdb was not found"),
        ("--target=arm64-apple-macos11", "(a dSYM) was not found"),
    ],
)
def test_a_missing_pdb_or_dsym_is_a_warning(tmp_path, link, said):
    clang = f"clang {link} -fuse-ld=lld -nostdlib"
    steps = [f"{clang} -g -c a.c -o a.o", f"{clang} -g a.o -o app.exe", f"{clang} -g0 a.c -o out/bare.exe"]
    db = index(
        tmp_path, build(tmp_path, {"a.c": "int main(void) { return 0; }"}, *steps, "cp app.exe out", "rm -f app.pdb")
    )
    assert [(path, said in message) for path, message in db.rows("SELECT path, message FROM diagnostics")] == [
        ("app.exe", True)
    ]


MIX = "static inline __attribute__((always_inline)) int mix(int x) { volatile int y = x * 31; return y ^ (y >> 3); }"
TREE = {
    "inc/u.h": MIX,
    "one/util.c": '#include "../inc/u.h"\nint f(int x) { return mix(x) + 1; }',
    "two/util.c": '#include "u.h"\nint f(int);\nint main(int x, char **v) { return mix(x) + f(x); }',
}
FILES = "SELECT source_file FROM instructions WHERE source_file NOT NULL UNION SELECT source_file FROM inline_frames"


@pytest.mark.parametrize("compiler", ["gcc -gdwarf-4", "gcc -gdwarf-5", "clang -gdwarf-5"])
@pytest.mark.parametrize(
    ("steps", "names"),
    [
        (["CC -Iinc ./one/util.c two//util.c -o out/app"], "inc/u.h one/util.c two/util.c"),
        (["cd out; CC -ITOP/inc ../one/util.c ../two/util.c -o app"], "../inc/u.h ../one/util.c ../two/util.c"),
        (["cd one; CC -c util.c", "CC -Iinc two/util.c one/util.o -o out/app"], "TOP/inc/u.h util.c two/util.c"),
        (
            ["cd one; CC -c util.c", "cd two; CC -I../inc util.c ../one/util.o -o ../out/app"],
            "../inc/u.h TOP/one/util.c TOP/two/util.c",
        ),
        (
            ["cd one; CC MAP -c util.c", "CC MAP -Iinc two/util.c one/util.o -o out/app"],
            "./inc/u.h util.c two/util.c",
        ),
    ],
)
def test_a_source_file_has_one_name_of_its_own(tmp_path, compiler, steps, names):
    def filled(text):
        return text.replace("MAP", "-ffile-prefix-map=TOP=.").replace("TOP", str(tmp_path))

    tool, flag = compiler.split()
    commands = [f"sh -c '{filled(step).replace('CC', f'{need(tool)} -O2 {flag}')}'" for step in steps]
    db = index(tmp_path, build(tmp_path, TREE, *commands), inlines=True)
    assert sorted(db.column(FILES)) == sorted(filled(names).split())


@pytest.mark.parametrize(
    ("name", "build_folder", "wanted"),
    [
        ("one/../inc/./u.h", None, "inc/u.h"),
        ("../build/made.c", "/p/build", "made.c"),
        ("/p/build/../src/a.c", "/p/build", "../src/a.c"),
        ("/usr/lib/gcc/../../include/c++/vector", "/p", "/usr/include/c++/vector"),
        ("C:\\p\\one\\..\\u.h", "C:\\p", "u.h"),
        ("./lib/a.c", "./obj", "./lib/a.c"),
        ("..a/b..", "/p", "..a/b.."),
    ],
)
def test_detours_leave_a_path(name, build_folder, wanted):
    assert source_path(name, None, build_folder) == wanted


@pytest.mark.parametrize(("machine", "flags"), [("arm64", ""), ("arm64", "-s -w"), ("arm", "")])
def test_gos_literal_pools_and_traps_are_no_damage(tmp_path, machine, flags):
    go = f"env GOOS=linux GOARCH={machine} CGO_ENABLED=0 {need('go')} build '-ldflags={flags}' -o out/app main.go"
    db = index(tmp_path, build(tmp_path, {"main.go": 'package main\nfunc main() { println("a") }'}, go), jobs=2)
    assert db.column(WARNINGS) == []
    assert set(db.column("SELECT text FROM instructions WHERE opcode = 'udf'")) <= {"udf #0", "udf #0x0"}


@pytest.mark.parametrize(
    "target",
    [
        "x86_64-linux",
        "x86_64-linux -fcf-protection",
        "aarch64-linux -mbranch-protection=bti",
        "armv7-linux-gnueabihf",
        "thumbv7-linux-gnueabihf",
        "riscv64-linux",
    ],
)
def test_a_cfi_jump_table_is_no_damage(tmp_path, target):
    source = """__attribute__((noinline)) int one(int n) { return n * 5; }
    __attribute__((noinline)) int two(int n) { return n + 1; }
    int (*const table[])(int) = {one, two};
    int start(int n) { return table[n & 1](n); }"""
    flags = "-O2 -flto -fvisibility=hidden -fsanitize=cfi-icall -fno-sanitize-ignorelist -fuse-ld=lld -nostdlib"
    db = index(tmp_path, build(tmp_path, {"a.c": source}, f"clang --target={target} {flags} -e start a.c -o out/app"))
    assert db.column(WARNINGS) == []
    assert db.rows("SELECT function, callee FROM calls WHERE callee GLOB '*.cfi'") == [
        ("one", "one.cfi"),
        ("two", "two.cfi"),
    ]


def test_the_signature_of_gos_crypto_is_data(tmp_path):
    source = 'package main\nimport "crypto/sha256"\nfunc main() { println(sha256.New().Sum(nil)) }'
    go = f"env GOOS=linux GOARCH=amd64 CGO_ENABLED=0 {need('go')} build -o out/app main.go"
    db = index(tmp_path, build(tmp_path, {"main.go": source}, go), jobs=2)
    assert db.column(WARNINGS) == []
    assert db.column("SELECT opcode FROM instructions WHERE function GLOB '*sig.StandardCrypto*'") == ["jmp", "ret"]


def test_landing_pads_of_a_stripped_thumb_function_are_thumb(tmp_path):
    pads = "b 1b\n" * 16
    source = f".syntax unified\n.thumb\n.globl f\n.type f, %function\nf:\n1: movs r0, #1\nbx lr\n{pads}.size f, .-f\n"
    out = build(tmp_path, {"a.s": source}, "arm-linux-gnueabihf-gcc -shared -nostdlib -s a.s -o out/liba.so")
    assert index(tmp_path, out).column("SELECT size FROM instructions WHERE function = 'f'") == [2] * 18


def test_a_function_is_where_its_address_says_though_its_section_index_is_stale(tmp_path):
    out = build(tmp_path, {"a.c": "int f(int n) { return n * 77; }"}, "gcc -O1 -shared -fPIC -s a.c -o out/liba.so")
    headers, data = run_tool("readelf", "-SW", "--dyn-syms", out / "liba.so"), bytearray((out / "liba.so").read_bytes())
    table = int(re.search(r"\.dynsym +DYNSYM +\w+ (\w+)", headers)[1], 16)
    number, section = map(int, re.search(r"(\d+): .* (\d+) f\n", headers).groups())
    data[table + 24 * number + 6] = section - 1  # st_shndx of an Elf64_Sym
    (out / "liba.so").write_bytes(data)
    db = index(tmp_path, out)
    assert db.column(WARNINGS) == []
    assert db.column("SELECT opcode FROM instructions WHERE function = 'f' ORDER BY idx") == ["imul", "ret"]
