"""Checks rules against a snapshot."""

import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterator
from enum import StrEnum
from functools import cached_property
from typing import Final, NamedTuple

from codegendb.model.errors import CodegendbError
from codegendb.queries import named, sql, stored
from codegendb.queries.diff import inventory
from codegendb.queries.diff.compare import Comparison
from codegendb.queries.diff.facts import facts_of, width_in_words
from codegendb.queries.diff.identity import stable_path
from codegendb.queries.diff.pairing import coverage_of
from codegendb.queries.diff.records import Entry
from codegendb.queries.diff.wording import counted, growth, title_of
from codegendb.queries.rules.parse import LEVELS, Rule
from codegendb.queries.rules.scope import Scope, matches, spellings_of
from codegendb.queries.snapshots import Snapshot, narrow
from codegendb.queries.stored import Loader
from codegendb.queries.totals import Total, Totals, code_of

_MACHINE_FUNCTION: Final = "function of machine code"
_MOST_SQL_ROWS: Final = 100


class Verdict(StrEnum):
    PASSED = "passed"
    BROKEN = "broken"
    SKIPPED = "skipped"
    ERROR = "error"  # the rule could not be checked


class Finding(NamedTuple):
    rule: str
    status: Verdict
    path: str | None
    function: str | None
    message: str


class _Breach(NamedTuple):
    path: str | None
    function: str | None
    message: str


class _Outcome(NamedTuple):
    covered: str
    breaches: list[_Breach]


def check(
    connection: sqlite3.Connection,
    rules: list[Rule],
    snapshot: Snapshot,
    against: Snapshot | None,
    allow_first: bool = False,
) -> list[Finding]:
    """A row for each breach, and one for each other rule. This narrows the connection's views."""
    narrow(connection, [snapshot.name])
    checker = _Checker(connection, snapshot, against)
    findings = []
    for rule in rules:
        if rule.kind == "growth" and against is None and allow_first:
            findings.append(Finding(rule.name, Verdict.SKIPPED, None, None, "there is no earlier snapshot"))
            continue
        unread = [Finding(rule.name, Verdict.BROKEN, *breach) for breach in checker.unread(rule)]
        findings += unread
        try:
            covered, breaches = _CHECKS[rule.kind](checker, rule)
        except CodegendbError as error:
            findings.append(Finding(rule.name, Verdict.ERROR, None, None, str(error)))
            continue
        findings += [Finding(rule.name, Verdict.BROKEN, *breach) for breach in breaches]
        if not (unread or breaches):
            findings.append(Finding(rule.name, Verdict.PASSED, None, None, covered))
    return findings


def _breach(entry: Entry, message: str) -> _Breach:
    return _Breach(entry.file.path, title_of(entry.name, entry.demangled), message)


def _total(entry: Entry) -> Total:
    return Total(1, entry.instructions, entry.size)


