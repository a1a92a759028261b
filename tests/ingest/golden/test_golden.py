"""The rows of a few small inputs, pinned in rows/, so that a change to what the readers find shows as a diff.

After a change that is meant, write them anew with `CODEGENDB_WRITE_GOLDEN=1 pytest tests/ingest/golden`.
"""

import os
from itertools import groupby
from pathlib import Path

import pytest

from codegendb.model.schema.views import VIEWS
from support import CASES, index, need

FOLDER = Path(__file__).parent
# These have what GCC does not write for sample.c: other object formats, parts of functions, and debug information.
OTHER_CASES = (
    "ir-debug-records.ll",
    "listing-thumb-literal-pool.lst",
    "x86-coff-funclet.s",
    "x86-cold-part.s",
    "x86-macho-local-labels.s",
)
INPUTS = {file.name: file for file in [*sorted((FOLDER / "inputs").iterdir()), *(CASES / name for name in OTHER_CASES)]}

LEFT_OUT = {"snapshot", "path", "sha256", "fingerprint", "file_id", "function_id", "callee_id", "target_id"}
# Whether a text is a copy of a binary depends on there being a disassembler.
LEFT_OUT |= {"copy_of", "held_by"}
# These depend on the other files of the snapshot, and not on the reader.
ACROSS_FILES = {"bindings", "call_targets", "loaded_libraries", "stack_depths", "unresolved_symbols"}
# Disassemblers spell instructions differently, so these views keep only such columns of a binary, or none.
OF_BINARIES = {
    "instructions": ("function", "idx", "block", "address", "size"),
    "operands": ("function", "idx", "symbol"),
    "opcode_counts": (),
}


@pytest.fixture(scope="module")
def db(tmp_path_factory):
    return index(tmp_path_factory.mktemp("golden"), INPUTS)


def cell(value):
    """NULL is left blank, so an empty string needs quotes."""
    return "" if value is None else str(value).replace("\n", "\\n").replace("\t", "\\t") or '""'


def table(db, view, columns, path, condition):
    """The rows in order and under their function, less the columns that are NULL in all of them."""
    names = ", ".join(f'"{name}"' for name in columns)
    rows = db.rows(f"SELECT {names} FROM {view} WHERE path = ? AND {condition} ORDER BY {names}", path)
    shown = [at for at, name in enumerate(columns) if name != "function" and any(row[at] is not None for row in rows)]
    if rows:
        yield f"== {view}: {' | '.join(columns[at] for at in shown)}"
    for function, own in groupby(rows, lambda row: row[0] if columns[0] == "function" else None):
        if function is not None:
            yield f"{function}:"
        yield from ("  " + " | ".join(cell(row[at]) for at in shown).rstrip(" |") for row in own)


def rows_as_text(db, path, is_binary):
    lines = []
    for view in VIEWS.values():
        names = [column.name for column in view.columns]
        columns = sorted((name for name in names if name not in LEFT_OUT), key=lambda name: name != "function")
        if is_binary:
            columns = OF_BINARIES.get(view.name, columns)
        if "path" in names and columns and view.name not in ACROSS_FILES:
            condition = "symbol IS NOT NULL" if is_binary and view.name == "operands" else "TRUE"
            lines += table(db, view.name, columns, path, condition)
    return "\n".join(lines) + "\n"


@pytest.mark.parametrize("name", INPUTS)
def test_the_rows_are_as_pinned(db, name):
    is_binary = name.endswith(".elf")
    if is_binary:
        need("llvm-objdump")
    assert db.value("SELECT status FROM files WHERE path = ?", name) == "ok"
    found, pinned = rows_as_text(db, name, is_binary), FOLDER / "rows" / f"{name}.txt"
    if os.environ.get("CODEGENDB_WRITE_GOLDEN"):
        pinned.write_text(found, "utf-8")
    assert found == pinned.read_text("utf-8")
