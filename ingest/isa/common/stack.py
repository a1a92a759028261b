"""Frame sizes for load/store ISAs, found by following constants and the stack pointer through the blocks."""

from collections.abc import Callable, Mapping
from typing import Final, NamedTuple

from codegendb.ingest.common.numbers import wrapped
from codegendb.ingest.isa.base import Frame
from codegendb.model.records import CALL, JUMP, Function, Register, Shape, listed, modifiers_of
from codegendb.model.targets.base import Target

# What a value is counted from. Registers that hold anything else are left out of the state.
_CONSTANT: Final = 0
_STACK: Final = 1  # the stack pointer on entry
_BELOW_STACK: Final = 2  # the same, less an amount known only at run time
_LITERAL: Final = 3  # a constant that is not in the instructions

_SMALLEST_PAGE: Final = 1024  # the least by which a compiler's probing loop moves the stack pointer
ADDRESS_BITS: Final = 48  # a wider amount is no frame's size

_State = dict[str, tuple[int, int]]


class Step(NamedTuple):
    """`target = left operation right`, on register families and numbers.

    The operations are `add`, `sub`, `shift` (to the right if negative), `and`, `insert` (16 bits `left` at bit
    `right`), `word` (`left` as 32 signed bits), `literal` (a constant out of sight) and `compare` (with no target).
    """

    target: str
    operation: str
    left: str | int = 0
    right: str | int = 0


class _Effect(NamedTuple):
    steps: list[Step]
    clobbers: list[str]


def written_families(shape: Shape, registers: Mapping[str, Register]) -> set[str]:
    """Of an unknown instruction, all that it names."""
    names = list(listed(shape.writes))
    for operand in shape.operands:
        if operand.access != "read":
            members = modifiers_of(operand).get("registers") if operand.kind == "register_list" else None
            names += members if isinstance(members, list) else [operand.register or ""]
    return {registers[name].family for name in names if name in registers}


def measure_frame(
    function: Function, target: Target, registers: Mapping[str, Register], steps_of: Callable[[Shape], list[Step]]
) -> Frame:
    if not function.shapes:
        return Frame(None, None)
    return _Walk(function, target, registers, steps_of).frame()


class _Walk:
    """Visits each block once, with the state that the first way there brings."""

    def __init__(
        self,
        function: Function,
        target: Target,
        registers: Mapping[str, Register],
        steps_of: Callable[[Shape], list[Step]],
    ) -> None:
        self.function = function
        self.starts = [*(function.block_starts or [0]), len(function.shapes)]
        self.successors = function.successors or [[]]
        self.stack_pointer = target.stack_pointers[0]
        self.effects = _effects(function, target, registers, steps_of)
        self.ways_in = [0] * len(self.successors)
        for block, targets in enumerate(self.successors):
            for successor in targets:
                self.ways_in[successor] += successor != block
        self.seen = [False] * len(self.successors)
        self.at_computed_jump: _State | None = None
        self.deepest = 0
        self.is_dynamic = False
        self.is_known = True

    def frame(self) -> Frame:
        self.follow(0, {self.stack_pointer: (_STACK, 0)})
        # The cases of a jump table that was not found may still build a frame.
        for block in range(len(self.seen)):
            if self.at_computed_jump is not None and not self.seen[block] and not self.ways_in[block]:
                self.follow(block, self.at_computed_jump)
        return Frame(self.deepest, self.is_dynamic) if self.is_known else Frame(None, None)

    def follow(self, first: int, entry: _State) -> None:
        pending = [(first, entry)]
        while pending:
            block, state = pending.pop()
            if self.seen[block]:
                continue
            self.seen[block] = True
            state = _without_constants(state) if self.ways_in[block] > 1 else state.copy()
            shapes = self.function.shapes[self.starts[block] : self.starts[block + 1]]
            if block in self.successors[block]:
                self.forget_changing(shapes, state)
            self.run(shapes, state, self.is_tight_loop(block))
            if shapes and shapes[-1].flow == JUMP and not self.successors[block] and self.at_computed_jump is None:
                call = shapes[-1].call
                self.at_computed_jump = state if call is None or call.kind == "indirect" else None
            pending += [(target, state) for target in reversed(self.successors[block])]

    def forget_changing(self, shapes: list[Shape], state: _State) -> None:
        """What a loop writes is no constant, even on its first turn."""
        for effect in [self.effects[shape] for shape in shapes if shape in self.effects]:
            for family in (*effect.clobbers, *[step.target for step in effect.steps]):
                if family != self.stack_pointer:
                    state.pop(family, None)

    def is_tight_loop(self, block: int) -> bool:
        targets = self.successors[block][:2]
        return any(target == block or block in self.successors[target][:2] for target in targets)

    def run(self, shapes: list[Shape], state: _State, is_loop: bool) -> None:
        top = lowest = state[self.stack_pointer][1]
        for shape in shapes:
            effect = self.effects.get(shape)
            if effect is None:
                continue
            for step in effect.steps:
                if step.target:
                    self.assign(step, state)
                elif is_loop and state[self.stack_pointer][1] < top:
                    self.finish_probing(step, state, top)
                    lowest = top
                lowest = min(lowest, state[self.stack_pointer][1])
            for family in effect.clobbers:
                state.pop(family, None)
        self.deepest = max(self.deepest, -lowest)

    def finish_probing(self, comparison: Step, state: _State, top: int) -> None:
        """A loop that touches the stack a page at a time ends at the address that it compares with."""
        sides = [_value(comparison.left, state), _value(comparison.right, state)]
        if state[self.stack_pointer] not in sides:
            return
        origin, limit = sides[sides[0] == state[self.stack_pointer]]
        if origin == _STACK:
            state[self.stack_pointer] = (_STACK, min(state[self.stack_pointer][1], limit))
        elif origin == _BELOW_STACK:
            self.is_dynamic = True
            state[self.stack_pointer] = (_STACK, top)

    def assign(self, step: Step, state: _State) -> None:
        origin, amount = _result(step, state)
        if step.target != self.stack_pointer:
            if origin < 0 or amount.bit_length() > ADDRESS_BITS:
                state.pop(step.target, None)
            else:
                state[step.target] = (origin, amount)
        elif origin == _LITERAL:
            self.is_known = False
        elif origin in (_STACK, _BELOW_STACK):
            self.is_dynamic = self.is_dynamic or origin == _BELOW_STACK
            state[self.stack_pointer] = (_STACK, amount)


