"""Runs a statement that is too large for SQLite in stages, one for each materialized table of its WITH clause.

SQLite copies such a table wherever it is named, and from 3.54.1 refuses a statement that so grows past 1,000 tables.
The queries of the call graph grow to many thousands.
"""

import re
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import count
from typing import Final, NamedTuple

from codegendb.model.store.connection import one_state

TOO_LARGE: Final = "VIEWs and/or subqueries nested too deep"

# A word or a bracket. Strings and comments match too, with no group, so that they are passed over.
_TOKEN: Final = re.compile(r"""'[^']*'|"[^"]*"|--.*|/\*(?s:.*?)(?:\*/|\Z)|([:@$]?\w+|[(),])""")
# `steps ( ) as materialized ( )`, of the tokens that are outside all brackets
_TABLE: Final = re.compile(r"(\w+) (?:\( \) )?as (not )?(materialized )?\( \)$")
_NUMBERS: Final = count()


class _Table(NamedTuple):
    start: int  # of its SELECT in the statement
    end: int
    is_materialized: bool


@contextmanager
def staged(connection: sqlite3.Connection, statement: str, parameters: Mapping[str, object]) -> Iterator[str]:
    """Fills temporary tables, and gives a statement that gets the same rows from them."""
    tables = _tables_of(statement)
    end = max((table.end + 1 for table in tables.values()), default=0)
    stored: dict[str, str] = {}

    def clause() -> str:
        pieces, reached = [], 0
        for name, table in tables.items():
            if name in stored:
                pieces += [statement[reached : table.start], f"SELECT * FROM temp.{stored[name]}"]
                reached = table.end
        return "".join(pieces) + statement[reached:end]

    with one_state(connection):
        try:
            for name in _in_order_of_need(statement, statement[end:], tables, set()):
                if tables[name].is_materialized:
                    copy = f"_stage_{next(_NUMBERS)}"
                    connection.execute(f"CREATE TEMP TABLE {copy} AS {clause()} SELECT * FROM {name}", parameters)
                    stored[name] = copy
            yield clause() + statement[end:]
        finally:
            for copy in stored.values():
                with suppress(sqlite3.Error):  # while another cursor is open; it then goes with the connection
                    connection.execute(f"DROP TABLE temp.{copy}")


def _tables_of(statement: str) -> dict[str, _Table]:
    tables: dict[str, _Table] = {}
    outer: list[str] = []
    depth = opened = 0
    for found in _TOKEN.finditer(statement):
        token = (found[1] or "").lower()
        depth -= token == ")"
        if token and not depth:
            outer.append(token)
            if token == "(":
                opened = found.end()
            elif token == ")" and (table := _TABLE.search(" ".join(outer[-8:]))):
                tables[table[1]] = _Table(opened, found.start(), bool(table[3]) and not table[2])
            elif token == "select":
                break
        depth += token == "("
    return tables if outer[:1] == ["with"] else {}


def _in_order_of_need(statement: str, text: str, tables: dict[str, _Table], seen: set[str]) -> Iterator[str]:
    """The tables that the text names, each after those that it names."""
    for name in map(str.lower, _TOKEN.findall(text)):
        if name in tables and name not in seen:
            seen.add(name)
            yield from _in_order_of_need(statement, statement[tables[name].start : tables[name].end], tables, seen)
            yield name
