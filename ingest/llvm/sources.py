"""Turns the node of a `!dbg` into a file, a line, a column and a chain of inlined calls."""

from array import array
from bisect import bisect_left
from collections.abc import Sequence
from itertools import islice
from operator import lt
from typing import Final, NamedTuple

NONE: Final = -1

Source = tuple[str | None, int | None, int | None, int | None]
InlineSite = tuple[str | None, str | None, int | None, int | None]


class Scope(NamedTuple):
    file: int
    parent: int  # NONE for a subprogram
    name: str | None = None
    line: int | None = None


class DebugInfo:
    """A module's locations, by column in arrays because they are most of its nodes, with their scopes and files."""

    def __init__(self) -> None:
        self.files: dict[int, str] = {}
        self.scopes: dict[int, Scope] = {}
        self._columns = [array("q") for _ in range(5)]  # node, line, column, scope, inlined at
        self._inline: dict[int, tuple[int, int, int, int]] = {}
        self._subprograms: dict[int, Scope | None] = {}

    def add_locations(self, columns: Sequence[list[int]]) -> None:
        for column, values in zip(self._columns, columns, strict=True):
            column.fromlist(values)

    def add_inline_location(self, location: tuple[int, int, int, int]) -> int:
        """Give a location that stands inline a number that no node has."""
        node = NONE - 1 - len(self._inline)
        self._inline[node] = location
        return node

    def finish(self) -> None:
        nodes = self._columns[0]
        if not all(map(lt, nodes, islice(nodes, 1, None))):
            order = sorted(range(len(nodes)), key=nodes.__getitem__)
            self._columns = [array("q", map(column.__getitem__, order)) for column in self._columns]

    def location(self, node: int) -> tuple[int, int, int, int] | None:
        nodes, lines, columns, scopes, inlined_at = self._columns
        row = bisect_left(nodes, node)
        if row < len(nodes) and nodes[row] == node:
            return lines[row], columns[row], scopes[row], inlined_at[row]
        return self._inline.get(node)

    def subprogram(self, node: int) -> Scope | None:
        if node not in self._subprograms:
            passed: list[int] = []
            while node not in self._subprograms:
                scope = self.scopes.get(node)
                is_last = scope is None or scope.parent == NONE
                self._subprograms[node] = scope if is_last else None  # None stands if the scopes form a ring
                passed.append(node)
                node = node if scope is None or is_last else scope.parent
            self._subprograms.update(dict.fromkeys(passed, self._subprograms[node]))
        return self._subprograms[node]

    def file_of(self, node: int) -> str | None:
        scope = self.scopes.get(node)
        if scope is not None and scope.file == NONE:
            scope = self.subprogram(node)
        return self.files.get(scope.file if scope else node)


class Sources:
    """The sources of one function's instructions, and the inlined calls that they pass through."""

    def __init__(self, debug: DebugInfo) -> None:
        self.sites: list[InlineSite] = []
        self.outermost_scope = NONE
        self._debug = debug
        self._known: dict[int, Source | None] = {NONE: None}
        self._site_of: dict[tuple[int, str | None], int] = {}

    def of(self, node: int) -> Source | None:
        known, debug = self._known, self._debug
        if node in known:
            return known[node]
        chain: list[tuple[int, tuple[int, int, int, int]]] = []
        at = node
        while at not in known:
            known[at] = None
            location = debug.location(at)
            if location is not None:
                chain.append((at, location))
                at = location[3]
        for at, (line, column, scope, call) in reversed(chain):
            site = None
            if call != NONE:
                site = self._site(call, scope)
            elif self.outermost_scope == NONE:
                self.outermost_scope = scope
            known[at] = (debug.file_of(scope), line or None, column or None, site)
        return known[node]

    def _site(self, call: int, scope: int) -> int:
        subprogram = self._debug.subprogram(scope)
        key = (call, subprogram.name if subprogram else None)
        site = self._site_of.get(key)
        if site is None:
            file, line, _, enclosing = self._known[call] or (None, None, None, None)
            site = self._site_of[key] = len(self.sites)
            self.sites.append((key[1], file, line, enclosing))
        return site
