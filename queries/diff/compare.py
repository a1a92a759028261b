"""Compares two snapshots."""

import sqlite3
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Final

from codegendb.model.errors import CodegendbError
from codegendb.queries import stored
from codegendb.queries.diff import inventory
from codegendb.queries.diff.pairing import Pairing, coverage_of, is_same_file, is_same_name, pair
from codegendb.queries.diff.records import Cause, Change, Diff, Entry, Side, Status
from codegendb.queries.diff.wording import code, short_name
from codegendb.queries.snapshots import Snapshot, choose, narrow, previous
from codegendb.queries.stored import Loader
from codegendb.queries.totals import Totals

if TYPE_CHECKING:
    from codegendb.queries.diff.verdicts import Judge

_RANKS: Final = {Status.RENAMED: 1, Status.UNKNOWN: 2, Status.MINOR: 3}


class NothingBefore(CodegendbError):
    """A snapshot is the first of its series."""


def choose_pair(
    connection: sqlite3.Connection, old: str | None = None, new: str | None = None, series: str | None = None
) -> tuple[Snapshot, Snapshot]:
    """By default the latest snapshot and the one before it in its series. Named ones may be of any series."""
    before = None if old is None else choose(connection, old)
    after = (
        choose(connection, new)
        if new is not None
        else choose(connection, None, series or (before.series if before else None))
    )
    if (before := before or previous(connection, after)) is None:
        raise NothingBefore(
            f"{after.name} is the first snapshot of series {after.series!r}, so there is nothing to compare it with: "
            "ingest another, or name two snapshots"
        )
    return before, after


def compare(connection: sqlite3.Connection, old: Snapshot, new: Snapshot) -> Diff:
    comparison = Comparison(connection, old, new)
    functions = list(comparison.functions())
    listed = sum(change.new is not None for change in functions)
    unchanged = sum(total.functions for total in comparison.new.totals.values()) - listed
    return Diff(comparison.old, comparison.new, _ranked(functions), _ranked(list(comparison.symbols())), unchanged)


def compare_function(
    connection: sqlite3.Connection,
    old: Snapshot,
    new: Snapshot,
    function: str,
    path: str | None = None,
    context: int = 3,
) -> Diff:
    """Only the functions that a name or glob finds, with their hunks. This narrows the connection's views."""
    from codegendb.queries.diff.align import hunks_of
    from codegendb.queries.find import find_all

    narrow(connection, [old.name, new.name])
    wanted = {found.function_id for found in find_all(connection, function, path)}
    comparison = Comparison(connection, old, new)
    changes = list(comparison.functions(lambda entry: entry.function_id in wanted))
    for change in changes:
        if change.status is not Status.UNKNOWN:
            change.hunks = hunks_of(change, comparison.loader, context)
    listed = {entry.function_id for change in changes for entry in (change.old, change.new) if entry}
    snapshots = [
        connection.execute("SELECT snapshot FROM functions WHERE function_id = ?", (each,)).fetchone()[0]
        for each in wanted - listed
    ]
    unchanged = max(snapshots.count(old.name), snapshots.count(new.name))
    return Diff(comparison.old, comparison.new, _ranked(changes), [], unchanged, function)


@dataclass
class Examiner:
    """Judges pairs of functions, of any two snapshots."""

    connection: sqlite3.Connection

    @cached_property
    def loader(self) -> Loader:
        return Loader(self.connection)

    @cached_property
    def _judge(self) -> "Judge":
        # Most nights nothing has changed, and then none of this is imported.
        from codegendb.queries.diff.verdicts import Judge

        return Judge(self.connection, self.loader)

    def comparable(self, old: list[Entry], new: list[Entry]) -> tuple[list[Entry], list[Entry]]:
        """The functions, with fingerprints of one recipe."""
        if len({entry.file.recipe for entry in (*old, *new)}) <= 1:
            return old, new
        before, after = (
            [inventory.with_current_fingerprint(each, self.loader) for each in side] for side in (old, new)
        )
        return before, after

    def change(self, old: Entry, new: Entry) -> Change | None:
        moves = _moves(old, new)
        if old.fingerprint == new.fingerprint:
            return Change(Status.RENAMED, old, new, moves) if moves else None
        status, causes = self._judge.verdict(old, new)
        sources = self._judge.sources(old, new) if status is Status.CHANGED else []
        return Change(status, old, new, causes + moves, sources=sources)


