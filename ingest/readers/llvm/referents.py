"""What named types, anonymous constants and block addresses stand for, in words that no renumbering changes."""

import re
from typing import Final, NamedTuple

from codegendb.ingest.analysis.constants.describer import Describer
from codegendb.ingest.analysis.constants.memory import Contents, Leaf, Memory
from codegendb.ingest.formats.place import ORDINARY, Place
from codegendb.model.canonical.ir import symbol, words
from codegendb.model.ir_tokens import bare
from codegendb.model.links import Link, joined
from codegendb.model.referents import KEPT_BYTES, SYMBOL, TYPE, Referent, spelt
from codegendb.model.symbol_names import is_unstable

# Where a name stood: [ ptr ?, ptr ? ]
_CUT_OUT: Final = re.compile(r"(?<= )\?(?![^ ,])")


class Skeleton(NamedTuple):
    """A definition with the names in it cut out."""

    contents: Referent
    names: list[str]


def is_name(word: str) -> bool:
    return word[0] in "@%" or word.startswith("blockaddress(")


def outline(kind: str, text: str) -> Skeleton:
    found = words(text)
    contents = " ".join(["?" if is_name(word) else word for word in found]).replace(" ,", ",")
    referent = spelt(kind, contents)
    if kind != TYPE and not referent.is_whole:
        referent.written = contents[:KEPT_BYTES]
    return Skeleton(referent, [word for word in found if is_name(word)])


class Referents:
    def __init__(self) -> None:
        self.meanings: dict[str, Referent] = {}
        self._definitions = _Definitions(self.meanings)
        self._describer = Describer(self._definitions, {})

    def __contains__(self, name: str) -> bool:
        return name in self._definitions.outlines

    def define(self, name: str, definition: Skeleton) -> None:
        self._definitions.outlines[name] = definition

    def describe(self, definition: Skeleton) -> Referent:
        if not definition.names:
            return definition.contents
        return self._describer.complete(self._definitions.contents_of(definition))

    def resolve(self) -> None:
        """Gives every definition its meaning."""
        for name, definition in self._definitions.outlines.items():
            place = Place(ORDINARY, name, 0)
            self.meanings[name] = self._describer.describe(place) if definition.names else definition.contents


class _Definitions(Memory):
    """IR's constants and types are known by their text, so the byte order and the pointer width play no part."""

    def __init__(self, meanings: dict[str, Referent]) -> None:
        super().__init__("little", 0)
        self.outlines: dict[str, Skeleton] = {}
        self._meanings = meanings

    def contents_at(self, place: Place, size: int | None) -> Contents:
        return self.contents_of(self.outlines[place.symbol or ""])

    def contents_of(self, definition: Skeleton) -> Contents:
        if not definition.names:
            return Leaf(definition.contents)
        return _Definition(definition.contents, [self._target(name) for name in definition.names])

    def _target(self, name: str) -> Referent | Place:
        if name in self.outlines:
            return Place(ORDINARY, name, 0)
        if name[0] != "@":
            return self._meanings.get(name) or Referent(SYMBOL, name)
        return Referent(SYMBOL, symbol(name), links=(Link(bare(name)),) if is_unstable(bare(name)) else ())


class _Definition(Contents):
    def __init__(self, outlined: Referent, targets: list[Referent | Place]) -> None:
        super().__init__(targets)
        self._outlined = outlined

    def referent(self, targets: list[Referent]) -> Referent:
        outlined, named = self._outlined, [target.as_target() for target in targets]
        found = spelt(outlined.kind, f"{outlined.spelling} of {', '.join(named)}")
        found.links = joined([target.links for target in targets])
        if found.kind != TYPE and not found.is_whole:
            fields = iter(named)
            found.written = _CUT_OUT.sub(lambda word: next(fields, "?"), outlined.written or outlined.words)[
                :KEPT_BYTES
            ]
        return found
