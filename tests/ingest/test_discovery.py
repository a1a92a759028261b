import gzip
import os
import random

import pytest

from codegendb import api
from codegendb.ingest import limits
from codegendb.ingest.common.errors import ReadError
from codegendb.ingest.inputs.sources import Source, plain_file
from codegendb.ingest.request import IngestOptions
from support import CASES, Indexed, cli, index, ir_function, run_tool, write_tree

GOOD = ir_function()
STATUSES = "SELECT path, status FROM files"


def compile_object(tmp_path, name, source):
    run_tool("gcc", "-O1", "-fPIC", "-c", "-x", "c", "-", "-o", tmp_path / name, input=source)
    return tmp_path / name


def test_files_are_known_by_suffix_and_content(tmp_path):
    listing = CASES / "listing-relocations.lst"
    files = {
        "a.ll": GOOD,
        "ir-from-flto.s": 'source_filename = "a.c"\n' + GOOD,
        "dump.txt": listing,
        "dump.asm": listing,
        "program": compile_object(tmp_path, "a.o", "int f(void) { return 1; }"),
        "notes.txt": "hello\n",
        "files.lst": "a.c\nb.c\n",
        "a.c": "int f(void);\n",
        "log.gz": gzip.compress(b"hello\n"),
        ".git/a.ll": GOOD,
    }
    assert dict(index(tmp_path, files).rows("SELECT path, format FROM files")) == {
        "a.ll": "llvm-ir",
        "ir-from-flto.s": "llvm-ir",
        "dump.txt": "listing",
        "dump.asm": "listing",
        "program": "binary",
    }


def test_paths_are_relative_to_the_common_parent_or_the_root(tmp_path):
    tree = write_tree(tmp_path / "t", {"x/a/one.ll": GOOD, "x/b/two.ll": GOOD})
    for name, paths, root, expected in (
        ("file", [tree / "x/a/one.ll"], None, ["one.ll"]),
        ("several", [tree / "x/a", tree / "x/b/two.ll", tree / "x/a/one.ll"], None, ["a/one.ll", "b/two.ll"]),
        ("rooted", [tree / "x/a"], tree, ["x/a/one.ll"]),
    ):
        api.index(paths, tmp_path / "db", IngestOptions(snapshot=name, root=root))
        assert Indexed(tmp_path / "db").column("SELECT path FROM files WHERE snapshot = ? ORDER BY 1", name) == expected


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"include": ["*.ll"]}, ["a.ll", "src/b.ll", "src/test/c.ll"]),
        ({"include": ["src"], "exclude": ["test"]}, ["src/b.ll", "src/d.s"]),
        ({"exclude": ["src/test/", "**/a.ll", "*.s"]}, ["src/b.ll"]),
    ],
)
def test_include_and_exclude(tmp_path, options, expected):
    files = {"a.ll": GOOD, "src/b.ll": GOOD, "src/test/c.ll": GOOD, "src/d.s": CASES / "x86-cold-part.s"}
    assert index(tmp_path, files, **options).column("SELECT path FROM files ORDER BY 1") == expected


def test_pipes_loops_and_odd_names_do_no_harm(tmp_path):
    names = ["it's a; -file é.ll", "-rf.ll", "line\nbreak.ll", os.fsdecode(b"\xff.ll"), "\\xff.ll"]
    tree = write_tree(tmp_path / "t", dict.fromkeys(names, GOOD))
    os.mkfifo(tree / "pipe.s")
    (tree / "loop").symlink_to(tree)
    (tree / "up").symlink_to(tmp_path)
    (tree / "zero.s").symlink_to("/dev/zero")
    (tree / "dangling.ll").symlink_to("nowhere")
    (tree / "itself.ll").symlink_to("itself.ll")
    (tmp_path / "outside.ll").write_text(GOOD)
    db = index(tmp_path, tree)
    assert dict(db.rows(STATUSES)) == {
        **dict.fromkeys([*names[:3], "\\xff.ll", "\\xff.ll#2"], "ok"),
        **dict.fromkeys(["pipe.s", "zero.s", "dangling.ll", "itself.ll"], "skipped"),
    }
    assert db.summary.is_whole


