"""The `codegendb` command. Each command is the function of its name in the module of its name."""

import atexit
import gc
import os
import sys
from contextlib import suppress

from codegendb.model.garbage import collect_seldom


def main() -> None:
    collect_seldom()
    statuses: list[int] = []
    atexit.register(_leave, statuses)  # the first to be registered runs last
    try:
        from codegendb.cli.app import run
    except KeyboardInterrupt:
        sys.exit(130)
    statuses.append(run())
    sys.exit(statuses[0])


def _leave(statuses: list[int]) -> None:
    """Ends the process without taking SQLAlchemy's objects apart, which is a twentieth of a small ingest."""
    with suppress(OSError, ValueError):  # Python then reports it, in its own flush
        if statuses and "sqlalchemy" in sys.modules:
            sys.stdout.flush()
            sys.stderr.flush()
            os._exit(statuses[0])
    gc.freeze()
