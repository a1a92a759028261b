import json
import shlex

import pytest

from support import Indexed, cli, need, run_tool, write_tree

SOURCES = {
    "src/a.c": "int answer(void) { return VALUE; }\n",
    "src/b c.c": "int twice(int x) { return 2 * x; }\n",
    "src/broken.c": "int broken(void) { return missing; }\n",
    "build/flags.rsp": "-O2 '-DVALUE=(40 + 2)' -MD -MF obj/deps.d @more.rsp\n",
    "build/more.rsp": "-save-temps -fstack-usage\n",
    "build/obj/a.o": "the build's own object",
}
MESSY = "-flto -g -gsplit-dwarf --coverage -Wp,-MMD,obj/wp.d -Werror"


def contents(tree):
    return {file: file.read_bytes() for file in tree.rglob("*") if file.is_file()}


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_a_build_is_compiled_again_and_left_as_it_was(tmp_path, compiler):
    tree, cc = write_tree(tmp_path / "project", SOURCES), need(compiler)
    entries = [
        {"file": "../src/a.c", "command": f"ccache {cc} @flags.rsp {MESSY} -o obj/a.o -c ../src/a.c"},
        {
            "file": "../src/b c.c",
            "output": "obj/b.o",
            "arguments": ["sccache", cc, "-O2", "-MMD", "-c", "../src/b c.c", "-oobj/b.o"],
        },
        {"file": "../src/broken.c", "command": shlex.join([cc, "-c", "../src/broken.c", "-o", "obj/broken.o"])},
        {"file": "../src/a.c", "command": "no-such-cc -c ../src/a.c -o obj/lost.o"},
    ]
    listed = tree / "build/compile_commands.json"
    listed.write_text(json.dumps([{"directory": str(tree / "build"), **entry} for entry in entries]))
    before = contents(tree)

    done = cli("ingest", "--compile-commands", listed, "--emit", "asm,ir", "--db", tmp_path / "db")

    db = Indexed(tmp_path / "db")
    assert (done.returncode, contents(tree)) == (1, before)
    statuses = dict(db.rows("SELECT path, status FROM files"))
    assert [statuses[f"obj/{name}.s"] for name in ("a", "b", "broken", "lost")] == ["ok", "ok", "failed", "failed"]
    assert statuses["obj/a.ll"] == ("ok" if compiler == "clang" else "skipped")
    assert db.value("SELECT isa FROM functions WHERE path = 'obj/b.s' AND name = 'twice'") != "llvm"
    assert 42 in db.column("SELECT value FROM operands WHERE path = 'obj/a.s' AND function = 'answer'")
    assert "missing" in db.value("SELECT message FROM diagnostics WHERE path = 'obj/broken.s'")


PROGRAM = """
int total(int *values, int count) { int sum = 0; while (count--) sum += *values++ ^ 5; return sum; }
int values[500];
int main(void) { int sum = 0; for (int n = 0; n < 500; n++) sum += total(values, n); return sum == 7; }
"""
DIAGNOSTICS = "SELECT DISTINCT path, message FROM diagnostics"


def built(tree, commands):
    """Runs the commands, whose last word is the source, and lists them as a build would."""
    entries = []
    for command in commands:
        tool, *words = command.split()
        run_tool(tool, *words, cwd=tree)
        entries.append({"directory": str(tree), "file": words[-1], "arguments": [need(tool), *words]})
    (tree / "compile_commands.json").write_text(json.dumps(entries))


def compiled_again(tree, db, emit="asm"):
    before = contents(tree), sorted(tree.rglob("*"))
    done = cli("ingest", "--compile-commands", tree, "--emit", emit, "--db", db)
    assert (done.returncode, (contents(tree), sorted(tree.rglob("*")))) == (0, before), done.stderr
    return Indexed(db)


def test_gcc_reads_the_builds_profile(tmp_path):
    tree = write_tree(tmp_path / "build", {"a.c": PROGRAM, "obj/keep": ""})
    variants = {"a": "", "obj/b.c": "-gsplit-dwarf -Werror", "obj/c": "-fprofile-dir=counts", "obj/lost": ""}
    for stem, flags in variants.items():
        run_tool("gcc", "-O2", "-fprofile-generate", *flags.split(), "-c", "-o", f"{stem}.o", "a.c", cwd=tree)
        run_tool("gcc", "-fprofile-generate", f"{stem}.o", "-o", "program", cwd=tree)
        run_tool(str(tree / "program"), cwd=tree)
    built(tree, [f"gcc -O2 -fprofile-use {flags} -c -o {stem}.o a.c" for stem, flags in variants.items()])
    (tree / "obj/lost.gcda").unlink()

    db = compiled_again(tree, tmp_path / "db")

    assert cli("ingest", tree, "--include", "*.o", "--db", db.db).returncode == 0
    sizes = dict(
        db.rows("SELECT path, count(*) FROM instructions WHERE function = 'total' AND opcode != 'nop' GROUP BY 1")
    )
    assert {stem for stem in variants if sizes[f"{stem}.s"] != sizes[f"{stem}.o"]} == {"obj/lost"}
    [(path, message)] = db.rows(DIAGNOSTICS)
    assert path == "obj/lost.s" and "profile" in message


