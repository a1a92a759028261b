"""The snapshot that rules are checked against, with what several of them need of it."""

import sqlite3
from collections.abc import Iterable
from functools import cached_property
from typing import Final

from codegendb.model.errors import CodegendbError
from codegendb.queries import stored
from codegendb.queries.diff import inventory
from codegendb.queries.diff.compare import Comparison
from codegendb.queries.rules.graph import Graph
from codegendb.queries.rules.parse import Rule
from codegendb.queries.rules.scope import Scope
from codegendb.queries.snapshots import Snapshot
from codegendb.queries.stored import Entry
from codegendb.queries.totals import Totals

_STRIPPED: Final = """SELECT path, needed = '[]' AND kind = 'executable' AND NOT EXISTS (
  SELECT 1 FROM symbols s WHERE s.file_id = b.file_id AND NOT s.defined AND s.linkage = 'global')
FROM binaries b WHERE is_stripped AND debug_file ISNULL"""


class Subject:
    """The connection's views must show this snapshot. A base may lack what a rule names, since that may be new."""

    def __init__(
        self, connection: sqlite3.Connection, snapshot: Snapshot, against: Snapshot | None, is_base: bool = False
    ) -> None:
        self.connection = connection
        self.snapshot = snapshot
        self.against = against
        self.is_base = is_base
        self.side = inventory.side_of(connection, snapshot, Totals(connection))

    @cached_property
    def functions(self) -> list[Entry]:
        return stored.functions_of(self.connection, self.side.files)

    @cached_property
    def graph(self) -> Graph:
        return Graph(self.connection, self.functions)

    @cached_property
    def stripped(self) -> dict[str, bool]:
        """The stripped files by path, each with whether it is static, and so shows the name of no callee."""
        return dict(self.connection.execute(_STRIPPED))

    @cached_property
    def comparison(self) -> Comparison:
        return Comparison(self.connection, self.earlier, self.snapshot)

    @property
    def earlier(self) -> Snapshot:
        if self.against is None:
            raise CodegendbError("there is no earlier snapshot to compare with: give --against or --allow-first")
        return self.against

    def select(self, rule: Rule, entries: Iterable[Entry] | None = None, noun: str = "function") -> list[Entry]:
        scope, entries = Scope(rule, self.graph.other_names), self.functions if entries is None else entries
        return [entry for entry in entries if scope.has(entry)] if self.is_base else scope.select(entries, noun)

    def machine_code(self, rule: Rule) -> list[Entry]:
        return self.select(rule, (each for each in self.functions if each.kind != "llvm"), "function of machine code")

    def by_shown_name(self, rule: Rule) -> dict[tuple[str, str], Entry]:
        """As the named queries give a function: by path, and demangled where it can be."""
        return {(entry.file.path, entry.demangled or entry.name): entry for entry in self.machine_code(rule)}
