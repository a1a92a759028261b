"""What the API returns can be imported from `codegendb`."""

import inspect
import subprocess
import sys
from typing import get_args, get_type_hints

from sqlalchemy.orm import Session

import codegendb

EXPORTED = {name: getattr(codegendb, name) for name in codegendb.__all__}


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
