"""What ARM and Thumb instructions do."""

import re
from typing import Final

from codegendb.model.effects import semantics
from codegendb.model.effects.records import AND, PROGRAM_COUNTER, Access, Effects, Sum
from codegendb.model.effects.semantics import Semantics, thread_pointer
from codegendb.model.records import Operand, Shape, listed, modifiers_of

OPERATIONS: Final = {
    semantics.MOVE: "mov movs movw adr adrl ldr ldrd str strd",
    semantics.ADD: "add adds addw",
    semantics.SUBTRACT: "sub subs subw",
    semantics.SUBTRACT_FROM: "rsb rsbs",
    semantics.INVERT: "mvn mvns",
    semantics.MASK: "and ands",
    semantics.CLEAR_BITS: "bic bics",
    semantics.SHIFT_UP: "lsl lsls",
    semantics.SHIFT_DOWN: "lsr lsrs",
    semantics.MULTIPLY_ADD: "mla",
    semantics.SELECT: "csel",
    semantics.COMPARE: "cmp",
    semantics.SYSTEM_CALL: "svc hvc smc bkpt",
}

# `t` and `e` are those of MVE's predicated blocks, which choose lanes and so are not each other's opposites.
_CONDITIONS: Final = frozenset("eq ne hs lo mi pl vs vc hi ls ge lt gt le t e".split())  # noqa: SIM905
_PAIRS: Final = {"eq": "ne", "hs": "lo", "mi": "pl", "vs": "vc", "hi": "ls", "ge": "lt", "gt": "le"}
_OPPOSITES: Final = _PAIRS | {second: first for first, second in _PAIRS.items()}
_TPIDRURO: Final = [15, 0, None, 13, 0, 3]  # mrc p15, 0, r0, c13, c0, 3
_BANKED_STACK_POINTERS: Final = ("msp", "psp")
# The parts of the status that choose among the stack pointers: control, cpsr, cpsr_c, cpsr_fsxc, cpsr_all.
_CHOOSES_STACK: Final = re.compile(r"control|cpsr(?:_all|_[fsx]*c[a-z]*)?")
_SWITCH_STACKS: Final = ("cps", "srs", "srsia", "srsib", "srsda", "srsdb")


class Arm(Semantics):
    def describe(self, shape: Shape, effects: Effects) -> None:
        opcode, operands = shape.opcode, shape.operands
        callee = None if shape.call is None else shape.call.callee
        effects.is_breakpoint = opcode == "bkpt"
        effects.branches_if_unequal = opcode == "b" and effects.condition == "ne"
        effects.ends_exception = shape.category == "return" and (
            opcode.startswith(("rfe", "eret", "subs", "movs"))
            or any("user_mode" in modifiers_of(each) for each in operands)
        )
        if not operands:
            return
        name, last = operands[0].register, operands[-1]
        if callee == "__chkstk":  # Windows' probe turns words into bytes
            self.assign(effects, "r4", Sum(0, "r4").times(4))
        elif callee == "__aeabi_read_tp" or (opcode == "mrc" and [each.value for each in operands] == _TPIDRURO):
            effects.result = effects.result or "r0"
            self.assign(effects, effects.result, thread_pointer())
        elif opcode == "msr" and name in _BANKED_STACK_POINTERS:
            # It may not be the one in use. A reset handler's is.
            self.move_stack(effects, self.source(last))
        elif opcode in _SWITCH_STACKS or (opcode == "msr" and _CHOOSES_STACK.fullmatch(name or "")):
            effects.written.append(self.stack_pointer)
        elif last.kind == "register_list" and shape.category != "system":
            self._describe_multiple(shape, last, effects)
        elif opcode == "movt" and isinstance(last.value, int):
            self.assign(effects, name, self.source(operands[0]), AND, Sum(0xFFFF), last.value << 16)
        elif opcode == "movt":
            self.assign(effects, name, self.source(last))
        elif opcode in ("orr", "orrs") and last.value == 1 and last.modifiers is None:  # it selects Thumb
            self.assign(effects, name, self.source(operands[-2]), AND, Sum(~1), 1)
        elif opcode == "bfc" and isinstance(last.value, int) and len(operands) == 3:
            cleared = (1 << (last.value & 31)) - 1 << (self.source(operands[1]).constant & 31)
            self.assign(effects, name, self.source(operands[0]), AND, Sum(~cleared))
        else:
            super().describe(shape, effects)

    def condition(self, shape: Shape) -> str:
        flags = listed(shape.flags)
        return flags[0] if flags and flags[0] in _CONDITIONS else ""

    def opposite(self, condition: str) -> str:
        return _OPPOSITES.get(condition, "")

    def has_listed_writes(self, shape: Shape) -> bool:
        return shape.category is not None and shape.opcode != "clrm"

    def transfer(self, access: Access, data: list[Operand], effects: Effects) -> None:
        if access.size == 2 * self.word and len(data) == 1 and (data[0].register or "")[1:].isdigit():
            # `ldrd r0, [r2]` leaves its second register unwritten.
            data = [data[0], data[0]._replace(register=f"r{int((data[0].register or '')[1:]) + 1}")]
        super().transfer(access, data, effects)

    def _describe_multiple(self, shape: Shape, listing: Operand, effects: Effects) -> None:
        opcode, base = shape.opcode, shape.operands[0]
        members = [self.registers[name] for name in self.members(listing) if name in self.registers]
        size = sum([member.bits or 0 for member in members]) // 8
        whole = [each.family for each in members] if size == self.word * len(members) and opcode[0] != "v" else []
        stored = [self.term(name) for name in whole]
        if opcode.endswith("push"):
            self.push(effects, size, stored)
        elif opcode.endswith("pop"):
            self.pop(effects, size, whole, self.stack_pointer)
        elif base.register is not None and shape.category != "stack" and not opcode.endswith("x"):
            step = -size if opcode.endswith(("db", "da")) else size
            first = min(step, 0) + (self.word if opcode.endswith(("ib", "da")) else 0)
            is_load = opcode.removeprefix("v").startswith("ld")
            access = Access(self.term(base.register).plus(Sum(first)), size, is_load, not is_load)
            access.loaded, access.stored = (whole, []) if is_load else ([], stored)
            effects.accesses.append(access)
            effects.target = None if PROGRAM_COUNTER in access.loaded else effects.target
            if "writeback" in modifiers_of(base) and base.register not in access.loaded:
                inputs = effects.inputs
                self.assign(effects, base.register, self.term(base.register).plus(Sum(step)))
                effects.inputs = inputs  # what it stores is still put to another use


SEMANTICS: Final = Arm
