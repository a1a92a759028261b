"""A digest of a function's exception table in a binary: which calls have which handlers, and what those catch.

As in assembly, a place in the code counts by the calls and jumps before it, which a minor change leaves as they are.
"""

import re
from bisect import bisect_left, bisect_right
from typing import Final

from codegendb.ingest.formats.architecture import ExceptionTable
from codegendb.ingest.formats.dwarf.lsda import Lsda, TypeEntry
from codegendb.ingest.formats.image import Section, text_at
from codegendb.ingest.formats.relocations import SUBTRACT, Target
from codegendb.ingest.isa.addresses.disassembly import Disassembly
from codegendb.ingest.readers.binary.locator import Locator
from codegendb.model.records import NEXT
from codegendb.model.referents import digest_text
from codegendb.model.symbol_names import stable

# A type's `type_info`, or the string in it: _ZTIi, __ZTS5Error, _ZTISt9exception@GLIBCXX_3.4
_TYPE_SYMBOL: Final = re.compile(r"_?_ZT[IS]([^@]+)")
_LONGEST_TYPE_NAME: Final = 4096
_DAMAGED: Final = "damaged"


class ExceptionTables:
    def __init__(self, locator: Locator) -> None:
        self._locator = locator
        self._image = locator.image
        self._addresses = sorted([each.address for each in self._image.exception_tables.values()])
        self._contents: dict[Section, bytes] = {}

    def has_one(self, start: int) -> bool:
        return start in self._image.exception_tables

    def transfers(self, disassembly: Disassembly) -> list[int] | None:
        """Returns the offsets of the function's calls and jumps, if it has a table."""
        if not self.has_one(disassembly.start):
            return None
        shapes = disassembly.shapes
        return [at - disassembly.start for idx, at in enumerate(disassembly.addresses) if shapes[idx].flow != NEXT]

    def digest(self, disassembly: Disassembly, transfers: list[int] | None) -> str | None:
        """Returns None if the function has no table."""
        if transfers is None:
            return None
        try:
            return digest_text(self._described(disassembly.start, disassembly.end, transfers))
        except IndexError:
            self._image.warnings.append(f"{disassembly.name}: its exception table cannot be read, and is not compared")
            return _DAMAGED

    def _read(self, table: ExceptionTable) -> Lsda:
        image = self._image
        section = image.section_at(table.address)
        if section is None:
            raise IndexError("it lies in no section")
        if section not in self._contents:
            self._contents[section] = image.relocated_contents(section)
        return Lsda(image, self._contents[section], section.address, table)

    def _described(self, start: int, end: int, transfers: list[int]) -> str:
        table = self._image.exception_tables[start]
        lsda, later = self._read(table), bisect_right(self._addresses, table.address)
        lines: list[str] = []
        actions: dict[int, str] = {}
        for site in lsda.call_sites(start, end, self._addresses[later] if later < len(self._addresses) else None):
            if site.action not in actions:
                actions[site.action] = self._actions(lsda, site.action)
            first, last = bisect_left(transfers, site.start), bisect_left(transfers, site.end)
            lines.append(f"{first} {last} {_place_of(site.landing_pad, end - start, transfers)} {actions[site.action]}")
        return "\n".join(lines)

    def _actions(self, lsda: Lsda, action: int) -> str:
        words: list[str] = []
        for each in lsda.actions(action):
            words += [str(each.selector), *map(self._type, each.types)]
        return " ".join(words)

    def _type(self, entry: TypeEntry) -> str:
        """Returns its mangled name, which is the same with symbols and without."""
        target = self._relocated(entry.field)
        if target is None and entry.address is None:
            return "..."
        target = self._locator.located(target or Target(None, 0, entry.address))
        if entry.is_indirect and target.address is not None and not (target.through_got or _type_named_by(target)):
            target = self._pointee(target.address)
        if name := _type_named_by(target):
            return name
        if target.name is not None and (target.address is None or not target.offset):
            return stable(target.name)  # another language's record of a type
        return "?" if target.address is None else self._name_in_type_info(target.address)

    def _name_in_type_info(self, address: int) -> str:
        """It follows the pointer to the vtable. GCC puts `*` before the name of a type that is local to its file."""
        target = self._pointee(address + self._image.pointer_bytes)
        stored = b"" if target.address is None else self._image.stored(target.address, _LONGEST_TYPE_NAME)
        return _type_named_by(target) or text_at(stored, 0).removeprefix("*") or "?"

    def _relocated(self, field: int) -> Target | None:
        for relocation in self._image.relocations(field, field + 1):
            if relocation.kind.mode != SUBTRACT:
                return self._locator.pointee(relocation)
        return None

    def _pointee(self, field: int) -> Target:
        target = self._relocated(field) or Target(None, 0, self._image.word(field, self._image.pointer_bytes))
        return self._locator.located(target)


def _place_of(landing_pad: int | None, size: int, transfers: list[int]) -> str:
    if landing_pad is None:
        return "none"
    return str(bisect_left(transfers, landing_pad)) if 0 <= landing_pad < size else "in another part"


def _type_named_by(target: Target) -> str | None:
    found = _TYPE_SYMBOL.match(target.name or "")
    return None if found is None else str(found[1])
