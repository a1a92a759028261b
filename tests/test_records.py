"""What the API returns can be imported from `codegendb`, and from where release 0.1 had it."""

import inspect
import subprocess
import sys
from importlib import import_module
from typing import get_args, get_type_hints

import pytest
from sqlalchemy.orm import Session

import codegendb

RELEASED = {
    "ingest.request": "IngestOptions IngestSummary Problem",
    "model.errors": "CodegendbError",
    "model.prune": "Pruned Retention",
    "model.verify": "Fault",
    "queries.diff.records": "Cause Change Diff Entry File Line Problem Row Side Status",
    "queries.export": "Exported",
    "queries.history": "FunctionState TreeState",
    "queries.rules.check": "Finding Verdict",
    "queries.snapshots": "Snapshot",
    "queries.sql": "Rows",
    "queries.totals": "Total",
}
EXPORTED = {name: getattr(codegendb, name) for name in codegendb.__all__}


@pytest.mark.parametrize("module", RELEASED)
def test_records_import_from_their_released_homes(module):
    for name in RELEASED[module].split():
        exported = "DiffProblem" if (module, name) == ("queries.diff.records", "Problem") else name
        assert getattr(import_module(f"codegendb.{module}"), name) is EXPORTED[exported]


def test_every_record_that_a_call_returns_or_holds_is_exported():
    calls = [each for name, each in (EXPORTED | vars(codegendb.Database)).items() if not name.startswith("_")]
    names = EXPORTED | {"Session": Session}
    pending = [get_type_hints(call, localns=names)["return"] for call in calls if inspect.isfunction(call)]
    reached = set()
    while pending:
        hint = pending.pop()
        pending += get_args(hint)
        if inspect.isclass(hint) and hint.__module__.startswith("codegendb") and hint not in reached:
            reached.add(hint)
            pending += [each for name, each in get_type_hints(hint).items() if not name.startswith("_")]
    assert codegendb.Line in reached
    assert reached - set(EXPORTED.values()) == set()


def test_importing_the_package_loads_none_of_them():
    script = "import sys, codegendb; print(*sorted(name for name in sys.modules if name.startswith('codegendb.')))"
    loaded = subprocess.run([sys.executable, "-P", "-c", script], capture_output=True, text=True).stdout
    assert loaded.split() == ["codegendb.model", "codegendb.model.version"]
