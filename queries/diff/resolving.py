"""Rewrites two functions so that what they refer to is equal exactly where it is paired.

The proof, the causes and the alignment then need know nothing of pairing.
"""

from dataclasses import replace
from typing import Final

from codegendb.model import referents
from codegendb.model.canonical import ir as canonical_ir
from codegendb.model.canonical import machine as canonical_machine
from codegendb.model.ir_tokens import spelled
from codegendb.model.links import Link
from codegendb.model.records import Function, Shape
from codegendb.model.referents import Referent
from codegendb.model.symbol_names import is_by_address, is_hashed, is_unstable, stable
from codegendb.queries.contents.loader import Loader
from codegendb.queries.contents.stored import Entry
from codegendb.queries.diff.partners import Partners
from codegendb.queries.diff.recipes import load_for_any_recipe

_KNOWN_BY_CONTENTS: Final = (referents.STRING, referents.CONSTANT, referents.TABLE)


class Names:
    """Gives one side's links as the new side has them."""

    def __init__(self, partners: Partners, paths: tuple[str, str], is_new: bool) -> None:
        self._partners = partners
        self._paths = paths
        self._is_new = is_new

    def of(self, key: Link) -> Link:
        if self._is_new:
            return key
        partner = self._partners.forward.get((self._paths[0], key))
        if partner is None and (respelled := self._partners.respelled(self._paths[0], key.name)):
            return Link(respelled)
        # Where nothing speaks for another partner, a name is taken at its word. An address is not.
        is_free = self.is_loose(key.name) and (self._paths[1], key) not in self._partners.backward
        return partner or (key if is_free or is_hashed(key.name) else key._replace(is_gone=True))

    def of_callee(self, name: str) -> str:
        """A cause should call an unnamed or respelled function by the name that it has in the new build."""
        if is_by_address(name):
            return str(self.of(Link(name)))
        return name if self._is_new else self._partners.respelled(self._paths[0], name) or name

    def is_loose(self, name: str) -> bool:
        is_namesake = name in self._partners.namesakes.get(self._paths[self._is_new], ())
        return is_namesake or is_unstable(name) or self._partners.respelled(self._paths[0], name) is not None


def resolved(old: Entry, new: Entry, partners: Partners | None, loader: Loader) -> tuple[Function, Function]:
    is_mixed = old.file.recipe != new.file.recipe
    before, after = (
        load_for_any_recipe(each, loader) if is_mixed else loader.function(each.function_id) for each in (old, new)
    )
    if partners is not None:
        for function in (before, after):
            rename(function, Names(partners, (old.file.path, new.file.path), function is after))
        _unite_aliases(before, after)
    return before, after


def rename(function: Function, names: Names) -> None:
    """Gives each loose name a referent that says which thing it is."""
    found = function.referents
    keys = {name: each.links[0] for name, each in found.items() if each.links and each.kind not in _KNOWN_BY_CONTENTS}
    for name, referent in found.items():
        found[name] = _with_partners(referent, names)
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
            found[spelling] = _named_for(
                Referent(referents.SYMBOL, links=(Link(name),)), names.of(keys.get(name) or Link(name))
            )
        if variant.call and callee is not None:
            variant.call = variant.call._replace(callee=names.of_callee(callee))
    function.shapes = [variants.get(shape, shape) for shape in function.shapes]


def _with_partners(referent: Referent, names: Names) -> Referent:
    if not referent.links:
        is_part = referent.kind == referents.PART and referent.name
        return replace(referent, name=stable(names.of_callee(referent.name))) if is_part else referent
    partners = tuple([names.of(link) for link in referent.links])
    is_symbol = referent.kind == referents.SYMBOL and referent.name == stable(referent.links[0].name)
    if len(partners) == 1 and (is_symbol or referent.kind in (referents.FUNCTION, referents.VARIABLE)):
        return _named_for(referent, partners[0])
    return replace(referent, partners=partners)


def _named_for(referent: Referent, partner: Link) -> Referent:
    """A partner that is only a name gives the same referent as a lasting name, since `x.1` may have become `x`."""
    partners = () if partner == Link(partner.name) else (partner,)
    return replace(referent, words="", name=partner.name, partners=partners)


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
