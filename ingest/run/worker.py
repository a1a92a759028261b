"""One local worker process."""

import os
import signal
import tempfile
import threading
import time
from contextlib import suppress
from multiprocessing.connection import Connection

from codegendb.ingest.run.task import parse, prepare
from codegendb.model.errors import CodegendbError
from codegendb.model.garbage import collect_seldom


def serve(pipe: Connection, parent: int) -> None:
    """Answer each task with instruction counts as it goes on, then (result, spool) or the error that ends the run."""
    # In a group of its own, so that a disassembler ends with the worker that started it.
    os.setpgid(0, 0)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])
    threading.Thread(target=_end_with_parent, args=(parent,), daemon=True).start()
    collect_seldom()
    with suppress(EOFError, ConnectionError, KeyboardInterrupt):
        pipe.send(0)
        while True:
            tasks, scratch = pipe.recv()
            try:
                if len(tasks) > 1:
                    prepare(tasks, scratch)
                for task in tasks:
                    handle, spool = tempfile.mkstemp(dir=scratch)
                    with open(handle, "wb") as stream:
                        result = parse(task, stream, scratch, pipe.send if len(tasks) == 1 else _ignore)
                    pipe.send((result, spool))
            except CodegendbError as error:
                pipe.send(error)
            except OSError as error:
                pipe.send(CodegendbError(f"cannot write temporary files in {scratch.parent}: {error.strerror}"))
    os.killpg(0, signal.SIGKILL)


def _ignore(_instructions: int) -> None:
    """The next result comes soon enough to show progress."""


def _end_with_parent(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(0.2)
    os.killpg(0, signal.SIGKILL)
