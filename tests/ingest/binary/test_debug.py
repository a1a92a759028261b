"""Source files, lines and inlined calls."""

import os
import sys

import pytest

from support import index, need, run_tool, write_tree

SOURCES = {
    "inc/inner.h": "void sink(int);\nstatic inline void inner(int x) { sink(x); sink(1); }\n",
    "unit.c": '#include "inc/inner.h"\nvoid start(void) { sink(0); }\nvoid outer(int x) { inner(x + 1); sink(9); }\n',
}
FRAMES = "SELECT DISTINCT inlined, source_file, source_line FROM inline_frames WHERE path = ?"
INLINED = [("inner", "unit.c", 3)]


def built(folder, commands):
    """Each names the source by its full path. Returns the folder of the outputs, which are named as the keys are."""
    write_tree(folder, SOURCES)
    (folder / "out").mkdir(exist_ok=True)
    for name, command in commands.items():
        run_tool(*command.split(), "-O2", folder / "unit.c", "-o", f"out/{name}", cwd=folder)
    return folder / "out"


def test_inlined_calls_and_relative_names_in_every_form(tmp_path):
    need("llvm-symbolizer")
    commands = {
        "dwarf-2.o": "gcc -c -gdwarf-2",
        "dwarf-4.so": "gcc -shared -fPIC -gdwarf-4",
        "dwarf-5.o": "gcc -c -gdwarf-5",
        "dwarf-64.o": "clang -c -gdwarf-4 -gdwarf64",
        "x32.o": "gcc -c -g -mx32",
        "zlib-gnu.o": "gcc -c -g -gz=zlib-gnu",
        "split-4.o": "gcc -c -gdwarf-4 -gsplit-dwarf",
        "split-5.o": "clang -c -g -gsplit-dwarf",
        "coff.o": "clang -c -g --target=x86_64-w64-mingw32",
        "mach-o.o": "clang -c -gdwarf-5 --target=arm64-apple-macos13",
        "thumb.o": "arm-linux-gnueabihf-gcc -c -g",
        "riscv.o": "clang -c -g --target=riscv64-linux-gnu",
    }
    found = index(tmp_path, built(tmp_path / "build", commands), inlines=True)
    assert found.rows("SELECT path, message FROM diagnostics") == []
    assert {path: found.rows(FRAMES, path) for path in commands} == dict.fromkeys(commands, INLINED)
    sql = "SELECT DISTINCT source_file FROM instructions WHERE path = ? AND function GLOB '*outer' ORDER BY 1"
    assert {path: found.column(sql, path) for path in commands} == {path: sorted(SOURCES) for path in commands}


def test_debug_information_that_is_not_at_hand_is_reported(tmp_path):
    commands = {"gone.o": "gcc -c -g -gsplit-dwarf", "stale.o": "clang -c -g -gsplit-dwarf"}
    out = built(tmp_path / "build", commands | {"codeview.o": "clang -c -g --target=x86_64-pc-windows-msvc"})
    (out / "gone.dwo").replace(out / "stale.dwo")
    found = index(tmp_path, out, inlines=True)
    said = dict(found.rows("SELECT path, group_concat(message) FROM diagnostics WHERE severity = 'warning' GROUP BY 1"))
    assert "gone.dwo" in said["gone.o"] and "stale.dwo" in said["stale.o"] and "CodeView" in said["codeview.o"]
    assert found.value("SELECT count(*) FROM functions WHERE name = 'outer'") == 3


@pytest.mark.parametrize(
    "script", [None, "import os; os.abort()", "while input(): print('{\"Symbol\": 7}', flush=True)"], ids=str
)
def test_a_symbolizer_that_fails_costs_only_inlined_calls(tmp_path, monkeypatch, script):
    out, tools = built(tmp_path / "build", {"unit.o": "gcc -c -g"}), tmp_path / "tools"
    tools.mkdir()
    os.symlink(need("objdump"), tools / "objdump")
    if script is not None:
        (tools / "llvm-symbolizer").write_text(f"#!{sys.executable}\n{script}\n")
        (tools / "llvm-symbolizer").chmod(0o755)
    monkeypatch.setenv("PATH", str(tools))
    found = index(tmp_path, out, inlines=True)
    assert found.rows("SELECT name, source_line FROM functions ORDER BY 2") == [("start", 2), ("outer", 3)]
    assert found.column("SELECT status FROM files") == ["ok"]
    assert "llvm-symbolizer" in found.value("SELECT message FROM diagnostics")


