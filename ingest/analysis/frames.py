"""Measures the stack that a function's instructions use, by following the stack pointer through its blocks."""

from typing import Final

from codegendb.ingest.analysis.addresses.switches import looks_like_switch
from codegendb.ingest.isa.base import Frame
from codegendb.model.effects.records import Effects, Sum
from codegendb.model.effects.semantics import Semantics
from codegendb.model.effects.solver import Walk, entry_state
from codegendb.model.effects.values import NUMBER, OPAQUE, STACK, UNKNOWN, Following, State, Value
from codegendb.model.records import JUMP, Function
from codegendb.model.referents import CONSTANT

ADDRESS_BITS: Final = 48  # a wider amount is no frame's size
_SMALLEST_PAGE: Final = 1024  # the least by which a compiler's probing loop moves the stack pointer
_LITERAL: Final = Value(OPAQUE + 1, 0)  # a constant that is not in the instructions, or what was computed from one


def measure_frame(function: Function, semantics: Semantics) -> Frame:
    """For a function with its blocks."""
    if not function.shapes or not semantics.is_described:
        return Frame(None, None)
    walk = _FrameWalk(function, semantics, _is_plain(function, semantics))
    walk.run(walk.entry)
    is_known = walk.is_known and walk.deepest.bit_length() <= ADDRESS_BITS
    return Frame(walk.deepest, walk.is_dynamic) if is_known else Frame(None, None)


def _is_plain(function: Function, semantics: Semantics) -> bool:
    """Most functions move the stack and frame pointers only by small numbers, and need no other register followed."""
    for shape in function.shapes:
        if semantics.keeps_stack(shape):
            continue
        assignment = semantics.effects(shape).assignment_to(semantics.stack_pointer)
        if assignment is not None and (
            assignment.left.base() not in semantics.stack_registers
            or abs(assignment.left.constant) >= _SMALLEST_PAGE
            or (assignment.right is not None and bool(assignment.right.terms))
        ):
            return False
    return True


class _FrameWalk(Walk):
    """Depths are bytes below the caller's stack pointer."""

    def __init__(self, function: Function, semantics: Semantics, is_plain: bool) -> None:
        lost = [each.results[0][0] for each in semantics.target.conventions]
        following = Following(lost, numbers=not is_plain, stack_copies=not is_plain)
        self._starts = function.block_starts or [0]
        super().__init__(function.shapes, semantics, following, set(self._starts))
        self.deepest = 0 if semantics.target.link_register else semantics.word  # the return address
        self.entry = entry_state(semantics, -self.deepest)
        self.is_dynamic = False
        self.is_known = True
        self._function = function
        self._is_plain = is_plain
        self._successors = function.successors or [[]]
        self._block_at = {start: block for block, start in enumerate(self._starts)}
        self._block_at[len(function.shapes)] = len(self._starts)
        self._ways_in = [] if is_plain else _ways_in(self._successors)
        self._followed: set[int] = set()  # the ids of lists of successors, which the jumps of a computed goto share
        self._at_switch: State = {}
        # As they were at the start of the current block, if that is part of a tight loop.
        self._top: Value | None = None
        self._deepest_above = 0

    def passes_over(self, idx: int) -> bool:
        return self._is_plain and self.semantics.keeps_stack(self.shapes[idx])

    def step(self, idx: int, effects: Effects, result: Value | None = None) -> None:
        super().step(idx, effects, result)
        self.deepest = max(self.deepest, -self._stack().offset)

    def visit(self, idx: int, effects: Effects) -> Value | None:
        if self._is_plain:
            return None
        if effects.compared is not None and self._top is not None and self._stack().offset < self._top.offset:
            self._finish_probing(effects.compared, self._top)
        access = effects.operand
        if access is not None:
            is_literal = access.address.adds_counter and not access.address.terms and not effects.condition
            return self._literal(idx) if is_literal and access.loaded else None
        values = [self.value(register) for register in effects.read if register in self.semantics.registers]
        return _LITERAL if effects.assignments and _LITERAL in values and None not in values else None

    def exits(self, idx: int, effects: Effects) -> list[int] | None:
        following = self._block_at.get(idx + 1)
        if following is None:
            return None
        successors, shape = self._successors[following - 1], self.shapes[idx]
        if not successors and shape.flow == JUMP and not self._at_switch and shape.is_indirect_jump():
            if looks_like_switch(self.shapes, idx, self.semantics):
                self._at_switch = dict(self.state)
        elif len(successors) > 2:
            if id(successors) in self._followed:
                return []
            self._followed.add(id(successors))
        return [self._starts[block] for block in successors]

    def arrive(self, idx: int) -> None:
        if self._is_plain:
            return
        block = self._block_at[idx]
        successors = self._successors[block]
        if self._ways_in[block] > 1:
            self.state = {location: value for location, value in self.state.items() if value.kind != NUMBER}
        if block in successors:  # what a loop writes is no constant, even on its first turn
            for shape in self.shapes[idx : ([*self._starts[block + 1 : block + 2], len(self.shapes)])[0]]:
                for register in self.semantics.effects(shape).written:
                    if register != self.semantics.stack_pointer:
                        self.state.pop(register, None)
        is_tight_loop = any(each == block or block in self._successors[each][:2] for each in successors[:2])
        self._top, self._deepest_above = self._stack() if is_tight_loop else None, self.deepest

    def unreached_state(self, idx: int) -> State | None:
        """The cases of a table that was not found may add to the frame. So may a landing pad, where calls push."""
        if self._at_switch or self.semantics.target.link_register:
            return self._at_switch or None
        return self.at_call or self.entry

    def lose_stack_pointer(self, idx: int, value: Value | None) -> Value:
        self.is_known = self.is_known and value is not _LITERAL
        self.is_dynamic = self.is_dynamic or (value is not None and value.kind == STACK)
        return super().lose_stack_pointer(idx, value)

    def _stack(self) -> Value:
        return self.state[self.semantics.stack_pointer]

    def _literal(self, idx: int) -> Value:
        names = self.shapes[idx].anonymous
        literal = self._function.referents.get(names[0]) if names else None
        if literal is None or literal.kind != CONSTANT or literal.pointers or len(literal.data) < self.semantics.word:
            return _LITERAL if self.semantics.target.has_literal_pools else UNKNOWN
        return Value(NUMBER, int.from_bytes(literal.data[: self.semantics.word], literal.byte_order, signed=True))

    def _finish_probing(self, compared: Sum, top: Value) -> None:
        """A loop that touches the stack a page at a time ends at the address that it compares with."""
        stack_pointer = self.semantics.stack_pointer
        sides = [self.value(term.register) for term in compared.terms]
        limit = sides[sides[0] == self._stack()] if len(sides) == 2 and self._stack() in sides else None
        if limit is None or limit.kind != STACK:
            return
        if limit.is_indexed:
            self.state[stack_pointer], self.deepest, self.is_dynamic = top, self._deepest_above, True
        elif limit.offset < self._stack().offset:
            self.state[stack_pointer] = limit


def _ways_in(successors: list[list[int]]) -> list[int]:
    """For each block, the number of other blocks that lead to it."""
    counts = [0] * len(successors)
    for block, reached in enumerate(successors):
        for successor in reached:
            counts[successor] += successor != block
    return counts
