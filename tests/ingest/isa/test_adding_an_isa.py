"""Following docs/adding-an-isa.md, on a copy of the package, gives an ingest that reads the new ISA and the old."""

import os
import re
import shutil

import pytest

import codegendb
from support import CASES, REPOSITORY, Indexed, build, cli, index, need, write_tree

SOURCE = """\t.text
\t.globl total
\t.type total, @function
total:
\taddi.d $sp, $sp, -16
.Lagain:
\tadd.d $a1, $a1, $a0
\taddi.d $a0, $a0, -1
\tbnez $a0, .Lagain
\tbl report
\taddi.d $sp, $sp, 16
\tret
\t.size total, .-total
"""


@pytest.fixture(scope="module")
def ingest(tmp_path_factory):
    """Runs the command of a package to which the page's blocks of code have been applied."""
    top = tmp_path_factory.mktemp("package")
    package = shutil.copytree(REPOSITORY / "codegendb", top / "codegendb", ignore=shutil.ignore_patterns("__pycache__"))
    page = (REPOSITORY / "docs/adding-an-isa.md").read_text()
    for language, name, text in re.findall(r"(?ms)^```(python|diff)\n# (\S+)\n(.*?)^```", page):
        write_tree(package, {name: text if language == "python" else patched((package / name).read_text(), text)})

    def run(folder):
        db = folder.with_name("test.db")
        done = cli("ingest", folder, "--db", db, "--jobs", 1, env={**os.environ, "PYTHONPATH": str(top)})
        assert done.returncode == 0, done.stdout + done.stderr
        return Indexed(db)

    return run


def patched(text, diff):
    for old, new in re.findall(r"(?m)^-(.*\n)\+(.*\n)", diff):
        assert old in text, "the page edits a line that is no longer there"
        text = text.replace(old, new)
    return text


def assert_read(db, path):
    function = db.rows("SELECT isa, name, n_instructions, n_blocks, frame_size FROM functions WHERE path = ?", path)
    assert function == [("loongarch", "total", 7, 3, 16)]
    assert db.column("SELECT first_idx FROM blocks WHERE path = ? AND loop_depth = 1", path) == [1]
    assert db.rows("SELECT idx, callee FROM calls WHERE path = ?", path) == [(4, "report")]


def test_its_assembly_is_read_beside_that_of_others(ingest, tmp_path):
    db = ingest(write_tree(tmp_path / "tree", {"new.s": SOURCE, "old.s": CASES / "x86-cold-part.s"}))
    files = db.rows("SELECT path, isa, status FROM files ORDER BY path")
    assert files == [("new.s", "loongarch", "ok"), ("old.s", "x86", "ok")]
    assert_read(db, "new.s")
    roles = "SELECT role, bits FROM register_roles r JOIN registers USING (isa) WHERE isa = ? AND name = r.register"
    assert sorted(db.rows(roles, "loongarch")) == [("frame_pointer", 64), ("link", 64), ("stack_pointer", 64)]


def test_an_existing_database_gets_its_rows_and_keeps_them(ingest, tmp_path):
    def rows(db):
        views = ("registers", "register_roles", "baselines", "hardening_marks")
        return [db.value(f"SELECT count(*) FROM {view} WHERE isa = 'loongarch'") for view in views]

    old = {"old.s": CASES / "x86-cold-part.s"}
    db = index(tmp_path, old)
    schema = db.rows("PRAGMA schema_version")
    assert not any(rows(db))
    added = rows(ingest(write_tree(tmp_path / "tree", {"new.s": SOURCE})))
    assert all(added) and db.rows("PRAGMA schema_version") == schema

    # The package under test does not know the ISA, as an earlier release would not.
    assert rows(index(tmp_path, old)) == added
    codegendb.merge(tmp_path / "merged.db", [db.db])
    assert rows(Indexed(tmp_path / "merged.db")) == added


def test_its_objects_are_read(ingest, tmp_path):
    need("llvm-objdump")
    assert_read(ingest(build(tmp_path, {"new.s": SOURCE}, "clang --target=loongarch64 -c new.s -o out/new.o")), "new.o")
