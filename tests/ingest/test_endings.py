"""However a run or a worker ends, nothing is lost and nothing is left behind.

A disassembler that waits at a gate holds a run at a known point, so that no test depends on timing.
"""

import json
import os
import resource
import shutil
import signal
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from codegendb import verify
from support import (
    EXAMPLES,
    Indexed,
    all_rows,
    cli,
    eventually,
    has_ended,
    ir_function,
    need,
    run_tool,
    start,
    write_tree,
)

GATED = """#!/bin/sh
if [ "$1" != --version ] && [ ! -e {folder}/open ]; then
  echo $$ $PPID > {folder}/arriving && mv {folder}/arriving {folder}/waiting
  while [ ! -e {folder}/open ]; do sleep 0.05; done
fi
exec {objdump} "$@"
"""


class Night:
    def __init__(self, folder, examples):
        self.folder = folder
        self.db = Path(shutil.copy(examples.db, folder / "night.db"))
        self.before = all_rows(self.db, "first")
        large = "".join(ir_function(f"f{n}", n) for n in range(3000))
        self.tree = write_tree(folder / "tree", {"large.ll": large, "small.ll": ir_function()})
        run_tool("gcc", "-O2", "-c", EXAMPLES / "src/image.c", "-o", self.tree / "image.o")
        self.objdump = folder / "llvm-objdump"
        self.objdump.write_text(GATED.format(folder=folder, objdump=need("llvm-objdump")))
        self.objdump.chmod(0o755)
        self.temporary = write_tree(folder / "tmp", {})

    def start(self, *arguments, snapshot="new", **options):
        command = ("ingest", self.tree, "--db", self.db, "--snapshot", snapshot, "--objdump", self.objdump, "-j", 1)
        return start(*command, *arguments, env={**os.environ, "TMPDIR": str(self.temporary)}, **options)

    def at_gate(self):
        """The ids of the waiting disassembler and its worker."""
        eventually((self.folder / "waiting").exists)
        return [int(word) for word in (self.folder / "waiting").read_text().split()]

    def open_gate(self):
        (self.folder / "open").touch()

    def statuses(self, snapshot="new"):
        return dict(Indexed(self.db).rows("SELECT path, status FROM files WHERE snapshot = ?", snapshot))

    def assert_as_before(self):
        assert verify(self.db) == []
        assert Indexed(self.db).column("SELECT snapshot FROM snapshots") == ["first"]
        assert all_rows(self.db, "first") == self.before

    def assert_a_rerun_is_clean(self, snapshot="new"):
        self.open_gate()
        rerun = self.start(snapshot=snapshot)
        rerun.communicate()
        assert (rerun.returncode, set(self.statuses(snapshot).values())) == (0, {"ok"})
        assert list(self.temporary.iterdir()) == list(self.folder.glob("night.db-*")) == []


@pytest.fixture
def night(tmp_path, examples):
    night = Night(tmp_path, examples)
    yield night
    night.open_gate()


@pytest.mark.parametrize(
    ("number", "options"),
    [(signal.SIGKILL, ()), (signal.SIGTERM, ()), (signal.SIGINT, ()), (signal.SIGKILL, ("--replace",))],
)
def test_a_signal_changes_nothing_and_leaves_nothing(night, number, options):
    run = night.start(*options, snapshot="first" if options else "new")
    helpers = night.at_gate()
    run.send_signal(number)
    errors = run.communicate()[1]
    eventually(lambda: all(map(has_ended, helpers)))
    if number != signal.SIGKILL:
        assert (run.returncode, errors, list(night.temporary.iterdir())) == (128 + number, "codegendb: stopped\n", [])
    night.assert_as_before()
    night.assert_a_rerun_is_clean()


@pytest.mark.parametrize("room", [20_000, 700_000], ids=["for spools", "for the database"])
def test_no_room(night, room):
    night.open_gate()
    run = night.start(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)))
    errors = run.communicate()[1]
    assert (run.returncode, len(errors.splitlines())) == (2, 1), errors
    night.assert_as_before()
    night.assert_a_rerun_is_clean()


@pytest.mark.parametrize("fault", ["worker dies", "disassembler dies", "disassembler hangs"])
def test_a_lost_worker_costs_one_file_and_is_not_remembered(night, fault):
    (night.tree / "large.ll").unlink()
    run = night.start(*(("--timeout", 4) if fault == "disassembler hangs" else ()))
    # The two small files go to one worker. When that is lost, each is tried by itself.
    for _ in range({"worker dies": 2, "disassembler dies": 1, "disassembler hangs": 2}[fault]):
        disassembler, worker = night.at_gate()
        (night.folder / "waiting").unlink()
        if fault != "disassembler hangs":
            os.kill(worker if fault == "worker dies" else disassembler, signal.SIGKILL)
    errors = run.communicate()[1]
    assert run.returncode == 1
    assert night.statuses() in ({"image.o": "failed", "small.ll": "ok"}, {"image.o": "partial", "small.ll": "ok"})
    assert {"worker dies": "was killed", "disassembler hangs": "without progress"}.get(fault, "objdump") in errors
    eventually(lambda: has_ended(disassembler))
    night.assert_a_rerun_is_clean("next")


def test_a_file_that_changes_or_vanishes_is_reported(night):
    run = night.start()
    night.at_gate()
    with open(night.tree / "image.o", "ab") as file:
        file.write(b"\0")
    (night.tree / "small.ll").unlink()
    night.open_gate()
    assert run.communicate()[1].count("failed: the file changed or vanished") == 2
    assert Indexed(night.db).rows("SELECT path, sha256 FROM files WHERE status = 'failed' ORDER BY 1") == [
        ("image.o", None),
        ("small.ll", None),
    ]


def test_readers_work_and_a_second_writer_waits_its_turn(night):
    first = night.start()
    night.at_gate()
    second = night.start(snapshot="twin")
    assert "waiting for another process" in second.stderr.readline()
    listed = cli("sql", "SELECT DISTINCT snapshot FROM functions", "--all-snapshots", "--db", night.db, "-f", "json")
    assert json.loads(listed.stdout) == [{"snapshot": "first"}]
    night.open_gate()
    first.communicate(), second.communicate()
    assert (first.returncode, second.returncode) == (0, 0)
    assert all_rows(night.db, "new") == all_rows(night.db, "twin")


@pytest.mark.parametrize("mode", ["DELETE", "WAL"])
def test_a_database_on_a_read_only_disk_can_be_queried(tmp_path, examples, mode):
    db = write_tree(tmp_path / "disk", {"a.db": examples.db}) / "a.db"
    with closing(sqlite3.connect(db)) as connection:
        connection.execute(f"PRAGMA journal_mode = {mode}")
    db.chmod(0o444)
    db.parent.chmod(0o555)
    counted = cli("sql", "SELECT count(*) FROM files", "--db", db, "-f", "csv", as_plain_user=True)
    refused = cli("ingest", EXAMPLES / "build", "--db", db, as_plain_user=True)
    db.parent.chmod(0o755)
    assert (counted.stdout.split(), refused.returncode) == (["count(*)", "9"], 2)
