"""Says what a numbered name stands for, in words that neither numbering nor layout changes."""

import re
from bisect import bisect_right
from typing import Final

from codegendb.ingest.isa.common.expression import evaluate
from codegendb.ingest.readers.assembly.data import Datum, Reference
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
    VARIABLE,
    Pointer,
    Referent,
    code,
    constant,
    spelt,
    string,
)
from codegendb.model.symbol_names import is_compilers_constant, stable
from codegendb.model.targets import target_of

# How far one constant is followed into those that it points to. It also ends cycles.
DEPTH: Final = 6
_SHORTEST_ENTRY: Final = 4  # bytes, of a jump table among such code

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
        self._merged: dict[tuple[str, int], str] = {}
        for name in unit.aliases:
            target, offset = self.resolve(name)
            if "_MergedGlobals" in target:
                self._merged[target, offset] = name

    def is_anonymous(self, name: str) -> bool:
        """Whether the spelling of a name is noise, and what it stands for counts."""
        known = self._anonymous.get(name)
        if known is None:
            unit = self._unit
            if unit.is_local(name):
                known = name != "."
            elif name in unit.data:
                known = is_compilers_constant(name) or stable(name) != name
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
        """Whether the compiler made the name up, unlike a local static's."""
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
            return (self._merged[name, offset], 0) if (name, offset) in self._merged else None
        section, start = self._unit.anchors[name]
        position = bisect_right(section.objects, start + offset, key=lambda each: each[0])
        if not position:
            return None
        at, found = section.objects[position - 1]
        return found, start + offset - at

    def within(self, name: str, offset: int, depth: int = DEPTH) -> Referent:
        found = self.object_at(name, offset)
        if found is None:
            return spelt(SYMBOL, f"anchor{offset:+}")
        return displaced(self.address(found[0], depth), found[1])

    def address(self, name: str, depth: int = DEPTH) -> Referent:
        return self.describe(name, depth) if self.is_anonymous(name) else spelt(SYMBOL, stable(name))

    def describe(self, name: str, depth: int = DEPTH) -> Referent:
        known = self._described.get((name, depth))
        if known is None:
            known = self._described[name, depth] = self._describe(name, depth) if depth > 0 else spelt(CONSTANT, "...")
        return known

    def _describe(self, name: str, depth: int) -> Referent:
        unit = self._unit
        if (symbol := self.symbol_behind(name)) is not None and not self.is_anonymous(symbol):
            return spelt(SYMBOL, stable(symbol))
        if self.is_shared(name):
            return self.within(name, 0, depth - 1)
        if name in unit.data:
            contents = self.contents(name, depth)
            return contents if self.is_unnamed(name) else spelt(VARIABLE, f"{stable(name)} {contents}")
        if name in self._outlines.sites:
            return code(LABEL, [position_of(self._outlines.sites[name])])
        if name in unit.aliases:
            target, offset = self.resolve(name)
            if target in unit.data and not self.is_shared(target) and offset >= 0:
                return self.excerpt(target, offset, None, depth - 1)
            return spelt(CONSTANT, self.expression(unit.aliases[name], depth - 1))
        if name in unit.macros:
            return spelt(MACRO, f"{name} {unit.macros[name]}")
        return NOT_FOUND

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
        pointers = [Pointer(at, self._pointee(expression, depth - 1)) for at, expression in references]
        return constant(data, pointers, is_sized=True, rest=rest)

    def _pointee(self, expression: str, depth: int) -> str:
        """A lone anonymous name is spelt as a binary's reader spells it, with no brackets of its own."""
        is_lone = names_in(expression) == [expression] and self.is_anonymous(expression)
        return str(self.describe(expression, depth)) if is_lone else self.expression(expression, depth)

    def expression(self, text: str, depth: int = DEPTH) -> str:
        found = evaluate(text) if ".LANCHOR" in text or "_MergedGlobals" in text else None
        if found is not None and found.symbol is not None and self.is_shared(found.symbol):
            return f"({self.within(found.symbol, offset_of(text, found.symbol), depth)})"
        return NAME_IN_EXPRESSION.sub(lambda name: self._name(name, depth), text.replace(" ", ""))

    def _name(self, found: re.Match[str], depth: int) -> str:
        name = unquoted(found[1])
        return (f"({self.describe(name, depth)})" if self.is_anonymous(name) else stable(name)) + (found[2] or "")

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
        return spelt(LABEL, f"{stable(place.outline.name)}+{place.position}")


def displaced(referent: Referent, offset: int) -> Referent:
    return spelt(referent.kind, f"{referent.spelling}{offset:+}") if offset else referent


def position_of(place: LabelSite) -> int | str:
    outline = place.outline
    if outline.parent is None:
        return place.position
    return f"{outline.name.removeprefix(outline.parent + '.')}+{place.position}"


def offset_of(expression: str, name: str) -> int:
    """The number written straight after a name, as in `.LANCHOR0+8-(.LPIC1+4)`."""
    found = re.match(r"\s*([-+])\s*(\d{1,18})\b", expression.partition(name)[2])
    return 0 if found is None else int(found[1] + found[2])
