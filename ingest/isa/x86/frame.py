"""The stack that a function's instructions use, found by following the stack pointer through its blocks."""

from typing import Final

from codegendb.ingest.common.numbers import aligned
from codegendb.ingest.isa.base import Dialect, Frame
from codegendb.ingest.isa.x86.registers import REGISTERS
from codegendb.model.records import CALL, Function, Operand, Shape
from codegendb.model.targets.x86 import TARGET

# Called with the size in eax. The first kind only touches the pages; in 32-bit code the second also takes them.
_PROBES: Final = frozenset({"chkstk_ms", "chkstk_darwin", "rust_probestack", "probestack"})
_ALLOCATING_PROBES: Final = frozenset({"chkstk", "alloca", "alloca_probe"})
_WORDS_PUSHED: Final = {
    "push": 1, "pushp": 1, "pushfd": 1, "pushfq": 1, "push2": 2, "push2p": 2, "pushal": 8,
    "pop": -1, "popp": -1, "popfd": -1, "popfq": -1, "pop2": -2, "pop2p": -2, "popal": -8,
}  # fmt: skip
_FAMILIES: Final = {name: each.family for name, each in REGISTERS.items() if each.register_class == "general"}
_STACK_POINTER: Final = TARGET.stack_pointers[0]
_FRAME_POINTER: Final = TARGET.frame_pointers[0]
_KEPT_BY_CALLS: Final = frozenset([name for each in TARGET.conventions for name in each.saved])


class _Walk:
    """Depths are bytes below the caller's stack pointer. Each block is visited once, by the first way to it."""

    def __init__(self, word: int) -> None:
        self.word = word
        self.depth = word
        self.copies: dict[str, int] = {}  # the registers that point into the stack, with their depths
        self.constants: dict[str, int] = {}
        self.lowered: set[str] = set()  # the registers that point into the stack at a depth not known
        # The registers that any of those three may hold. All others are skipped.
        self.followed = {_STACK_POINTER, _FRAME_POINTER}
        self.deepest = word
        self.is_dynamic = False
        self.shallowest_call: tuple[int, dict[str, int]] | None = None

    def step(self, shape: Shape) -> None:
        opcode, operands = shape.opcode, shape.operands
        if opcode in _WORDS_PUSHED:
            self._move(self.depth + self.word * _WORDS_PUSHED[opcode])
        elif shape.flow == CALL:
            self._call(shape)
        elif opcode == "leave":
            self._move(self.copies.pop(_FRAME_POINTER, self.depth) - self.word)
        elif opcode == "enter" and operands:
            self.copies[_FRAME_POINTER] = self.depth + self.word
            self._move(self.depth + self.word + (self._number(operands[0]) or 0))
        family = _FAMILIES.get(operands[0].register or "") if operands else None
        if family is None or (
            family not in self.followed and not _starts_following(opcode, operands[-1], self.followed)
        ):
            return
        if opcode == "cmp" and family == _STACK_POINTER:
            # A loop that probes page by page ends where the other register points.
            self._move(max(self.depth, self._depth_of(operands[-1].register) or 0))
        elif operands[0].register == "spl" and opcode in ("mov", "xor"):
            self._move(aligned(self.depth, 256))
        elif operands[0].access != "read":
            self._assign(family, opcode, operands[-1])

    def _assign(self, family: str, opcode: str, source: Operand) -> None:
        depth = self._result(family, opcode, source)
        if family == _STACK_POINTER:
            if depth is not None:
                self._move(depth)
            elif opcode in ("sub", "add") or (opcode == "mov" and _FAMILIES.get(source.register or "") in self.lowered):
                self.is_dynamic = True
            return
        self.followed.add(family)
        was_in_stack = family in self.copies or family in self.lowered
        self.copies.pop(family, None)
        self.constants.pop(family, None)
        self.lowered.discard(family)
        if depth is not None:
            self.copies[family] = depth
        elif opcode in ("mov", "movabs") and isinstance(source.value, int):
            self.constants[family] = source.value
        elif was_in_stack and opcode in ("sub", "add", "and"):
            self.lowered.add(family)

    def _result(self, family: str, opcode: str, source: Operand) -> int | None:
        """The depth that the destination points at afterwards, if it is known to point into the stack."""
        if opcode == "mov":
            return self._depth_of(source.register)
        if opcode == "lea":
            base = self._depth_of(source.base)
            return None if base is None or source.index_register else base - (source.displacement or 0)
        before = self._depth_of(family)
        number = None if before is None else self._number(source)
        if before is None or number is None:
            return None
        if opcode == "and" and number < 0:
            # GCC counts realignment as rounding up what is in use, whatever it takes at run time.
            return aligned(before, -number)
        return before + number if opcode == "sub" else before - number if opcode == "add" else None

    def _call(self, shape: Shape) -> None:
        callee = (shape.call.callee or "") if shape.call else ""
        name = callee.lstrip("_")
        if name in _ALLOCATING_PROBES and self.word == 4:
            self.is_dynamic |= "rax" not in self.constants
            self._move(self.depth + self.constants.get("rax", 0))
        elif self.word == 4 and shape.operands and (shape.operands[0].slot is not None or callee.endswith("$pb")):
            self._move(self.depth + self.word)  # a call to the next instruction, which pops its own address
        elif name not in _PROBES and name not in _ALLOCATING_PROBES:
            if self.shallowest_call is None or self.depth < self.shallowest_call[0]:
                self.shallowest_call = self.depth, dict(self.copies)
            self.constants.clear()
            for family in [family for family in self.copies if family not in _KEPT_BY_CALLS]:
                del self.copies[family]

    def _depth_of(self, register: str | None) -> int | None:
        family = _FAMILIES.get(register or "", "")
        return self.depth if family == _STACK_POINTER else self.copies.get(family)

    def _number(self, operand: Operand) -> int | None:
        if isinstance(operand.value, int):
            return operand.value
        return self.constants.get(_FAMILIES.get(operand.register or "", ""))

    def _move(self, depth: int) -> None:
        self.depth = depth
        self.deepest = max(self.deepest, depth)


