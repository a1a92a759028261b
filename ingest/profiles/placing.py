"""Finds the instructions of a snapshot that a profile's places in one program or library stand for."""

import re
import sqlite3
from bisect import bisect_right
from collections import Counter
from functools import cached_property
from typing import Final, NamedTuple

from codegendb.ingest.profiles.hits import Hit

_PAGE: Final = 0x1000  # a loader moves a file by a multiple of this
# Without a build id, so large a share of the places may fail to fit: code may jump past a `lock` prefix.
_MOST_MISFITS: Final = 0.005
# The parameters that perf leaves out of a demangled name: (int) const
_PARAMETERS: Final = re.compile(r"\((?!anonymous namespace\)).*")
_FILES: Final = """SELECT file_id, path, build_id, soname, is_pie, is_stripped
FROM binaries WHERE snapshot = ? AND kind != 'object'"""


class Placed(NamedTuple):
    path: str
    weights: Counter[tuple[str, int, int]]  # by event, the function's position in the file, and idx


class OtherBuild(Exception):
    """The snapshot has a file of that name, and the profile is not of it."""


class _File(NamedTuple):
    file_id: int
    path: str
    build_id: str | None
    soname: str | None
    is_pie: bool
    is_stripped: bool


class Placer:
    def __init__(self, connection: sqlite3.Connection, snapshot: str) -> None:
        self._connection = connection
        self._files = list(map(_File._make, connection.execute(_FILES, (snapshot,))))

    def place(self, path: str, build_id: str | None, weights: Counter[tuple[Hit, str]]) -> Placed | None:
        """None if the snapshot has no such file. Of several that fit, the one whose path is most alike is taken."""
        name = path.rpartition("/")[2]
        named = [each for each in self._files if name in (_parts(each.path)[-1], each.soname)]
        # perf pads a short id with zeros.
        sure = [each for each in self._files if build_id and (each.build_id or "-").rstrip("0") == build_id.rstrip("0")]
        candidates = sure or [each for each in named if not (build_id and each.build_id)]
        for file in sorted(candidates, key=lambda each: (-_shared_end(each.path, path), each.is_stripped, each.path)):
            code = _Code(self._connection, file)
            placed = code.place(weights)
            if sure or len(code.misfits) <= _MOST_MISFITS * len({hit for hit, _ in weights}):
                return Placed(file.path, placed)
        if named:
            raise OtherBuild(named[0].path)
        return None


def _parts(path: str) -> list[str]:
    return re.split(r"[/(]", path.rstrip(")"))


def _shared_end(one: str, other: str) -> int:
    pairs = list(zip(reversed(_parts(one)), reversed(_parts(other)), strict=False))
    return next((count for count, (ours, theirs) in enumerate(pairs) if ours != theirs), len(pairs))


class _Code:
    def __init__(self, connection: sqlite3.Connection, file: _File) -> None:
        self.misfits: set[Hit] = set()
        self._connection = connection
        self._file = file
        functions = self._rows("address, size, function_id", "functions", "ORDER BY function_id")
        self._functions = sorted((*row, position) for position, row in enumerate(functions))
        self._segments = self._rows("file_offset, file_size, address", "segments")
        self._instructions: dict[int, dict[int, int]] = {}

    def place(self, weights: Counter[tuple[Hit, str]]) -> Counter[tuple[str, int, int]]:
        placed = Counter[tuple[str, int, int]]()
        for (hit, event), weight in weights.items():
            address = self._address(hit)
            if address is not None and (found := self._instruction(hit, address)) is not None:
                placed[event, *found] += weight
        return placed

    def _rows(self, columns: str, view: str, rest: str = "") -> list[tuple[int, int, int]]:
        return self._connection.execute(
            f"SELECT {columns} FROM {view} WHERE file_id = ? {rest}", self._file[:1]
        ).fetchall()

    @cached_property
    def _starts(self) -> dict[str, set[int]]:
        """Of the functions, by each way in which a profiler may spell one of their names."""
        found: dict[str, set[int]] = {}
        query = "SELECT name, demangled, address FROM symbols WHERE file_id = ? AND kind != 'data' AND address NOT NULL"
        for name, demangled, address in self._connection.execute(query, self._file[:1]):
            for spelling in {name.partition("@")[0], demangled or name, _PARAMETERS.sub("", demangled or name)}:
                found.setdefault(spelling, set()).add(address)
        return found

    def _address(self, hit: Hit) -> int | None:
        if hit.file_offset is not None:
            offset = hit.file_offset
            return next((at + offset - start for start, size, at in self._segments if 0 <= offset - start < size), None)
        if hit.runtime_address is None or not self._file.is_pie:
            return hit.address if hit.runtime_address is None else hit.runtime_address
        if hit.symbol not in self._starts or hit.symbol_offset is None:
            return None
        addresses = [start + hit.symbol_offset for start in self._starts[hit.symbol]]
        fitting = [each for each in addresses if not (each - hit.runtime_address) % _PAGE]
        if not fitting and "@" not in hit.symbol:
            self.misfits.add(hit)
        return fitting[0] if len(fitting) == 1 else None

    def _instruction(self, hit: Hit, address: int) -> tuple[int, int] | None:
        """Stubs lie in no function. A place within an instruction, or under another's name, is of another build."""
        position = bisect_right(self._functions, (address + 1,)) - 1
        start, size, function_id, number = self._functions[position] if position >= 0 else (0, 0, 0, 0)
        expected = self._starts.get(hit.symbol or "", ())
        if address >= start + size:
            self.misfits.update([hit] if expected else [])
            return None
        if function_id not in self._instructions:
            query = "SELECT address, idx FROM instructions WHERE function_id = ?"
            self._instructions[function_id] = dict(self._connection.execute(query, (function_id,)))
        idx = self._instructions[function_id].get(address)
        is_elsewhere = hit.symbol_offset is not None and address - hit.symbol_offset not in expected
        if idx is None or (expected and (is_elsewhere or not any(start <= each < start + size for each in expected))):
            self.misfits.add(hit)
        return None if idx is None else (number, idx)
