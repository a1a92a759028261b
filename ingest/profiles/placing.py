"""Finds the instructions of a snapshot that a profile's places in one program or library stand for."""

import re
import sqlite3
from bisect import bisect_right
from collections import Counter
from functools import cached_property
from typing import Final, NamedTuple

from codegendb.ingest.profiles.hits import PAGE, Hit, Recorded
from codegendb.ingest.profiles.original import original_of

# So large a share of the places may fail to fit in ways that a true profile can: a profiler may name code otherwise
# than we do, and a disassembler may print two instructions as one.
_MOST_MISFITS: Final = 0.005
_LONGEST_INSTRUCTION: Final = 15  # bytes, in any ISA
# The parameters that perf leaves out of a demangled name: (int) const
_PARAMETERS: Final = re.compile(r"\((?!anonymous namespace\)).*")
_FILES: Final = """SELECT file_id, path, build_id, soname, is_pie, is_stripped
FROM binaries WHERE snapshot = ? AND kind != 'object'"""


class Placed(NamedTuple):
    path: str
    weights: Counter[tuple[str, int, int]]  # by event, the function's position in the file, and idx
    is_proven: bool  # by a build id or by the file that ran; otherwise the samples merely fit


class OtherBuild(Exception):
    """The snapshot has a file of that name, and the profile is not of it."""

    def __init__(self, path: str, evidence: str) -> None:
        self.path = path
        self.evidence = evidence


class _Instruction(NamedTuple):
    address: int
    size: int
    idx: int
    has_prefix: bool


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

    def place(self, recorded: Recorded, path: str) -> Placed | None:
        """None if the snapshot has no such file. Of several that fit, the one whose path is most alike is taken."""
        name, build_id, weights = path.rpartition("/")[2], recorded.build_ids.get(path), recorded.weights[path]
        named = [each for each in self._files if name in (_parts(each.path)[-1], each.soname)]
        # perf pads a short id with zeros.
        sure = [each for each in self._files if build_id and (each.build_id or "-").rstrip("0") == build_id.rstrip("0")]
        candidates = sorted(
            sure or [each for each in named if not (build_id and each.build_id)],
            key=lambda each: (-_shared_end(each.path, path), each.is_stripped, each.path),
        )
        if sure:
            return Placed(candidates[0].path, _Code(self._connection, candidates[0]).place(weights), True)
        if candidates:
            return self._place_by_name(recorded, path, candidates)
        if named:
            raise OtherBuild(named[0].path, "their build ids differ")
        return None

    def _place_by_name(self, recorded: Recorded, path: str, candidates: list[_File]) -> Placed:
        """Samples that fit prove nothing, since they may all have fallen where two builds are alike."""
        weights, refusals = recorded.weights[path], []
        with original_of(recorded, path) as original:
            for file in candidates:
                is_same = None if original is None else original.has_code_of(self._connection, file.file_id)
                if is_same is False:
                    refusals.append(OtherBuild(file.path, f"{path}, which ran, has other code"))
                    continue
                code = _Code(self._connection, file)
                placed = code.place(weights)
                if (evidence := code.contradiction(len({hit for hit, _ in weights}))) is None:
                    return Placed(file.path, placed, bool(is_same and original and original.is_certain))
                refusals.append(OtherBuild(file.path, evidence))
        raise refusals[0]


def _parts(path: str) -> list[str]:
    return re.split(r"[/(]", path.rstrip(")"))


def _shared_end(one: str, other: str) -> int:
    pairs = list(zip(reversed(_parts(one)), reversed(_parts(other)), strict=False))
    return next((count for count, (ours, theirs) in enumerate(pairs) if ours != theirs), len(pairs))