def test_discarded_code_lends_no_lines(tmp_path):
    sources = {
        "live.c": "int first(int x) { return x + 1; }\nint second(int x) { return first(x) * x * 77 + first(3); }\n",
        "long.c": """int first(int); static inline int in(int x) { return first(x) * 5 + first(x + 7) * first(9); }
            int dead(int x) { return in(x) + 1; } void kept(void) {}""",
        "twin.c": "int twin(int x) { return x + 2; } void kept(void) {}",
        "vectors.s": '.section .text.unlikely, "axR"\n.word 1, 2, 3, 4\n',
    }
    folder = write_tree(tmp_path / "build", sources)
    flags = "-O1 -g -static -nostdlib -ffunction-sections -Wl,--gc-sections,--build-id=none,-Ttext=0,-e,second"
    links = {"code": ["live.c", "long.c"], "twin": ["live.c", "twin.c"], "table": ["vectors.s", "long.c", "live.c"]}
    for name, inputs in links.items():
        run_tool("arm-linux-gnueabihf-gcc", *flags.split(), "-fPIC", "-Wl,-u,kept", *inputs, "-o", name, cwd=folder)
    found = index(tmp_path, {name: folder / name for name in links}, inlines=True)
    assert found.rows("SELECT path FROM functions WHERE name = 'first' AND address = 0 ORDER BY 1") == [
        ("code",),
        ("twin",),
    ]
    sql = "SELECT DISTINCT function, source_file FROM instructions WHERE path = ? AND function != 'kept' ORDER BY 1"
    assert found.rows(sql, "code") == found.rows(sql, "table") == [("first", "live.c"), ("second", "live.c")]
    assert found.rows(sql, "twin") == [("first", None), ("second", "live.c")]
    assert found.column("SELECT path FROM diagnostics WHERE message GLOB '*no source lines*'") == ["twin"]
    assert found.rows("SELECT * FROM inline_frames") == []


def test_a_file_is_read_again_when_the_files_that_it_looked_for_change(tmp_path):
    out = built(tmp_path / "build", {"unit.o": "clang -c -g -gsplit-dwarf"})
    dwo = (out / "unit.dwo").read_bytes()
    run_tool("llvm-dwp", "unit.dwo", "-o", "../package", cwd=out)

    def night():
        found = index(tmp_path, out, inlines=True, include=["*.o"])
        return found.summary.parsed, found.rows(FRAMES + " AND snapshot = ?", "unit.o", found.summary.snapshot)

    assert [night(), night()] == [(1, INLINED), (0, INLINED)]
    (out / "unit.dwo").unlink()
    assert [night(), night()] == [(1, []), (0, [])]
    (out / "unit.dwo").write_bytes(dwo)
    assert night() == (0, INLINED)
    (out / "unit.dwo").write_bytes(dwo[:99])
    assert night() == (1, [])
    (out.parent / "package").rename(out / "unit.o.dwp")
    assert night() == (1, INLINED)


def test_an_object_its_assembly_and_its_ir_name_the_same_files(tmp_path):
    """One source is beside the build folder, and its header is within it."""
    write_tree(tmp_path, {"source/unit.c": SOURCES["unit.c"], "build/inc/inner.h": SOURCES["inc/inner.h"]})
    source, build = tmp_path / "source/unit.c", tmp_path / "build"
    commands = {"a.o": "gcc -c", "a.s": "gcc -S", "b.o": "clang -c", "b.s": "clang -S", "b.ll": "clang -S -emit-llvm"}
    for name, command in commands.items():
        run_tool(*command.split(), "-O2", "-gdwarf-5", f"-I{build}", source, "-o", name, cwd=build)
    found = index(tmp_path, build)
    sql = "SELECT DISTINCT source_file FROM instructions WHERE path = ? AND source_file NOT NULL ORDER BY 1"
    assert {path: found.column(sql, path) for path in commands} == {
        path: [str(source), "inc/inner.h"] for path in commands
    }
