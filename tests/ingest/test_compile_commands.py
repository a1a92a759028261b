import json
import shlex

import pytest

from support import Indexed, cli, need, write_tree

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
