"""Small files with the constructs that break readers, also as people save them."""

import bz2
import gzip
import json
import lzma

import pytest

from codegendb.ingest.common import zstd
from support import CASES, index

EXPECTED = json.loads((CASES / "expected.json").read_text())
OPERANDS = json.loads((CASES / "operands.json").read_text())

SAVED_AS = {
    "as written": ("", bytes),
    "CRLF": ("", lambda data: data.replace(b"\n", b"\r\n")),
    "CR": ("", lambda data: data.replace(b"\n", b"\r")),
    "byte order mark": ("", lambda data: b"\xef\xbb\xbf" + data),
    "UTF-16": ("", lambda data: data.decode().replace("\n", "\r\n").encode("utf-16")),
    "UTF-16 big-endian": ("", lambda data: b"\xfe\xff" + data.decode().encode("utf-16-be")),
    "no last newline": ("", bytes.rstrip),
    "spaces for tabs": ("", lambda data: data.expandtabs(8)),
    "trailing spaces": ("", lambda data: data.replace(b"\n", b"  \n")),
    "gzip": (".gz", gzip.compress),
    "xz": (".xz", lzma.compress),
    "bzip2": (".bz2", bz2.compress),
    "zstd": (".zst", zstd.compress),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_functions_and_their_lengths(tmp_path, form):
    suffix, save = SAVED_AS[form]
    db = index(tmp_path, {name + suffix: save((CASES / name).read_bytes()) for name in EXPECTED})
    found = {path: (status, isa, {}) for path, status, isa in db.rows("SELECT path, status, isa FROM files")}
    for path, name, length in db.rows("SELECT path, name, n_instructions FROM functions"):
        found[path][2][name] = length
    assert found == {name + suffix: ("ok", case["isa"], case["functions"]) for name, case in EXPECTED.items()}


@pytest.mark.parametrize("isa", OPERANDS)
def test_operands(tmp_path, isa):
    body = "".join(f"\t{text}\n" for text, _, _ in OPERANDS[isa])
    if isa == "llvm":
        module = "@total = global i32 0\ndeclare void @sink(ptr, i1)\ndefine void @f(i32 %n, ptr %p) {\n"
        db = index(tmp_path, {"f.ll": module + body + "  ret void\n}\n"})
    else:
        db = index(tmp_path, {"f.s": "\t.text\n\t.type f, %function\nf:\n" + body + "\t.size f, .-f\n"})
    for idx, (text, instruction, operands) in enumerate(OPERANDS[isa]):
        assert db.value("SELECT count(*) FROM operands WHERE idx = ?", idx) == len(operands), text
        wanted = [("instructions WHERE", instruction)]
        wanted += [(f"operands WHERE pos = {pos} AND", operand) for pos, operand in enumerate(operands)]
        for rows, columns in wanted:
            assert db.rows(f"SELECT {', '.join(columns)} FROM {rows} idx = ?", idx) == [tuple(columns.values())], text
