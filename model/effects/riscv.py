"""What RISC-V instructions do."""

from typing import Final

from codegendb.model.effects import semantics
from codegendb.model.effects.records import PAIRED_HALF, Effects, Sum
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
_SAVE_ROUTINE: Final = "__riscv_save_"


class RiscV(Semantics):
    def describe(self, shape: Shape, effects: Effects) -> None:
        opcode, operands = shape.opcode, shape.operands
        if shape.call is not None and shape.flow != BRANCH:
            self._describe_save(shape.call.callee or "", effects)
            return
        if len(operands) < 2:
            return
        name, last = operands[0].register, operands[-1]
        if opcode.startswith(("cm.push", "cm.pop")):
            self.move_stack(effects, Sum(0, self.stack_pointer).plus(self.source(last)))
        elif opcode in ("lui", "auipc") and last.symbol is not None:
            self.assign(effects, name, self.source(last))
        elif opcode == "lui" and isinstance(last.value, int):
            self.assign(effects, name, Sum(((last.value & 0xFFFFF ^ 0x80000) - 0x80000) << 12))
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

    def _describe_save(self, callee: str, effects: Effects) -> None:
        """Under -msave-restore, a library routine pushes `ra` and as many more registers as its name says."""
        count = callee.removeprefix(_SAVE_ROUTINE)
        if count != callee and count.isdecimal() and len(count) <= 2:
            self.push(effects, ((int(count) + 1) * self.word + 15) // 16 * 16, [])


SEMANTICS: Final = RiscV
