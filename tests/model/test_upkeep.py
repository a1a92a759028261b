"""prune, merge and verify."""

import resource
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import codegendb
from codegendb import CodegendbError, IngestOptions, Retention
from support import EXAMPLES, REPOSITORY, Indexed, all_rows, cli, index, ir_function, stored_counts

BUILD = EXAMPLES / "build"
NAMES = "SELECT snapshot FROM snapshots ORDER BY series, seq"


def change(db, statement):
    with closing(sqlite3.connect(db, isolation_level=None)) as connection:
        connection.execute(statement)


def with_room(size):
    return {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))}


@pytest.fixture
def nights(tmp_path, examples):
    """`first` is all of the examples; `second` and `third` are their IR; `other` is of another series."""
    shutil.copy(examples.db, tmp_path / "test.db")
    for name, series in (("second", None), ("other", "arm"), ("third", None)):
        db = index(tmp_path, BUILD / "ir", snapshot=name, series=series)
    return db


def test_prune_frees_just_what_no_other_snapshot_uses(tmp_path, nights):
    kept, size = all_rows(nights.db, "third"), nights.db.stat().st_size
    assert cli("prune", "--keep", 1, "--db", nights.db).returncode == 0
    assert nights.column(NAMES) == ["other", "third"]
    assert (all_rows(nights.db, "third"), codegendb.verify(nights.db)) == (kept, [])
    assert nights.db.stat().st_size < 0.9 * size
    for name in ("a", "b"):
        codegendb.index(BUILD / "ir", tmp_path / "fresh.db", IngestOptions(snapshot=name))
    assert stored_counts(nights.db) == stored_counts(tmp_path / "fresh.db")


def test_what_prune_chooses(nights):
    change(nights.db, "UPDATE _snapshot SET created_at = '2001-01-01T00:00:00Z' WHERE name IN ('first', 'other')")
    before = nights.db.read_bytes()
    for retention, expected in (
        (Retention(keep=2), ["first"]),
        (Retention(keep_days=7), ["first"]),
        (Retention(keep_days=0), ["first", "second"]),
        (Retention(keep=3, keep_days=0), []),
        (Retention(keep=1, series="arm"), []),
        (Retention(snapshots=["third"]), ["third"]),
    ):
        assert [each.snapshot for each in codegendb.prune(nights.db, retention, dry_run=True)] == expected
    for retention in (Retention(), Retention(keep=0), Retention(snapshots=["x"]), Retention(keep=1, series="x")):
        with pytest.raises(CodegendbError):
            codegendb.prune(nights.db, retention)
    assert nights.db.read_bytes() == before


def test_prune_can_drop_only_old_metadata(tmp_path, nights):
    before = all_rows(nights.db, "first")
    codegendb.prune(nights.db, Retention(keep=1, metadata_only=True))
    assert nights.column("SELECT DISTINCT snapshot FROM metadata ORDER BY 1") == ["other", "third"]
    after = all_rows(nights.db, "first")
    assert (after["instructions"], after["inline_frames"]) == (before["instructions"], before["inline_frames"])
    codegendb.prune(nights.db, Retention(snapshots=["other", "third"], metadata_only=True))
    assert (stored_counts(nights.db)["_node"], codegendb.verify(nights.db)) == (0, [])
    assert all_rows(index(tmp_path, BUILD, snapshot="again").db, "again") == before


def test_prune_merge_and_migrate_without_room_change_nothing(tmp_path, nights, examples):
    before = stored_counts(nights.db)
    assert cli("prune", "--keep", 1, "--db", nights.db, **with_room(40_000)).returncode == 2
    assert (stored_counts(nights.db), codegendb.verify(nights.db)) == (before, [])
    codegendb.index(BUILD / "x86/ring.s", tmp_path / "out.db", IngestOptions(snapshot="own"))
    before = stored_counts(tmp_path / "out.db")
    assert cli("merge", tmp_path / "out.db", examples.db, **with_room(100_000)).returncode == 2
    assert (stored_counts(tmp_path / "out.db"), codegendb.verify(tmp_path / "out.db")) == (before, [])
    assert cli("merge", tmp_path / "new.db", examples.db, **with_room(20_000)).returncode == 2
    assert (tmp_path / "new.db").stat().st_size == 0


