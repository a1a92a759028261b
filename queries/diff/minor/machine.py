"""Machine code: runs two functions side by side on symbolic values, over the flow graph that they share.

The state at a block says which places, of either function, hold the same value. Within a block, the same operation on
the same values gets the same number. The proof holds when, in every block, both compute the same numbers, have the same
effects in the same order, and hand the same values to callees and the caller.
"""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Final

from codegendb.model.records import Function, Register
from codegendb.queries.diff.minor.forms import FLAGS, Form, Kind, Place
from codegendb.queries.diff.minor.graph import Doubt, Graph, graph_of, solve
from codegendb.queries.diff.minor.handover import handed_over
from codegendb.queries.diff.minor.platform import Platform
from codegendb.queries.diff.minor.steps import SLOT_PREFIX, lower

# A value for each place of the old function, then of the new. Those that a register had on entry are below zero.
State = tuple[int, ...]

# The proof gives up after this much work, counted in places copied, which keeps it linear. A block of five
# instructions, with a hundred places a side and two successors, can be run five times.
_WORK_PER_INSTRUCTION: Final = 600
_LEAST_WORK: Final = 500_000  # a fraction of a second, in which small functions with deep loops settle
# _RNvCs1_3lib5third, _ZN3lib5third17h0123456789abcdefE
_RUST_NAME: Final = re.compile(r"_?_(R[A-Z]|ZN.*17h[0-9a-f]{16}E)")


def same_computation(old: Function, new: Function, registers: Mapping[str, Register], target: str | None) -> bool:
    if old.parent or new.parent:
        return False  # a cold part shares registers with its owner, by no convention
    try:
        graph, other = graph_of(old), graph_of(new)
        platform = Platform(old, registers, target)
        if graph.successors != other.successors or platform.convention != Platform(new, registers, target).convention:
            return False
        sides = (lower(old, graph, platform), lower(new, other, platform))
        if any(_keys(before) != _keys(after) for before, after in zip(*sides, strict=True)):
            return False
        _Proof(sides, graph, platform, _RUST_NAME.match(old.name) is not None).run()
    except Doubt:
        return False
    return True


def _keys(block: list[Form]) -> Counter[str]:
    return Counter([step.key for step in block])


class _Proof:
    def __init__(
        self, sides: tuple[list[list[Form]], list[list[Form]]], graph: Graph, platform: Platform, is_rust: bool
    ) -> None:
        self.sides = sides
        self.graph = graph
        # Rust returns even two small numbers in two registers.
        handovers = [handed_over(blocks, graph, platform, returns_pairs=is_rust) for blocks in sides]
        self.handed: dict[int, set[str]] = {}
        for handover in handovers:
            for block, names in handover.items():
                self.handed.setdefault(block, set()).update(names)
        used = {place.name for side in sides for block in side for step in block for place in step.reads + step.writes}
        self.places = sorted(used.union(*self.handed.values()))
        self.replaced = {name for run in platform.convention.results for name in run} | {FLAGS}
        kept = platform.saved | {platform.stack_pointer}
        self.clobbered = [name for name in self.places if name not in kept and not name.startswith(SLOT_PREFIX)]
        self.work_left = _LEAST_WORK + _WORK_PER_INSTRUCTION * sum(map(len, sides[0]))

    def run(self) -> None:
        entry = [0 if name.startswith(SLOT_PREFIX) else ~number for number, name in enumerate(self.places)]
        reached = solve(self.graph.successors, {0: tuple(entry * 2)}, self._transfer, _join)
        for block, (before, after) in enumerate(zip(*self.sides, strict=True)):
            if block not in reached and before != after:
                raise Doubt

    def _transfer(self, block: int, state: State) -> State:
        self.work_left -= len(state) * (1 + len(self.graph.successors[block])) + len(self.sides[0][block])
        if self.work_left < 0:
            raise Doubt
        numbers = _Numbers(first=len(state))
        half = len(self.places)
        before, after = (dict(zip(self.places, each, strict=True)) for each in (state[:half], state[half:]))
        if self._trace(block, 0, before, numbers) != self._trace(block, 1, after, numbers):
            raise Doubt
        ending = (*before.values(), *after.values())
        return _join(ending, ending)

    def _trace(self, block: int, side: int, values: dict[str, int], numbers: "_Numbers") -> tuple[list[int], list[int]]:
        """Run one side's block on `values`. Returns all that it computed, and what it handed over."""
        computed: list[int] = []
        handed: list[int] = []
        effects = barriers = 0
        for step in self.sides[side][block]:
            kind = step.kind
            inputs = [numbers.read(values[place.name], place) for place in step.reads]
            if kind is Kind.COPY:
                values.update(zip([place.name for place in step.writes], inputs, strict=True))
                continue
            if step.commutes:
                inputs[:2] = sorted(inputs[:2])
            result = numbers.of(step.key, barriers, None if kind is Kind.PURE else effects, *inputs)
            computed.append(result)
            effects += kind not in (Kind.PURE, Kind.LOAD)
            barriers += kind is Kind.BARRIER
            if kind in (Kind.CALL, Kind.TAIL_CALL):
                handed.extend(values[name] for name in sorted(self.handed[block]))
            for position, place in enumerate(step.writes):
                values[place.name] = numbers.written(values[place.name], numbers.of(result, position), place)
            if kind is Kind.RETURN:
                handed.extend(values[name] for name in sorted(self.handed[block]))
            elif kind is Kind.CALL:
                # GCC keeps values in registers that it knows a callee leaves alone, so the old value still counts.
                for name in self.clobbered:
                    values[name] = numbers.of(result, name, None if name in self.replaced else values[name])
        return sorted(computed), handed


class _Numbers:
    """The values of one run of one block."""

    def __init__(self, first: int) -> None:
        self._first = first
        self._numbers: dict[tuple[object, ...], int] = {}
        self._partial_writes: dict[int, tuple[int, int]] = {}

    def of(self, *expression: object) -> int:
        return self._numbers.setdefault(expression, self._first + len(self._numbers))

    def written(self, before: int, value: int, place: Place) -> int:
        if not place.is_partial:
            return value
        merged = self.of("merge", before, value)
        self._partial_writes[merged] = (place.bits or 0, value)
        return merged

    def read(self, value: int, place: Place) -> int:
        bits, written = self._partial_writes.get(value, (0, value))
        return written if place.is_partial and (place.bits or 0) <= bits else value


def _join(one: State, other: State) -> State:
    """Places hold the same value if they do on both ways in. All but entry values are renumbered in order."""
    classes: dict[tuple[int, int], int] = {}
    return tuple(
        [
            left if left < 0 and left == right else classes.setdefault((left, right), len(classes))
            for left, right in zip(one, other, strict=True)
        ]
    )
