"""Says what a numbered name stands for, in words that neither numbering nor layout changes."""

import re
from bisect import bisect_right, insort
from dataclasses import replace
from typing import Final

from codegendb.ingest.isa.common.expression import evaluate
from codegendb.ingest.readers.assembly.data import Datum, Reference
from codegendb.ingest.readers.assembly.instructions import is_numeric_reference
from codegendb.ingest.readers.assembly.lexer import unquoted
from codegendb.ingest.readers.assembly.outlines import NAME_IN_EXPRESSION, LabelSite, Outline, Outlines, names_in
from codegendb.ingest.readers.assembly.unit import Unit
from codegendb.model.referents import (
    CONSTANT,
    KEPT_BYTES,
    LABEL,
    MACRO,
    NOT_FOUND,
    SYMBOL,
    TABLE,
    Pointer,
    Referent,
    code,
    constant,
    displaced,
    joined,
    spelt,
    string,
    symbol,
)
from codegendb.model.symbol_names import is_compilers_constant
from codegendb.model.targets import target_of

# How far one constant is followed into those that it points to. It also ends cycles.
DEPTH: Final = 6
_SHORTEST_ENTRY: Final = 4  # bytes of an entry in a jump table

# .Lparse$local
_LOCAL_ENTRY: Final = re.compile(r"\.L(.+)\$local")