@pytest.fixture(scope="module")
def shards(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shards")
    for number in (1, 2, 3):
        assert (
            cli(
                "ingest", BUILD, "--snapshot", "first", "--shard", f"{number}/3", "--db", folder / f"{number}.db"
            ).returncode
            == 0
        )
    return [folder / f"{number}.db" for number in (1, 2, 3)]


def test_shards_merged_equal_one_ingest(tmp_path, examples, shards):
    out = tmp_path / "out.db"
    assert all(Indexed(shard).value("SELECT count(*) FROM files") < 9 for shard in shards)
    assert 'only the shards ["1/3","3/3"]' in cli("merge", out, shards[2], shards[0]).stderr
    assert "not whole" not in cli("merge", out, shards[1]).stderr
    assert all_rows(out, "first", with_ids=True) == all_rows(examples.db, "first", with_ids=True)
    assert (stored_counts(out), codegendb.verify(out)) == (stored_counts(examples.db), [])


def test_merge_keeps_snapshots_in_order_of_age_and_shares_content(tmp_path, examples):
    later = index(tmp_path, BUILD, snapshot="later")
    assert codegendb.merge(tmp_path / "out.db", [later.db, examples.db]) == ["first", "later"]
    assert Indexed(tmp_path / "out.db").column(NAMES) == ["first", "later"]
    assert all_rows(tmp_path / "out.db", "later") == all_rows(later.db, "later")
    assert stored_counts(tmp_path / "out.db")["_instruction"] == stored_counts(later.db)["_instruction"]


def test_merge_takes_more_inputs_than_sqlite_attaches(tmp_path, examples):
    inputs = [shutil.copy(examples.db, tmp_path / f"{number}?#.db") for number in range(11)]
    for number, file in enumerate(inputs):
        change(file, f"UPDATE _snapshot SET name = 'night {number}'")
    inputs.append(index(tmp_path, {"own.ll": ir_function("own")}, snapshot="last").db)
    out = tmp_path / "out.db"
    assert len(codegendb.merge(out, inputs)) == 12
    assert all_rows(out, "night 0") == all_rows(out, "night 10") == all_rows(examples.db, "first")
    assert (all_rows(out, "last"), codegendb.verify(out)) == (all_rows(inputs[-1], "last"), [])


def test_clashes_are_refused_before_anything_is_made(tmp_path, examples, shards):
    halves = index(tmp_path, {f"{n}.ll": ir_function() for n in range(8)}, snapshot="first", shard=(1, 2)).db
    mislabelled = shutil.copy(shards[0], tmp_path / "copy.db")
    change(mislabelled, """UPDATE _snapshot SET shards = '["2/3"]'""")
    for inputs, words in (
        ([examples.db, shards[0]], "both have a snapshot 'first'"),
        ([shards[0], shards[0]], "both have shard 1/3"),
        ([shards[0], mislabelled], "both have path"),
        ([shards[0], halves], "cut differently"),
    ):
        with pytest.raises(CodegendbError, match=words):
            codegendb.merge(tmp_path / "out.db", inputs)
    assert not (tmp_path / "out.db").exists()


@pytest.mark.parametrize(
    ("damage", "check"),
    [
        ("DELETE FROM _instruction WHERE idx = 3", "counts"),
        ("DELETE FROM _function WHERE id = 2", "counts"),
        ("DELETE FROM _shape WHERE id = 5", "references"),
        ("DROP VIEW calls", "views"),
    ],
)
def test_verify_finds_damage(tmp_path, examples, damage, check):
    db = shutil.copy(examples.db, tmp_path / "a.db")
    change(db, damage)
    done = cli("verify", "--db", db)
    assert (done.returncode, check in done.stdout) == (1, True)


def test_verify_reports_damaged_pages_wherever_they_lie(tmp_path, examples):
    db, old = Path(shutil.copy(examples.db, tmp_path / "a.db")), tmp_path / "old.db"
    change(db, "VACUUM")  # zeroing a free page would do no damage
    whole = db.read_bytes()
    with closing(sqlite3.connect(old)) as connection:
        connection.executescript((REPOSITORY / "tests/model/formats/1.sql").read_text())
    cases = [whole[: len(whole) // 2], whole.replace(b"CREATE TABLE _file", b"CREATE T\xffBLE _file")]
    for content in (whole, old.read_bytes()):
        for start in (0, 100, *range(8192, len(content) - 20_000, len(content) // 12)):
            cases.append(content[:start] + bytes(20_000) + content[start + 20_000 :])
    for content in cases:
        db.write_bytes(content)
        assert "integrity" in [fault.check for fault in codegendb.verify(db)]
        assert db.read_bytes() == content
    db.write_bytes(cases[0])
    assert cli("verify", "--db", db).returncode == 1
    assert cli("verify", "--db", REPOSITORY / "tests/model/formats/1.sql").returncode == 2


def test_an_ingest_and_a_merge_bring_the_rows_of_the_isas_up_to_date(tmp_path):
    query = "SELECT * FROM baselines ORDER BY isa, baseline, extension"
    db = index(tmp_path, {"a.ll": ir_function()})
    current = db.rows(query)
    with closing(sqlite3.connect(db.db)) as connection, connection:
        connection.execute("DELETE FROM _baseline WHERE extension = 'avx2'")
    assert db.rows(query) != current
    codegendb.merge(tmp_path / "merged.db", [db.db])
    assert Indexed(tmp_path / "merged.db").rows(query) == current
    assert index(tmp_path, {"a.ll": ir_function()}).rows(query) == current