def _effects(
    function: Function, target: Target, registers: Mapping[str, Register], steps_of: Callable[[Shape], list[Step]]
) -> dict[Shape, _Effect]:
    """Most functions move the stack pointer only by numbers; then no other register need be followed."""
    shapes, stack_pointer = dict.fromkeys(function.shapes), target.stack_pointers[0]
    moves = {shape: steps_of(shape) for shape in shapes if _may_move_stack(shape, stack_pointer)}
    if all(_is_plain(step, stack_pointer) for steps in moves.values() for step in steps):
        return {shape: _Effect(steps, []) for shape, steps in moves.items()}
    return {shape: _effect(shape, target, registers, steps_of(shape)) for shape in shapes}


def _is_plain(step: Step, stack_pointer: str) -> bool:
    """A move by a page or more may be a turn of a probing loop."""
    return (
        step.target == step.left == stack_pointer and isinstance(step.right, int) and abs(step.right) < _SMALLEST_PAGE
    )


def _may_move_stack(shape: Shape, stack_pointer: str) -> bool:
    if shape.operands and shape.operands[0].register == stack_pointer:
        return True
    return shape.flow == CALL or shape.writes is None or f'"{stack_pointer}"' in shape.writes


def _effect(shape: Shape, target: Target, registers: Mapping[str, Register], steps: list[Step]) -> _Effect:
    written = written_families(shape, registers)
    if shape.flow == CALL:
        written.update([each.results[0][0] for each in target.conventions])
    return _Effect(steps, sorted(written - {step.target for step in steps} - {target.stack_pointers[0]}))


def _without_constants(state: _State) -> _State:
    return {family: value for family, value in state.items() if value[0] != _CONSTANT}


def _value(source: str | int, state: _State) -> tuple[int, int]:
    return (_CONSTANT, source) if isinstance(source, int) else state.get(source, (-1, 0))


def _result(step: Step, state: _State) -> tuple[int, int]:
    operation = step.operation
    left_origin, left = _value(step.left, state)
    right_origin, right = _value(step.right, state)
    if operation == "add" and right_origin in (_STACK, _BELOW_STACK):
        left_origin, left, right_origin, right = right_origin, right, left_origin, left
    on_stack = left_origin in (_STACK, _BELOW_STACK)
    if operation == "literal" or (on_stack and right_origin == _LITERAL):
        return _LITERAL, 0
    if operation == "insert":
        origin, old = _value(step.target, state)
        return (origin if origin == _CONSTANT else -1), old & ~(0xFFFF << right) | (left & 0xFFFF) << right
    if operation == "word":
        return left_origin, wrapped(left, 32)
    if right_origin != _CONSTANT:
        return (_BELOW_STACK if on_stack and right_origin != _STACK else -1), left
    if operation == "add":
        return left_origin, left + right
    if operation == "sub":
        return left_origin, left - right
    if operation == "and":  # compilers count realigning the stack as rounding up what is in use
        return left_origin, left & right if right < 0 or not on_stack else left
    return left_origin, left << (right & 63) if right >= 0 else left >> (-right & 63)
