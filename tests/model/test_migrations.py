import re
import sqlite3
from contextlib import closing

import pytest
from alembic.script import ScriptDirectory
from sqlalchemy import create_engine

import codegendb
from codegendb.ingest.rows.batch import Batch
from codegendb.model.schema.tables import Base
from codegendb.model.schema.views import STATISTICS, VIEWS
from codegendb.model.store.connection import connect
from codegendb.model.store.file import FORMAT
from codegendb.model.store.old_memory import add_memory_of_old_binaries
from codegendb.model.store.writing import run_migrations
from codegendb.queries.contents.loader import Loader
from support import REPOSITORY, Indexed, all_rows, build, cli, index

FORMATS = REPOSITORY / "tests" / "model" / "formats"


def structure(path):
    """Columns, keys and indexes, as SQLite itself reports them."""
    db = Indexed(path)
    tables = db.rows("SELECT name, wr FROM pragma_table_list WHERE type = 'table' AND name GLOB '_*'")
    return {
        table: (
            is_clustered,
            db.rows("SELECT * FROM pragma_table_info(?)", table),
            sorted(db.rows('SELECT "from", "table", "to" FROM pragma_foreign_key_list(?)', table)),
            sorted(db.column("SELECT sql FROM sqlite_master WHERE type = 'index' AND tbl_name = ?", table)),
        )
        for table, is_clustered in tables
    }


def test_models_and_migrations_agree(tmp_path):
    codegendb.migrate(tmp_path / "modelled.db")
    engine = create_engine(f"sqlite:///{tmp_path / 'migrated.db'}")
    with engine.begin() as connection:
        run_migrations(connection)
    engine.dispose()
    stamps = [Indexed(tmp_path / name).rows("SELECT * FROM alembic_version") for name in ("modelled.db", "migrated.db")]
    assert stamps == [[(str(FORMAT),)]] * 2
    migrated = structure(tmp_path / "migrated.db")
    assert set(migrated) == set(Base.metadata.tables)
    assert migrated == structure(tmp_path / "modelled.db")
    assert ScriptDirectory(str(REPOSITORY / "migrations")).get_current_head() == str(FORMAT)


def test_statistics_name_real_indexes(examples):
    real = set(examples.rows("SELECT tbl_name, name FROM sqlite_master"))
    assert {(table, name) for table, indexes in STATISTICS.items() for name in indexes} <= real


def restored(tmp_path, format):
    with closing(sqlite3.connect(tmp_path / "test.db")) as connection:
        connection.executescript((FORMATS / f"{format}.sql").read_text())
    return Indexed(tmp_path / "test.db")


def test_content_of_the_first_format_is_not_stored_again(tmp_path):
    """Digests are taken of what was stored, so that a reader's progress does not come into it."""
    old = restored(tmp_path, 1)
    batch = Batch()
    with closing(connect(old.db)) as connection:
        for function_id in old.column("SELECT function_id FROM functions"):
            function = Loader(connection).function(function_id)
            # Format 3 takes numbered names such as `.LC3` out of a body, which is then a new one.
            if not any(shape.anonymous for shape in function.shapes):
                batch.definition(function, batch.body(function)[0], None, batch.label_set(function))
    pools = batch.take()
    for pool in ("_name", "_operation", "_operand", "_shape", "_label_set", "_source_map"):
        assert set() < set(pools[pool]) <= set(old.column(f"SELECT digest FROM {pool}")), pool
    # Not all: a reader may give a column of NULLs, which the loader gives as an empty one.
    assert set(pools["_body"]) & set(old.column("SELECT digest FROM _body"))


@pytest.mark.parametrize("format", range(1, FORMAT))
def test_migration_binds_old_snapshots(tmp_path, format):
    old = restored(tmp_path, format)
    index(tmp_path, FORMATS / "input", snapshot="fresh", series="other")
    for query in (
        "SELECT path, function, callee, target_id NOT NULL, via FROM call_targets WHERE snapshot = ?",
        "SELECT path, name FROM unresolved_symbols WHERE snapshot = ?",
    ):
        assert sorted(old.rows(query, "released"), key=repr) == sorted(old.rows(query, "fresh"), key=repr) != []


@pytest.mark.parametrize("format", range(1, FORMAT))
def test_migration_works_out_the_facts_of_old_bodies(tmp_path, format):
    old = restored(tmp_path, format)
    codegendb.migrate(old.db)
    (tmp_path / "fresh").mkdir()
    migrated, fresh = all_rows(old.db, "released"), index(tmp_path / "fresh", FORMATS / "input", snapshot="fresh")
    expected = all_rows(fresh.db, "fresh")
    assert expected["loops"] and expected["protections"]
    for view in ("loops", "indirect_jumps", "protections"):
        assert migrated[view] == expected[view], view
    # The depths are there too, but rest on frames that were not proved, and that missed what one cold part pushes.
    depths = "SELECT path, function, stack_bytes FROM stack_depths WHERE path != 'x86-cold-part.s' ORDER BY 1, 2"
    assert old.rows(depths) == fresh.rows(depths) != []
    assert old.column("SELECT DISTINCT has_unknown_callee FROM stack_depths") == [1]
    [finding] = old.check("[[frame]]; max_bytes = 9000")
    assert finding.status == "error" and "ingest it again" in finding.message


def test_a_users_own_view_outlives_migration(tmp_path):
    old = restored(tmp_path, 1)
    old.rows("CREATE VIEW mine AS SELECT name FROM functions ORDER BY name")
    before = old.column("SELECT * FROM mine")
    codegendb.migrate(old.db)
    assert old.column("SELECT * FROM mine") == before != []


