"""Follows pieces of addresses through registers and stack slots.

Each instruction is visited once, with what was known on the first path to reach it. That is enough: where compiled code
completes an address, every path has brought the same first piece.
"""

from typing import Final, NamedTuple

from codegendb.ingest.isa.addresses.draft import Draft
from codegendb.ingest.isa.addresses.jump_tables import JumpTables
from codegendb.model.cache import remember
from codegendb.model.records import BRANCH, CALL, JUMP, NEXT, Shape

# What a register may be known to hold.
HIGH: Final = "high bits"
ADDRESS: Final = "address"

_MOST_SPILLS: Final = 64  # a state is copied at every branch, so it must stay small
_COMPLETERS: Final = ("add", "addi", "adr", "movt")


class Value(NamedTuple):
    kind: str
    number: int
    origin: int = 0  # the idx of the instruction that made it


State = dict[str, Value]


class Effect(NamedTuple):
    """What an instruction does to registers, by family."""

    registers: tuple[str, ...]  # of its register operands, in order
    written: tuple[str, ...]
    base: str | None  # of its memory operand
    index_register: str | None
    displacement: int


_effects: Final[dict[Shape, Effect]] = {}


class Walk:
    """One pass over one function. A subclass gives `step`."""

    def __init__(self, draft: Draft, tables: JumpTables) -> None:
        self.draft = draft
        self.tables = tables
        self._target = draft.decoder.isa.target
        self.seeds: set[int] = set()  # where a value may begin
        self.always: State = {}  # what holds even where no path is seen to lead
        self.twins: dict[int, int] = {}  # origins whose equal values met at a join
        self._joins = set(draft.branches.values())
        self._states: dict[int, State] = {}
        self._seen = bytearray(len(draft.shapes))
        self._work: list[tuple[int, State]] = []
        self._after_calls: list[tuple[int, State]] = []

    def step(self, idx: int, effect: Effect, state: State) -> Value | None:
        """Rewrites the instruction if it completes an address. Returns what its first register then holds."""
        raise NotImplementedError

    def cases(self, idx: int, effect: Effect, state: State) -> list[int]:
        """Where an indirect jump may lead."""
        return self.tables.search()

    def results(self, idx: int) -> tuple[str, ...]:
        """The registers that a call sets. Code reads the others afterwards only if the call keeps them."""
        return tuple(self._target.result_registers)

    def stack_offset(self, base: str, state: State) -> int:
        return 0

    def whole_addresses(self) -> dict[int, int]:
        """The addresses that instructions already rewritten put in a register, by idx."""
        shapes = self.draft.shapes
        return {
            user: address
            for address, reference in self.draft.references.items()
            for user in reference.users
            if shapes[user].opcode in _COMPLETERS
        }

    def run(self) -> None:
        unreached = 0
        while (unreached := self._seen.find(0, unreached)) >= 0:
            self._work.append((unreached, dict(self.always)))
            # What follows a call comes last, as the call may not return.
            while self._work or self._after_calls:
                idx, state = (self._work or self._after_calls).pop()
                self._trace(idx, state)

    def _trace(self, start: int, state: State) -> None:
        shapes, seen = self.draft.shapes, self._seen
        for idx in range(start, len(shapes)):
            if seen[idx]:
                self._meet(idx, state)
                return
            seen[idx] = 1
            if state and idx in self._joins:
                self._states[idx] = dict(state)
            shape = shapes[idx]
            flow = shape.flow
            if flow in (JUMP, BRANCH) and idx not in self.draft.branches:
                self._work += [(case, dict(state)) for case in self.cases(idx, self._effect(shape), state)]
            if state or idx in self.seeds:
                self._apply(idx, shape, state)
            if flow == NEXT:
                continue
            if idx in self.draft.branches:
                self._work.append((self.draft.branches[idx], dict(state)))
            if flow == CALL and idx + 1 in self._joins:
                self._after_calls.append((idx + 1, state))
                return
            if flow not in (CALL, BRANCH):
                return

    def _meet(self, idx: int, state: State) -> None:
        first = self._states.get(idx, {})
        for register, value in state.items():
            other = first.get(register)
            if other is not None and other.kind == value.kind == HIGH and other.number == value.number:
                self.twins.setdefault(value.origin, other.origin)

    def _apply(self, idx: int, shape: Shape, state: State) -> None:
        effect = self._effect(shape)
        value = self.step(idx, effect, state)
        # The step may have shown an apparent copy to be the addition of an offset of 0.
        moved = self._moved(self.draft.shapes[idx], effect, state) if value is None else [(effect.registers[0], value)]
        for register in effect.written:
            state.pop(register, None)
        if shape.flow == CALL:
            for register in self.results(idx):
                state.pop(register, None)
        for place, copy in moved:
            if copy is None:
                state.pop(place, None)
            elif len(state) < _MOST_SPILLS or place in effect.registers:
                state[place] = copy

    def _moved(self, shape: Shape, effect: Effect, state: State) -> list[tuple[str, Value | None]]:
        """The places that a copy, spill or reload fills."""
        registers, base = effect.registers, effect.base
        if base is None:
            is_copy = shape.opcode in ("mov", "mv") and len(registers) == 2 and registers[1] in state
            return [(registers[0], state[registers[1]])] if is_copy else []
        if (
            base not in self._target.stack_registers
            or effect.index_register is not None
            or shape.category not in ("load", "store")
        ):
            return []
        offset = effect.displacement + self.stack_offset(base, state)
        slots = [
            f"{base}{offset + position * self.draft.program.pointer_bytes:+}" for position in range(len(registers))
        ]
        pairs = zip(registers, slots, strict=True)
        if shape.category == "store":
            return [(slot, state.get(register)) for register, slot in pairs]
        return [(register, state.get(slot)) for register, slot in pairs]

    def _effect(self, shape: Shape) -> Effect:
        effect = _effects.get(shape)
        if effect is None:
            effect = remember(_effects, shape, self._effect_of(shape))
        return effect

    def _effect_of(self, shape: Shape) -> Effect:
        registers: list[str] = []
        written: list[str] = []
        base = index = None
        displacement = 0
        for operand in shape.operands:
            if operand.register is not None:
                registers.append(self._family(operand.register))
                if operand.access != "read":
                    written.append(registers[-1])
            elif operand.kind == "memory" and operand.base is not None:
                base, displacement = self._family(operand.base), operand.displacement or 0
                index = None if operand.index_register is None else self._family(operand.index_register)
                if "!" in operand.text or "]," in operand.text:
                    written.append(base)
            elif operand.kind == "memory" and operand.index_register is not None and operand.scale == 1:
                base, displacement = self._family(operand.index_register), operand.displacement or 0
        return Effect(tuple(registers), tuple(written), base, index, displacement)

    def _family(self, name: str) -> str:
        register = self.draft.decoder.isa.registers.get(name)
        return name if register is None or name in self._target.stack_registers else register.family