def test_what_cannot_be_opened_is_reported(tmp_path):
    tree = write_tree(tmp_path / "t", {"good.ll": GOOD, "secret.ll": GOOD, "closed/a.ll": GOOD, "secret.log": "x"})
    for name in ("secret.ll", "closed", "secret.log"):
        (tree / name).chmod(0)
    done = cli("ingest", tree, "--db", tmp_path / "db", as_plain_user=True)
    (tree / "closed").chmod(0o700)
    assert done.returncode == 1
    assert dict(Indexed(tmp_path / "db").rows(STATUSES)) == {"good.ll": "ok", "secret.ll": "failed", "closed": "failed"}
    assert "secret.ll: failed: cannot read the file: Permission denied" in done.stderr


def test_a_library_reached_through_several_links_is_read_once(tmp_path):
    tree = write_tree(tmp_path / "t", {})
    run_tool("gcc", "-shared", compile_object(tmp_path, "a.o", "int f(void) { return 1; }"), "-o", tree / "liba.so.1.2")
    (tree / "liba.so.1").symlink_to("liba.so.1.2")
    (tree / "liba.so").symlink_to("liba.so.1")
    (tree / "liba-0123abcd.so.1.2").hardlink_to(tree / "liba.so.1.2")
    assert index(tmp_path, tree).rows(STATUSES) == [("liba.so.1.2", "ok")]


def test_archive_members_have_paths_of_their_own(tmp_path):
    tree = write_tree(tmp_path / "t", {})
    for name in ("first", "second"):
        run_tool("ar", "q", tree / "lib.a", compile_object(tmp_path, "a.o", f"int {name}(void) {{ return 1; }}"))
    (tree / "packed.a.gz").write_bytes(gzip.compress((tree / "lib.a").read_bytes()))
    (tree / "cut.a").write_bytes((tree / "lib.a").read_bytes()[:-100])
    db = index(tmp_path, tree)
    assert dict(db.rows("SELECT path, name FROM functions")) == {
        **dict.fromkeys(["lib.a(a.o)", "packed.a.gz(a.o)", "cut.a(a.o)"], "first"),
        **dict.fromkeys(["lib.a(a.o#2)", "packed.a.gz(a.o#2)"], "second"),
    }
    assert db.rows(STATUSES + " WHERE status != 'ok'") == [("cut.a", "partial")]


@pytest.mark.parametrize("case", ["ir-implicit-blocks.ll", "x86-pasted-loop.s", "listing-relocations.lst"])
def test_standard_input(tmp_path, case):
    assert cli("ingest", "-", "--db", tmp_path / "db", input=(CASES / case).read_text()).returncode == 0
    assert Indexed(tmp_path / "db").column("SELECT DISTINCT path FROM functions") == ["<stdin>"]


def test_damaged_compression_keeps_what_was_whole(tmp_path):
    values = random.Random(1)
    whole = gzip.compress("".join(ir_function(f"f{n}", values.getrandbits(30)) for n in range(3000)).encode())
    db = index(tmp_path, {"cut.ll.gz": whole[: len(whole) // 2], "junk.ll.xz": b"junk"})
    assert dict(db.rows(STATUSES)) == {"cut.ll.gz": "partial", "junk.ll.xz": "failed"}
    assert 1000 < db.summary.functions < 2000
    assert all("damaged or cut short" in problem.message for problem in db.summary.problems)


def test_input_past_a_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "DECOMPRESSED_BYTES", 2 << 20)
    file = tmp_path / "bomb.ll.gz"
    file.write_bytes(gzip.compress(b"\n\n" + b"x" * (8 << 20)))
    _, problem = plain_file(Source("bomb.ll.gz", file, 0, "llvm-ir", ".ll", ".gz"), tmp_path)
    assert isinstance(problem, ReadError) and "decompresses" in problem.message
