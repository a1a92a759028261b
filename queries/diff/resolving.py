"""Rewrites two functions so that what they refer to is spelt alike exactly where it is paired.

The proof, the causes and the alignment then need know nothing of pairing.
"""

from dataclasses import replace
from typing import Final

from codegendb.model import referents
from codegendb.model.canonical import ir as canonical_ir
from codegendb.model.canonical import machine as canonical_machine
from codegendb.model.ir_tokens import spelled
from codegendb.model.records import Function, Shape
from codegendb.model.referents import Referent
from codegendb.model.symbol_names import is_by_address, is_hashed, is_unstable, stable
from codegendb.queries.contents.stored import Entry, Loader
from codegendb.queries.diff.partners import Partners

GONE: Final = " (old)"  # after a key that has no partner, since the new side may use it for something else
_KNOWN_BY_CONTENTS: Final = (referents.STRING, referents.CONSTANT, referents.TABLE)


class Names:
    """One side's keys, as the new side has them."""

    def __init__(self, partners: Partners, paths: tuple[str, str], is_new: bool) -> None:
        self._partners = partners
        self._paths = paths
        self._is_new = is_new

    def of(self, key: str) -> str:
        if self._is_new:
            return key
        partner = self._partners.forward.get((self._paths[0], key))
        # Where nothing speaks for another partner, a name is taken at its word. An address is not.
        is_free = self.is_loose(key.partition("#")[0]) and (self._paths[1], key) not in self._partners.backward
        return partner or (key if is_free or is_hashed(key) else key + GONE)

    def is_loose(self, name: str) -> bool:
        return is_unstable(name) or name in self._partners.namesakes.get(self._paths[self._is_new], ())


def resolved(old: Entry, new: Entry, partners: Partners | None, loader: Loader) -> tuple[Function, Function]:
    before, after = loader.function(old.function_id), loader.function(new.function_id)
    if partners is not None:
        for function in (before, after):
            rename(function, Names(partners, (old.file.path, new.file.path), function is after))
        _unite_aliases(before, after)
    return before, after


def rename(function: Function, names: Names) -> None:
    """Gives each loose name a referent that spells out its key."""
    found = function.referents
    keys = {name: each.links[0] for name, each in found.items() if each.links and each.kind not in _KNOWN_BY_CONTENTS}
    for name, referent in found.items():
        found[name] = _with_keys(referent, names)
    variants: dict[Shape, Shape] = {}
    for shape in set(function.shapes):
        symbols = canonical_ir.symbols(shape) if function.isa == "llvm" else canonical_machine.symbols(shape)
        loose = [name for name in dict.fromkeys(symbols) if names.is_loose(name)]
        callee = shape.call.callee if shape.call else None
        if not loose and callee not in keys:
            continue
        variant = variants[shape] = shape.copy()
        for name in loose:
            spelling = spelled(f'@"{name}"') if function.isa == "llvm" else name
            variant.anonymous += (spelling,)
            found[spelling] = Referent(referents.SYMBOL, names.of(keys.get(name, name)), links=(name,))
        if variant.call and callee in keys and is_by_address(callee or ""):
            # A cause names the callee, and should use a name that is in the new build.
            variant.call = variant.call._replace(callee=names.of(callee or ""))
    function.shapes = [variants.get(shape, shape) for shape in function.shapes]


def _with_keys(referent: Referent, names: Names) -> Referent:
    if not referent.links:
        return referent
    keys = [names.of(key) for key in referent.links]
    if len(keys) == 1 and referent.kind in (referents.SYMBOL, referents.FUNCTION, referents.VARIABLE):
        # What is left after the name is the offset.
        stem = "" if referent.kind != referents.SYMBOL else stable(referent.links[0].partition("#")[0])
        if referent.spelling.startswith(stem):
            return replace(referent, spelling=keys[0] + referent.spelling.removeprefix(stem))
    return replace(referent, spelling=f"{referent.spelling} via {referents.digest_text(' '.join(keys))[:8]}")


def _unite_aliases(old: Function, new: Function) -> None:
    """Where each side has an address that the other lacks, and they share another name, that name stands for both."""
    ours, theirs = (
        {
            name: each
            for name, each in function.referents.items()
            if each.aliases and each.kind not in _KNOWN_BY_CONTENTS
        }
        for function in (old, new)
    )
    for name, referent in ours.items():
        others = [other for other, each in theirs.items() if not set(each.aliases).isdisjoint(referent.aliases)]
        if others:
            other = next((other for other in others if theirs[other] == referent), others[0])
            shared = min(set(theirs.pop(other).aliases) & set(referent.aliases))
            _call_it(old, name, shared)
            _call_it(new, other, shared)


def _call_it(function: Function, name: str, alias: str) -> None:
    """`name` is anonymous, or is a symbol with its offset."""
    function.referents[name] = Referent(referents.SYMBOL, alias)
    for idx, shape in enumerate(function.shapes):
        named = [each.symbol for each in shape.operands if f"{each.symbol}{each.displacement or 0:+}" == name]
        if named and not shape.reaches_place:
            variant = function.shapes[idx] = shape.copy()
            variant.anonymous = (*[each for each in shape.anonymous if each not in named], name)