class _Checker:
    def __init__(self, connection: sqlite3.Connection, snapshot: Snapshot, against: Snapshot | None) -> None:
        self.connection = connection
        self.snapshot = snapshot
        self.against = against
        self.side = inventory.side_of(connection, snapshot, Totals(connection))

    @cached_property
    def functions(self) -> list[Entry]:
        return stored.functions_of(self.connection, self.side.files)

    @cached_property
    def machine_code(self) -> list[Entry]:
        return [entry for entry in self.functions if entry.kind != "llvm"]

    @cached_property
    def comparison(self) -> Comparison:
        if self.against is None:
            raise CodegendbError("there is no earlier snapshot to compare with: give --against or --allow-first")
        return Comparison(self.connection, self.against, self.snapshot)

    def unread(self, rule: Rule) -> Iterator[_Breach]:
        """No rule holds of a file that was not read."""
        for problem in self.side.problems:
            if rule.kind != "sql" and problem.status != "skipped" and Scope(rule).has_path(problem.path):
                yield _Breach(problem.path, None, f"cannot be checked, as it did not read in full: {problem.message}")

    def growth(self, rule: Rule) -> _Outcome:
        scope, per = Scope(rule), rule.settings["per"]
        chosen = scope.select(self.functions)
        if rule.settings["max_bytes"] is not None and all(entry.size is None for entry in chosen):
            raise CodegendbError("max_bytes needs binaries or listings: none of these functions has a size in bytes")
        if per == "function":
            pairs = [(old, new) for old, new in self.comparison.function_pairs() if scope.has(new)]
            breaches = [_breach(new, text) for old, new in pairs for text in _excess(rule, _total(old), _total(new))]
            return _Outcome(counted(len(chosen), "function"), sorted(breaches))

        earlier = [each for each in stored.functions_of(self.connection, self.comparison.old.files) if scope.has(each)]
        coverages = (coverage_of(self.comparison.old), coverage_of(self.side))
        sums: list[defaultdict[tuple[str, str], Total]] = [defaultdict(Total), defaultdict(Total)]
        for totals, entries in zip(sums, (earlier, chosen), strict=True):
            for entry in entries:
                if not any(coverage.is_unread(entry.file.path) for coverage in coverages):
                    key = (stable_path(entry.file.path) if per == "file" else "", code_of(entry.kind))
                    totals[key] = totals[key].plus(_total(entry))
        before, after = sums
        # A new file has no size to grow from, and counts towards a total.
        keys = [key for key in after if per == "total" or key in before]
        breaches = [
            _Breach(key[0] or None, None, f"{key[1]}: {text}")
            for key in keys
            for text in _excess(rule, before[key], after[key])
        ]
        figures = [
            f"{key[1]}: {growth(before[key].instructions, after[key].instructions)} instructions" for key in keys
        ]
        return _Outcome(
            counted(len(keys), "file") if per == "file" else "; ".join(figures) or "no file read on both sides",
            breaches,
        )

    def frame(self, rule: Rule) -> _Outcome:
        rows = self.connection.execute("SELECT function_id, frame_size, frame_is_dynamic FROM functions")
        frames = {function_id: frame for function_id, *frame in rows}
        chosen, limit = Scope(rule).select(self.machine_code, _MACHINE_FUNCTION), rule.settings["max_bytes"]
        sizes = [size for entry in chosen if (size := frames[entry.function_id][0]) is not None]
        if not sizes:
            raise CodegendbError("none of these functions has a known frame size")
        breaches = []
        for entry in chosen:
            size, is_dynamic = frames[entry.function_id]
            if size is not None and size > limit:
                breaches.append(_breach(entry, f"frame of {size:,} bytes, over {limit:,}"))
            elif is_dynamic and not rule.settings["allow_dynamic"]:
                breaches.append(_breach(entry, "its frame grows at run time"))
        unknown = f"; {len(chosen) - len(sizes):,} not known" if len(chosen) > len(sizes) else ""
        return _Outcome(f"{counted(len(sizes), 'frame')}, the largest of {max(sizes):,} bytes{unknown}", breaches)

    def baseline(self, rule: Rule) -> _Outcome:
        chosen = self._by_shown_name(rule)
        given = {"level": LEVELS[rule.settings["level"]], "allow": ",".join(rule.settings["allow"]), "limit": -1}
        breaches = [
            _breach(entry, f"needs {row['extension']}, as in {row['example']}")
            for row in named.find("above-baseline").run(self.connection, given).dicts()
            if (entry := chosen.get((row["path"], row["function"])))
        ]
        return _Outcome(counted(len(chosen), "function"), breaches)

    def forbidden_calls(self, rule: Rule) -> _Outcome:
        chosen = {entry.function_id: entry for entry in Scope(rule).select(self.functions)}
        targets = {entry.file.target for entry in chosen.values()}
        breaches = []
        for callee, demangled in stored.callees(self.connection):
            banned = {
                each for each in targets if matches(spellings_of(callee, demangled, each), rule.settings["callee"])
            }
            callers = "SELECT function_id, count(*) FROM calls WHERE callee = ? GROUP BY 1"
            for function_id, count in self.connection.execute(callers, (callee,)) if banned else ():
                if function_id in chosen and chosen[function_id].file.target in banned:
                    places = f" in {count:,} places" if count > 1 else ""
                    breaches.append(_breach(chosen[function_id], f"calls {demangled or callee}{places}"))
        return _Outcome(counted(len(chosen), "function"), sorted(breaches))

    def vectorised(self, rule: Rule) -> _Outcome:
        chosen = Scope(rule).select(entry for entry in self.functions if entry.parent is None)
        loader, least, breaches = Loader(self.connection), rule.settings["min_bits"], []
        for entry in chosen:
            facts = facts_of(self.connection, entry.function_id, loader.function(entry.function_id))
            if not facts.vector_bits:
                breaches.append(_breach(entry, "is not vectorised"))
            elif facts.loops and not facts.vector_loops:
                breaches.append(_breach(entry, "none of its loops is vectorised"))
            elif facts.vector_bits < least:
                breaches.append(_breach(entry, f"its vectors are {width_in_words(facts.vector_bits)}, under {least}"))
        return _Outcome(counted(len(chosen), "function"), breaches)

    def hardening(self, rule: Rule) -> _Outcome:
        chosen = self._by_shown_name(rule)
        rows = [
            row
            for row in named.find("hardening").run(self.connection).dicts()
            if (row["path"], row["function"]) in chosen
        ]
        breaches = []
        for protection in rule.settings["require"]:
            known = [row for row in rows if row[protection] is not None]
            if not known:
                raise CodegendbError(f"{protection} applies to none of these functions")
            message = f"has no {protection.replace('_', ' ')}"
            if rule.settings["per"] == "file":
                bare = {row["path"] for row in known} - {row["path"] for row in known if row[protection]}
                breaches += [_Breach(path, None, f"{message} in any function") for path in sorted(bare)]
            else:
                breaches += [
                    _breach(chosen[row["path"], row["function"]], message) for row in known if not row[protection]
                ]
        return _Outcome(counted(len(rows), "function"), breaches)

    def sql(self, rule: Rule) -> _Outcome:
        names = {"snapshot": self.snapshot.name, "against": self.against and self.against.name}
        rows = sql.run(self.connection, rule.settings["query"], names)
        breaches, count = [], 0
        for count, row in enumerate(rows, 1):
            if count <= _MOST_SQL_ROWS:
                values = dict(zip(rows.columns, row, strict=True))
                path, function = values.pop("path", None), values.pop("function", None)
                message = ", ".join(f"{name} = {value}" for name, value in values.items()) or "found by the query"
                breaches.append(_Breach(path, function, message))
        if count > _MOST_SQL_ROWS:
            breaches.append(_Breach(None, None, f"and {counted(count - _MOST_SQL_ROWS, 'more row')}"))
        return _Outcome("no rows", breaches)

    def _by_shown_name(self, rule: Rule) -> dict[tuple[str, str], Entry]:
        """As the named queries give a function: by path, and demangled where it can be."""
        chosen = Scope(rule).select(self.machine_code, _MACHINE_FUNCTION)
        return {(entry.file.path, entry.demangled or entry.name): entry for entry in chosen}


def _excess(rule: Rule, old: Total, new: Total) -> Iterator[str]:
    percent, instructions, size = (rule.settings[key] for key in ("max_percent", "max_instructions", "max_bytes"))
    if new.instructions < rule.settings["min_instructions"]:
        return
    grown, figures = new.instructions - old.instructions, f"{growth(old.instructions, new.instructions)} instructions"
    if percent is not None and grown * 100 > percent * old.instructions:
        yield f"{figures}, over {percent:+}%"
    elif instructions is not None and grown > instructions:
        yield f"{figures}, over {instructions:+,}"
    if size is not None and (new.bytes or 0) - (old.bytes or 0) > size:
        yield f"{growth(old.bytes or 0, new.bytes or 0)} bytes, over {size:+,}"


_CHECKS: Final[dict[str, Callable[[_Checker, Rule], _Outcome]]] = {
    "growth": _Checker.growth,
    "frame": _Checker.frame,
    "baseline": _Checker.baseline,
    "forbidden_calls": _Checker.forbidden_calls,
    "vectorised": _Checker.vectorised,
    "hardening": _Checker.hardening,
    "sql": _Checker.sql,
}
