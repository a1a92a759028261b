"""`--replace`, `merge`, `prune` and migration keep what they were not asked to drop, and say what they do."""

import random
import sqlite3
from contextlib import closing

import pytest

import codegendb
from codegendb.model.store.series_order import Dated, interleaved
from support import REPOSITORY, Indexed, cli, index, ir_function, write_tree


def night(folder, name, **options):
    folder.mkdir(exist_ok=True)
    return index(folder, {"a.ll": ir_function()}, snapshot=name, **options)


def order(db):
    return Indexed(db).column("SELECT snapshot FROM snapshots ORDER BY series, seq")


@pytest.mark.parametrize("series", ["arm", None])
def test_replace_takes_no_snapshot_of_another_series(tmp_path, series):
    indexed = night(tmp_path, "monday", series="x86")
    with pytest.raises(codegendb.CodegendbError, match="in series 'x86'"):
        night(tmp_path, "monday", series=series, replace=True)
    assert indexed.rows("SELECT snapshot, series FROM snapshots") == [("monday", "x86")]


def test_replace_keeps_the_pin_and_names_the_profiles_that_go(tmp_path):
    indexed, said = night(tmp_path, "monday"), []
    codegendb.pin(indexed.db, "monday")
    with closing(sqlite3.connect(indexed.db)) as connection, connection:
        connection.execute("INSERT INTO _profile VALUES (1, 1, 'bench', 'cycles', 1, 0, 0, '')")
    for expected in (1, 1):
        night(tmp_path, "monday", replace=True, notify=said.append)
        assert len([each for each in said if "profiles" in each and "bench" in each]) == expected
    assert indexed.value("SELECT is_pinned FROM snapshots") == 1


def test_prune_spares_a_pinned_snapshot_unless_it_is_named(tmp_path):
    for name in ("v1", "v2", "tuesday", "wednesday"):
        db = night(tmp_path, name).db
    assert [cli("pin", name, "--db", db).returncode for name in ("v1", "v2", "v3")] == [0, 0, 2]
    codegendb.merge(tmp_path / "merged.db", [db])
    for each in (db, tmp_path / "merged.db"):
        codegendb.prune(each, codegendb.Retention(keep=1))
        codegendb.prune(each, codegendb.Retention(keep_days=0))
        assert order(each) == ["v1", "v2", "wednesday"]
    assert cli("pin", "--remove", "v1", "--db", db).returncode == 0
    codegendb.prune(db, codegendb.Retention(keep=1))
    assert order(db) == ["v2", "wednesday"]
    codegendb.prune(db, codegendb.Retention(snapshots=["v2"]))
    assert order(db) == ["wednesday"]
    assert cli("pin", "v1", "--db", tmp_path / "absent.db").returncode == 2 and not (tmp_path / "absent.db").exists()


def test_merge_keeps_a_series_in_order(tmp_path):
    for folder, name in (("a", "mon"), ("b", "tue"), ("a", "wed"), ("out", "thu"), ("b", "fri")):
        night(tmp_path / folder, name)
    night(tmp_path / "a", "mon", replace=True)
    out = tmp_path / "out/test.db"
    codegendb.merge(out, [tmp_path / "b/test.db", tmp_path / "a/test.db"])
    merged = order(out)
    # When Monday was first indexed is lost, and only that it was before Wednesday is known.
    assert [name for name in merged if name != "mon"] == ["tue", "wed", "thu", "fri"]
    assert merged.index("mon") < merged.index("wed") and codegendb.verify(out) == []


@pytest.mark.parametrize("seed", range(20))
def test_interleaving_keeps_each_runs_order(seed):
    generator = random.Random(seed)
    runs = [
        [Dated(f"n{number:02}", str(generator.random())) for number in sorted(generator.sample(range(12), 6))]
        for _ in range(3)
    ]
    merged = interleaved(runs)
    assert sorted(merged) == sorted({each.name for run in runs for each in run})
    for names in ([each.name for each in run] for run in runs):
        assert [name for name in merged if name in names] == names


def test_a_reading_command_says_that_it_migrates_or_cannot(tmp_path):
    folder = write_tree(tmp_path / "disk", {})
    db = folder / "old.db"
    with closing(sqlite3.connect(db)) as connection:
        connection.executescript((REPOSITORY / "tests/model/formats/2.sql").read_text())
    before = db.read_bytes()
    folder.chmod(0o555)
    done = cli("sql", "SELECT 1", "--db", db, as_plain_user=True)
    folder.chmod(0o755)
    assert (done.returncode, "needs migration" in done.stderr, db.read_bytes()) == (2, True, before)
    assert ["migrating" in cli("sql", "SELECT 1", "--db", db).stderr for _ in range(2)] == [True, False]
