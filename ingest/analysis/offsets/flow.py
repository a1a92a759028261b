"""Runs a function's steps over its blocks, and records what becomes of each address."""

from heapq import heappop, heappush
from typing import Final, NamedTuple

from codegendb.ingest.analysis.offsets.steps import (
    COPY,
    INSERT,
    SUM,
    THREAD_POINTER,
    THREAD_TERM,
    Access,
    Step,
    step_of,
)
from codegendb.ingest.isa.interface import Isa
from codegendb.model.records import CALL, NEXT, RETURN, Function, Shape, predecessors_of

# What an offset may count from, besides the name of an anchor.
NUMBER: Final = "(nothing)"
IMAGE: Final = "(address 0)"
THREAD: Final = "(thread pointer)"
_MIXED: Final = "(one of several)"

# A loop's first visit sees its counter as a constant, and its second corrects that. After a few, what a block has
# been told is only added to, which ensures an end.
_FREE_VISITS: Final = 4
_MOST_HELD: Final = 96  # registers and stack slots; a state is copied for every block


class Value(NamedTuple):
    base: str
    offset: int
    is_indexed: bool = False  # something unknown has been added
    is_thread_local: bool = False


class Seed(NamedTuple):
    """An instruction that names an address or a literal number."""

    value: Value
    is_loaded: bool  # its memory operand holds the value, and does not lie at it


class Reach(NamedTuple):
    """An access to memory through a followed address."""

    idx: int
    value: Value
    size: int | None
    sources: list[int]


_ANY: Final = Value(_MIXED, 0)
State = dict[str, Value]