class _Code:
    def __init__(self, connection: sqlite3.Connection, file: _File) -> None:
        self._misfits: set[Hit] = set()
        self._impossible: set[int] = set()  # addresses at which this build cannot have been running
        self._connection = connection
        self._file = file
        functions = self._rows("address, size, function_id", "functions", "ORDER BY function_id")
        self._functions = sorted((*row, position) for position, row in enumerate(functions))
        self._segments = self._rows("file_offset, file_size, address", "segments")
        self._instructions: dict[int, list[_Instruction]] = {}

    def place(self, weights: Counter[tuple[Hit, str]]) -> Counter[tuple[str, int, int]]:
        placed = Counter[tuple[str, int, int]]()
        entered = self._entered({hit for hit, _ in weights})
        for (hit, event), weight in weights.items():
            address = self._address(hit)
            expected = set() if hit.symbol in entered else self._starts.get(hit.symbol or "", set())
            if address is not None and (found := self._instruction(hit, address, expected)) is not None:
                placed[event, *found] += weight
        return placed

    def contradiction(self, places: int) -> str | None:
        """Says why the places that were just tried, of which there were so many, are not of this file."""
        if self._impossible:
            return f"it has a sample at {min(self._impossible):#x}, which is within an instruction"
        if len(self._misfits) > _MOST_MISFITS * places:
            return f"{len(self._misfits):,} of its {places:,} addresses do not fit the instructions and symbols"
        return None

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

    def _entered(self, hits: set[Hit]) -> set[str]:
        """Returns the functions that callgrind saw begin where they do here, with nothing of theirs just before.

        When one of them jumps into the middle of another, as mempcpy does into memcpy, callgrind keeps its name. That
        is then no sign of another build.
        """
        seen = {(hit.symbol, hit.address) for hit in hits if hit.address is not None}
        return {
            symbol
            for symbol, address in seen
            if symbol is not None
            and address in self._starts.get(symbol, ())
            and not any((symbol, before) in seen for before in range(address - _LONGEST_INSTRUCTION, address))
        }

    def _address(self, hit: Hit) -> int | None:
        if hit.file_offset is not None:
            offset = hit.file_offset
            return next((at + offset - start for start, size, at in self._segments if 0 <= offset - start < size), None)
        if hit.runtime_address is None or not self._file.is_pie:
            return hit.address if hit.runtime_address is None else hit.runtime_address
        if hit.symbol not in self._starts or hit.symbol_offset is None:
            return None
        addresses = [start + hit.symbol_offset for start in self._starts[hit.symbol]]
        fitting = [each for each in addresses if not (each - hit.runtime_address) % PAGE]
        if not fitting and "@" not in hit.symbol:
            self._misfits.add(hit)
        return fitting[0] if len(fitting) == 1 else None

    def _instruction(self, hit: Hit, address: int, expected: set[int]) -> tuple[int, int] | None:
        """`expected` are the addresses at which the hit's symbol starts. Stubs lie in no function."""
        position = bisect_right(self._functions, (address + 1,)) - 1
        start, size, function_id, number = self._functions[position] if position >= 0 else (0, 0, 0, 0)
        if address >= start + size:
            self._misfits.update([hit] if expected else [])
            return None
        idx = self._idx(function_id, address)
        is_elsewhere = hit.symbol_offset is not None and address - hit.symbol_offset not in expected
        if idx is None or (expected and (is_elsewhere or not any(start <= each < start + size for each in expected))):
            self._misfits.add(hit)
        return None if idx is None else (number, idx)

    def _idx(self, function_id: int, address: int) -> int | None:
        """Code may jump past a prefix such as `lock`, which is one byte, but no further into an instruction."""
        if function_id not in self._instructions:
            query = """SELECT address, coalesce(size, 0), idx, coalesce(flags, '[]') != '[]' FROM instructions
              WHERE function_id = ? AND address NOT NULL ORDER BY address"""
            rows = self._connection.execute(query, (function_id,))
            self._instructions[function_id] = list(map(_Instruction._make, rows))
        instructions = self._instructions[function_id]
        if not (following := bisect_right(instructions, address, key=lambda each: each.address)):
            return None
        found = instructions[following - 1]
        depth = address - found.address
        if 1 < depth < found.size:
            self._impossible.add(address)
        return found.idx if depth == 0 or (depth == 1 < found.size and found.has_prefix) else None