class Referents:
    def __init__(self, unit: Unit, outlines: Outlines) -> None:
        self._unit = unit
        self._outlines = outlines
        isa = unit.conventions.isa
        self.has_literal_pools = isa is not None and target_of(isa).has_literal_pools
        self._anonymous: dict[str, bool] = {}
        self._ordinary: dict[str, bool] = {}
        self._described: dict[tuple[str, int], Referent] = {}
        self._entries: dict[Datum, list[str]] = {}
        # LLVM merges variables into one anonymous object, and names each with an alias into it.
        self._merged: dict[str, list[tuple[int, str]]] = {}
        for name in unit.aliases:
            target, offset = self.resolve(name)
            if "_MergedGlobals" in target:
                insort(self._merged.setdefault(target, []), (offset, name))

    def is_anonymous(self, name: str) -> bool:
        """Whether the spelling of a name is noise, and what it stands for counts."""
        known = self._anonymous.get(name)
        if known is None:
            unit = self._unit
            if unit.is_local(name):
                known = name != "."
            elif name in unit.data:
                known = is_compilers_constant(name)
            else:
                known = name in unit.macros or self.is_constant(name)
            self._anonymous[name] = known
        return known

    def is_ordinary(self, name: str) -> bool:
        """Whether a name is a symbol that means no more than it says, as most are."""
        known = self._ordinary.get(name)
        if known is None:
            known = self._ordinary[name] = not (name == "." or self.is_anonymous(name) or self.holds_labels(name))
        return known

    def holds_labels(self, name: str) -> bool:
        return name in self._unit.data and bool(self.entries(self._unit.data[name]))

    def is_constant(self, name: str) -> bool:
        """Whether an assignment gives the name a number rather than an address."""
        if name not in self._unit.aliases:
            return False
        found = evaluate(self._unit.aliases[name])
        return found is None or found.symbol is None or found.minus is not None or found.addend is None

    def is_unnamed(self, name: str) -> bool:
        """Whether the compiler made the name up, unlike a name for a macro or a number."""
        return self.is_anonymous(name) and (self._unit.is_local(name) or is_compilers_constant(name))

    def resolve(self, name: str) -> tuple[str, int]:
        """The name and offset at the end of a chain of aliases."""
        offset = 0
        for _ in range(DEPTH):
            found = evaluate(self._unit.aliases[name]) if name in self._unit.aliases else None
            if found is None or found.symbol is None or found.addend is None or found.minus is not None:
                break
            name, offset = found.symbol, offset + found.addend
        return name, offset

    def symbol_behind(self, name: str) -> str | None:
        """The symbol for which a local name is just another spelling."""
        if (entry := _LOCAL_ENTRY.fullmatch(name)) is not None:
            return entry[1]
        target, offset = self.resolve(name)
        return target if target != name and not offset and not self._unit.is_local(target) else None

    def is_shared(self, name: str) -> bool:
        """Whether a name is the base of several objects, so that an offset from it picks one."""
        return name in self._unit.anchors or "_MergedGlobals" in name

    def object_at(self, name: str, offset: int) -> tuple[str, int] | None:
        """The object at an offset from a shared base, and the offset into it."""
        if name not in self._unit.anchors:
            members = self._merged.get(name, [])
            position = bisect_right(members, offset, key=lambda each: each[0])
            return (members[position - 1][1], offset - members[position - 1][0]) if position else None
        section, start = self._unit.anchors[name]
        position = bisect_right(section.objects, start + offset, key=lambda each: each[0])
        if not position:
            return None
        at, found = section.objects[position - 1]
        return found, start + offset - at

    def within(self, name: str, offset: int, size: int | None = None, depth: int = DEPTH) -> Referent:
        """What lies at an offset from a shared base. `size` is how much is read there, if that is all its use."""
        found = self.object_at(name, offset)
        if found is None:
            return spelt(SYMBOL, f"anchor{offset:+}")
        inner, start = found
        if not self.is_anonymous(inner):
            return symbol(inner, start)
        return self.excerpt(inner, start, size and start + size, depth) if inner in self._unit.data else NOT_FOUND

    def is_last_byte(self, name: str, offset: int) -> bool:
        return name in self._unit.data and not self.is_anonymous(name) and self.size_of(name) == offset + 1

    def address(self, name: str, depth: int = DEPTH) -> Referent:
        return self.describe(name, depth) if self.is_anonymous(name) else symbol(name)

    def describe(self, name: str, depth: int = DEPTH) -> Referent:
        known = self._described.get((name, depth))
        if known is None:
            known = self._described[name, depth] = self._describe(name, depth) if depth > 0 else spelt(CONSTANT, "...")
        return known

    def _describe(self, name: str, depth: int) -> Referent:
        unit = self._unit
        if (behind := self.symbol_behind(name)) is not None and not self.is_anonymous(behind):
            return symbol(behind)
        if self.is_shared(name):
            return self.within(name, 0, None, depth - 1)
        if name in unit.data:
            return self.contents(name, depth)
        if name in self._outlines.sites:
            return code(LABEL, [position_of(self._outlines.sites[name])])
        if name in unit.aliases:
            target, offset = self.resolve(name)
            if target in unit.data and not self.is_shared(target) and offset >= 0:
                return self.excerpt(target, offset, None, depth - 1)
            return self.expression(unit.aliases[name], depth - 1)
        if name in unit.macros:
            return spelt(MACRO, f"{name} {unit.macros[name]}")
        # The literal at `1f` counts with the instruction before it, so here it only matters which one is meant.
        return spelt(LABEL, name) if is_numeric_reference(name) else NOT_FOUND

    def size_of(self, name: str) -> int:
        """Zeros after a data object count only as far as its declared size says that they are not padding."""
        datum, declaration = self._unit.data[name], self._unit.declarations.get(name)
        if declaration is not None and declaration.size is not None:
            return declaration.size
        is_padded = datum.length > 0 and self._unit.is_local(name) and self._unit.conventions.flavour != "macho"
        return datum.length + (0 if is_padded else datum.fill)

    def contents(self, name: str, depth: int = DEPTH) -> Referent:
        """All of a data object."""
        datum, size = self._unit.data[name], self.size_of(name)
        entries = self.entries(datum)
        if entries and len(entries) == len(datum.references):
            return code(TABLE, [position_of(self._outlines.sites[entry]) for entry in entries])
        data = datum.head[:size].ljust(min(size, KEPT_BYTES), b"\0")
        rest = f" {size} {datum.tail_digest()}" if size > KEPT_BYTES and datum.length else ""
        return self._spell(data, rest, datum.is_text, datum.references if size else [], depth)

    def excerpt(self, name: str, start: int, end: int | None, depth: int = DEPTH) -> Referent:
        """Some bytes of a data object."""
        datum = self._unit.data[name]
        if datum.length > KEPT_BYTES or start < 0 or (start == 0 and end is None) or self.entries(datum):
            return displaced(self.contents(name, depth), start)
        end = datum.length if end is None else end
        inside = [Reference(at - start, text) for at, text in datum.references if start <= at < end]
        data = datum.head[start:end].ljust(min(end, datum.length + datum.fill, start + KEPT_BYTES) - start, b"\0")
        return self._spell(data, "", datum.is_text, inside, depth)

    def _spell(self, data: bytes, rest: str, is_text: bool, references: list[Reference], depth: int) -> Referent:
        text = data.removesuffix(b"\0")
        if is_text and not references and b"\0" not in text:
            return string(text, rest)
        targets = [(at, self.expression(expression, depth - 1)) for at, expression in references]
        pointers = [Pointer(at, target.as_target(), target.links) for at, target in targets]
        return constant(data, pointers, is_sized=True, rest=rest)

    def expression(self, text: str, depth: int = DEPTH) -> Referent:
        names = names_in(text)
        if shared := [name for name in names if self.is_shared(name)]:
            return self.within(shared[0], offset_of(text, shared[0]), None, depth)
        if names == [text]:
            return self.address(text, depth)
        links: list[tuple[str, ...]] = []

        def spell(found: re.Match[str]) -> str:
            name = unquoted(found[1])
            target = self.address(name, depth)
            links.append(target.links)
            return (f"({target})" if self.is_anonymous(name) else target.spelling) + (found[2] or "")

        spelling = NAME_IN_EXPRESSION.sub(spell, text.replace(" ", ""))
        return replace(spelt(SYMBOL if names else CONSTANT, spelling), links=joined(links))

    def entries(self, datum: Datum) -> list[str]:
        """The code labels that a data object holds, as a jump table does."""
        if not datum.references:
            return []
        known = self._entries.get(datum)
        if known is None:
            firsts = [names[0] for each in datum.references if (names := self.names_of(each))]
            known = self._entries[datum] = [name for name in firsts if self._is_code(name)]
        return known

    def names_of(self, reference: Reference) -> list[str]:
        """For Mach-O, LLVM names each entry of a jump table with an assignment of its own."""
        return names_in(self._unit.aliases.get(reference.expression, reference.expression))

    def _is_code(self, name: str) -> bool:
        if name not in self._outlines.sites or name.endswith("$local") or name in self._outlines.second_names:
            return False
        datum = self._unit.data.get(name)
        # Without literal pools, a few bytes after a label are a prefix or an instruction that the assembler lacks.
        return datum is None or (not self.has_literal_pools and datum.length < _SHORTEST_ENTRY and not datum.is_text)

    def label(self, name: str, user: Outline) -> Referent:
        """A label in another function than `user`."""
        place = self._outlines.sites.get(name)
        if place is None:
            return NOT_FOUND
        if place.outline.family() == user.family():
            return code(LABEL, [position_of(place)])
        return replace(symbol(place.outline.name, place.position), kind=LABEL)


def position_of(place: LabelSite) -> int | str:
    outline = place.outline
    if outline.parent is None:
        return place.position
    return f"{outline.name.removeprefix(outline.parent + '.')}+{place.position}"


def offset_of(expression: str, name: str) -> int:
    """The number written straight after a name, as in `.LANCHOR0+8-(.LPIC1+4)`."""
    found = re.match(r"\s*([-+])\s*(\d{1,18})\b", expression.partition(name)[2])
    return 0 if found is None else int(found[1] + found[2])
