"""One function, some files or the whole tree, across the snapshots of a series."""

import sqlite3
from collections import Counter
from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import lru_cache
from typing import Any, Final, NamedTuple

from codegendb.model.errors import CodegendbError
from codegendb.model.symbol_names import stable
from codegendb.queries import stored
from codegendb.queries.diff import inventory
from codegendb.queries.diff.compare import Comparison, Examiner
from codegendb.queries.diff.pairing import Coverage, is_unnamed, pair, stable_path
from codegendb.queries.diff.records import Entry, File, Status
from codegendb.queries.find import find_all
from codegendb.queries.snapshots import Snapshot, narrow
from codegendb.queries.totals import Total, Totals, code_of

FIRST: Final = "first"  # the status in the first snapshot, which has none before it


class FunctionState(NamedTuple):
    snapshot: str
    commit: str | None
    path: str
    name: str
    status: str  # against the last snapshot in which the function was read
    since: str | None  # the first snapshot with this code
    instructions: int | None
    size: int | None
    frame_size: int | None
    causes: list[str]


class TreeState(NamedTuple):
    snapshot: str
    commit: str | None
    code: str  # "IR" or "machine code"
    status: str
    since: str
    functions: int
    instructions: int
    growth: int | None
    size: int | None
    changed: int  # minor changes too
    added: int
    removed: int
    unknown: int


def function_history(
    connection: sqlite3.Connection, snapshots: list[Snapshot], function: str, path: str | None = None
) -> list[FunctionState]:
    """Each function that the name or glob finds, followed through renames. This narrows the connection's views."""
    narrow(connection, [each.name for each in snapshots])
    tracker = _Tracker(connection, snapshots)
    positions = {each.name: position for position, each in enumerate(snapshots)}
    starts = [
        (positions[tracker.column("snapshot", found.function_id)], found)
        for found in find_all(connection, function, path)
    ]
    followed: set[int] = set()
    states: list[FunctionState] = []
    for position, found in sorted(starts, key=lambda start: -start[0]):
        if found.function_id not in followed:
            files = [file for file in tracker.files(position) if file.path == found.path]
            named = stored.functions_of(connection, files, found.name)
            trail = tracker.trail(position, next(each for each in named if each.function_id == found.function_id))
            followed.update(each.function_id for each in trail.values())
            states += tracker.states(trail)
    return states


def tree_history(connection: sqlite3.Connection, snapshots: list[Snapshot], path: str | None = None) -> list[TreeState]:
    """The files that `path` names or matches, or all of them."""

    def is_wanted(file: str) -> bool:
        return path is None or stable_path(file) == stable_path(path) or fnmatchcase(file, path)

    totals = Totals(connection)
    states: list[TreeState] = []
    last: dict[str, TreeState] = {}
    for before, snapshot in zip([None, *snapshots], snapshots, strict=False):
        counts: Counter[tuple[str, Status]] = Counter()
        if before is not None:
            differences = Comparison(connection, before, snapshot, totals).differences()
            counts.update((code_of(entry.kind), status) for status, entry in differences if is_wanted(entry.file.path))
        found = totals.of(snapshot.name, is_wanted)
        for code in found | last:
            total, earlier = found.get(code, Total()), last.get(code)
            figures = [counts[code, each] for each in (Status.CHANGED, Status.ADDED, Status.REMOVED, Status.UNKNOWN)]
            status = Status.CHANGED if any(figures[:3]) else Status.UNKNOWN if figures[3] else Status.UNCHANGED
            last[code] = TreeState(
                snapshot.name,
                snapshot.labels.get("commit"),
                code,
                FIRST if before is None else status.value,
                earlier.since if earlier and status is Status.UNCHANGED else snapshot.name,
                total.functions,
                total.instructions,
                total.instructions - earlier.instructions if earlier and not figures[3] else None,
                total.bytes,
                *figures,
            )
            states.append(last[code])
    if not states:
        raise CodegendbError(f"no file with code matches {path}" if path else "the series holds no code")
    return states


