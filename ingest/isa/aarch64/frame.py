"""What AArch64 instructions do to the stack pointer and to the constants that size a frame."""

from typing import Final

from codegendb.ingest.isa.aarch64.registers import REGISTERS
from codegendb.ingest.isa.base import Dialect, Frame
from codegendb.ingest.isa.common.stack import Step, measure_frame
from codegendb.model.records import Function, Operand, Shape, modifiers_of
from codegendb.model.targets.aarch64 import TARGET

_ARITHMETIC: Final = {"add": "add", "adds": "add", "sub": "sub", "subs": "sub", "and": "and", "lsl": "shift"}
_UNKNOWN: Final = "?"
_SHIFTED: Final = "shifted"  # not a register: it holds the second source of one instruction


def frame(function: Function, dialect: Dialect) -> Frame:
    return measure_frame(function, TARGET, REGISTERS, _steps)


def _steps(shape: Shape) -> list[Step]:
    opcode, operands = shape.opcode, shape.operands
    if len(operands) < 2:
        return []
    last = operands[-1]
    if last.base == "sp":
        return [Step("sp", "add", "sp", last.displacement or 0)] if "writeback" in modifiers_of(last) else []
    if operands[0].register not in REGISTERS:
        return []
    target = REGISTERS[operands[0].register].family
    if opcode == "mov" or (opcode == "ldr" and last.kind == "immediate"):
        return [Step(target, "add", _source(last))]
    if opcode == "movk" and isinstance(last.value, int):
        amount = modifiers_of(last).get("amount", 0)
        return [Step(target, "insert", last.value, amount & 63)] if isinstance(amount, int) else []
    if opcode == "cmp":
        return [Step("", "compare", target, _source(last))]
    if opcode in _ARITHMETIC and len(operands) == 3:
        modifiers = modifiers_of(last)
        amount = modifiers.get("amount")
        if last.register in REGISTERS and isinstance(amount, int) and modifiers.get("shift", "lsl") == "lsl":
            shift = Step(_SHIFTED, "shift", REGISTERS[last.register].family, amount)
            return [shift, Step(target, _ARITHMETIC[opcode], _source(operands[1]), _SHIFTED)]
        return [Step(target, _ARITHMETIC[opcode], _source(operands[1]), _source(last))]
    if opcode in ("addvl", "addpl", "addsvl", "addspl"):  # a multiple of the vector length, which the machine chooses
        return [Step(target, "add", _source(operands[1]), _UNKNOWN)]
    return []


def _source(operand: Operand) -> str | int:
    modifiers = modifiers_of(operand)
    amount = modifiers.get("amount", 0)
    if isinstance(operand.value, int) and isinstance(amount, int):
        return operand.value << (amount & 63)
    if operand.register in ("xzr", "wzr"):
        return 0
    return REGISTERS[operand.register].family if operand.register in REGISTERS and not amount else _UNKNOWN