@pytest.mark.parametrize(("compiler", "emit"), [("gcc", "asm"), ("clang-14", "asm,ir"), ("clang", "asm,ir")])
def test_counters_are_named_as_in_the_build_and_alike_in_every_run(tmp_path, compiler, emit):
    tree = write_tree(tmp_path / "build", {"a.c": PROGRAM, "obj/keep": ""})
    variants = ["--coverage", "-fprofile-arcs -ftest-coverage -frandom-seed=1", "-fprofile-arcs -g -gsplit-dwarf"]
    built(tree, [f"{compiler} -O1 {flags} -c -o obj/{n}.o a.c" for n, flags in enumerate(variants)])

    db, _ = (compiled_again(tree, tmp_path / "db", emit) for _ in range(2))

    assert cli("diff", "--exit-code", "--db", db.db).returncode == 0
    for n in range(len(variants)):
        [value] = set(db.column("SELECT value FROM symbols WHERE path = ? AND value LIKE '%.gcda%'", f"obj/{n}.s"))
        assert value.split('"')[1].encode() in (tree / f"obj/{n}.o").read_bytes()


MODULES = {
    "limit.h": "inline int limit() { return 9; }\n",
    "base.cc": "export module base;\nexport inline int one() { return 1; }\n",
    "inner.cc": "export module top:inner;\nimport base;\nexport int two() { return one() + 1; }\n",
    "top.cc": "// export module base;\nexport module top;\nexport import :inner;\n"
    "export int three() { return two() + 1; }\n",
    "capped.cc": 'export module capped;\nimport top;\nimport "limit.h";\nint n = limit() + three();\n',
    "user.cc": "import top;\nint four() { return three() + 1; }\n",
    "names.map": "$root out\nbase b.gcm\ntop:inner i.gcm\ntop t.gcm\ncapped c.gcm\n./limit.h l.gcm\n",
}


@pytest.mark.parametrize("mapper", ["", "-fmodule-mapper=names.map"])
def test_gccs_modules_are_read_from_the_build_and_not_written_there(tmp_path, mapper):
    tree, start = write_tree(tmp_path / "build", MODULES), f"g++ -std=c++20 -fmodules-ts {mapper} -c"
    units = [name.removesuffix(".cc") for name in MODULES if name.endswith(".cc")]
    built(tree, [f"{start} -x c++-header limit.h", *(f"{start} -o {name}.o {name}.cc" for name in units)])
    stamps = {file: file.stat().st_mtime_ns for file in tree.rglob("*")}

    db = compiled_again(tree, tmp_path / "db")

    assert stamps == {file: file.stat().st_mtime_ns for file in tree.rglob("*")}
    assert dict(db.rows("SELECT path, status FROM files")) == {
        "limit.h.s": "skipped",
        **{f"{n}.s": "ok" for n in units},
    }


def test_clangs_modules_are_not_written_into_the_build(tmp_path):
    tree = write_tree(tmp_path / "build", {"base.cppm": MODULES["base.cc"], "inner.cc": MODULES["inner.cc"]})
    commands = [
        "-o base.o -fmodule-output=b.pcm base.cppm",
        "-o inner.o -fmodule-file=base=b.pcm -x c++-module inner.cc",
    ]
    built(tree, [f"clang++ -std=c++20 -c {command}" for command in commands])
    (tree / "inner.pcm").unlink(missing_ok=True)
    db = compiled_again(tree, tmp_path / "db", "asm,ir")
    assert db.column("SELECT status FROM files") == ["ok"] * 4


def test_precompiled_headers_link_time_options_and_two_dashes(tmp_path):
    tree = write_tree(tmp_path / "build", {"h.h": "#define VALUE 42\n", "a.c": "int f(void) { return VALUE; }\n"})
    cfi = "-flto -fvisibility=hidden -fsanitize=cfi,signed-integer-overflow -fno-sanitize-ignorelist"
    commands = [
        "gcc -c -o h.h.gch h.h",
        "gcc -Winvalid-pch -include h.h -c -o gch.o a.c",
        "clang -Xclang -emit-pch -x c-header -c -o h.pch h.h",
        "clang -Xclang -include-pch -Xclang h.pch -c -o pch.o a.c",
        f"clang -DVALUE=42 {cfi} -fwhole-program-vtables -c -o cfi.o a.c",
        "clang -DVALUE=42 -flto -fno-lto -c -o dashes.o -- a.c",
    ]
    built(tree, commands)

    db = compiled_again(tree, tmp_path / "db")

    assert set(db.column("SELECT path FROM operands WHERE value = 42")) == {"gch.s", "pch.s", "cfi.s", "dashes.s"}
    said = dict(db.rows(DIAGNOSTICS))
    assert set(said) == {"h.h.gch.s", "h.pch.s", "cfi.s"}
    assert "precompiles" in said["h.pch.s"] and "when it links" in said["cfi.s"]


def test_nothing_runs_without_the_flag(tmp_path):
    entry = {"directory": str(tmp_path), "file": "a.c", "command": "touch ran"}
    tree = write_tree(tmp_path / "build", {"compile_commands.json": json.dumps([entry])})
    assert cli("ingest", tree, "--db", tmp_path / "db").returncode == 2
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(("text", "words"), [("{", "not JSON"), ("{}", "not a list"), ('[{"file": "a.c"}]', "entry 1")])
def test_a_bad_list_is_refused(tmp_path, text, words):
    listed = write_tree(tmp_path, {"compile_commands.json": text}) / "compile_commands.json"
    done = cli("ingest", "--compile-commands", listed, "--db", tmp_path / "db")
    assert (done.returncode, words in done.stderr, (tmp_path / "db").exists()) == (2, True, False)
