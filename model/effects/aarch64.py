"""What AArch64 instructions do."""

from typing import Final

from codegendb.model.effects import semantics
from codegendb.model.effects.records import AND, Effects, Sum
from codegendb.model.effects.semantics import Semantics, thread_pointer
from codegendb.model.records import Shape

OPERATIONS: Final = {
    semantics.MOVE: "mov movz adr adrp ldr ldur ldp ldnp str stur stp stnp",
    semantics.ADD: "add adds",
    semantics.SUBTRACT: "sub subs",
    semantics.NEGATE: "neg",
    semantics.MASK: "and",
    semantics.SHIFT_UP: "lsl",
    semantics.MULTIPLY_ADD: "madd smaddl umaddl",
    semantics.SELECT: "csel",
    semantics.COMPARE: "cmp",
    semantics.SYSTEM_CALL: "svc hvc smc hlt",
}
# These add a multiple of the vector length, which the processor chooses.
_ADD_VECTORS: Final = ("addvl", "addpl", "addsvl", "addspl")


class AArch64(Semantics):
    def describe(self, shape: Shape, effects: Effects) -> None:
        opcode, operands = shape.opcode, shape.operands
        effects.is_breakpoint = opcode == "hlt"
        effects.ends_exception = opcode.startswith(("eret", "drps"))
        effects.branches_if_unequal = opcode == "b.ne"
        effects.signs_link = opcode.startswith(("pac", "aut", "xpac")) and opcode != "pacga"
        if shape.call is not None and (shape.call.callee or "").lstrip("#_").startswith("chkstk"):
            self.assign(effects, "x15", self.term("x15"))  # Windows' probe keeps the size that it is given
        if opcode == "msr" and operands and operands[0].text.lower() == "spsel":
            effects.written.append(self.stack_pointer)
        if len(operands) < 2:
            return
        name, last = operands[0].register, operands[-1]
        if opcode == "movk" and last.symbol is not None:
            self.assign(effects, name, self.source(last))
        elif opcode == "movk" and last.value is not None:
            kept = ~self.source(last._replace(value=0xFFFF)).constant
            self.assign(effects, name, self.source(operands[0]), AND, Sum(kept), self.source(last).constant)
        elif opcode == "mrs" and last.register == "tpidr_el0":
            self.assign(effects, name, thread_pointer())
        elif opcode in _ADD_VECTORS:
            self.assign(effects, name, self.source(operands[1]).plus(Sum(), 0))
        else:
            super().describe(shape, effects)

    def has_listed_writes(self, shape: Shape) -> bool:
        return shape.category is not None and shape.opcode != "ld64b"  # which fills eight registers


SEMANTICS: Final = AArch64
