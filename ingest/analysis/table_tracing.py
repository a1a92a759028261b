"""Finds which jump table each indirect jump goes through, by tracing its address back to where it came from."""

from bisect import bisect_left, bisect_right
from collections import deque
from collections.abc import Sequence
from typing import Final, NamedTuple

from codegendb.ingest.isa.interface import Isa
from codegendb.model.records import CALL, Operand, Shape

# The longest chain of definitions from a table's address to the jump, a spill and its reload included.
_DEPTH: Final = 7
# These keep time linear on code that is built to be slow.
_STEPS_AN_INSTRUCTION: Final = 40
_STEPS_A_FUNCTION: Final = 10_000


class Table(NamedTuple):
    targets: Sequence[int]  # the idx of each entry that lies in the function
    users: Sequence[int]  # the idx of each instruction that names the table; it may be the jump itself
    call: int | None = None  # the idx of the call to a helper that jumps through it


class Tracer:
    """Walks backwards over blocks. The steps for one function are bounded, so that time stays linear."""

    def __init__(
        self,
        shapes: list[Shape],
        starts: list[int],
        predecessors: list[list[int]],
        isa: Isa,
        tables: Sequence[Table],
    ) -> None:
        self._shapes = shapes
        self._starts = starts
        self._predecessors = predecessors
        self._registers = isa.registers
        self._target = isa.target
        self._results = {run[0] for each in isa.target.conventions for run in each.results}
        self._named = {user: number for number, table in enumerate(tables) for user in table.users}
        self._effects: dict[Shape, tuple[list[str], list[str]]] = {}
        self._steps = _STEPS_A_FUNCTION + _STEPS_AN_INSTRUCTION * len(shapes)

    def table_of(self, jump: int) -> int | None:
        """The position of the table that the jump's address most directly comes from."""
        if jump in self._named:
            return self._named[jump]
        home = bisect_right(self._starts, jump) - 1
        # (block, idx to search back from, place, depth). What the jump's own block defines is looked at first.
        near = deque([(home, jump, place, 0) for place in self._effect(self._shapes[jump])[0]])
        far: deque[tuple[int, int, str, int]] = deque()
        seen: set[tuple[int, str]] = set()
        while (near or far) and self._steps > 0:
            block, before, place, depth = (near or far).popleft()
            idx = self._definition(place, self._starts[block], before)
            if idx is None:
                self._steps -= len(self._predecessors[block])
                for source in self._predecessors[block]:
                    if (source, place) not in seen:
                        seen.add((source, place))
                        far.append((source, self._end(source), place, depth))
            elif idx in self._named:
                return self._named[idx]
            elif depth < _DEPTH and self._shapes[idx].flow != CALL:
                inputs = self._effect(self._shapes[idx])[0]
                (near if block == home else far).extend([(block, idx, each, depth + 1) for each in inputs])
        return None

    def _end(self, block: int) -> int:
        return self._starts[block + 1] if block + 1 < len(self._starts) else len(self._shapes)

    def _definition(self, place: str, start: int, before: int) -> int | None:
        for idx in range(before - 1, start - 1, -1):
            self._steps -= 1
            shape = self._shapes[idx]
            if place in self._effect(shape)[1] or (shape.flow == CALL and place in self._results):
                return idx
        self._steps -= 1
        return None

    def _effect(self, shape: Shape) -> tuple[list[str], list[str]]:
        """The register families and stack slots that a shape reads, and those it writes."""
        effect = self._effects.get(shape)
        if effect is None:
            reads: list[str] = []
            writes: list[str] = []
            for operand in shape.operands:
                places = self._places(operand)
                is_address = operand.kind == "memory" and not self._is_stack_slot(operand)
                if is_address or operand.access != "write":
                    reads += places
                if not is_address and operand.access in ("write", "readwrite"):
                    writes += places
            effect = self._effects[shape] = reads, writes
        return effect

    def _places(self, operand: Operand) -> list[str]:
        if self._is_stack_slot(operand):
            return [f"{operand.base}{operand.displacement or 0:+}"]
        names = [name for name in (operand.register, operand.base, operand.index_register) if name is not None]
        return [
            self._registers[name].family
            for name in names
            if name in self._registers and name not in self._target.program_counters
        ]

    def _is_stack_slot(self, operand: Operand) -> bool:
        return operand.base in self._target.stack_registers and operand.index_register is None


def match_tables(tracer: Tracer, jumps: list[int], tables: Sequence[Table]) -> dict[int, int]:
    """For each of `jumps` that goes through a table, that table's position."""
    matched = {jump: found for jump in jumps if (found := tracer.table_of(jump)) is not None}
    # A table that tracing did not reach goes to the next free jump after the instruction that names it.
    claimed = set(matched.values())
    free = [jump for jump in jumps if jump not in matched]
    for number, table in enumerate(tables):
        if number not in claimed:
            for user in table.users:
                position = bisect_left(free, user)
                if position < len(free):
                    matched.setdefault(free[position], number)
    return matched
