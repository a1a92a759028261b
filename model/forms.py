"""The forms in which a build folder holds its code, and whether a snapshot holds the same code in several."""

import json
import re
import sqlite3
from collections import defaultdict
from enum import StrEnum
from itertools import combinations
from typing import Final

from codegendb.model.paths import OBJECT_SUFFIXES
from codegendb.model.symbol_names import is_by_address

# `libz.a`, `libz.a.gz(crc32.o)`, `std.rlib(std.o)`
_ARCHIVE: Final = re.compile(r"\.(?:a|lib|rlib)(?:\.\w+)?(?:\(|\)*$)")
_FILES: Final = """SELECT f.file_id, f.path, f.format,
  (SELECT kind != 'object' FROM main.binaries b WHERE b.file_id = f.file_id)
FROM main.files f WHERE f.snapshot = ? AND f.status IN ('ok', 'partial')"""
_FUNCTIONS: Final = """SELECT f.isa, f.name, iif(f.n_instructions >= ?, f.fingerprint, NULL)
FROM json_each(?) j CROSS JOIN main.functions f ON f.file_id = j.value"""
_TELLING_INSTRUCTIONS: Final = 8  # shorter bodies are alike by chance


class Form(StrEnum):
    LINKED = "linked"
    ARCHIVES = "archives"
    OBJECTS = "objects"
    ASSEMBLY = "assembly"
    IR = "ir"


_WORDS: Final = {
    Form.LINKED: "linked files",
    Form.ARCHIVES: "archive members",
    Form.OBJECTS: "objects",
    Form.ASSEMBLY: "assembly",
}


def form_of(path: str, format: str | None, is_linked: bool | None) -> Form | None:
    """None for what holds no code, and for a binary whose header did not read and whose name does not tell."""
    if format != "binary":
        return {"llvm-ir": Form.IR, "bitcode": Form.IR, "assembly": Form.ASSEMBLY, "listing": Form.ASSEMBLY}.get(
            format or ""
        )
    if is_linked:
        return Form.LINKED
    if _ARCHIVE.search(path):
        return Form.ARCHIVES
    return Form.OBJECTS if is_linked is not None or path.endswith(OBJECT_SUFFIXES) else None


def repeated_forms(connection: sqlite3.Connection, snapshot: str) -> list[Form]:
    """Those that share most of their functions with another. IR is left out, since it is always counted apart."""
    files = defaultdict(list)
    for file_id, path, format, is_linked in connection.execute(_FILES, (snapshot,)):
        if (form := form_of(path, format, is_linked)) in _WORDS:
            files[form].append(file_id)
    if len(files) < 2:
        return []
    functions = {form: _functions(connection, ids) for form, ids in files.items()}
    repeated = {
        form for pair in combinations(files, 2) if _overlap(*(functions[each] for each in pair)) for form in pair
    }
    return [form for form in Form if form in repeated]


def warning_of(forms: list[Form]) -> str:
    """About what `repeated_forms` found."""
    *others, last = [_WORDS[form] for form in forms]
    return (
        f"totals count the same code more than once, as {', '.join(others)} and {last}: "
        f"choose with `ingest {'` or `'.join(f'--only {form}' for form in forms)}`"
    )


# For each function, what another form may know it by: its name, or in a stripped file its code.
_Marks = list[set[tuple[str, str]]]


def _functions(connection: sqlite3.Connection, file_ids: list[int]) -> _Marks:
    rows = connection.execute(_FUNCTIONS, (_TELLING_INSTRUCTIONS, json.dumps(file_ids)))
    return [{(isa, mark) for mark in (name, code) if mark and not is_by_address(mark)} for isa, name, code in rows]


def _overlap(one: _Marks, other: _Marks) -> bool:
    """A lone function in common is no sign: every program has a `main`."""
    for ours, theirs in ((one, other), (other, one)):
        known = {mark for marks in theirs for mark in marks}
        shared = {min(marks & known) for marks in ours if not known.isdisjoint(marks)}
        if len(shared) > 1 and 2 * len(shared) >= len({min(marks) for marks in ours if marks}):
            return True
    return False