class Flow:
    """A node is the idx of the instruction that made a value, or below 0 a register at a block's start."""

    def __init__(self, function: Function, isa: Isa, seeds: dict[int, Seed]) -> None:
        self.made: dict[int, Value] = {}
        self.reaches: list[Reach] = []
        self.parents: dict[int, list[int]] = {}
        self.based_on: set[int] = set()  # something was counted from it
        self.copied: set[int] = set()
        self.escaped: set[int] = set()  # it was put to some other use
        self.may_escape: set[int] = set()  # it was where a callee or the caller might look
        self._inherited: dict[int, Value] = {}  # by node, at the starts of blocks
        self.steps = [step_of(shape, isa) for shape in function.shapes]
        self._function = function
        self._seeds = seeds
        self._target = isa.target
        self._rules = isa.offsets
        self._stack = {isa.registers[name].family for name in isa.target.stack_registers}
        convention = isa.target.conventions[-1]
        self._first_argument, self._first_result = convention.arguments[0][0], convention.results[0][0]
        self._ends = [*function.block_starts[1:], len(function.shapes)]
        self._state: State = {}
        self._nodes: dict[str, int] = {}
        self._is_recording = False

    def run(self) -> None:
        entries = self._settle()
        self._is_recording = True
        starts: list[dict[str, int]] = []
        for entry in entries:
            starts.append({name: -1 - len(self.parents) - number for number, name in enumerate(entry)})
            self.parents.update({node: [] for node in starts[-1].values()})
            self._inherited.update(zip(starts[-1].values(), entry.values(), strict=True))
        for block, entry in enumerate(entries):
            self._nodes = dict(starts[block])
            self._run_block(block, entry)
            for successor in self._function.successors[block]:
                for name, node in self._nodes.items():
                    if name in starts[successor]:
                        self.parents[starts[successor][name]].append(node)

    def sums(self) -> list[tuple[int, int]]:
        """Each address that was held or reached, after that of a seed from which it may have been reckoned."""
        held = {node: each.offset for node, each in (self._inherited | self.made).items() if each.base == IMAGE}
        linked: dict[int, list[int]] = {node: [] for node in held}
        for node in held:
            for parent in self.parents[node]:
                if parent in held:
                    linked[node].append(parent)
                    linked[parent].append(node)
        origins: dict[int, int] = {}
        for seed in self._seeds:
            work = [seed] if seed in held else []
            while work:
                if (node := work.pop()) not in origins:
                    origins[node] = held[seed]
                    work += linked[node]
        found = [(origin, held[node]) for node, origin in origins.items()]
        for reach in self.reaches:
            if reach.value.base == IMAGE:
                found += [(origins[node], reach.value.offset) for node in reach.sources if node in origins]
        return found

    def _settle(self) -> list[State]:
        """What holds at the start of each block."""
        successors = self._function.successors
        count = len(successors)
        predecessors = predecessors_of(successors)
        entries: list[State] = [{} for _ in successors]
        exits: dict[int, State] = {}
        visits = [0] * count
        for root in range(count):
            work = [] if visits[root] else [root]
            waiting = set(work)
            while work:
                block = heappop(work)
                waiting.remove(block)
                known = [exits[each] for each in predecessors[block] if each in exits]
                if block == root or visits[block] >= _FREE_VISITS:
                    known.append(entries[block] if visits[block] >= _FREE_VISITS else {})
                entries[block] = _meet(known)
                visits[block] += 1
                self._run_block(block, entries[block])
                if exits.get(block) != self._state:
                    exits[block] = self._state
                    for successor in successors[block]:
                        if successor not in waiting:
                            waiting.add(successor)
                            heappush(work, successor)
        return entries

    def _run_block(self, block: int, entry: State) -> None:
        self._state = dict(entry)
        shapes = self._function.shapes
        for idx in range(self._function.block_starts[block], self._ends[block]):
            shape, step = shapes[idx], self.steps[idx]
            if self._state or step.kind or step.access is not None or idx in self._seeds:
                self._run_step(idx, shape, step)

    def _run_step(self, idx: int, shape: Shape, step: Step) -> None:
        seed, access, state = self._seeds.get(idx), step.access, self._state
        value: Value | None = None
        sources: list[int] = []
        if seed is not None:
            value = self._seeded(idx, step, seed)
        elif step.kind == THREAD_POINTER:
            value = Value(THREAD, 0)
        elif shape.flow == CALL and (value := self._thread_call(shape, step)) is not None:
            sources = self._note(self.based_on, [self._first_argument, self._first_result, *_read_by(step)])
            self._forget(self._first_argument)
            self._define(self._first_result, idx, value, sources)
            return
        elif step.kind == COPY:
            value = state.get(step.terms[0])
            sources = self._note(self.escaped if value is _ANY else self.copied, step.terms)
        elif step.kind == INSERT:
            value = self._inserted(step)
            sources = self._note(self.escaped if value is None else self.based_on, step.terms)
        elif step.kind == SUM:
            value, sources = self._sum(step.terms, step.amount, step.is_indexed)
        elif access is not None and self._is_slot(access):
            self._spill(shape, step, access)
            return
        elif access is not None:
            value, sources = self._reach(idx, step, access)
        if seed is None or (access is not None and not seed.is_loaded):
            self._note(self.escaped, step.inputs)
        if shape.flow != NEXT and not self._fetches_own_address(idx):
            self._hand_over(shape)
        for name in step.written:
            self._forget(name)
        if value is not None and value is not _ANY and step.result:
            self._define(step.result, idx, value, sources)

    def _fetches_own_address(self, idx: int) -> bool:
        shapes = self._function.shapes
        return shapes[idx].flow == CALL and idx + 1 < len(shapes) and self._rules.follows_own_address(shapes[idx + 1])

    def _seeded(self, idx: int, step: Step, seed: Seed) -> Value | None:
        """Whatever registers it reads hold the other pieces of the same address."""
        access = step.access
        if access is None or seed.is_loaded:
            self._note(self.based_on, _read_by(step))
            return seed.value
        self._note(self.based_on, access.terms)
        if self._is_recording:
            self.reaches.append(Reach(idx, seed.value, access.size, []))
        return None

    def _reach(self, idx: int, step: Step, access: Access) -> tuple[Value | None, list[int]]:
        """Returns what the instruction loads, if that is the address itself."""
        self._note(self.escaped, [access.scaled])
        if access.is_named:
            self._note(self.based_on, access.terms)
            return None, []
        is_after = access.writeback == "post"
        value, sources = self._sum(
            access.terms, 0 if is_after else access.displacement, bool(access.scaled) and not is_after
        )
        if value is None or value.base == NUMBER:
            self._note(self.escaped, access.terms)
            value = None
        elif access.is_literal:  # a slot of the GOT, which was read as the address that it holds
            return value, sources
        elif self._is_recording:
            self.reaches.append(Reach(idx, value, None if value.is_indexed else access.size, sources))
        if access.writeback and access.terms:
            self._forget(access.terms[0])
            if value is not None:
                moved = Value(
                    value.base,
                    value.offset + access.displacement * is_after,
                    value.is_indexed or bool(access.scaled),
                    value.is_thread_local,
                )
                self._define(access.terms[0], idx, moved, sources)
        return None, []

    def _sum(self, terms: list[str], amount: int, is_indexed: bool) -> tuple[Value | None, list[int]]:
        address: Value | None = None
        from_thread: Value | None = None
        is_sound = True
        for name in terms:
            value = Value(THREAD, 0) if name == THREAD_TERM else self._state.get(name)
            if value is None or value is _ANY:
                is_indexed = True
                self._note(self.escaped, [name])
            elif value.base == NUMBER:
                amount += value.offset
            elif value.base == THREAD and from_thread is None:
                from_thread = value
            else:
                is_sound, address = address is None and is_sound, value
        # Added to the thread pointer, a thread-local variable's offset is its address. With an unknown offset, as of
        # a variable in another file, the thread pointer leads to none of this file's.
        if address is None and from_thread is not None:
            address, is_sound = from_thread, not (is_indexed and not amount and THREAD_TERM in terms)
        if not is_sound or (address is None and is_indexed):
            self._note(self.escaped, terms)
            return None, []
        sources = self._note(self.based_on, terms)
        if address is None:
            return Value(NUMBER, amount), sources
        is_indexed = is_indexed or address.is_indexed or (from_thread is not None and from_thread.is_indexed)
        return Value(address.base, address.offset + amount, is_indexed, address.is_thread_local), sources

    def _inserted(self, step: Step) -> Value | None:
        held = self._state.get(step.result)
        if held is None or held.base != NUMBER:
            return None
        return Value(NUMBER, held.offset & ~(0xFFFF << step.shift) | step.amount << step.shift)

    def _thread_call(self, shape: Shape, step: Step) -> Value | None:
        """`__tls_get_addr`, or the function in a TLS descriptor, is given a variable's slot and gives the variable."""
        callee = None if shape.call is None else shape.call.callee
        for name in (self._first_argument, self._first_result):
            value = self._state.get(name)
            if value is not None and value.is_thread_local:
                is_descriptor = callee is None and any(self._state.get(each) == value for each in _read_by(step))
                if is_descriptor or (callee or "").endswith("tls_get_addr"):
                    return value
        return None

    def _is_slot(self, access: Access) -> bool:
        terms = access.terms
        is_plain = len(terms) == 1 and not (access.scaled or access.writeback or access.is_named)
        return is_plain and terms[0] in self._stack and self._state.get(terms[0], _ANY).base in (_MIXED, NUMBER)

    def _spill(self, shape: Shape, step: Step, access: Access) -> None:
        registers = step.inputs if shape.category == "store" else step.written
        width = (access.size or 0) // max(len(registers), 1)
        slots = [f"{access.terms[0]}{access.displacement + number * width:+}" for number in range(len(registers))]
        self._note(self.escaped, access.terms)
        self._note(self.may_escape if shape.category == "store" else self.escaped, step.inputs)
        for register, slot in zip(registers, slots, strict=True):
            source, destination = (register, slot) if shape.category == "store" else (slot, register)
            value = self._state.get(source) if shape.category in ("load", "store") else None
            node = self._nodes.get(source)
            self._forget(destination)
            if value is not None and len(self._state) < _MOST_HELD:
                self._state[destination] = value
                if node is not None:
                    self._nodes[destination] = node
        if shape.flow != NEXT:
            self._hand_over(shape)

    def _hand_over(self, shape: Shape) -> None:
        """Code does not say how many arguments or results there are, and an anchor is often left in such a register."""
        if shape.call is not None:
            self._note(self.may_escape, list(self._target.argument_registers))
            self._note(self.escaped, [self._first_argument])
        elif shape.flow == RETURN:
            self._note(self.may_escape, list(self._target.result_registers))
        if shape.flow == CALL:
            # Code reads the other registers afterwards only if the callee keeps them.
            self._forget(self._first_argument)
            self._forget(self._first_result)

    def _note(self, fate: set[int], names: list[str]) -> list[int]:
        if not self._is_recording:
            return []
        nodes = [self._nodes[name] for name in names if name in self._nodes]
        fate.update(nodes)
        return nodes

    def _forget(self, name: str) -> None:
        if name in self._stack:
            for slot in [each for each in self._state if each.startswith((name + "+", name + "-"))]:
                self._forget(slot)
        if self._state.pop(name, None) is not None:
            self._nodes.pop(name, None)

    def _define(self, name: str, idx: int, value: Value, sources: list[int]) -> None:
        self._state[name] = value
        if self._is_recording:
            self._nodes[name], self.made[idx], self.parents[idx] = idx, value, sources


def followed(function: Function, isa: Isa, seeds: dict[int, Seed]) -> Flow:
    """The function has its blocks."""
    flow = Flow(function, isa, seeds)
    flow.run()
    return flow


def _read_by(step: Step) -> list[str]:
    return [*step.terms, *step.inputs, *([] if step.access is None else step.access.terms)]


def _meet(states: list[State]) -> State:
    """Where paths disagree, a register may hold an address, which any later use of it then lets escape."""
    if len(states) == 1:
        return states[0]
    met: State = {}
    for state in states:
        for name, value in state.items():
            if name in met:
                continue
            if all(other.get(name) == value for other in states):
                met[name] = value
            elif value.base != NUMBER:
                met[name] = _ANY
    return met
