"""Compares two snapshots."""

import sqlite3
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache, cached_property, partial
from typing import TYPE_CHECKING, Final, NamedTuple

from codegendb.model.errors import CodegendbError
from codegendb.model.links import has_overflow
from codegendb.queries.contents import stored
from codegendb.queries.contents.copies import counted_once
from codegendb.queries.contents.loader import Loader
from codegendb.queries.contents.snapshots import Snapshot, choose, narrow, previous
from codegendb.queries.contents.stored import Entry, File
from codegendb.queries.contents.totals import Totals
from codegendb.queries.diff import data, inventory, memory
from codegendb.queries.diff.cause_kinds import REARRANGEMENTS, CauseKind
from codegendb.queries.diff.coverage import Coverage, coverage_of
from codegendb.queries.diff.data import TablePair
from codegendb.queries.diff.file_facts import file_changes
from codegendb.queries.diff.identity import is_same_file, is_same_name, untagged
from codegendb.queries.diff.lookalikes import Lookalikes
from codegendb.queries.diff.matcher import Pair
from codegendb.queries.diff.pairing import Pairing, pair
from codegendb.queries.diff.partners import Partners
from codegendb.queries.diff.recipes import for_any_recipe
from codegendb.queries.diff.records import Cause, Change, Diff, FileChange, Status, Weighing, cause_of
from codegendb.queries.diff.repeats import gather_repeats
from codegendb.queries.diff.sections import Sections
from codegendb.queries.diff.unnamed import Context
from codegendb.queries.diff.weights import weigh
from codegendb.queries.text.wording import short_name

if TYPE_CHECKING:
    from codegendb.queries.diff.verdicts import Judge

_RANKS: Final = {Status.RENAMED: 1, Status.UNKNOWN: 2, Status.MINOR: 3}


class NothingBefore(CodegendbError):
    """A snapshot is the first of its series."""


def choose_pair(
    connection: sqlite3.Connection, old: str | None = None, new: str | None = None, series: str | None = None
) -> tuple[Snapshot, Snapshot]:
    """By default it chooses the latest snapshot and the one before it in its series.

    Named ones may be of any series.
    """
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
    tables, explained = data.shared_tables(comparison.table_users)
    functions = [change for change in functions if id(change) not in explained]
    symbols = [*comparison.symbols(), *tables]
    counted = {file.file_id for file in counted_once(comparison.new.measured)}
    listed = sum(change.new is not None and change.new.file.file_id in counted for change in functions)
    unchanged = sum(total.functions for total in comparison.new.totals.values()) - listed
    paths = {entry.file.path for change in functions + symbols for entry in (change.old, change.new) if entry}
    sections = list(comparison.pairing_of_files.sections.changes(comparison.pairing.partners, paths))
    weighing = comparison.weigh(functions)
    return Diff(
        comparison.old,
        comparison.new,
        _ranked(functions),
        _ranked(symbols),
        unchanged,
        None,
        sections,
        weighing=weighing,
        unread_changes=inventory.unread_and_changed(comparison.old.files, comparison.new.files),
        regions=memory.regions_of(comparison.old, comparison.new),
        shares=memory.shares_of(connection, comparison.old, comparison.new),
        files=comparison.files(),
    )


def compare_function(
    connection: sqlite3.Connection,
    old: Snapshot,
    new: Snapshot,
    function: str,
    path: str | None = None,
    context: int = 3,
) -> Diff:
    """Compares only the functions, or else data symbols, that a name or glob finds.

    This narrows the connection's views.
    """
    from codegendb.queries.contents.find import find_code_or_data, most_final, not_found
    from codegendb.queries.diff.align import hunks_of

    comparison = Comparison(connection, old, new)
    sides = [{(file.snapshot, file.path) for file in side.files} for side in (comparison.old, comparison.new)]
    narrow(connection, sorted({old.name, new.name, *(file.snapshot for file in comparison.old.stand_ins)}))
    found = find_code_or_data(connection, function, path)
    if not (found := [each for each in found if any((each.snapshot, each.path) in side for side in sides)]):
        raise not_found(connection, function)
    wanted = {(each.snapshot, each.path, each.name) for each in found}

    def place(entry: Entry) -> tuple[str, str, str]:
        return entry.file.snapshot, entry.file.path, entry.name

    is_data = not found[0].function_id
    changes = list((comparison.symbols if is_data else comparison.functions)(lambda entry: place(entry) in wanted))
    for change in changes:
        if not is_data and change.status is not Status.UNKNOWN:
            change.hunks = hunks_of(change, comparison.loader, context)
    unlisted = Counter((each.snapshot, each.path, each.name) for each in most_final(found))
    unlisted -= Counter(place(entry) for change in changes for entry in (change.old, change.new) if entry)
    unchanged = max(sum(count for key, count in unlisted.items() if key[:2] in side) for side in sides)
    weighing = None if is_data else comparison.weigh(changes)
    functions, symbols = ([], _ranked(changes)) if is_data else (_ranked(changes), [])
    return Diff(
        comparison.old, comparison.new, functions, symbols, unchanged, function, is_of_data=is_data, weighing=weighing
    )


