"""Changes to what a binary's headers say: what it offers and needs, where it is loaded, and how it is hardened."""

import json
import sqlite3
from collections.abc import Collection, Iterator
from functools import cached_property
from typing import Any, Final

from codegendb.model.spellings import is_fortified
from codegendb.model.symbol_names import stable
from codegendb.queries.contents import stored
from codegendb.queries.contents.protections import PROTECTIONS, RELRO_LEVELS
from codegendb.queries.contents.stored import File
from codegendb.queries.diff.cause_kinds import CauseKind, Fact
from codegendb.queries.diff.inventory import paired_binaries
from codegendb.queries.diff.records import Cause, FileChange, Side, cause_of
from codegendb.queries.text.wording import title_of

_ROOT: Final = "$ROOT"


class _Headers:
    def __init__(self, connection: sqlite3.Connection, file: File, root: str | None) -> None:
        self._connection = connection
        self._file = file
        self._root = root
        cursor = connection.execute("SELECT * FROM main.binaries WHERE file_id = ?", (file.file_id,))
        row = cursor.fetchone()  # release 0.1 stored none
        self.columns: dict[str, Any] = {each[0]: row[at] for at, each in enumerate(cursor.description) if row}

    def listed(self, column: str) -> list[str]:
        return list(json.loads(self.columns[column]))

    def runpath(self) -> list[str]:
        """A build folder's own path is no change, as it is none in the code."""
        root = self._root or _ROOT
        return [
            _ROOT + each[len(root) :] if f"{each}/".startswith(f"{root}/") else each for each in self.listed("runpath")
        ]

    @cached_property
    def imports(self) -> dict[str, str]:
        """Returns the imports by the name that lasts from build to build, as `exports` does."""
        return {stable(name): name for name in self._names("NOT defined")}

    @cached_property
    def exports(self) -> dict[str, str]:
        return {stable(name): name for name in stored.exports_of(self._connection, self._file)}

    @cached_property
    def weak(self) -> set[str]:
        return set(self._names("defined AND linkage = 'weak'"))

    @property
    def load_address(self) -> int | None:
        query = "SELECT min(load_address) FROM main.segments WHERE file_id = ? AND file_size"
        address: int | None = self._connection.execute(query, (self._file.file_id,)).fetchone()[0]
        return address

    def shown(self, name: str) -> str:
        symbol = name.partition("@")[0] or name
        return title_of(symbol, stored.demangled(self._connection, symbol)) + name.removeprefix(symbol)

    def _names(self, condition: str) -> list[str]:
        query = f"SELECT name FROM main.symbols WHERE file_id = ? AND {condition}"
        return [name for (name,) in self._connection.execute(query, (self._file.file_id,))]


def file_changes(connection: sqlite3.Connection, old: Side, new: Side) -> list[FileChange]:
    """The changes that have alerts come first. A fact that an earlier release did not store is not compared."""
    found = []
    for before, after in paired_binaries(old.files, new.files):
        if not before.has_same_text(after):
            was, now = _Headers(connection, before, old.snapshot.root), _Headers(connection, after, new.snapshot.root)
            if causes := list(_causes(was, now)) if was.columns and now.columns else []:
                causes.sort(key=lambda each: not each.is_alert)
                found.append(FileChange(after.path, before.path, causes, after.copy_of))
    return sorted(found, key=lambda each: (not each.causes[0].is_alert, each.path))


