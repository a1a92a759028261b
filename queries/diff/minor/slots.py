"""Finds the stack slots that are private to a function, which the proof may rename as it does registers.

A slot is private if it is stored and loaded, always whole, and nothing else can reach it. Once any address in the frame
is taken, that is known only of saved registers and of what the compiler's comments call spills.
"""

import json
import re
from collections import defaultdict
from collections.abc import Mapping
from typing import Final, NamedTuple

from codegendb.model.records import CALL, RETURN, Function, Operand, Shape, bytes_accessed
from codegendb.model.targets.base import Target
from codegendb.queries.diff.minor.forms import Form
from codegendb.queries.diff.minor.graph import Graph, solve
from codegendb.queries.diff.minor.platform import Platform

# _setjmp, __sigsetjmp, vfork
_RETURNS_TWICE: Final = re.compile("setjmp|vfork|getcontext|savectx")


class Access(NamedTuple):
    """An instruction's use of memory at a fixed distance from a register."""

    base: str
    displacement: int
    size: int
    is_load: bool
    is_store: bool
    copied: tuple[str, ...]  # the whole registers that it only copies, in the order of their addresses
    moves_stack_to: int | None  # the stack pointer afterwards, from `base`


class Slot(NamedTuple):
    offset: int  # from the stack pointer on entry
    access: Access


class _Frame(NamedTuple):
    pointers: tuple[int | None, int | None]  # the stack and frame pointers, from the stack pointer on entry
    written: frozenset[str]  # the saved registers that may have lost their caller's value


class _Use(NamedTuple):
    idx: int
    slot: Slot
    is_save: bool
    is_spill: bool
    is_unguarded: bool  # below the stack pointer, where a callee or a signal may write


