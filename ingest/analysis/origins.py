"""Traces a register back to the addresses that the function names, to learn where an indirect call can lead.

An answer holds on every path. Where any path brings a value from elsewhere, there is none.
"""

from bisect import bisect_right
from collections.abc import Callable
from typing import Final, NamedTuple

from codegendb.ingest.analysis.offsets.steps import COPY, SUM, Access, Step, step_of
from codegendb.ingest.formats.relocations import Target
from codegendb.ingest.isa.interface import Isa
from codegendb.model.records import CALL, Function, Shape, predecessors_of

# Definitions in a row. Unoptimised code takes a dozen from a table's address to the call.
_DEEPEST: Final = 24
_MOST_LEADS: Final = 32
_WIDEST_STORE: Final = 64  # bytes
# These keep time linear on code that is built to be slow.
_STEPS_AN_INSTRUCTION: Final = 40
_STEPS_A_FUNCTION: Final = 10_000


class Seed(NamedTuple):
    """An instruction that names an address."""

    target: Target
    is_literal: bool = False  # it loads the address from a literal pool


class Hop(NamedTuple):
    offset: int = 0
    is_indexed: bool = False  # something unknown is added too


class Lead(NamedTuple):
    """A value: the root plus the first hop, and for each further hop, the word that lies there plus that hop."""

    root: Target
    hops: tuple[Hop, ...]

    def plus(self, offset: int, is_indexed: bool) -> "Lead":
        last = self.hops[-1]
        return Lead(self.root, (*self.hops[:-1], Hop(last.offset + offset, last.is_indexed or is_indexed)))

    def loaded(self) -> "Lead":
        return Lead(self.root, (*self.hops, Hop()))


Leads = list[Lead] | None