class FilePairing(NamedTuple):
    pairing: Pairing
    sections: Sections


class Examiner:
    """Pairs and judges the functions and data of any two snapshots."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection
        # The changed functions that differ only in unnamed tables, with those.
        self.table_users: list[tuple[Change, list[TablePair]]] = []

    @cached_property
    def loader(self) -> Loader:
        return Loader(self.connection)

    @cached_property
    def _judge(self) -> "Judge":
        # Most nights nothing has changed, and then none of this is imported.
        from codegendb.queries.diff.verdicts import Judge

        return Judge(self.connection, self.loader)

    def pair_files(
        self, old: list[File], new: list[File], coverages: tuple[Coverage, Coverage], later: str
    ) -> FilePairing:
        """`later` is the snapshot of the `new` files."""
        before, after = (
            stored.functions_of(self.connection, side) + stored.symbols_of(self.connection, side) for side in (old, new)
        )
        if len({file.recipe for file in old + new}) > 1:
            before, after = ([for_any_recipe(each, self.loader) for each in side] for side in (before, after))
        sections = Sections(self.connection, old, new)
        is_kept, lookalikes = cache(partial(stored.defines, self.connection, later)), Lookalikes(self.connection)
        context = Context(is_kept, sections.settled(), sections.links(), lookalikes, sections.initial_values())
        return FilePairing(pair(before, after, *coverages, context), sections)

    def change(self, old: Entry, new: Entry, partners: Partners) -> Change | None:
        """Returns None if the two are the same, under the same name."""
        change = Change(Status.UNCHANGED, old, new, _partners=partners)
        if not new.function_id:
            change.status, change.causes = data.verdict(old, new, partners)
        elif old.fingerprint != new.fingerprint or not partners.agree(old.file.path, old.links, new.links):
            verdict = self._judge.verdict(old, new, partners)
            change.status, change.causes, change.sources = verdict.status, verdict.causes, list(verdict.sources)
            change.reasons, change.rewrites = list(verdict.reasons), list(verdict.rewrites)
            if verdict.tables:
                self.table_users.append((change, list(verdict.tables)))
        if change.status in (Status.UNCHANGED, Status.MINOR) and _has_other_exception_table(old, new):
            change.status, change.causes = Status.CHANGED, [Cause(CauseKind.EXCEPTION_TABLE), *change.causes]
        status = change.status
        if cause := _not_disassembled(old, new) or _unexpanded(old, new, status) or _not_followed(old, new, status):
            change.status, change.causes = Status.UNKNOWN, [cause]
        moves = [] if new.kind == data.IMPORT else _moves(old, new)
        if change.status is Status.UNCHANGED:
            change.status = Status.RENAMED
            if not moves:
                return None
        change.causes = change.causes + moves
        return change


class Comparison(Examiner):
    def __init__(
        self, connection: sqlite3.Connection, old: Snapshot, new: Snapshot, totals: Totals | None = None
    ) -> None:
        super().__init__(connection)
        totals = totals or Totals(connection)
        self.old, self.new = inventory.sides_of(connection, old, new, totals)

    @cached_property
    def pairing_of_files(self) -> FilePairing:
        """Pairs the files that are not alike on both sides."""
        coverages = coverage_of(self.old), coverage_of(self.new)
        return self.pair_files(*inventory.differing(self.old.files, self.new.files), coverages, self.new.snapshot.name)

    @property
    def pairing(self) -> Pairing:
        return self.pairing_of_files.pairing

    def function_pairs(self) -> list[Pair]:
        return [both for both in self.pairing.pairs if both[1].function_id]

    def functions(self, is_wanted: Callable[[Entry], bool] = lambda _: True) -> Iterator[Change]:
        return self._changes(lambda entry: entry.function_id > 0 and is_wanted(entry))

    def symbols(self, is_wanted: Callable[[Entry], bool] = lambda _: True) -> Iterator[Change]:
        return map(data.with_alert, self._changes(lambda entry: not entry.function_id and is_wanted(entry)))

    def files(self) -> list[FileChange]:
        return file_changes(self.connection, self.old, self.new)

    def weigh(self, changes: list[Change]) -> Weighing | None:
        def pairs_with(earlier: Snapshot) -> tuple[list[Pair], set[str]]:
            other = Comparison(self.connection, earlier, self.new.snapshot)
            differing = inventory.differing(other.old.files, other.new.files)[1]
            return other.function_pairs(), {file.path for file in other.new.files} - {file.path for file in differing}

        return weigh(self.connection, changes, self.old.snapshot, self.new.snapshot, pairs_with)

    def differences(self) -> Iterator[tuple[Status, Entry]]:
        """This is quicker than `functions`: a minor change counts as changed, so one of another length needs no
        judging.
        """
        partners = self.pairing.partners
        for old, new in self.function_pairs():
            is_equal = old.fingerprint == new.fingerprint and partners.agree(old.file.path, old.links, new.links)
            may_be_hidden = old.file.hides_code or new.file.hides_code or has_overflow(new.links.keys)
            may_be_hidden = may_be_hidden or _not_disassembled(old, new) is not None
            if not is_equal or may_be_hidden or _has_other_exception_table(old, new):
                is_sure = (
                    not may_be_hidden and old.instructions != new.instructions and old.fingerprint != new.fingerprint
                )
                change = None if is_sure else self.change(old, new, partners)
                if is_sure or (change is not None and change.status is not Status.RENAMED):
                    yield Status.UNKNOWN if change and change.status is Status.UNKNOWN else Status.CHANGED, new
        yield from ((change.status, change.entry) for change in unpaired(self.pairing) if change.entry.function_id)

    def _changes(self, is_wanted: Callable[[Entry], bool]) -> Iterator[Change]:
        # File by file, which is how the judge's caches are kept.
        pairs = [both for both in self.pairing.pairs if any(map(is_wanted, both))]
        for old, new in sorted(pairs, key=lambda both: both[1].function_id):
            if change := self.change(old, new, self.pairing.partners):
                yield change
        # An import that comes or goes is told of by the code that calls it.
        yield from (each for each in unpaired(self.pairing) if is_wanted(each.entry) and each.entry.kind != data.IMPORT)


def unpaired(pairing: Pairing) -> Iterator[Change]:
    yield from (Change(Status.REMOVED, entry, None) for entry in pairing.removed)
    yield from (Change(Status.ADDED, None, entry) for entry in pairing.added)
    for side, entries in (("new", pairing.unknown_old), ("old", pairing.unknown_new)):
        for entry in entries:
            old, new = (entry, None) if side == "new" else (None, entry)
            yield Change(Status.UNKNOWN, old, new, [cause_of(CauseKind.NOT_READ, subject=side)])


def _has_other_exception_table(old: Entry, new: Entry) -> bool:
    """An earlier recipe stored no such digests, and those of assembly and of binaries are made differently."""
    if old.exception_table == new.exception_table:
        return False
    is_alike = (old.file.recipe, old.file.format) == (new.file.recipe, new.file.format)
    return is_alike and old.file.status == new.file.status == "ok"


def _not_disassembled(old: Entry, new: Entry) -> Cause | None:
    """A function is listed by its symbol even where no disassembler has read its code."""
    for side, each in (("new", new), ("old", old)):
        is_unread = each.file.status != "ok" and each.function_id and each.size and not each.instructions
        if is_unread and not old.file.has_same_text(new.file):
            return cause_of(CauseKind.NOT_READ, subject=side)
    return None


def _unexpanded(old: Entry, new: Entry, status: Status) -> Cause | None:
    """Returns why the status cannot be trusted, if the file changed and with it perhaps what a macro stands for."""
    if old.file.has_same_text(new.file):
        return None
    if status is Status.CHANGED:
        # What the old side did not expand and the new one does may be all that differs.
        hidden = None if new.file.hides_code else old.unexpanded or old.file.unexpanded
    else:
        hidden = new.unexpanded or old.unexpanded
    return None if hidden is None else cause_of(CauseKind.NOT_EXPANDED, subject=hidden)


def _not_followed(old: Entry, new: Entry, status: Status) -> Cause | None:
    """Says why the two are not known to be the same, if some of their links were not kept and their file changed."""
    if status is Status.CHANGED or not has_overflow(new.links.keys) or old.file.has_same_text(new.file):
        return None
    return Cause(CauseKind.TOO_MANY_LINKS)


def _moves(old: Entry, new: Entry) -> list[Cause]:
    found: list[Cause] = []
    if old.name == new.name and old.file.path == new.file.path:
        return found
    if not is_same_name(old, new):
        spellings = (
            (short_name(each.name, untagged(each)), untagged(each) or each.name, each.name) for each in (old, new)
        )
        found.append(
            cause_of(CauseKind.NAME, *next(both for both in zip(*spellings, strict=True) if both[0] != both[1]))
        )
    if not is_same_file(old, new):
        found.append(cause_of(CauseKind.FILE, old.file.path, new.file.path))
    return found


def _ranked(changes: list[Change]) -> list[Change]:
    """Of the functions that run, one whose instructions were only rearranged hardly costs more, however hot it is."""

    def rank(each: Change) -> tuple[int, bool, bool, float, int, str, str]:
        weight = max(each.weight or 0, each.old_weight or 0)
        is_rearranged = bool(weight and each.causes) and all(one.kind in REARRANGEMENTS for one in each.causes)
        return _RANKS.get(each.status, 0), not weight, is_rearranged, -weight, -abs(each.growth), each.path, each.name

    ranked = sorted(changes, key=rank)
    gather_repeats(ranked)
    return ranked