class SlotFinder:
    def __init__(self, function: Function, forms: Mapping[Shape, Form], platform: Platform) -> None:
        self.function = function
        self.forms = forms
        self.platform = platform
        self.pointers = (platform.stack_pointer, platform.frame_pointer)
        self.saved = platform.preserved
        self.has_red_zone = platform.target.has_red_zone and not any(shape.flow == CALL for shape in forms)
        self.uses: list[_Use] = []
        self.is_exposed = False  # an address in the frame is taken
        self.spills_are_lost = False  # a spill or reload is at an unknown place
        self.is_lost = False  # the stack pointer is not known where saved registers come back
        self.accesses = {shape: self._access(shape) for shape in forms}

    def private_slots(self, graph: Graph) -> dict[int, Slot]:
        """By idx, for each instruction that uses one."""
        start = _Frame((0, None), frozenset())
        frames = solve(graph.successors, {0: start}, lambda block, frame: self._run(graph.blocks[block], frame), _join)
        self.uses.clear()
        for block, frame in frames.items():
            ending = self._run(graph.blocks[block], frame)
            for target in graph.successors[block]:
                is_unwinding = target == len(graph.blocks) - 1
                if not is_unwinding and frames[target].pointers != ending.pointers:
                    self.is_exposed = True
        return {} if self.is_lost or self._is_frame_shared() else self._private()

    def _is_frame_shared(self) -> bool:
        """Whether slots may be used in ways that the flow graph does not show."""
        return self.platform.has_other_convention or any(
            form.has_other_convention or (shape.call and _RETURNS_TWICE.search(shape.call.callee or ""))
            for shape, form in self.forms.items()
        )

    def unshared_uses(self) -> set[int]:
        """After `private_slots`: the instructions whose memory operand is in the frame, out of others' reach."""
        return {use.idx for use in self.uses if use.is_spill or not self.is_exposed}

    def _private(self) -> dict[int, Slot]:
        by_extent: defaultdict[tuple[int, int], list[_Use]] = defaultdict(list)
        for use in self.uses:
            by_extent[use.slot.offset, use.slot.offset + use.slot.access.size].append(use)
        extents = sorted(by_extent)
        found = {}
        reach = extents[0][0] if extents else 0
        for position, (start, end) in enumerate(extents):
            is_alone = reach <= start and (position + 1 == len(extents) or end <= extents[position + 1][0])
            reach = max(reach, end)
            if is_alone and end <= 0 and self._is_private(by_extent[start, end]):
                found.update({use.idx: use.slot for use in by_extent[start, end]})
        return found

    def _is_private(self, uses: list[_Use]) -> bool:
        stores = [use for use in uses if use.slot.access.is_store]
        if not stores or len(stores) == len(uses) or len({len(use.slot.access.copied) > 1 for use in uses}) > 1:
            return False  # a slot that is only stored to may be a callee's argument
        if any(use.is_unguarded for use in uses):
            return False
        if all(use.is_save for use in stores):
            return True
        if any(use.slot.access.moves_stack_to is not None for use in stores):
            return False  # a pushed argument looks like a slot if it is popped after the call
        return not self.is_exposed or (not self.spills_are_lost and all(use.is_spill for use in stores))

    def _run(self, block: list[int], frame: _Frame) -> _Frame:
        known = dict(zip(self.pointers, frame.pointers, strict=True))
        written = frame.written
        for idx in block:
            shape = self.function.shapes[idx]
            form, access = self.forms[shape], self.accesses[shape]
            if access is not None:
                self._note(idx, access, known, written)
            moved = self._moved(shape, access, known)
            if moved is None and self._takes_address(shape, access, known):
                self.is_exposed = True
            if shape.flow == RETURN or (shape.call and shape.call.is_tail):
                self.is_lost |= known[self.pointers[0]] != 0
            for place in form.writes:
                if place.name in known and not (shape.call and place.name == self.pointers[0]):
                    known[place.name] = None
                if place.name in self.saved and place.name not in written:
                    written |= {place.name}
            if moved is not None:
                known[moved[0]] = moved[1]
        return _Frame((known[self.pointers[0]], known[self.pointers[1]]), written)

    def _note(self, idx: int, access: Access, known: Mapping[str, int | None], written: frozenset[str]) -> None:
        base, top = known[access.base], known[self.pointers[0]]
        comment = (self.function.comments[idx] if self.function.comments else None) or ""
        is_spill = "Spill" in comment or "Reload" in comment
        if base is None:
            self.spills_are_lost |= is_spill
            self.is_exposed |= access.base == self.pointers[0]
            return
        is_save = bool(access.copied) and all(name in self.saved and name not in written for name in access.copied)
        offset = base + access.displacement
        is_below = top is not None and offset < top and access.moves_stack_to is None
        self.uses.append(_Use(idx, Slot(offset, access), is_save, is_spill, is_below and not self.has_red_zone))

    def _takes_address(self, shape: Shape, access: Access | None, known: Mapping[str, int | None]) -> bool:
        for each in shape.operands:
            if each.kind == "memory":
                names = [] if access else [each.base, each.index_register]
            else:
                names = [each.register] if each.access != "write" else []
            for family in map(self.platform.family, names):
                if family == self.pointers[0] or known.get(family) is not None:
                    return True
        return False

    def _moved(self, shape: Shape, access: Access | None, known: Mapping[str, int | None]) -> tuple[str, int] | None:
        """The pointer that the instruction sets to a known place, and that place."""
        if access is not None and access.moves_stack_to is not None:
            target, source, distance = self.pointers[0], access.base, access.moves_stack_to
        elif (found := _offsetting(shape, self.platform.target)) is not None:
            target, source, distance = self.platform.whole(found[0]), self.platform.whole(found[1]), found[2]
        else:
            return None
        start = known.get(source)
        return (target, start + distance) if target in known and start is not None else None

    def _access(self, shape: Shape) -> Access | None:
        stack, frame = self.pointers
        target, word = self.platform.target, self.platform.bits // 8
        named = [each.register for each in shape.operands if each.kind == "register"]
        copied = tuple(map(self.platform.whole, named))
        if "" in copied or len(named) + 1 < len(shape.operands) or shape.flags != "[]":
            copied = ()
        if shape.opcode in (target.push, target.pop, target.leave):
            if shape.opcode == target.leave:
                return Access(frame, 0, word, True, False, (frame,), word)
            if shape.operands and self.platform.family(shape.operands[0].base) in self.pointers:
                self.is_exposed = self.spills_are_lost = True  # it uses two places in the frame
            if shape.opcode == target.pop:
                return Access(stack, 0, word, True, False, copied, word)
            return Access(stack, -word, word, False, True, copied, -word)
        memory = next((each for each in shape.operands if each.kind == "memory"), None)
        if memory is None or self.platform.family(memory.base) not in self.pointers or not _is_fixed(memory):
            return None
        base, size, distance = (
            self.platform.family(memory.base),
            bytes_accessed(memory) or 0,
            memory.displacement or 0,
        )
        writeback = json.loads(memory.modifiers or "{}").get("writeback")
        if shape.opcode not in target.memory_moves or size != word * len(copied):
            copied = ()
        if writeback and (base != stack or not copied):
            return None
        is_load, is_store = memory.access != "write", memory.access != "read"
        displacement = 0 if writeback == "post" else distance
        return Access(base, displacement, size, is_load, is_store, copied, distance if writeback else None)


def _is_fixed(memory: Operand) -> bool:
    return (
        not (memory.index_register or memory.symbol or memory.segment)
        and memory.displacement is not None
        and memory.access is not None
        and bytes_accessed(memory) is not None
        and memory.modifiers in (None, '{"writeback":"pre"}', '{"writeback":"post"}')
    )


def _offsetting(shape: Shape, target: Target) -> tuple[str | None, str | None, int] | None:
    """For `result = source + distance`, those three."""
    operands = shape.operands
    if len(operands) < 2 or shape.flags != "[]" or any(each.modifiers for each in operands):
        return None
    first, last = operands[0], operands[-1]
    if shape.opcode in target.register_moves and first.kind == last.kind == "register":
        return first.register, last.register, 0
    if (
        shape.opcode == target.load_address
        and not (last.index_register or last.symbol)
        and last.displacement is not None
    ):
        return first.register, last.base, last.displacement
    if shape.opcode in target.adds + target.subtracts and isinstance(last.value, int):
        return first.register, operands[-2].register, -last.value if shape.opcode in target.subtracts else last.value
    return None


def _join(one: _Frame, other: _Frame) -> _Frame:
    stack, frame = (left if left == right else None for left, right in zip(one.pointers, other.pointers, strict=True))
    return _Frame((stack, frame), one.written | other.written)
