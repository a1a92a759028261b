"""What the tests share: real tools, real databases and the real command."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from codegendb import api
from codegendb.ingest import tools
from codegendb.ingest.request import IngestOptions

REPOSITORY = Path(__file__).resolve().parent.parent
CASES = REPOSITORY / "tests" / "cases"
EXAMPLES = REPOSITORY / "examples"
COMMAND = [sys.executable, "-P", "-m", "codegendb"]


def need(tool):
    """The path of the newest `tool` or `tool-NN`. Without one the test is skipped, which CI counts as a failure."""
    found = tools.newest(tool) or shutil.which(tool)
    if found is None:
        pytest.skip(f"{tool} is not installed")
    return found


def run_tool(tool, *arguments, **options):
    """Run a compiler or other tool, which must succeed. Returns its output."""
    command = [need(tool) if "/" not in str(tool) else tool, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def cli(*arguments, **options):
    """Run `codegendb ARGUMENTS` in a process of its own."""
    done = subprocess.run([*COMMAND, *map(str, arguments)], capture_output=True, text=True, errors="replace", **options)
    assert "Traceback" not in done.stderr and "internal error" not in done.stderr, done.stderr
    return done


def write_tree(folder, files):
    """`files` maps a relative path to text, bytes, or the Path of a file to copy."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        file = folder / name
        file.parent.mkdir(parents=True, exist_ok=True)
        data = content.read_bytes() if isinstance(content, Path) else content
        file.write_bytes(data.encode() if isinstance(data, str) else data)
    return folder


class Indexed:
    """A database, read through its stored views, which span all snapshots."""

    def __init__(self, db, summary=None):
        self.db = db
        self.summary = summary

    def rows(self, sql, *parameters):
        with closing(sqlite3.connect(self.db)) as connection:
            return connection.execute(sql, parameters).fetchall()

    def column(self, sql, *parameters):
        return [value for (value,) in self.rows(sql, *parameters)]

    def value(self, sql, *parameters):
        [value] = self.column(sql, *parameters)
        return value


def index(tmp_path, files, **options):
    """Add a snapshot to tmp_path/test.db, of a folder or of `files` as write_tree takes them.

    `options` are those of IngestOptions. Starting a worker takes a moment, so give one call many files.
    """
    if isinstance(files, dict):
        files = write_tree(tmp_path / f"tree-{len(os.listdir(tmp_path))}", files)
    db = tmp_path / "test.db"
    return Indexed(db, api.index(files, db, IngestOptions(**{"jobs": 1, **options})))
