"""What named types, anonymous constants and block addresses stand for, in words that no renumbering changes."""

import re
from typing import Final, NamedTuple

from codegendb.model.canonical.ir import symbol, words
from codegendb.model.ir_tokens import bare
from codegendb.model.referents import KEPT_BYTES, TYPE, Referent, joined, spelt
from codegendb.model.symbol_names import is_unstable

# Constants that name each other in a ring are told apart this many steps around it.
_ROUNDS: Final = 4
# Where a name stood: [ ptr ?, ptr ? ]
_CUT_OUT: Final = re.compile(r"(?<= )\?(?![^ ,])")


class Outline(NamedTuple):
    """A definition with the names in it cut out."""

    contents: Referent
    names: list[str]


def is_name(word: str) -> bool:
    return word[0] in "@%" or word.startswith("blockaddress(")


def outline(kind: str, text: str) -> Outline:
    found = words(text)
    contents = " ".join(["?" if is_name(word) else word for word in found]).replace(" ,", ",")
    referent = spelt(kind, contents)
    if kind != TYPE and referent.is_cut:
        referent.text = contents[:KEPT_BYTES]
    return Outline(referent, [word for word in found if is_name(word)])


class Referents:
    def __init__(self) -> None:
        self.meanings: dict[str, Referent] = {}
        self._outlines: dict[str, Outline] = {}

    def __contains__(self, name: str) -> bool:
        return name in self._outlines

    def define(self, name: str, definition: Outline) -> None:
        self._outlines[name] = definition

    def describe(self, definition: Outline) -> Referent:
        if not definition.names:
            return definition.contents
        named = [self._in_words(name) for name in definition.names]
        found = spelt(definition.contents.kind, f"{definition.contents.spelling} of {', '.join(named)}")
        found.links = joined([self._links(name) for name in definition.names if name[0] == "@"])
        if found.kind != TYPE and found.is_cut:
            fields = iter(named)
            text = _CUT_OUT.sub(
                lambda word: next(fields, "?"), definition.contents.text or definition.contents.spelling
            )
            found.text = text[:KEPT_BYTES]
        return found

    def _links(self, name: str) -> tuple[str, ...]:
        if name in self.meanings:
            return self.meanings[name].links
        return (bare(name),) if is_unstable(bare(name)) else ()

    def _in_words(self, name: str) -> str:
        return str(self.meanings.get(name) or (symbol(name) if name[0] == "@" else name))

    def resolve(self) -> None:
        """Give every definition its meaning, after those that it names."""
        outlines = self._outlines
        users: dict[str, list[str]] = {}
        waiting = dict.fromkeys(outlines, 0)
        for name, definition in outlines.items():
            for used in definition.names:
                if used in outlines:
                    users.setdefault(used, []).append(name)
                    waiting[name] += 1
        ready = [name for name, count in waiting.items() if not count]
        while ready:
            name = ready.pop()
            self.meanings[name] = self.describe(outlines[name])
            for user in users.get(name, ()):
                waiting[user] -= 1
                if not waiting[user]:
                    ready.append(user)
        circular = [name for name, count in waiting.items() if count]
        self.meanings.update({name: outlines[name].contents for name in circular})
        for _ in range(_ROUNDS):
            self.meanings.update({name: self.describe(outlines[name]) for name in circular})
