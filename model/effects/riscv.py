"""What RISC-V instructions do."""

import re
from typing import Final

from codegendb.model.effects import semantics
from codegendb.model.effects.records import PAIRED_HALF, PROGRAM_COUNTER, Access, Effects, Sum
from codegendb.model.effects.semantics import Semantics, thread_pointer
from codegendb.model.records import BRANCH, Operand, Shape
from codegendb.model.specifiers import specifier_of

OPERATIONS: Final = {
    semantics.MOVE: "mv li la lla lga lw ld sw sd",
    semantics.ADD: "add addi addw addiw",
    semantics.SUBTRACT: "sub",
    semantics.NEGATE: "neg",
    semantics.MASK: "and andi",
    semantics.SHIFT_UP: "slli",
    semantics.SHIFT_DOWN: "srli",
    semantics.COMPARE: "beq bne blt bge bltu bgeu bgt ble bgtu bleu",
    semantics.SYSTEM_CALL: "ecall ebreak",
}
# What each multiplies its first source by. The `.uw` forms also cut it to 32 bits, which is not described.
_SCALED_ADDS: Final = {
    **{"sh1add": 2, "sh2add": 4, "sh3add": 8},
    **dict.fromkeys(("add.uw", "sh1add.uw", "sh2add.uw", "sh3add.uw"), 0),
}
# Under -msave-restore, a routine of libgcc saves or restores `ra` and as many more registers as its name says.
_FRAME_ROUTINE: Final = re.compile(r"__riscv_(save|restore)_(\d\d?)", re.ASCII)
_MOST_SAVED: Final = 12


class RiscV(Semantics):
    def describe(self, shape: Shape, effects: Effects) -> None:
        opcode, operands = shape.opcode, shape.operands
        effects.is_breakpoint = opcode == "ebreak"
        effects.ends_exception = shape.category == "return" and opcode in ("mret", "sret", "uret", "dret", "mnret")
        effects.branches_if_unequal = opcode == "bne"
        if shape.call is not None and shape.flow != BRANCH:
            self._describe_routine(shape.call.callee or "", effects)
            return
        if len(operands) < 2:
            return
        name, last = operands[0].register, operands[-1]
        if opcode.startswith(("cm.push", "cm.pop")):
            self._describe_list(opcode, [self.family(each) for each in self.members(operands[0])], last, effects)
        elif opcode in ("lui", "auipc") and last.symbol is not None:
            self.assign(effects, name, self.source(last))
        elif opcode == "lui" and isinstance(last.value, int):
            self.assign(effects, name, Sum(((last.value & 0xFFFFF ^ 0x80000) - 0x80000) << 12))
        elif opcode == "auipc":
            page = Sum()
            page.adds_counter = page.is_open = True
            self.assign(effects, name, page)
        elif opcode in _SCALED_ADDS:
            self.assign(effects, name, self.source(last).plus(self.source(operands[1]), _SCALED_ADDS[opcode]))
        else:
            super().describe(shape, effects)
            for assignment in effects.assignments if opcode in ("addw", "addiw") else []:
                assignment.bits, assignment.extends_sign = 32, True

    def term(self, name: str) -> Sum:
        return thread_pointer() if name == "tp" else super().term(name)

    def symbol_part(self, operand: Operand) -> int:
        return PAIRED_HALF if specifier_of(operand) == "pcrel_lo" else super().symbol_part(operand)

    def _describe_list(self, opcode: str, members: list[str], amount: Operand, effects: Effects) -> None:
        """Zcmp keeps the listed registers at the top of the frame, with `ra` lowest."""
        moved, size = Sum(0, self.stack_pointer).plus(self.source(amount)), len(members) * self.word
        is_push = opcode == "cm.push"
        access = Access(
            Sum(-size, self.stack_pointer) if is_push else moved.plus(Sum(-size)), size, not is_push, is_push
        )
        if is_push:
            access.stored = [self.term(each) for each in members]
        else:
            access.loaded = [PROGRAM_COUNTER, *members[1:]] if opcode.startswith("cm.popret") else members
        effects.accesses.append(access)
        self.move_stack(effects, moved)

    def _describe_routine(self, callee: str, effects: Effects) -> None:
        found = _FRAME_ROUTINE.fullmatch(callee)
        if found is None:
            return
        size, is_save = self._saved_bytes(int(found[2])), found[1] == "save"
        link = Access(Sum((0 if is_save else size) - self.word, self.stack_pointer), self.word, not is_save, is_save)
        link.stored, link.loaded = ([self.term("ra")], []) if is_save else ([], [PROGRAM_COUNTER])
        effects.accesses.append(link)
        self.move_stack(effects, Sum(-size if is_save else size, self.stack_pointer))
        if is_save and size > self._saved_bytes(0):  # the larger routines share code that makes room for all
            effects.dip = self._saved_bytes(_MOST_SAVED)

    def _saved_bytes(self, count: int) -> int:
        return ((count + 1) * self.word + 15) // 16 * 16


SEMANTICS: Final = RiscV