@pytest.mark.parametrize("format", range(1, FORMAT + 1))
def test_a_database_of_each_format_opens_whole(tmp_path, format):
    old = restored(tmp_path, format)
    views = old.column("SELECT name FROM sqlite_master WHERE type = 'view'")
    columns = {
        view: ", ".join(old.column("SELECT '\"' || name || '\"' FROM pragma_table_info(?)", view)) for view in views
    }
    before = {view: sorted(old.rows(f"SELECT {columns[view]} FROM {view}"), key=repr) for view in views}

    assert cli("migrate", "--db", old.db).returncode == 0

    after = {view: sorted(old.rows(f"SELECT {columns[view]} FROM {view}"), key=repr) for view in views}
    # These describe processors and not the snapshots, so a release may add to them.
    for view in {"baselines", "encodings", "hardening_marks", "register_roles"}.intersection(views):
        assert set(before.pop(view)) <= set(after.pop(view))
    assert after == before
    assert codegendb.verify(old.db) == []
    # A change to a view needs a migration too, or old files would keep the old one.
    assert dict(old.rows("SELECT name, sql FROM sqlite_master WHERE type = 'view'")) == {
        name: view.sql for name, view in VIEWS.items()
    }
    fresh = index(tmp_path, FORMATS / "input", snapshot="fresh")
    assert fresh.summary.functions == sum(all_rows(old.db, "released")["functions"].values()) > 0
    assert cli("diff", "released", "fresh", "--exit-code", "--db", old.db).returncode == 0


@pytest.mark.parametrize("change", ["PRAGMA application_id = 7", f"PRAGMA user_version = {FORMAT + 1}"])
def test_a_foreign_or_newer_database_is_refused_untouched(tmp_path, examples, change):
    db = tmp_path / "other.db"
    db.write_bytes(examples.db.read_bytes())
    Indexed(db).rows(change)
    before = db.read_bytes()
    for command in (["ingest", FORMATS / "input"], ["sql", "SELECT 1"], ["migrate"], ["prune", "--keep", 1]):
        done = cli(*command, "--db", db)
        assert (done.returncode, "another program's" in done.stderr or "newer" in done.stderr) == (2, True)
    assert (db.read_bytes(), list(tmp_path.iterdir())) == (before, [db])


def test_migration_says_what_old_files_hide_and_which_hold_no_code(tmp_path):
    with closing(sqlite3.connect(restored(tmp_path, 2).db)) as connection, connection:
        first, second, third = [key for (key,) in connection.execute("SELECT id FROM _unit WHERE format = 'assembly'")][
            :3
        ]
        connection.execute("UPDATE _unit SET status = 'skipped' WHERE id IN (?, ?)", (second, third))
        messages = {
            first: "`save` may hide code, since macros are not expanded",
            second: "it is a link that leads nowhere",
            third: "MIPS assembly is not supported",
        }
        connection.executemany("INSERT INTO _diagnostic VALUES (?, 99, NULL, 'warning', ?)", messages.items())
    codegendb.migrate(tmp_path / "test.db")
    query = "SELECT unexpanded NOT NULL, may_hold_code FROM files JOIN diagnostics USING (file_id) WHERE message = ?"
    found = [Indexed(tmp_path / "test.db").rows(query, message) for message in messages.values()]
    assert found == [[(1, 1)], [(0, 0)], [(0, 1)]]


def test_the_night_after_an_upgrade(tmp_path):
    """Files with other bytes and the same code are read by both formats, and compared across them."""
    restored(tmp_path, 1)
    files = {file.name: file.read_text() + "\n" for file in (FORMATS / "input").iterdir()}
    name = "ir-semicolon-in-string.ll"
    files[name], edits = re.subn(r"(?m)^  ret i8 %b", "  ret i8 123", files[name], count=1)
    with codegendb.open(index(tmp_path, files, snapshot="next").db) as database:
        diff = database.diff()
    assert [each.path for each in diff.functions + diff.symbols if each.status != "unknown"] == [name] * edits != []
    for change in diff.functions + diff.symbols:
        assert change.status != "unknown" or "format 1" in change.causes[0].text


def test_flash_and_ram_of_an_old_snapshot_are_worked_out_anew(tmp_path):
    """The second format counted all the code as RAM beside a writable table. Its dump has no binary, so one is aged."""
    source = '__attribute__((section(".text.table"))) int table[2]; char buffer[99]; void start(void) { for (;;); }'
    command = "arm-none-eabi-gcc -nostdlib -Wl,-Ttext=0x8000000,-Tbss=0x20000000,-e,start a.c -o out/fw.elf"
    out = build(tmp_path, {"a.c": source}, command, "gcc -shared a.c -o out/hosted.so")
    db = index(tmp_path, out, snapshot="old")
    fresh = db.rows("SELECT is_firmware, image_flash, image_ram FROM _binary")
    with create_engine(f"sqlite:///{db.db}").begin() as connection:
        aging = "UPDATE _binary SET ram = ram + flash, is_firmware = NULL, image_flash = NULL, image_ram = NULL"
        connection.exec_driver_sql(aging)
        add_memory_of_old_binaries(connection)
    assert db.rows("SELECT is_firmware, image_flash, image_ram FROM _binary") == fresh and len(fresh) == 2
    (out / "fw.elf").write_bytes((out / "fw.elf").read_bytes() + b"\0")
    index(tmp_path, out, snapshot="new")
    assert "In bytes" not in cli("diff", "--db", db.db).stdout
