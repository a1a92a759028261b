"""Gives a pair of functions its status and causes."""

import sqlite3
from functools import lru_cache
from typing import Final

from codegendb.model.records import Register
from codegendb.model.symbol_names import stable
from codegendb.queries import stored
from codegendb.queries.diff.causes import causes_of
from codegendb.queries.diff.facts import Facts, facts_of
from codegendb.queries.diff.minor import prove
from codegendb.queries.diff.minor.platform import Origin
from codegendb.queries.diff.records import Cause, Entry, File, Source, Status
from codegendb.queries.diff.sources import sources_of
from codegendb.queries.diff.unread import agrees_where_known
from codegendb.queries.diff.wording import short_name
from codegendb.queries.stored import Loader

_CACHED_FUNCTIONS: Final = 64
_CACHED_FILES: Final = 8


class Judge:
    def __init__(self, connection: sqlite3.Connection, loader: Loader) -> None:
        self._connection = connection
        self._loader = loader
        self.facts = lru_cache(_CACHED_FUNCTIONS)(self._facts)
        self.defined_in = lru_cache(_CACHED_FILES)(self._defined_in)
        self.values = lru_cache(_CACHED_FILES)(self._values)
        self.shown = lru_cache(None)(self._shown)
        self.registers = lru_cache(None)(self._registers)

    def verdict(self, old: Entry, new: Entry) -> tuple[Status, list[Cause]]:
        """For two functions whose fingerprints differ."""
        before, after = self.facts(old.function_id), self.facts(new.function_id)
        for entry, partial, other, side in ((new, after, before, "new"), (old, before, after, "old")):
            if entry.file.status != "ok" and agrees_where_known(partial.function, other.function):
                text = f"the same as far as the {side} file was read"
                return Status.UNKNOWN, [Cause(text, text)]
        outcome = prove(before.function, after.function, (self._origin(old), self._origin(new)))
        if outcome.is_proved:
            return Status.MINOR, outcome.causes
        return Status.CHANGED, causes_of(before, after, _Surroundings(self, old.file, new.file), outcome.causes)

    def sources(self, old: Entry, new: Entry) -> list[Source]:
        return sources_of(self.facts(old.function_id).function, self.facts(new.function_id).function, self.shown)

    def _origin(self, entry: Entry) -> Origin:
        file = entry.file
        return Origin(self.registers(entry.kind), file.target, file.producer, lambda name: self.values(file).get(name))

    def _values(self, file: File) -> dict[str, str]:
        query = "SELECT name, value FROM main.symbols WHERE file_id = ? AND kind = 'data'"
        return dict(self._connection.execute(query, (file.file_id,)))

    def _facts(self, function_id: int) -> Facts:
        return facts_of(self._connection, function_id, self._loader.function(function_id))

    def _defined_in(self, file: File) -> dict[str, int]:
        return {stable(each.name): each.function_id for each in stored.functions_of(self._connection, [file])}

    def _shown(self, name: str) -> str:
        return short_name(name, stored.demangled(self._connection, name))

    def _registers(self, isa: str) -> dict[str, Register]:
        rows = self._connection.execute("SELECT name, family, class, bits FROM main.registers WHERE isa = ?", (isa,))
        return {row[0]: Register(*row) for row in rows}


class _Surroundings:
    def __init__(self, judge: Judge, old: File, new: File) -> None:
        self._judge = judge
        self._files = (old, new)

    def shown(self, name: str) -> str:
        return self._judge.shown(name)

    def body(self, callee: str, is_new: bool) -> Facts | None:
        function_id = self._judge.defined_in(self._files[is_new]).get(callee)
        return None if function_id is None else self._judge.facts(function_id)