class Comparison(Examiner):
    def __init__(
        self, connection: sqlite3.Connection, old: Snapshot, new: Snapshot, totals: Totals | None = None
    ) -> None:
        super().__init__(connection)
        totals = totals or Totals(connection)
        self.old: Side = inventory.side_of(connection, old, totals)
        self.new: Side = inventory.side_of(connection, new, totals)

    def function_pairing(self) -> Pairing:
        """Of the functions in files that are not alike on both sides."""
        files = inventory.differing(self.old.files, self.new.files, lambda file: file.functions_bundle)
        old, new = self.comparable(*(stored.functions_of(self.connection, side) for side in files))
        return pair(old, new, coverage_of(self.old), coverage_of(self.new))

    def functions(self, is_wanted: Callable[[Entry], bool] = lambda _: True) -> Iterator[Change]:
        pairing = self.function_pairing()
        # File by file, which is how the judge's caches are kept.
        differing = [both for both in pairing.pairs if not _is_identical(*both) and any(map(is_wanted, both))]
        for old, new in sorted(differing, key=lambda both: both[1].function_id):
            if change := self.change(old, new):
                yield change
        yield from (change for change in unpaired(pairing) if is_wanted(change.entry))

    def symbols(self) -> Iterator[Change]:
        files = inventory.differing(self.old.files, self.new.files, lambda file: file.symbols_bundle)
        old, new = (stored.symbols_of(self.connection, side) for side in files)
        if len({entry.file.recipe for entry in (*old, *new)}) > 1:
            old, new = ([inventory.with_plain_fingerprint(each) for each in side] for side in (old, new))
        pairing = pair(old, new, coverage_of(self.old), coverage_of(self.new))
        for before, after in pairing.pairs:
            if not _is_identical(before, after) and (change := _symbol_change(before, after)):
                yield change
        yield from unpaired(pairing)

    def differences(self) -> Iterator[tuple[Status, Entry]]:
        """Quicker than `functions`, since it judges nothing: a minor change counts as changed."""
        pairing = self.function_pairing()
        yield from ((Status.CHANGED, new) for old, new in pairing.pairs if old.fingerprint != new.fingerprint)
        yield from ((change.status, change.entry) for change in unpaired(pairing))


def unpaired(pairing: Pairing) -> Iterator[Change]:
    yield from (Change(Status.REMOVED, entry, None) for entry in pairing.removed)
    yield from (Change(Status.ADDED, None, entry) for entry in pairing.added)
    for side, entries in (("new", pairing.unknown_old), ("old", pairing.unknown_new)):
        text = f"the {side} file did not read in full"
        for entry in entries:
            old, new = (entry, None) if side == "new" else (None, entry)
            yield Change(Status.UNKNOWN, old, new, [Cause(text, text)])


def _is_identical(old: Entry, new: Entry) -> bool:
    return old.fingerprint == new.fingerprint and old.name == new.name and old.file.path == new.file.path


def _moves(old: Entry, new: Entry) -> list[Cause]:
    found = []
    if not is_same_name(old, new):
        was = short_name(old.name, old.demangled)
        was = old.name if was == short_name(new.name, new.demangled) else was
        found.append(Cause(f"was {code(was, 120)}", "renamed"))
    if not is_same_file(old, new):
        found.append(Cause(f"moved from {code(old.file.path, 120)}", "moved to another file"))
    return found


def _symbol_change(old: Entry, new: Entry) -> Change | None:
    moves = _moves(old, new)
    is_known = bool(old.fingerprint and new.fingerprint)
    is_resized = old.size is not None and new.size is not None and old.size != new.size
    if old.fingerprint == new.fingerprint if is_known else not is_resized:
        return Change(Status.RENAMED, old, new, moves) if moves else None
    if old.kind != new.kind:
        text = f"was {old.kind}, is now {new.kind}"
    elif is_resized:
        text = f"size {old.size:,} -> {new.size:,} bytes"
    elif old.kind != "data":
        text = f"target changed: {code(old.value or '?')} -> {code(new.value or '?')}"
    elif old.value is not None and old.value == new.value:
        text = "its linkage, type, section or alignment changed, or something that it points to"
    else:
        text = "initialiser changed"
    return Change(Status.CHANGED, old, new, [Cause(text, text), *moves])


def _ranked(changes: list[Change]) -> list[Change]:
    return sorted(changes, key=lambda each: (_RANKS.get(each.status, 0), -abs(each.growth), each.path, each.name))