def destinations(leads: list[Lead], held: Callable[[Target, Hop], list[Target] | None]) -> list[Target] | None:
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
    def __init__(self, function: Function, isa: Isa, seeds: dict[int, Seed], trusts_frame: bool = False) -> None:
        """Unless it `trusts_frame`, values are followed through the stack only if no address in it is ever taken."""
        self._shapes = function.shapes
        self._isa = isa
        self._seeds = seeds
        self._starts = [*function.block_starts, len(function.shapes)]
        self._predecessors = predecessors_of(function.successors)
        self._steps = [step_of(shape, isa) for shape in function.shapes]
        target = isa.target
        sums = [step for step in self._steps if step.kind in (COPY, SUM)]
        self._frame = {target.stack_pointers[0]}
        self._frame |= {
            step.result for step in sums if step.result in target.frame_pointers and self._frame & set(step.terms)
        }
        self._follows_slots = trusts_frame or not any(
            step.result not in self._frame and self._frame & set(step.terms) for step in sums
        )
        self._budget = _STEPS_A_FUNCTION + _STEPS_AN_INSTRUCTION * len(function.shapes)
        self._open: dict[tuple[int, str], int] = {}  # the definitions being traced, with the loads passed before each

    def of_call(self, idx: int) -> Leads:
        shape = self._shapes[idx]
        if any(each.kind == "memory" and each.access is not None for each in shape.operands):
            return self.read_by(idx)
        if idx in self._seeds and self._seeds[idx].is_literal:
            return [Lead(self._seeds[idx].target, (Hop(),))]
        register = self._isa.registers.get(_register_called(shape, self._isa) or "")
        return None if register is None else self._before(idx, register.family, 0)

    def is_in_frame(self, idx: int) -> bool:
        access = self._steps[idx].access
        return access is not None and self._slot(access) is not None

    def read_by(self, idx: int, loads: int = 0, offset: int = 0) -> Leads:
        """The word that the instruction reads from memory, or the one `offset` bytes further."""
        access, seed = self._steps[idx].access, self._seeds.get(idx)
        if seed is not None and seed.is_literal:
            return [Lead(seed.target, (Hop(),))]
        if access is None:
            return None
        if seed is not None:
            return [Lead(seed.target, (Hop(offset, bool(access.terms or access.scaled)), Hop()))]
        if (slot := self._slot(access, offset)) is not None:
            return self._before(idx, slot, loads) if self._follows_slots else None
        offset += 0 if access.writeback == "post" else access.displacement
        found = None if access.is_named else self._sum(idx, access.terms, offset, bool(access.scaled), loads + 1)
        return None if found is None else [lead.loaded() for lead in found]

    def _before(self, idx: int, place: str, loads: int) -> Leads:
        """What a register or stack slot holds when the instruction starts."""
        definitions = self._definitions(idx, place) if len(self._open) < _DEEPEST else None
        if definitions is None:
            return None
        leads: list[Lead] = []
        is_stepped = False
        for at in definitions:
            if (at, place) in self._open:
                if self._open[at, place] != loads:  # the loop walks a linked list
                    return None
                is_stepped = True
                continue
            self._open[at, place] = loads
            found = self._made(at, place, loads)
            del self._open[at, place]
            if found is None:
                return None
            leads += found
        leads = list(dict.fromkeys([lead.plus(0, is_stepped) for lead in leads]))
        return leads if len(leads) <= _MOST_LEADS else None

    def _made(self, idx: int, place: str, loads: int) -> Leads:
        shape, step, seed = self._shapes[idx], self._steps[idx], self._seeds.get(idx)
        access = step.access
        if place not in self._isa.registers:
            return self._stored(idx, place, loads)
        if access is not None and access.writeback and place in access.terms and place not in step.written:
            return self._sum(idx, [place], access.displacement, bool(access.scaled), loads)
        found: Leads
        if shape.category == "load" and place in step.written:
            found = self.read_by(idx, loads, step.written.index(place) * self._width(place))
        elif seed is not None and not _accesses_memory(shape):
            adds_register = bool(step.terms or (access and (access.terms or access.scaled)))
            found = [Lead(seed.target, (Hop(0, adds_register and not self._isa.target.high_halves),))]
        elif step.kind in (COPY, SUM):
            return self._sum(idx, step.terms, step.amount, step.is_indexed, loads)
        elif access is not None:
            return None
        elif shape.category == "arithmetic":  # such as a multiply-add
            return self._sum(idx, self._registers(step), 0, True, loads)
        elif shape.category == "move" and "flags" in step.inputs and not _has_number(shape):
            return _union([self._before(idx, each, loads) for each in self._registers(step)])
        else:
            return None
        is_conditional = "flags" in step.inputs and place in step.inputs and _is_predicated(shape)
        return _union([found, self._before(idx, place, loads)]) if is_conditional else found

    def _stored(self, idx: int, slot: str, loads: int) -> Leads:
        shape, step = self._shapes[idx], self._steps[idx]
        if shape.category != "store" or step.access is None or "flags" in step.inputs:
            return None
        if idx in self._seeds and self._slot(step.access) == slot:
            return [Lead(self._seeds[idx].target, (Hop(),))]
        for position, register in enumerate(step.inputs):
            if self._slot(step.access, position * self._width(register)) == slot:
                return self._before(idx, register, loads)
        return None

    def _sum(self, idx: int, terms: list[str], offset: int, is_indexed: bool, loads: int) -> Leads:
        """One term is an address, and any others are an index, which may itself come from a table."""
        if any(term not in self._isa.registers for term in terms):  # the thread's own variables are no constants
            return None
        known = [found for term in terms if (found := self._before(idx, term, loads)) is not None]
        if len(known) > 1:
            known = [found for found in known if all(len(lead.hops) == 1 + lead.root.through_got for lead in found)]
        if len(known) != 1:
            return None
        is_slot = all(lead.root.through_got and len(lead.hops) == 1 for lead in known[0])  # the rest is the GOT's base
        return [lead.plus(offset, (is_indexed or len(terms) > 1) and not is_slot) for lead in known[0]]

    def _definitions(self, idx: int, place: str) -> list[int] | None:
        found: list[int] = []
        work, seen = [(bisect_right(self._starts, idx) - 1, idx)], set[int]()
        while work:
            block, before = work.pop()
            start = self._starts[block]
            at = before - 1
            while at >= start and not self._changes(at, place):
                at -= 1
            self._budget -= before - at
            if self._budget < 0 or (at >= start and self._shapes[at].flow == CALL):
                return None
            if at >= start:
                found.append(at)
                continue
            sources = self._predecessors[block]
            is_padding = all(shape.opcode == "nop" for shape in self._shapes[start : self._starts[block + 1]])
            if block == 0 or not (sources or is_padding):
                return None
            work += [(source, self._starts[source + 1]) for source in sources if source not in seen]
            seen.update(sources)
        return found or None

    def _changes(self, idx: int, place: str) -> bool:
        shape, step = self._shapes[idx], self._steps[idx]
        access = step.access
        if " " not in place:
            if shape.flow == CALL:
                return place in self._isa.target.result_registers
            return place in step.written or (access is not None and access.writeback != "" and place in access.terms)
        base, _, offset = place.partition(" ")
        if shape.flow != CALL and self._changes(idx, base):
            return True
        if access is None or base not in access.terms or not _writes_memory(shape):
            return False
        if self._slot(access) is None:  # an element of an array, which a slot is not
            return False
        return -self._width(base) < int(offset) - access.displacement < (access.size or _WIDEST_STORE)

    def _slot(self, access: Access, offset: int = 0) -> str | None:
        is_plain = len(access.terms) == 1 and not (access.scaled or access.writeback or access.is_named)
        return (
            f"{access.terms[0]} {access.displacement + offset}" if is_plain and access.terms[0] in self._frame else None
        )

    def _registers(self, step: Step) -> list[str]:
        return [each for each in dict.fromkeys(step.inputs) if each != "flags" and each in self._isa.registers]

    def _width(self, family: str) -> int:
        register = self._isa.registers.get(family)
        return 0 if register is None else (register.bits or self._isa.target.bits) // 8


def _register_called(shape: Shape, isa: Isa) -> str | None:
    for operand in shape.operands:
        if operand.symbol is not None:  # a thunk, whose name ends in the register's
            return operand.symbol.rpartition("_")[2]
        if operand.access != "write" and (name := operand.register or operand.base):
            return None if name in isa.target.program_counters else name
    return None


def _union(alternatives: list[Leads]) -> Leads:
    leads: list[Lead] = []
    for each in alternatives:
        if each is None:
            return None
        leads += each
    return leads if alternatives else None


def _accesses_memory(shape: Shape) -> bool:
    return any(each.kind == "memory" and each.access is not None for each in shape.operands)


def _writes_memory(shape: Shape) -> bool:
    return any(each.kind == "memory" and each.access in ("write", "readwrite") for each in shape.operands)


def _has_number(shape: Shape) -> bool:
    return any(each.value is not None for each in shape.operands)


def _is_predicated(shape: Shape) -> bool:
    return shape.flags != "[]"
