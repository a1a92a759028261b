"""A query file is read whichever way an editor saved it."""

import pytest

import codegendb
from support import cli

QUERY = """-- Counts the calls.
-- :word = 'café'  a word
WITH
-- include _call_graph
SELECT :word, count(*) > 0 FROM call_graph
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("ending", ["\n", " \t\r\n", "\r", "\n  "])
def test_encoding_marks_and_spaces_change_nothing(tmp_path, examples, encoding, ending):
    (tmp_path / "q.sql").write_bytes(QUERY.replace("\n", ending).encode(encoding))
    with codegendb.open(examples.db) as db:
        assert list(db.query(tmp_path / "q.sql")) == [("café", 1)]


def test_bytes_that_do_not_decode_are_an_error(tmp_path, examples):
    file = tmp_path / "q.sql"
    file.write_bytes("SELECT 'café'".encode("latin-1"))
    with open(file, "rb") as stream:
        for done in (cli("query", file, "--db", examples.db), cli("sql", "--db", examples.db, stdin=stream)):
            assert (done.returncode, "is not UTF-8 text: the bytes at offset 11" in done.stderr) == (2, True)
