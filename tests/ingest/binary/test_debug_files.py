"""A stripped program with its debug file reads as the whole program does, and as llvm-symbolizer reads it."""

import json
import os
import shutil

import pytest

from support import build, cli, index, need, run_tool, write_tree

FONT = "static const char font[300] = {1, 2};\n"
MAIN = """#include "font.h"
int level = 5; extern int shared;
static inline int twice(int n) { return n * level; }
static __attribute__((noinline)) int hidden(int n) { static int calls = 3; return twice(font[n]) + calls++; }
int shared = 8;
int main(int count, char **words) {
  return hidden(count) + hidden(shared) + VALUE;
}
"""
SOURCES = {"main.c": MAIN, "font.h": FONT}
BARE = "-nostdlib -fuse-ld=lld -fno-stack-protector"
CODE = "SELECT function, idx, text, source_file, source_line FROM instructions WHERE path = ? ORDER BY 1, 2"
DATA = "SELECT name, kind, address, memory_size, source_file FROM sizes WHERE path = ? AND name NOT NULL ORDER BY 1, 2"


def split(name="app"):
    return [
        f"llvm-objcopy --only-keep-debug whole out/{name}.debug",
        f"llvm-objcopy --strip-all --add-gnu-debuglink=out/{name}.debug whole out/{name}",
        "cp whole out/whole",
    ]


def warnings(db):
    return db.column("SELECT message FROM diagnostics JOIN snapshots USING (snapshot) WHERE is_latest")


def symbolized(db, file, *options):
    """Ours and llvm-symbolizer's function, file and line for each instruction."""
    sql = """SELECT i.address, f.name, i.source_file, i.source_line
        FROM functions f JOIN instructions i USING (function_id) WHERE f.path = ? ORDER BY 1"""
    rows = db.rows(sql, file.name)
    asked = "".join(f"{row[0]:#x}\n" for row in rows)
    answers = run_tool(
        "llvm-symbolizer", f"--obj={file}", "--output-style=JSON", "--no-demangle", *options, input=asked
    )
    frames = [json.loads(line)["Symbol"] for line in answers.splitlines()]
    ours = [(name.lstrip("_"), os.path.basename(source or ""), line or 0) for _, name, source, line in rows]
    return ours, [(f[-1]["FunctionName"].lstrip("_"), os.path.basename(f[0]["FileName"]), f[0]["Line"]) for f in frames]


@pytest.mark.parametrize(
    "compiler",
    [
        "gcc",
        "gcc -Wl,--build-id=none",
        "gcc -c",
        "arm-linux-gnueabihf-gcc",
        "riscv64-linux-gnu-gcc -no-pie",
        f"clang -target x86_64-w64-mingw32 {BARE} -Dmain=start -Wl,-e,start",
    ],
)
def test_a_debug_link_gives_what_the_whole_file_gives(tmp_path, compiler):
    steps = [step.replace("strip-all", "strip-debug") if compiler.endswith("-c") else step for step in split()]
    db = index(
        tmp_path,
        build(tmp_path, SOURCES, f"{compiler} -O2 -g -DVALUE=1 main.c -o whole.exe", "mv whole.exe whole", *steps),
    )
    assert db.rows("SELECT path, debug_file FROM binaries ORDER BY 1") == [("app", "app.debug"), ("whole", None)]
    assert db.column("SELECT path FROM files ORDER BY 1") == ["app", "whole"] and warnings(db) == []
    assert db.rows(CODE, "app") == db.rows(CODE, "whole") and any(row[4] for row in db.rows(CODE, "app"))
    assert db.rows(DATA, "app") == db.rows(DATA, "whole")


@pytest.fixture(scope="module")
def builds(tmp_path_factory):
    """Two builds, each split by GNU's tools."""
    steps = ["objcopy --only-keep-debug --compress-debug-sections whole out/app.debug", "strip whole -o out/bare"]
    steps.append("objcopy --add-gnu-debuglink=out/app.debug out/bare out/app")
    folders = [tmp_path_factory.mktemp("split") for _ in range(2)]
    return [build(each, SOURCES, f"gcc -O2 -g -DVALUE={n} main.c -o whole", *steps) for n, each in enumerate(folders)]


def test_a_debug_file_of_another_build_or_a_damaged_one_is_a_warning(tmp_path, builds):
    stale, damaged = builds[1] / "app.debug", (builds[0] / "app.debug").read_bytes()[:3000]
    files = {"a/app.debug": stale, "b/app.debug": damaged, **{f"{each}/app": builds[0] / "app" for each in "abc"}}
    done = cli("ingest", write_tree(tmp_path / "tree", files), "--db", tmp_path / "a.db", "--exclude", "b/app.debug")
    assert "a/app: warning: the debug file app.debug is of another build" in done.stderr
    assert "b/app: warning: the debug file app.debug " in done.stderr
    assert "c/app: warning: the debug file app.debug was not found" in done.stderr and done.returncode == 0
    assert (
        cli(
            "sql", "SELECT * FROM functions WHERE name = 'hidden'", "--format=csv", "--db", tmp_path / "a.db"
        ).stdout.count("\n")
        == 1
    )