def names_a_file(connection: sqlite3.Connection, text: str) -> bool:
    """Whether `text` is the path of a file and the name of no function."""
    text = text.encode("utf-8", "surrogateescape").decode("utf-8", "backslashreplace")
    [(found,)] = connection.execute(
        """SELECT EXISTS (SELECT 1 FROM main.files WHERE path = ?1)
        AND NOT EXISTS (SELECT 1 FROM main.functions WHERE name = ?1)""",
        (text,),
    )
    return bool(found)


class _Tracker(Examiner):
    def __init__(self, connection: sqlite3.Connection, snapshots: list[Snapshot]) -> None:
        super().__init__(connection)
        self.snapshots = snapshots
        self.files = lru_cache(None)(self._files)
        self.coverage = lru_cache(None)(self._coverage)

    def trail(self, start: int, entry: Entry) -> dict[int, Entry]:
        """The function in each snapshot that has it, by position."""
        trail = {start: entry}
        for positions in (range(start - 1, -1, -1), range(start + 1, len(self.snapshots))):
            seen = start
            for position in positions:
                if partner := self._partner(trail[seen], seen, position):
                    trail[position], seen = partner, position
        return trail

    def states(self, trail: dict[int, Entry]) -> Iterator[FunctionState]:
        last: Entry | None = None
        since: str | None = None
        is_gone = True
        for position, snapshot in enumerate(self.snapshots):
            entry, causes = trail.get(position), []
            if entry is None:
                if last is None or is_gone:
                    continue
                is_gone = not self.coverage(position).is_unread(last.file.path)
                status = Status.REMOVED.value if is_gone else Status.UNKNOWN.value
            elif last is None or is_gone:
                was_unread = last is None and position > 0 and self.coverage(position - 1).is_unread(entry.file.path)
                status, is_gone = FIRST if position == 0 or was_unread else Status.ADDED.value, False
            else:
                [before], [after] = self.comparable([last], [entry])
                change = self.change(before, after)
                status = (change.status if change else Status.UNCHANGED).value
                causes = [cause.text for cause in change.causes] if change else []
            if status not in (Status.UNCHANGED, Status.RENAMED, Status.UNKNOWN):
                since = snapshot.name
            if entry is not None and status != Status.UNKNOWN:
                last = entry
            assert last is not None
            yield FunctionState(
                snapshot.name,
                snapshot.labels.get("commit"),
                last.file.path,
                last.name,
                status,
                None if status == Status.UNKNOWN else since,
                entry.instructions if entry else None,
                entry.size if entry else None,
                self.column("frame_size", entry.function_id) if entry else None,
                causes,
            )

    def column(self, name: str, function_id: int) -> Any:
        query = f"SELECT {name} FROM main.functions WHERE function_id = ?"
        return self.connection.execute(query, (function_id,)).fetchone()[0]

    def _files(self, position: int) -> list[File]:
        return stored.files_of(self.connection, self.snapshots[position].name)

    def _coverage(self, position: int) -> Coverage:
        return Coverage(self.files(position))

    def _partner(self, entry: Entry, here: int, there: int) -> Entry | None:
        """Looks by name, then in the same file, and only then, in the next snapshot, in every file that differs."""
        if stable(entry.name) == entry.name and not is_unnamed(entry):
            twins = [file for file in self.files(there) if file.path == entry.file.path]
            namesakes = stored.functions_of(self.connection, twins, entry.name)
            if len(namesakes) == 1 == len(stored.functions_of(self.connection, [entry.file], entry.name)):
                return namesakes[0]
        sides = (self.files(here), self.files(there))
        scopes = [
            [[file for file in files if stable_path(file.path) == stable_path(entry.file.path)] for files in sides]
        ]
        if abs(here - there) == 1:
            scopes.append(list(inventory.differing(*sides, lambda file: file.functions_bundle)))
        for files in scopes:
            ours, theirs = self.comparable(*(stored.functions_of(self.connection, side) for side in files))
            for one, other in pair(ours, theirs, self.coverage(here), self.coverage(there)).pairs:
                if one.function_id == entry.function_id:
                    return other
        return None
