"""A binary gives the same rows whether its functions were parsed or recognised, and however it was shared out."""

import sqlite3
from contextlib import closing

import pytest
from relinks import COPIES, EDITS, LINKS, linked, read_alone, stored

from codegendb.ingest.isa.addresses.program import Program
from codegendb.ingest.readers.binary.program import Binary
from codegendb.ingest.readers.binary.recognition.recorder import Recorder
from codegendb.ingest.run import plan
from codegendb.model.store.prune import Retention, prune
from codegendb.model.store.verify import verify
from support import index


@pytest.fixture(scope="module")
def old(tmp_path_factory):
    return linked(tmp_path_factory.mktemp("old"))


@pytest.mark.parametrize("edit", EDITS)
def test_recognised_functions_have_the_rows_of_parsed_ones(tmp_path, old, edit):
    new = linked(tmp_path / "new", EDITS[edit])
    index(tmp_path, old, snapshot="old")
    relinked, alone = index(tmp_path, new, snapshot="new"), read_alone(tmp_path / "alone", new)
    assert alone.summary.recognised == 0 and relinked.summary.recognised > 4 * COPIES * 5
    assert stored(relinked) == stored(alone)
    changed = relinked.column(
        """SELECT DISTINCT rtrim(a.name, '0123456789') FROM functions a JOIN functions b USING (path, name)
        WHERE path = 'pie' AND a.snapshot = 'old' AND b.snapshot = 'new' AND a.fingerprint != b.fingerprint"""
    )
    assert set(changed) >= {"moved": set(), "data": {"say", "scale"}, "targets": {"call", "pick"}}[edit]
    assert verify(relinked.db) == []


@pytest.mark.parametrize("link, kinds", [("pie", 7), ("fixed", 7), ("shared", 7), ("arm64", 7), ("riscv", 0)])
def test_most_kinds_of_function_are_recognised_night_after_night(tmp_path, link, kinds):
    links = {"program": LINKS[link]}
    index(tmp_path, linked(tmp_path / "0", None, links))
    for night in ("moved", "data"):
        relinked = index(tmp_path, linked(tmp_path / night, EDITS[night], links))
        assert relinked.summary.recognised >= kinds * COPIES if kinds else relinked.summary.recognised == 0
        assert relinked.value("SELECT count(*) FROM _memo") == bool(kinds)


@pytest.mark.parametrize("link, jobs", [("pie", 2), ("fixed", 3), ("stripped", 5), ("arm64", 3), ("riscv", 4)])
def test_shares_give_the_rows_of_the_whole(tmp_path, monkeypatch, link, jobs):
    links = {"program": LINKS[link]}
    new = linked(tmp_path / "new", EDITS["targets"], links)
    whole = stored(read_alone(tmp_path / "whole", new))
    monkeypatch.setattr(plan, "SMALLEST_SHARE", 1)
    shares, note = [], plan.Plan.note
    monkeypatch.setattr(plan.Plan, "note", lambda self, done: shares.append(done[1].is_whole_share) or note(self, done))
    assert stored(read_alone(tmp_path / "cut", new, jobs=jobs)) == whole
    assert len([each for each in shares if each]) == jobs
    index(tmp_path, linked(tmp_path / "old", None, links), jobs=jobs)
    relinked = index(tmp_path, new, snapshot="new", jobs=jobs)
    assert stored(relinked) == whole and bool(relinked.summary.recognised) == (link != "riscv")


def test_another_series_borrows_the_memo_and_leaves_it(tmp_path):
    links = {"program": LINKS["pie"]}
    index(tmp_path, linked(tmp_path / "0", None, links), snapshot="base")
    assert index(tmp_path, linked(tmp_path / "1", EDITS["data"], links), series="pr").summary.recognised
    prune(tmp_path / "test.db", Retention(snapshots=["base"]))
    last = index(tmp_path, linked(tmp_path / "2", EDITS["targets"], links), snapshot="new")
    assert last.summary.recognised and last.value("SELECT count(*) FROM _memo") == 2
    assert stored(last) == stored(read_alone(tmp_path / "alone", tmp_path / "2" / "out"))


@pytest.mark.parametrize(
    "damage", ["substr(content, 1, 999)", "substr(content, 1, 2000) || zeroblob(length(content) - 2000)"]
)
def test_a_memo_that_is_damaged_or_of_other_options_is_not_used(tmp_path, damage):
    links = {"program": LINKS["pie"]}
    index(tmp_path, linked(tmp_path / "0", None, links))
    assert index(tmp_path, linked(tmp_path / "1", {}, links), inlines=True).summary.recognised == 0
    with closing(sqlite3.connect(tmp_path / "test.db")) as connection, connection:
        connection.execute(f"UPDATE _memo SET content = CAST({damage} AS BLOB)")
    new = index(tmp_path, linked(tmp_path / "2", EDITS["data"], links), inlines=True)
    assert (new.summary.recognised, new.summary.files) == (0, {"ok": 1})
    last = index(
        tmp_path,
        linked(tmp_path / "3", {}, links | {"program": LINKS["pie"] + " -Wl,-z,now"}),
        inlines=True,
        snapshot="new",
    )
    assert last.summary.recognised
    assert stored(last) == stored(read_alone(tmp_path / "alone", tmp_path / "3" / "out", inlines=True))


def test_the_recorder_passes_on_every_question_that_a_binary_answers():
    questions = [name for name in vars(Program) if callable(getattr(Program, name)) and not name.startswith("_")]
    answered = {name for name in questions if getattr(Binary, name) is not getattr(Program, name)}
    assert "locate" in answered and answered <= set(vars(Recorder))