def test_a_file_is_read_again_when_its_debug_file_comes_or_goes(tmp_path, builds):
    store, tree = write_tree(tmp_path / "store", {}), write_tree(tmp_path / "tree", {"app": builds[0] / "bare"})

    def night():
        db = index(tmp_path, tree, debug_dirs=[store])
        found = db.value(
            "SELECT count(*) FROM functions JOIN snapshots USING (snapshot) WHERE is_latest AND name = 'hidden'"
        )
        return db.summary.parsed, found, db.column("SELECT build_id FROM binaries")[0]

    *first, build_id = night()
    write_tree(store, {f".build-id/{build_id[:2]}/{build_id[2:]}.debug": builds[0] / "app.debug"})
    assert [tuple(first), night()[:2], night()[:2]] == [(1, 0), (1, 1), (0, 1)]
    shutil.rmtree(store / ".build-id")
    assert night()[:2] == (0, 0)


def test_a_debug_file_anywhere_in_the_tree_serves_by_its_build_id(tmp_path, builds):
    files = {
        "bin/app": builds[0] / "bare",
        "symbols/1.debug": builds[0] / "app.debug",
        "2.debug": builds[1] / "app.debug",
    }
    db = index(tmp_path, files, include=["bin"])
    assert db.rows("SELECT path, debug_file FROM files LEFT JOIN binaries USING (file_id, path)") == [
        ("bin/app", "1.debug")
    ]


def test_a_debug_file_that_is_named_is_explained(tmp_path, builds):
    db = index(tmp_path, builds[0] / "app.debug")
    assert db.value("SELECT status FROM files") == "skipped" and "a debug file" in warnings(db)[0]


@pytest.mark.parametrize("flags", ["gcc -gdwarf-4", "gcc -gdwarf-5", "gcc -flto", "clang", "gcc -c", "clang -c"])
def test_variables_have_the_files_that_define_them(tmp_path, flags):
    sources = SOURCES | {"main.c": MAIN + "__thread int own = 2;\n"}
    keep = "-Wl,--export-dynamic" * ("flto" in flags)
    db = index(tmp_path, build(tmp_path, sources, f"{flags} {keep} -g -DVALUE=font[count] main.c -o out/app"))
    files = {name.split(".")[0]: file and os.path.normpath(file) for name, _, _, _, file in db.rows(DATA, "app")}
    assert [files[name] for name in ("font", "level", "shared", "own")] == ["font.h", "main.c", "main.c", "main.c"]
    assert ("font.h", 0, 300) in [
        (a.lstrip("./"), *rest) for a, *rest in db.query("size-by-source-file", "source_file functions data_bytes") if a
    ]


@pytest.mark.parametrize("flags", ["gcc -gdwarf-4", "gcc -gdwarf-5", "clang"])
def test_split_dwarf_is_used_only_if_its_id_matches(tmp_path, flags):
    steps = [f"{flags} -g -gsplit-dwarf -DVALUE=1 -Dshared={name} -c main.c -o {name}.o" for name in "ab"]
    out = build(tmp_path, SOURCES, *steps, "gcc a.o -o out/app")
    is_packed = flags != "gcc -gdwarf-5"  # on which llvm-dwp never ends
    if is_packed:
        run_tool("llvm-dwp", "b.dwo", "a.dwo", "-o", "package", cwd=tmp_path)

    def night():
        db = index(tmp_path, out)
        return db.value(
            "SELECT source_file FROM sizes JOIN snapshots USING (snapshot) WHERE is_latest AND name = 'level'"
        ), warnings(db)

    assert night() == ("main.c", [])
    (tmp_path / "a.dwo").rename(tmp_path / "moved")
    shutil.copy(tmp_path / "b.dwo", tmp_path / "a.dwo")
    assert night() == (None, ["the debug file a.dwo is of another build, and was not used"])
    shutil.copy(*((tmp_path / "package", out / "app.dwp") if is_packed else (tmp_path / "moved", out / "a.dwo")))
    assert night() == ("main.c", [])


def mac(folder, value=1, architectures=("arm64",)):
    steps = []
    for each in architectures:
        clang = f"clang -target {each}-apple-macos12 -O2 -g"
        steps += [f"{clang} -DVALUE={value} -c main.c -o {each}.o", f"{clang} {BARE} {each}.o -o {each}"]
        steps += [f"dsymutil --flat {each} -o {each}.dwarf"]
    dwarf, names = "out/app.dSYM/Contents/Resources/DWARF", " ".join(architectures)
    join = "llvm-lipo -create {} -output {}" if len(architectures) > 1 else "cp {} {}"
    steps += [f"mkdir -p {dwarf}", join.format(names.replace(" ", ".dwarf ") + ".dwarf", f"{dwarf}/app")]
    return build(folder, SOURCES, *steps, join.format(names, "out/app"), "llvm-strip out/app")


