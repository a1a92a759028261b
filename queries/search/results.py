"""The rows that `match` gives: each match, the counts by file, and the counts of a library's patterns."""

import json
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from typing import Final, NamedTuple

from codegendb.model.errors import CodegendbError
from codegendb.model.groups import in_groups
from codegendb.queries.contents.copies import counted_once
from codegendb.queries.contents.find import files_matching, find_all, most_final
from codegendb.queries.running.spool import spooled
from codegendb.queries.running.statements import Rows
from codegendb.queries.search.finding import Finder, FunctionMatches
from codegendb.queries.search.patterns import Pattern
from codegendb.queries.search.resolving import OpcodesOf
from codegendb.queries.text.wording import counted

_FUNCTIONS_AT_ONCE: Final = 100
# In these, `m` is a row of `_found`, and `x` is one of its matches.
# A match's weight is that of its instructions in each profile's main event.
_WEIGHT: Final = """(SELECT coalesce(sum(p.weight), 0) FROM json_each(x.value) j
  CROSS JOIN main.samples p ON p.function_id = m.function_id AND p.idx = j.value WHERE p.is_main)"""
_SEQUENCE: Final = """(SELECT group_concat(text, '; ') FROM (SELECT o.text FROM json_each(x.value) j
  CROSS JOIN main.instructions o ON o.function_id = m.function_id AND o.idx = j.value ORDER BY j.key))"""


class Search(NamedTuple):
    """This says where a search looks.

    The caller holds a transaction. With a `function`, the views must show only the snapshot.
    """

    connection: sqlite3.Connection
    snapshot: str
    opcodes_of: OpcodesOf
    notify: Callable[[str], None]  # is told what could not be searched
    path: str | None = None
    function: str | None = None
    jobs: int | None = None


def matches(search: Search, pattern: Pattern, with_sequence: bool = False, with_ids: bool = False) -> Rows:
    """The heaviest come first if the snapshot has a profile."""
    extras = {"weight": _WEIGHT if _has_profile(search) else "", "sequence": _SEQUENCE if with_sequence else ""}
    extras["function_id"] = "m.function_id" if with_ids else ""
    with_indices = with_sequence or bool(extras["weight"])
    instructions = "main.instructions i ON i.function_id = m.function_id AND i.idx"
    if with_indices:
        joined = f"json_each(m.matches) x CROSS JOIN {instructions} = json_extract(x.value, '$[0]')"
    else:  # this looks a function up once, and not for each of its matches
        joined = f"{instructions} IN (SELECT value FROM json_each(m.matches))"
    with _finder(search) as finder, _as_table(search.connection, finder.find(pattern), with_indices):
        return _rows(
            search.connection,
            f"""SELECT i.path, i.function, i.idx, i.text, i.source_file, i.source_line
              {"".join(f", {sql} AS {name}" for name, sql in extras.items() if sql)}
            FROM temp._found m CROSS JOIN {joined}
            ORDER BY {"weight DESC," if extras["weight"] else ""} i.path, m.function_id, i.idx""",
        )


def counts_by_file(search: Search, pattern: Pattern) -> Rows:
    weight = f", sum((SELECT sum({_WEIGHT}) FROM json_each(m.matches) x)) AS weight" if _has_profile(search) else ""
    with _finder(search) as finder, _as_table(search.connection, finder.find(pattern), with_indices=bool(weight)):
        return _rows(
            search.connection,
            f"""SELECT (SELECT path FROM main.files WHERE file_id = m.file_id) AS path,
              sum(json_array_length(m.matches)) AS matches, count(DISTINCT function_id) AS functions {weight}
            FROM temp._found m GROUP BY m.file_id ORDER BY {"weight DESC," if weight else ""} 2 DESC, path""",
        )


class Count(NamedTuple):
    matches: int
    functions: int


def count_each(search: Search, patterns: Sequence[Pattern]) -> dict[str, Count]:
    """A pattern is left out if it is for none of the code, since 0 would read as a finding."""
    counts = {}
    with _finder(search) as finder:
        for pattern in filter(finder.fits, patterns):
            by_function = Counter[int]()
            for found in finder.find(pattern):
                by_function[found.function_id] += len(found.matches)
            counts[pattern.name] = Count(by_function.total(), len(by_function))
    if not counts:
        raise CodegendbError(f"none of the patterns is for the code of snapshot {search.snapshot}")
    return counts


def count_rows(patterns: Sequence[Pattern], new: dict[str, Count], old: dict[str, Count] | None = None) -> Rows:
    if old is None:
        rows = [(each.name, *new[each.name], each.summary) for each in patterns if each.name in new]
        return Rows(["pattern", *Count._fields, "summary"], iter(rows))
    compared: list[tuple[object, ...]] = []
    for each in patterns:
        before, after = (side[each.name].matches if each.name in side else None for side in (old, new))
        change = None if before is None or after is None else after - before
        compared += [] if before is None and after is None else [(each.name, before, after, change, each.summary)]
    return Rows(["pattern", "old", "new", "change", "summary"], iter(compared))


@contextmanager
def _finder(search: Search) -> Iterator[Finder]:
    connection = search.connection
    [files] = files_matching(connection, [search.snapshot], search.path)
    functions = None
    if search.function is None:
        files = counted_once(files)
    else:
        found = most_final(find_all(connection, search.function, search.path))
        functions, paths = {each.function_id for each in found}, {each.path for each in found}
        files = [file for file in files if file.path in paths]
    with Finder(connection, search.snapshot, files, search.opcodes_of, functions, search.jobs) as finder:
        yield finder
    if unread := [file.path for file in files if file.may_hold_code and (file.status != "ok" or file.unexpanded)]:
        others = f" and {counted(len(unread) - 1, 'other file')}" if len(unread) > 1 else ""
        search.notify(f"{unread[0]}{others} did not read in full, and may hold more matches")
    if finder.undecided:
        query = "SELECT name, path FROM main.functions WHERE function_id = ?"
        name, path = connection.execute(query, (min(finder.undecided),)).fetchone()
        search.notify(
            f"too little is known of what the code does to search {counted(len(finder.undecided), 'function')}, "
            f"such as {name} in {path}"
        )


@contextmanager
def _as_table(connection: sqlite3.Connection, found: Iterable[FunctionMatches], with_indices: bool) -> Iterator[None]:
    """SQLite keeps a temporary table on disk, so any number of matches can be sorted.

    `matches` is a JSON array. It has the idx of each match, or `with_indices` an array of those of its statements.
    """
    connection.execute("CREATE TEMP TABLE IF NOT EXISTS _found (function_id, file_id, matches)")
    try:
        rows = (
            (function_id, file_id, json.dumps(matches) if with_indices else str([each[0] for each in matches]))
            for function_id, file_id, matches in found
        )
        for some in in_groups(rows, _FUNCTIONS_AT_ONCE):
            connection.executemany("INSERT INTO temp._found VALUES (?, ?, ?)", some)
        yield
    finally:
        connection.execute("DELETE FROM temp._found")  # SQLite drops no table while any statement is running


def _rows(connection: sqlite3.Connection, query: str) -> Rows:
    with closing(connection.execute(query)) as cursor:
        return Rows([column[0] for column in cursor.description], spooled(cursor))


def _has_profile(search: Search) -> bool:
    query = "SELECT 1 FROM main.profiles WHERE snapshot = ?"
    return search.connection.execute(query, (search.snapshot,)).fetchone() is not None
