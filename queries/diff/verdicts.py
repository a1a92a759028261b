"""Gives a pair of functions its status and causes."""

import sqlite3
from bisect import bisect_right
from collections.abc import Sequence
from functools import cache, lru_cache, partial
from typing import Final, NamedTuple

from codegendb.model.canonical import ir as canonical_ir
from codegendb.model.canonical.fingerprint import Outline, outline_of, seal
from codegendb.model.paths import base_name
from codegendb.model.records import Function
from codegendb.model.remarks import ALLOCATING
from codegendb.model.store.bodies import registers_of
from codegendb.model.symbol_names import stable
from codegendb.model.targets.base import RECIPE_OF_LATE_EXTENSIONS
from codegendb.queries.contents import stored
from codegendb.queries.contents.loader import Loader
from codegendb.queries.contents.stored import Entry, File
from codegendb.queries.diff.cause_kinds import CauseKind
from codegendb.queries.diff.causes import causes_of
from codegendb.queries.diff.data import TablePair
from codegendb.queries.diff.facts import Facts, facts_of, without_late_extensions
from codegendb.queries.diff.keys import branch_targets
from codegendb.queries.diff.loop_costs import causes_of_costs
from codegendb.queries.diff.minor import prove
from codegendb.queries.diff.minor.platform import Origin
from codegendb.queries.diff.partners import Partners
from codegendb.queries.diff.reasons import Account, Reasoner
from codegendb.queries.diff.recipes import functions_across_recipes
from codegendb.queries.diff.records import Cause, RewriteSite, Source, Status, cause_of
from codegendb.queries.diff.resolving import Names, rename, resolved
from codegendb.queries.diff.rewrites import rewrites_of
from codegendb.queries.diff.sources import sources_of
from codegendb.queries.diff.unread import agrees_where_known
from codegendb.queries.remarks.decisions import decisions_of
from codegendb.queries.remarks.lookup import Records, Remark
from codegendb.queries.text.wording import short_name

_CACHED_FUNCTIONS: Final = 64
_CACHED_FILES: Final = 8


class Verdict(NamedTuple):
    status: Status
    causes: list[Cause]
    sources: Sequence[Source] = ()
    tables: Sequence[TablePair] = ()
    reasons: Sequence[Remark] = ()
    rewrites: Sequence[RewriteSite] = ()


class Judge:
    def __init__(self, connection: sqlite3.Connection, loader: Loader) -> None:
        self._connection = connection
        self._loader = loader
        self.facts = lru_cache(_CACHED_FUNCTIONS)(self._facts)
        self.defined_in = lru_cache(_CACHED_FILES)(self._defined_in)
        self.starts = lru_cache(_CACHED_FILES)(self._starts)
        self.values = lru_cache(_CACHED_FILES)(self._values)
        self.shown = lru_cache(None)(self._shown)
        self.registers = lru_cache(None)(lambda isa: registers_of(connection, isa))
        self.records = lru_cache(_CACHED_FILES)(self._records)
        self._records_of = lru_cache(_CACHED_FILES)(partial(Records, connection))

    def verdict(self, old: Entry, new: Entry, partners: Partners) -> Verdict:
        """Judges two functions whose fingerprints or links differ."""
        functions = resolved(old, new, partners, self._loader)
        outlines = [outline_of(each) for each in functions]
        if old.file.recipe != new.file.recipe:
            across = functions_across_recipes(old, new, functions, outlines)
            if across is not None and _have_one_flow(*functions):
                return Verdict(*across)
        elif seal(outlines[0], functions[0].referents)[0] == seal(outlines[1], functions[1].referents)[0]:
            return Verdict(Status.UNCHANGED, [])
        for entry, unread, other, side in ((new, *functions[::-1], "new"), (old, *functions, "old")):
            if entry.file.status != "ok" and agrees_where_known(unread, other):
                return Verdict(Status.UNKNOWN, [cause_of(CauseKind.READ_IN_PART, subject=side)])
        outcome = prove(*functions, (self._origin(old), self._origin(new)))
        if outcome.is_proved:
            return Verdict(Status.MINOR, outcome.causes)
        before, after = (
            facts_of(self._connection, *both)
            for both in zip((old.function_id, new.function_id), functions, strict=True)
        )
        if min(old.file.recipe, new.file.recipe) < RECIPE_OF_LATE_EXTENSIONS:
            before, after = without_late_extensions(before), without_late_extensions(after)
        around = _Surroundings(self, old.file, new.file, partners)
        causes = causes_of(before, after, around, self.registers(new.kind), outcome.causes)
        sources = sources_of(*functions, self.shown)
        accounts = self._account(old, before), self._account(new, after)
        if accounts[0].records and accounts[0].records == accounts[1].records:
            # The very same record cannot say why the code differs, and the new build may not have written it.
            accounts = Account(before, None, False), Account(after, None, False)
        reasoner = Reasoner(*accounts, sources, self.shown)
        costs = causes_of_costs(self._connection, (old, new), before, after, self.registers(new.kind))
        causes = reasoner.explain(causes)
        leading = max(sum(cause.is_alert for cause in causes), 1)
        causes[leading:leading] = costs
        tables = _differing_tables(functions, outlines)
        return Verdict(Status.CHANGED, causes, sources, tables, reasoner.remarks, rewrites_of(*functions))

    def _records(self, file_id: int) -> Records:
        [(snapshot,)] = self._connection.execute("SELECT snapshot FROM main.files WHERE file_id = ?", (file_id,))
        return self._records_of(snapshot)

    def _account(self, entry: Entry, facts: Facts) -> Account:
        records = self.records(entry.file.file_id)
        remarks = records.on(facts.function, entry.file.file_id)
        if remarks is None:
            return Account(facts, None, False)
        used = {each.file_id for each in remarks} or {records.own_record(entry.file.file_id) or 0}
        # Only machine code has been through the register allocator.
        counts_spills = entry.kind != "llvm" and any(each and records.has_pass(each, ALLOCATING) for each in used)
        return Account(facts, decisions_of(remarks), counts_spills, frozenset(map(records.digest, used - {0})))

    def _origin(self, entry: Entry) -> Origin:
        file = entry.file
        return Origin(self.registers(entry.kind), file.target, file.producer, lambda name: self.values(file).get(name))

    def _values(self, file: File) -> dict[str, str]:
        query = "SELECT name, value FROM main.symbols WHERE file_id = ? AND kind = 'data'"
        return dict(self._connection.execute(query, (file.file_id,)))

    def _facts(self, function_id: int, paths: tuple[str, str], is_new: bool, partners: Partners) -> Facts:
        function = self._loader.function(function_id)
        rename(function, Names(partners, paths, is_new))
        return facts_of(self._connection, function_id, function)

    def _defined_in(self, file: File, paths: tuple[str, str], is_new: bool, partners: Partners) -> dict[str, int]:
        """Returns the ids of a file's functions, by the names that causes give them."""
        names, functions = Names(partners, paths, is_new), stored.functions_of(self._connection, [file])
        return {stable(names.of_callee(each.name)): each.function_id for each in functions}

    def _starts(self, file_id: int) -> dict[str, dict[str, int]]:
        """Returns, by source file, the line on which each of a file's functions starts, in the order of the lines."""
        query = """SELECT source_file, name, source_line FROM main.functions
          WHERE file_id = ? AND source_line NOT NULL AND parent ISNULL ORDER BY source_line"""
        found: dict[str, dict[str, int]] = {}
        for source_file, name, line in self._connection.execute(query, (file_id,)):
            found.setdefault(base_name(source_file), {})[name] = line
        return found

    def _shown(self, name: str) -> str:
        return short_name(name, stored.demangled(self._connection, name))


