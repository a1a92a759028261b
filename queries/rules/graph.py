"""The call graph of the named queries, read into memory for the rules that walk it."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, cached_property
from typing import Final

from codegendb.model.stack.graph import FUNCTION_BITS, Call
from codegendb.queries.contents import stored
from codegendb.queries.contents.stored import Entry, File
from codegendb.queries.rules.scope import matches, spellings_of
from codegendb.queries.running import named
from codegendb.queries.text.wording import title_of

_CALLS: Final = (
    "WITH\n-- include _call_graph\nSELECT source, target, caller, idx, name, is_tail, via, NULL FROM graph_calls"
)


class Graph:
    def __init__(self, connection: sqlite3.Connection, functions: list[Entry]) -> None:
        self._connection = connection
        self._functions = {entry.function_id: entry for entry in functions}
        self.demangled = cache(lambda name: stored.demangled(connection, name))
        self.symbol_spellings = cache(lambda name, target: spellings_of(name, self.demangled(name), target))
        self._matching = cache(self._find)

    @cached_property
    def calls(self) -> dict[int, list[Call]]:
        """By source."""
        found = defaultdict(list)
        for call in map(Call._make, named.parse("graph", _CALLS).run(self._connection)):
            found[call.source].append(call)
        return dict(found)

    @cached_property
    def owners(self) -> dict[int, Entry]:
        """By the id of a cold part, which in a stripped file has no name to tell by."""
        rows = self._connection.execute("SELECT target_id, function_id FROM uses WHERE via = 'part'")
        return {part: self._functions[owner] for part, owner in rows if part is not None}

    @cached_property
    def _kinds(self) -> dict[int, str]:
        """Of each binary, by its id."""
        return dict(self._connection.execute("SELECT file_id, kind FROM binaries"))

    @cached_property
    def _aliases(self) -> dict[tuple[int, str], list[str]]:
        found = defaultdict(list)
        query = "SELECT file_id, value, name FROM symbols WHERE kind IN ('alias', 'ifunc') AND value NOT NULL"
        for file_id, value, name in self._connection.execute(query):
            found[file_id, value].append(name)
        return found

    def function(self, node: int) -> Entry:
        return self._functions[node & FUNCTION_BITS]

    def nodes(self, entries: Iterable[Entry], calls: dict[int, list[Call]]) -> list[int]:
        """The functions themselves, and their copies."""
        ids = dict.fromkeys(entry.function_id for entry in entries)
        return [*ids, *(node for node in calls if node > FUNCTION_BITS and node & FUNCTION_BITS in ids)]

    def title(self, node: int) -> str:
        entry = self.function(node)
        return title_of(entry.name, entry.demangled)

    def other_names(self, entry: Entry) -> set[str]:
        """The spellings of its aliases, and of its owner if it is a cold part with no name of its own."""
        names = self._aliases.get((entry.file.file_id, entry.name), [])
        if entry.linkage is None and entry.kind != "llvm" and (owner := self.owners.get(entry.function_id)):
            names = [*names, owner.name]
        return {each for name in names for each in self.symbol_spellings(name, entry.file.target)}

    def names(self, entry: Entry) -> set[str]:
        return spellings_of(entry.name, entry.demangled, entry.file.target) | self.other_names(entry)

    def matching(self, pattern: str, user: Entry) -> list[Entry]:
        """The functions of that name or glob that can be in one program with `user`."""
        return [each for each in self._matching(pattern) if each.kind == user.kind and self.meet(user.file, each.file)]

    def _find(self, pattern: str) -> list[Entry]:
        found = [each for each in self._functions.values() if matches(self.names(each), [pattern])]
        return [each for each in found if each.function_id not in self.owners]

    def meet(self, one: File, other: File) -> bool:
        """Whether the second can be in one program with the first."""
        own, kind = (self._kinds.get(file.file_id, "object") for file in (one, other))
        return one == other or kind == "library" or (own, kind) in (("object", "object"), ("library", "executable"))
