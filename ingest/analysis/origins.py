"""Finds where an indirect call can lead, from the addresses that its function names.

An answer holds on every path. Where any path brings a value from elsewhere, there is none.
"""

from collections.abc import Callable
from typing import Final, NamedTuple, cast

from codegendb.ingest.formats.relocations import Target
from codegendb.ingest.isa.references import Reference
from codegendb.model.effects.semantics import Semantics
from codegendb.model.effects.solver import Solver
from codegendb.model.effects.values import ADDRESS, LOADED, SEVERAL, STACK, Following, Seed, Value
from codegendb.model.records import Function, Shape

_MOST_LEADS: Final = 32
_MOST_HOPS: Final = 6  # a loop that walks a linked list goes on for ever
# These keep time linear on code that is built to be slow.
_STEPS_AN_INSTRUCTION: Final = 40
_STEPS_A_FUNCTION: Final = 10_000


class Hop(NamedTuple):
    offset: int = 0
    is_indexed: bool = False  # something unknown is added too


class Lead(NamedTuple):
    """A value: the root plus the first hop, and for each further hop, the word that lies there plus that hop."""

    root: Target
    hops: tuple[Hop, ...]


Leads = list[Lead] | None


def targets_of(leads: list[Lead], held: Callable[[Target, Hop], list[Target] | None]) -> list[Target] | None:
    """`held` gives the pointers that may lie a hop from a place, or None if that is not in a constant."""
    found: list[Target] = []
    for lead in leads:
        places = [lead.root]
        for hop in lead.hops[:-1]:
            pointers: list[Target] = []
            for place in places:
                if place.through_got:
                    more = None if hop.offset else [place._replace(through_got=False)]
                else:
                    more = held(place, hop)
                if more is None:
                    return None
                pointers += more
            places = list(dict.fromkeys(pointers))
        last = lead.hops[-1]
        if not places or last.offset not in (0, 1) or last.is_indexed or any(each.through_got for each in places):
            return None  # adding 1 only selects an encoding
        found += places
    return found


class Origins:
    def __init__(
        self, function: Function, semantics: Semantics, references: dict[int, Reference], trusts_frame: bool = False
    ) -> None:
        """Unless it `trusts_frame`, values are followed through the stack only if no address in it is ever taken."""
        slots = trusts_frame or not _takes_address_in_frame(function, semantics)
        following = Following(list(semantics.target.result_registers), slots=slots, pointers=True)
        seeds = {
            idx: Seed(Value(ADDRESS, 0, each.literal or each.target), each.literal is not None)
            for idx, each in references.items()
        }
        self._solver = Solver(function.shapes, semantics, following, seeds)
        self._solver.solve(function.block_starts, function.successors)
        self._budget = _STEPS_A_FUNCTION + _STEPS_AN_INSTRUCTION * len(function.shapes)

    def of_call(self, idx: int) -> Leads:
        effects = self._solver.seek(idx)
        if effects is not None and effects.target is not None:
            return self._leads(self._solver.sum(idx, effects.target), 0)
        return self.read_by(idx)

    def is_in_frame(self, idx: int) -> bool:
        effects = self._solver.seek(idx)
        address = None if effects is None or effects.operand is None else self._solver.sum(idx, effects.operand.address)
        return address is not None and address.kind == STACK and not address.is_indexed

    def read_by(self, idx: int) -> Leads:
        """The word that the instruction reads from memory."""
        effects = self._solver.seek(idx)
        if effects is None or effects.operand is None:
            return None
        return self._leads(self._solver.fetched(idx, effects.operand), 0)

    def _leads(self, value: Value | None, hops: int) -> Leads:
        alternatives = None if value is None or hops > _MOST_HOPS else self._alternatives(value)
        if alternatives is None:
            return None
        leads: list[Lead] = []
        for each in alternatives:
            hop, root = Hop(each.offset, each.is_indexed), each.root
            if each.kind == LOADED and isinstance(root, Value):
                pointers = self._leads(root, hops + 1)
                if pointers is None:
                    return None
                leads += [Lead(lead.root, (*lead.hops, hop)) for lead in pointers]
            elif each.kind == ADDRESS:
                leads.append(Lead(cast(Target, root), (hop,)))
            else:
                return None
        leads = list(dict.fromkeys(leads))
        return leads if 0 < len(leads) <= _MOST_LEADS else None

    def _alternatives(self, value: Value) -> list[Value] | None:
        """The values that met to make this one, each with all that was added to it afterwards."""
        found: list[Value] = []
        seen: dict[object, Value] = {}
        work, is_stepped = [value], False
        while work:
            each = work.pop()
            self._budget -= 1
            if self._budget < 0:
                return None
            if each.kind != SEVERAL or not isinstance(each.root, int):
                found.append(each)
            elif each.root in seen:
                is_stepped = is_stepped or not seen[each.root].is_same(each)
            else:
                seen[each.root] = each
                work += [met.plus(each.offset, each.is_indexed) for met in reversed(self._solver.met[each.root])]
        return [each.plus(0, is_stepped) for each in found]


def _takes_address_in_frame(function: Function, semantics: Semantics) -> bool:
    copies: list[tuple[str, str]] = []  # each register that is computed from a stack register, and that register
    for shape in function.shapes:
        for assignment in semantics.effects(shape).assignments if _names_stack(shape, semantics) else []:
            for term in assignment.left.terms:
                if term.register in semantics.stack_registers:
                    copies.append((assignment.register, term.register))
    frame = {each for each, source in copies if source == semantics.stack_pointer} & semantics.stack_registers
    frame.add(semantics.stack_pointer)
    return any(source in frame and each not in frame for each, source in copies)


def _names_stack(shape: Shape, semantics: Semantics) -> bool:
    """Whether a stack register is an operand, or the base of an address that is computed and not accessed."""
    for each in shape.operands:
        if (each.register or (each.base if each.access is None else None)) in semantics.stack_names:
            return True
    return False
