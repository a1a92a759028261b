"""Spreads work on a database over the cores. This needs no SQLAlchemy, so its processes start fast."""

import atexit
import multiprocessing
import os
import signal
import sqlite3
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from functools import cache
from itertools import chain, islice
from multiprocessing import resource_tracker
from pathlib import Path
from types import ModuleType
from typing import Any, Final, Generic, Self, TypeVar

from codegendb.model.errors import CodegendbError
from codegendb.model.garbage import collect_seldom
from codegendb.model.store.connection import one_state
from codegendb.model.store.file import open_read_only

Task = TypeVar("Task")
Result = TypeVar("Result")

# Starting processes takes about this long, so a job that ends sooner is better off without them.
_SECONDS_ALONE: Final = 0.3
_TASKS_HANDED_OUT: Final = 2  # to each other process
_TASKS_AHEAD: Final = 4  # for each process. It bounds the results that wait in memory.
_STARTING: Final = threading.Lock()  # the threads of a Dask worker may each start processes
_SNAPSHOTS: Final = "SELECT id, name, created_at, shards FROM main._snapshot"


def usable_cores() -> int:
    """Returns the cores that this process may run on, which can be fewer than the machine has."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def quiet_start() -> Iterator[None]:
    """A process started inside neither runs the caller's script again nor prints a traceback on an early Ctrl-C."""
    resource_tracker.ensure_running()  # starting it unblocks SIGINT, so it must start before that is blocked
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    with _STARTING:
        main, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
        try:
            yield
        finally:
            sys.modules["__main__"] = main
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)


class Pool(Generic[Task, Result]):
    """Does tasks in this process, and in others too once the job proves long. The caller holds a transaction."""

    def __init__(
        self,
        connection: sqlite3.Connection,
        worker_for: Callable[[sqlite3.Connection], Callable[[Task], Result]],
        jobs: int | None = None,
        own_worker: Callable[[Task], Result] | None = None,
    ) -> None:
        """`worker_for` is called once in each process that has no worker yet, and is pickled on its way there."""
        if jobs is not None and jobs < 1:
            raise CodegendbError("--jobs takes a number from 1")
        self._worker_for = worker_for
        self._own_worker = own_worker or worker_for(connection)
        self._jobs = jobs or usable_cores()
        self._path = Path(connection.execute("PRAGMA database_list").fetchone()[2])
        self._snapshots = frozenset(connection.execute(_SNAPSHOTS))
        self._seconds_spent = 0.0
        self._executor: ProcessPoolExecutor | None = None

    def map(self, tasks: Iterable[Task], is_long: bool = False) -> Iterator[Result]:
        """The results come in the order of the tasks. `is_long` starts the other processes at once."""
        tasks = iter(tasks)
        for task in tasks:
            if self._jobs > 1 and (is_long or self._seconds_spent > _SECONDS_ALONE):
                yield from self._shared_out(chain([task], tasks))
                return
            began = time.monotonic()
            result = self._own_worker(task)
            self._seconds_spent += time.monotonic() - began
            yield result

    def _shared_out(self, tasks: Iterator[Task]) -> Iterator[Result]:
        """This process takes a task whenever each of the others has one in hand and one waiting.

        It leaves them fewer towards the end, so that all finish at about the same time.
        """
        waiting: deque[tuple[Task, Future[list[Result]]]] = deque()
        coming = deque(islice(tasks, _TASKS_HANDED_OUT))
        try:
            while coming:
                coming.extend(islice(tasks, 1))
                task = coming.popleft()
                is_own = sum(not future.done() for _, future in waiting) >= len(coming) * (self._jobs - 1)
                waiting.append((task, self._done_here(task) if is_own else self._submit(task)))
                while waiting and (waiting[0][1].done() or len(waiting) > _TASKS_AHEAD * self._jobs):
                    yield self._result(*waiting.popleft())
            while waiting:
                yield self._result(*waiting.popleft())
        except BrokenProcessPool:
            raise CodegendbError("a worker process ended, perhaps for lack of memory; try fewer --jobs") from None

    def _done_here(self, task: Task) -> Future[list[Result]]:
        future = Future[list[Result]]()
        future.set_result([self._own_worker(task)])
        return future

    def _submit(self, task: Task) -> Future[list[Result]]:
        with quiet_start():
            if self._executor is None:
                # Forking is not safe beside threads and an open database.
                context = multiprocessing.get_context("spawn")
                self._executor = ProcessPoolExecutor(self._jobs - 1, context, _start)
            return self._executor.submit(_do, self._path, self._snapshots, self._worker_for, task)

    def _result(self, task: Task, future: Future[list[Result]]) -> Result:
        done = future.result()
        return done[0] if done else self._own_worker(task)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._executor is not None:
            self._executor.shutdown(cancel_futures=True)


def _start() -> None:
    collect_seldom()
    atexit.register(os._exit, 0)  # the parent waits for this process to end, and freeing the caches takes long
    _end_with_parent()


def _end_with_parent() -> None:
    def watch() -> None:
        parent = multiprocessing.parent_process()
        assert parent is not None
        parent.join()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


@cache
def _opened(path: Path, worker_for: Callable[[sqlite3.Connection], Any]) -> tuple[sqlite3.Connection, Any]:
    connection = open_read_only(path)
    return connection, worker_for(connection)


def _do(path: Path, snapshots: frozenset[object], worker_for: Callable[[sqlite3.Connection], Any], task: Any) -> Any:
    """Returns a list of the one result. It is empty if a snapshot that the parent still sees has gone meanwhile."""
    connection, worker = _opened(path, worker_for)
    with one_state(connection):
        return [worker(task)] if snapshots <= set(connection.execute(_SNAPSHOTS)) else []
