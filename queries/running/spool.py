"""Keeping results aside, so that the database is free again however slowly they are used."""

import io
import os
import pickle
import select
import sys
import weakref
from collections.abc import Iterator
from contextlib import closing, contextmanager, redirect_stdout
from itertools import chain, islice
from tempfile import SpooledTemporaryFile
from typing import Any, Final

from codegendb.model.errors import CodegendbError

# Most results fit in this much, and need no file.
_BYTES_IN_MEMORY: Final = 8 << 20
# Enough rows to make the cost of a call to pickle small.
_BATCH_ROWS: Final = 1000


def spooled(rows: Iterator[tuple[Any, ...]]) -> Iterator[tuple[Any, ...]]:
    """Read all the rows now, in bounded memory."""
    first = list(islice(rows, _BATCH_ROWS))
    if len(first) < _BATCH_ROWS:
        return iter(first)
    spool = SpooledTemporaryFile(_BYTES_IN_MEMORY)  # noqa: SIM115
    batches = (batch for batch in iter(lambda: pickle.load(spool), []))
    weakref.finalize(batches, spool.close)
    with _needing_room():
        while batch := list(islice(rows, _BATCH_ROWS)):
            pickle.dump(batch, spool)
        pickle.dump([], spool)
        spool.seek(0)
    return chain(first, chain.from_iterable(batches))


@contextmanager
def spooled_stdout() -> Iterator[None]:
    """Printing never waits inside. What a pager has not taken by the end of the block is sent then."""
    with closing(_Backlog(sys.stdout.fileno())) as backlog:
        out = io.TextIOWrapper(backlog, sys.stdout.encoding, sys.stdout.errors, line_buffering=backlog.isatty())
        try:
            with redirect_stdout(out):
                yield
        finally:
            if not isinstance(sys.exception(), KeyboardInterrupt):
                out.flush()
                backlog.send(timeout=None)


class _Backlog(io.RawIOBase):
    name = "<stdout>"

    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        self._spool = SpooledTemporaryFile(_BYTES_IN_MEMORY)  # noqa: SIM115
        self._sent = 0

    def write(self, data: Any) -> int:
        with _needing_room():
            self._spool.seek(0, os.SEEK_END)
            self._spool.write(data)
            self._spool.flush()
        self.send(timeout=0)
        return len(data)

    def send(self, timeout: float | None) -> None:
        # A pipe that is ready takes PIPE_BUF bytes without blocking.
        while chunk := self._next(select.PIPE_BUF):
            if not select.select([], [self._descriptor], [], timeout)[1]:
                return
            self._sent += os.write(self._descriptor, chunk)
        self._spool.truncate(0)
        self._sent = 0

    def _next(self, size: int) -> bytes:
        self._spool.seek(self._sent)
        return self._spool.read(size)

    def writable(self) -> bool:
        return True

    def isatty(self) -> bool:
        return os.isatty(self._descriptor)

    def close(self) -> None:
        super().close()
        self._spool.close()


@contextmanager
def _needing_room() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CodegendbError(f"cannot keep the result in a temporary file ($TMPDIR): {error.strerror}") from None