def test_a_dsym_gives_llvm_symbolizers_names_and_lines(tmp_path):
    out = mac(tmp_path)
    db = index(tmp_path, out)
    assert db.rows("SELECT path, is_stripped, debug_file FROM binaries") == [("app", 1, "app.dSYM")]
    ours, theirs = symbolized(db, out / "app", "--functions=short")
    assert ours == theirs and {name for name, _, _ in ours} == {"main", "hidden"}
    shutil.copy(mac(tmp_path / "other", 2) / "app", out / "app")
    assert warnings(index(tmp_path, out)) == ["the debug file app.dSYM is of another build, and was not used"]


def test_each_slice_of_a_universal_file_finds_its_own_in_the_dsym(tmp_path):
    db = index(tmp_path, mac(tmp_path, 1, ("arm64", "x86_64")))
    found = db.rows("SELECT path, source_line FROM functions WHERE name = '_hidden' ORDER BY 1")
    assert found == [("app(arm64)", 4), ("app(x86_64)", 4)] and db.value("SELECT count(*) FROM files") == 2


def windows(folder, value=1, target="x86_64", language="c"):
    flags = f"-target {target}-pc-windows-msvc -O2 -g -gcodeview {BARE} -Wl,/entry:main,/pdbaltpath:C:/build/app.pdb"
    return build(folder, SOURCES, f"clang {flags} -DVALUE={value} -x {language} main.c -o out/app.exe")


@pytest.mark.parametrize(("target", "language"), [("x86_64", "c"), ("x86_64", "c++"), ("i686", "c"), ("aarch64", "c")])
def test_a_pdb_gives_llvm_symbolizers_names_and_lines(tmp_path, target, language):
    out = windows(tmp_path, 1, target, language)
    db = index(tmp_path, out)
    assert db.rows("SELECT path, debug_file FROM binaries") == [("app.exe", "app.pdb")] and warnings(db) == []
    ours, theirs = symbolized(db, out / "app.exe", "--no-inlines")
    assert ours == theirs and {name for name, _, _ in ours} == {"main", "hidden"}
    [(size, source)] = db.rows("SELECT memory_size, source_file FROM sizes WHERE name GLOB '*level*'")
    assert size == 4 and source.endswith("main.c")


def test_a_pdb_gives_inlined_calls_and_must_match(tmp_path):
    out = windows(tmp_path)
    db = index(tmp_path, out, inlines=True)
    ours, theirs = symbolized(db, out / "app.exe")
    assert [each[1:] for each in ours] == [each[1:] for each in theirs] and ("hidden", "main.c", 3) in ours
    assert db.query("inlined-functions", "inlined")[0] == ("twice",)
    whole = (out / "app.pdb").read_bytes()
    for content, said in (
        ((windows(tmp_path / "b", 2) / "app.pdb").read_bytes(), "another build"),
        (whole[:9000], "could not be read"),
    ):
        (out / "app.pdb").write_bytes(content)
        assert said in warnings(index(tmp_path, out))[0]


GO = """package main

var table [500]int

//go:noinline
func hidden(n int) int {
	return table[n] * 7
}

func main() { println(hidden(3)) }
"""


def test_stripped_go_has_the_names_and_lines_that_its_symbols_and_dwarf_would_give(tmp_path):
    out = write_tree(tmp_path / "out", {})
    write_tree(tmp_path, {"main.go": GO})
    for name, system, mode, flags in [
        ("whole", "linux", "pie", ""),
        ("linux", "linux", "pie", "-s -w"),
        ("windows", "windows", "exe", "-s -w"),
    ]:
        env = os.environ | {"GOOS": system, "GOARCH": "amd64", "CGO_ENABLED": "0"}
        run_tool(
            need("go"),
            "build",
            f"-buildmode={mode}",
            f"-ldflags={flags}",
            "-o",
            out / name,
            "main.go",
            cwd=tmp_path,
            env=env,
        )
    db = index(tmp_path, out, jobs=2)
    sql = """SELECT function, idx, size, source_line FROM instructions
        WHERE path = ? AND (function GLOB 'main.*' OR function GLOB 'runtime.gcM*') ORDER BY 1, 2"""
    assert db.rows(sql, "linux") == db.rows(sql, "whole") and len(db.rows(sql, "linux")) > 500
    hidden = "SELECT path, package, source_file GLOB '*main.go' FROM sizes WHERE name = 'main.hidden' ORDER BY 1"
    assert db.rows(hidden) == [("linux", "main", 1), ("whole", "main", 1), ("windows", "main", 1)]


def test_literals_within_a_function_are_data_without_mapping_symbols_as_in_go(tmp_path):
    source = ".globl f; .type f,%function; f: ldr w0, 1f; ret; 1: .inst 0x02000028; .size f,.-f"
    db = index(tmp_path, build(tmp_path, {"a.s": source}, "aarch64-linux-gnu-gcc -shared -nostdlib a.s -o out/a"))
    assert warnings(db) == [] and db.column("SELECT opcode FROM instructions ORDER BY idx") == ["ldr", "ret"]
