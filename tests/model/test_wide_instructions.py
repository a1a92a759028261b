"""An IR instruction may have any number of operands, and a metadata node any number of members."""

import json
import sqlite3
from contextlib import closing
from functools import partial

import pytest

import codegendb
from codegendb.model.schema.packing import NAMES_SQL, REFS_SQL, SLOTS_IN_ROW
from support import REPOSITORY, Indexed, index

# The sizes at which the switch, phi and call below just fit their rows and just do not, and two to compare.
SIZES = (*range(SLOTS_IN_ROW // 2 - 2, SLOTS_IN_ROW // 2 + 1), *range(SLOTS_IN_ROW - 2, SLOTS_IN_ROW + 1), 200, 800)
SPELLINGS = {"plain": "c{}", "quoted": '"c,]\\5C{}"'}


def wide_instructions(n, block):
    cases = " ".join(f"i32 {k}, label %{block.format(k)}" for k in range(n))
    incoming = "".join(f", [ %v{k}, %{block.format(k)} ]" for k in range(n))
    return [
        f"switch i32 %x, label %end [ {cases} ]",
        f"%r = phi i32 [ %x, %start ]{incoming}",
        f"call void (...) @sink({', '.join(['i32 %r', 'i32 %x'][k % 2] for k in range(n))})",
    ]


def module(n, block):
    switch, phi, call = wide_instructions(n, block)
    cases = "".join(f"{block.format(k)}:\n  %v{k} = add i32 %x, {k}\n  br label %end\n" for k in range(n))
    members = ", ".join(f"!{k + 1}" for k in range(n))
    return (
        f"declare void @sink(...)\ndefine i32 @f(i32 %x) {{\nstart:\n  {switch}\n{cases}"
        f"end:\n  {phi}\n  {call}\n  ret i32 %r\n}}\n!all = !{{{members}}}\n!0 = !{{{members}}}\n"
    ) + "".join(f"!{k + 1} = !{{i32 {k}}}\n" for k in range(n))


@pytest.fixture(scope="module")
def wide(tmp_path_factory):
    files = {f"{kind}{n}.ll": module(n, block) for kind, block in SPELLINGS.items() for n in SIZES}
    return index(tmp_path_factory.mktemp("wide"), files)


@pytest.mark.parametrize("kind", SPELLINGS)
@pytest.mark.parametrize("n", SIZES)
def test_every_operand_keeps_its_name_and_meaning(wide, kind, n):
    path, block = f"{kind}{n}.ll", SPELLINGS[kind]
    texts = "SELECT text FROM instructions WHERE path = ? AND opcode IN ('switch', 'phi', 'call') ORDER BY idx"
    assert wide.column(texts, path) == wide_instructions(n, block)
    operands = (
        "SELECT kind, text, def_idx FROM operands WHERE path = ? AND opcode = ? AND kind != 'symbol' ORDER BY pos"
    )
    incoming = [
        row for k in range(n) for row in (("value", f"%v{k}", 1 + 2 * k), ("label", f"%{block.format(k)}", None))
    ]
    assert wide.rows(operands, path, "phi") == [("argument", "%x", None), ("label", "%start", None), *incoming]
    assert wide.rows(operands, path, "call") == ([("value", "%r", 1 + 2 * n), ("argument", "%x", None)] * n)[:n]


def work(db, query, path):
    """The steps that SQLite takes, and the characters that it hands to the functions which parse or build text."""
    done = 0

    def step():
        nonlocal done
        done += 1

    def counted(name, *arguments):
        nonlocal done
        done += sum(len(str(each)) for each in arguments)
        return plain.execute(f"SELECT {name}({', '.join('?' * len(arguments))})", arguments).fetchone()[0]

    with closing(sqlite3.connect(db)) as connection, closing(sqlite3.connect(":memory:")) as plain:
        for name, count in (("json_extract", 2), ("replace", 3), ("printf", -1)):
            connection.create_function(name, count, partial(counted, name))
        connection.set_progress_handler(step, 1)
        connection.execute(query, (path,)).fetchall()
    return done


@pytest.mark.parametrize("view", ["instructions", "operands", "edges", "metadata", "metadata_links", "named_metadata"])
def test_views_are_linear(wide, view):
    small, large = (work(wide.db, f"SELECT * FROM {view} WHERE path = ?", f"plain{n}.ll") for n in (200, 800))
    assert 2 * small < large < 5 * small


def test_migration_splits_what_the_first_format_stored_whole(tmp_path):
    n = 2 * SLOTS_IN_ROW
    plain, quoted = [f"%{k}" for k in range(n)], [f'%"é,\\5C{k}"' for k in range(n)]
    refs = [None, *range(-2, n - 4), None]
    stored = [",".join(name[1:] for name in plain), json.dumps(quoted)]
    with closing(sqlite3.connect(tmp_path / "db")) as connection, connection:
        connection.executescript((REPOSITORY / "tests" / "model" / "formats" / "1.sql").read_text())
        keys = connection.execute("SELECT body_id, idx FROM _instruction WHERE names NOT NULL LIMIT 2").fetchall()
        connection.executemany(
            "UPDATE _instruction SET names = ?, refs = ? WHERE body_id = ? AND idx = ?",
            [(names, json.dumps(refs).replace(" ", "")[1:-1], *key) for names, key in zip(stored, keys, strict=True)],
        )
    codegendb.migrate(tmp_path / "db")
    db = Indexed(tmp_path / "db")
    whole = f"SELECT {NAMES_SQL.format('names')}, {REFS_SQL.format('refs')}, refs FROM _instruction"
    for names, key in zip((plain, quoted), keys, strict=True):
        [found] = db.rows(f"{whole} WHERE body_id = ? AND idx = ?", *key)
        assert (json.loads(found[0]), json.loads(found[1])) == (names, refs)
        assert found[2].count(",") == SLOTS_IN_ROW - 1