def _causes(old: _Headers, new: _Headers) -> Iterator[Cause]:
    known = {name for name, value in old.columns.items() if value is not None and new.columns[name] is not None}
    yield from _hardening(old, new, known)
    if "object" in (old.columns["kind"], new.columns["kind"]):
        return
    if (was := old.columns["soname"]) != (now := new.columns["soname"]):
        yield cause_of(CauseKind.SONAME, was, now, is_alert=was is not None)
    if None not in (addresses := (old.load_address, new.load_address)) and addresses[0] != addresses[1]:
        # A program that can be loaded anywhere has no address of its own to lose.
        yield cause_of(
            CauseKind.LOAD_ADDRESS, *addresses, is_alert=not (old.columns["is_pie"] or new.columns["is_pie"])
        )
    if "runpath" in known:  # then so are the exports
        yield from _exchanged(CauseKind.RUNPATH, old.runpath(), new.runpath(), is_loss_alert=True)
        yield from _exports(old, new)
    yield from _exchanged(CauseKind.NEEDED_LIBRARY, old.listed("needed"), new.listed("needed"))
    gone, come = _surplus(old.imports, new.imports), _surplus(new.imports, old.imports)
    yield from _exchanged(CauseKind.IMPORT, list(map(old.shown, gone)), list(map(new.shown, come)))


def _hardening(old: _Headers, new: _Headers, known: Collection[str]) -> Iterator[Cause]:
    for each in PROTECTIONS.values():
        if each.title and each.column in known and old.columns[each.column] != new.columns[each.column]:
            had = old.columns[each.column] in each.passing
            yield cause_of(CauseKind.HARDENING, had, not had, subject=each.title, is_alert=had)
    if "relro" in known and (was := old.columns["relro"]) != (now := new.columns["relro"]):
        yield cause_of(CauseKind.RELRO, was, now, is_alert=RELRO_LEVELS.index(now) < RELRO_LEVELS.index(was))
    if "properties" in known:
        yield from _exchanged(
            CauseKind.PROPERTY, sorted(old.listed("properties")), sorted(new.listed("properties")), True
        )
    if "is_fortified" in known and (had := bool(old.columns["is_fortified"])) != bool(new.columns["is_fortified"]):
        # The last checked call may simply have gone.
        unchecked = {name.lstrip("_").removesuffix("_chk") for name in old.imports.values() if is_fortified(name)}
        if not had or not unchecked.isdisjoint(name.lstrip("_") for name in _surplus(new.imports, old.imports)):
            yield cause_of(CauseKind.HARDENING, had, not had, subject="fortified calls", is_alert=had)


def _exports(old: _Headers, new: _Headers) -> Iterator[Cause]:
    """No user depends on a library's copy of an inline function, or on what a program exports for its libraries."""
    gone, come = _surplus(old.exports, new.exports), _surplus(new.exports, old.exports)
    inline = {name for name in gone if name.lstrip("_").startswith("Z") and name.partition("@")[0] in old.weak}
    # An import that names no version takes the default one.
    versioned = {name.partition("@")[0] for name in come}
    needed = [
        name for name in gone if old.columns["kind"] == "library" and name not in inline and name not in versioned
    ]
    yield from _exchanged(CauseKind.EXPORT, list(map(old.shown, needed)), [], is_loss_alert=True)
    others = set(gone).difference(needed)
    yield from _exchanged(CauseKind.EXPORT, list(map(old.shown, sorted(others))), list(map(new.shown, come)))


def _surplus(ours: dict[str, str], theirs: dict[str, str]) -> list[str]:
    return sorted(name for key, name in ours.items() if key not in theirs)


def _exchanged(kind: CauseKind, old: list[str], new: list[str], is_loss_alert: bool = False) -> Iterator[Cause]:
    ours, theirs = set(old), set(new)
    if gone := [each for each in old if each not in theirs]:
        yield Cause(kind, tuple(Fact(each, True, False) for each in gone), is_loss_alert)
    if come := [each for each in new if each not in ours]:
        yield Cause(kind, tuple(Fact(each, False, True) for each in come))
    if kind in (CauseKind.RUNPATH, CauseKind.NEEDED_LIBRARY) and old != new and sorted(old) == sorted(new):
        yield cause_of(CauseKind.SEARCH_ORDER, subject="RUNPATH" if kind is CauseKind.RUNPATH else "needed libraries")
