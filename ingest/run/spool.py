"""The file in which a task leaves its batches of rows. A share also leaves there what it hands on to the whole file."""

import os
import struct
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO, Final

_HEADER: Final = struct.Struct("<Q?")  # a record's length, and whether it is handed on


def append(spool: IO[bytes], record: bytes, is_handed_on: bool) -> None:
    spool.write(_HEADER.pack(len(record), is_handed_on))
    spool.write(record)


def batches(spool: Path) -> Iterator[bytes]:
    return _records(spool, False)


def handed_on(spools: Iterable[Path]) -> Iterator[bytes]:
    for spool in spools:
        yield from _records(spool, True)


def _records(spool: Path, wanted: bool) -> Iterator[bytes]:
    with open(spool, "rb") as stream:
        while header := stream.read(_HEADER.size):
            length, is_handed_on = _HEADER.unpack(header)
            if is_handed_on == wanted:
                yield stream.read(length)
            else:
                stream.seek(length, os.SEEK_CUR)
