"""The local worker processes. Unlike a standard pool, this knows which file a worker had when it died or hung."""

import multiprocessing
import os
import queue
import signal
import sys
import threading
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import wait
from pathlib import Path
from types import ModuleType
from typing import Final

from codegendb.ingest.run.task import Done, Task, failure
from codegendb.ingest.run.worker import serve
from codegendb.model.errors import CodegendbError

# How far the workers may run ahead of the writer, which bounds the spools on disk.
_WAITING_RESULTS_PER_JOB: Final = 16
_POLL_SECONDS: Final = 0.1  # how soon a timeout or Ctrl-C is noticed


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class LocalProcesses:
    def __init__(self, jobs: int, scratch: Path, timeout: float, on_progress: Callable[[str, int], None]) -> None:
        self._jobs = jobs
        self._scratch = scratch
        self._timeout = timeout
        self._on_progress = on_progress

    def run(self, tasks: Iterable[Task]) -> Generator[Done, None, None]:
        """A thread feeds the workers, so that they stay busy while the caller writes."""
        results: queue.SimpleQueue[Done | BaseException | None] = queue.SimpleQueue()
        stop = threading.Event()
        supervisor = threading.Thread(target=self._supervise, args=(iter(tasks), results, stop), daemon=True)
        supervisor.start()
        try:
            while (done := results.get()) is not None:
                if isinstance(done, BaseException):
                    raise done
                yield done
        finally:
            stop.set()
            supervisor.join()

    def _supervise(
        self, tasks: Iterator[Task], results: "queue.SimpleQueue[Done | BaseException | None]", stop: threading.Event
    ) -> None:
        workers: list[Worker] = []
        try:
            task = next(tasks, None)
            while not stop.is_set() and (task is not None or any(worker.task for worker in workers)):
                idle = next((worker for worker in workers if worker.task is None), None)
                has_room = results.qsize() < _WAITING_RESULTS_PER_JOB * self._jobs
                if task is not None and has_room and (idle or len(workers) < self._jobs):
                    if idle is None:
                        workers.append(idle := Worker())
                    idle.start(task, self._scratch)
                    task = next(tasks, None)
                    continue
                ready = wait([worker.pipe for worker in workers], _POLL_SECONDS if has_room else 0.005)
                for worker in list(workers):
                    if done := worker.hear(worker.pipe in ready, self._timeout, self._on_progress):
                        results.put(done)
                    if worker.pipe.closed:
                        workers.remove(worker)
            results.put(None)
        except BaseException as error:
            results.put(error)
        finally:
            for worker in workers:
                worker.end()


class Worker:
    """A process that parses one file at a time."""

    def __init__(self) -> None:
        # Forking is not safe beside threads and an open database.
        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self._process = context.Process(target=serve, args=(theirs, os.getpid()), daemon=True)
        with _quiet_start():
            self._process.start()
        theirs.close()
        self.task: Task | None = None
        self.is_up = False
        self.last_heard = time.monotonic()

    def is_alive(self) -> bool:
        return self._process.is_alive()

    def start(self, task: Task, scratch: Path) -> None:
        self.task, self.last_heard = task, time.monotonic()
        with suppress(OSError):  # a dead worker is noticed when its pipe is read
            self.pipe.send((task, scratch))

    def finish(self, timeout: float) -> Done:
        """Wait for the task's outcome."""
        while not (done := self.hear(self.pipe.poll(_POLL_SECONDS), timeout, lambda _path, _instructions: None)):
            pass
        return done

    def hear(self, has_spoken: bool, timeout: float, on_progress: Callable[[str, int], None]) -> Done | None:
        """The task's outcome, if it has one now. A worker that has died or hung is ended."""
        task = self.task
        if not has_spoken:
            if task is None or not self.is_up or time.monotonic() - self.last_heard < timeout:
                return None
            self.end()
            return task, failure(f"gave up after {timeout:g} s without progress; --timeout allows more"), None
        try:
            message = self.pipe.recv()
        except (EOFError, OSError):
            cause = self.end()
            if not self.is_up:
                raise CodegendbError(f"a worker process could not start: it {cause}") from None
            return None if task is None else (task, failure(f"the worker that was reading it {cause}"), None)
        self.is_up, self.last_heard = True, time.monotonic()
        assert task is not None
        if isinstance(message, CodegendbError):
            raise message
        if isinstance(message, int):
            on_progress(task.source.path, message)
            return None
        self.task = None
        result, spool = message
        return task, result, spool

    def end(self) -> str:
        """End the process and all that it started. Returns how it ended."""
        assert self._process.pid is not None
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        self._process.join()
        self.pipe.close()
        code = self._process.exitcode or 0
        if code == -signal.SIGKILL:
            return "was killed, perhaps for lack of memory"
        return f"died of signal {-code} ({signal.strsignal(-code)})" if code < 0 else f"ended with status {code}"


@contextmanager
def _quiet_start() -> Iterator[None]:
    """Start a process that neither runs the caller's script again nor prints a traceback on an early Ctrl-C."""
    resource_tracker.ensure_running()  # starting it unblocks SIGINT, so it must start before that is blocked
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    main, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
    try:
        yield
    finally:
        sys.modules["__main__"] = main
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