class _Surroundings:
    def __init__(self, judge: Judge, old: File, new: File, partners: Partners) -> None:
        self._partners = partners
        self._judge = judge
        self._files = (old, new)
        self._lines = cache(self._start_lines)
        self._have_moved = cache(self._have_starts_moved)

    def shown(self, name: str) -> str:
        return self._judge.shown(name)

    def body(self, callee: str, is_new: bool) -> Facts | None:
        file, paths = self._files[is_new], (self._files[0].path, self._files[1].path)
        function_id = self._judge.defined_in(file, paths, is_new, self._partners).get(callee)
        return None if function_id is None else self._judge.facts(function_id, paths, is_new, self._partners)

    def may_inline(self, callee: Function, caller: Function, is_new: bool) -> bool:
        """A linked file joins many units, but a static or inline function is in its caller's."""
        is_of_one_source = callee.source_file is not None and callee.source_file == caller.source_file
        return not self._files[is_new].is_linked or callee.linkage in ("local", "weak") or is_of_one_source

    def next_start(self, function: Function, is_new: bool) -> int | None:
        lines = self._lines(base_name(function.source_file), is_new)
        position = bisect_right(lines, function.source_line or 0)
        return lines[position] if position < len(lines) else None

    def have_lines_moved(self, source_file: str) -> bool:
        return self._have_moved(base_name(source_file))

    def _starts(self, source_file: str, is_new: bool) -> dict[str, int]:
        return self._judge.starts(self._files[is_new].file_id).get(source_file, {})

    def _start_lines(self, source_file: str, is_new: bool) -> list[int]:
        return list(self._starts(source_file, is_new).values())

    def _have_starts_moved(self, source_file: str) -> bool:
        old, new = self._starts(source_file, False), self._starts(source_file, True)
        return any(new.get(name, line) != line for name, line in old.items())


def _have_one_flow(old: Function, new: Function) -> bool:
    is_same_header = old.isa != "llvm" or canonical_ir.header(old) == canonical_ir.header(new)
    places = [[each if isinstance(each, int) else None for each in branch_targets(side)] for side in (old, new)]
    return is_same_header and old.refs == new.refs and places[0] == places[1]


def _differing_tables(functions: tuple[Function, Function], outlines: list[Outline]) -> list[TablePair]:
    """Returns the unnamed tables in which two functions differ, if they differ in nothing else."""
    if outlines[0].code != outlines[1].code or len(outlines[0].anonymous) != len(outlines[1].anonymous):
        return []
    ours, theirs = (
        [each.referents.get(name) for name in outline.anonymous]
        for each, outline in zip(functions, outlines, strict=True)
    )
    differing = {(was, now) for was, now in zip(ours, theirs, strict=True) if was != now}
    tables = [(was, now) for was, now in differing if was and now and was.address and now.address]
    return tables if len(tables) == len(differing) else []