def _starts_following(opcode: str, source: Operand, followed: set[str]) -> bool:
    if opcode == "lea":
        return _FAMILIES.get(source.base or "") in followed
    return opcode in ("mov", "movabs") and (
        source.value is not None or _FAMILIES.get(source.register or "") in followed
    )


def frame(function: Function, dialect: Dialect) -> Frame:
    if not function.shapes:
        return Frame(None, None)
    shapes, starts = function.shapes, function.block_starts or [0]
    ends = [*starts[1:], len(shapes)]
    walk = _Walk(dialect.bits // 8)
    seen = [False] * len(starts)
    pending: list[tuple[int, int, dict[str, int]]] = [(0, walk.depth, {})]
    # What follows a call may be another path's code, if the callee never returns, so other ways there go first.
    after_calls: list[tuple[int, int, dict[str, int]]] = []
    unreached = 0
    while unreached < len(starts):
        if pending or after_calls:
            block, depth, copies = (pending or after_calls).pop()
        else:
            # A landing pad, or a case of a table that was not found, starts in the frame that calls are made from.
            block, unreached = unreached, unreached + 1
            depth, copies = walk.shallowest_call or (walk.word, {})
        if seen[block]:
            continue
        seen[block] = True
        walk.depth, walk.copies = depth, dict(copies)
        walk.constants.clear()
        for idx in range(starts[block], ends[block]):
            walk.step(shapes[idx])
        ends_in_call = ends[block] > 0 and shapes[ends[block] - 1].flow == CALL
        for successor in function.successors[block] if function.successors else ():
            (after_calls if ends_in_call else pending).append((successor, walk.depth, walk.copies))
    return Frame(walk.deepest, walk.is_dynamic)
