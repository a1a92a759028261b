"""What RISC-V instructions do to the stack pointer and to the constants that size a frame."""

from typing import Final

from codegendb.ingest.isa.base import Dialect, Frame
from codegendb.ingest.isa.common.expression import signed
from codegendb.ingest.isa.common.stack import Step, measure_frame
from codegendb.ingest.isa.riscv.registers import REGISTERS
from codegendb.model.records import Function, Operand, Shape
from codegendb.model.targets.riscv import TARGET

_ARITHMETIC: Final = {
    **dict.fromkeys(["add", "addi", "addw", "addiw"], "add"),
    **{"sub": "sub", "slli": "shift", "and": "and", "andi": "and"},
}
_SAVE_ROUTINE: Final = "__riscv_save_"
_UNKNOWN: Final = "?"
_SHIFTED: Final = "shifted"  # not a register: it holds one source of one instruction


def frame(function: Function, dialect: Dialect) -> Frame:
    return measure_frame(function, TARGET, REGISTERS, lambda shape: _steps(shape, dialect.bits))


def _steps(shape: Shape, bits: int) -> list[Step]:
    opcode, operands = shape.opcode, shape.operands
    if shape.call is not None:
        return _saved_by_call(shape.call.callee or "", bits)
    if len(operands) < 2:
        return []
    if opcode.startswith(("cm.push", "cm.pop")):
        return [Step("sp", "add", "sp", _source(operands[1]))]
    target, last = operands[0].register, _source(operands[-1])
    if target is None:
        return []
    if opcode in ("mv", "li"):
        return [Step(target, "add", last)]
    if opcode == "lui" and isinstance(last, int):
        return [Step(target, "add", signed((last & 0xFFFFF) << 12, 32) or 0)]
    if opcode == "neg":
        return [Step(target, "sub", 0, last)]
    if len(operands) != 3:
        return []
    if shape.category == "branch":
        return [Step("", "compare", target, _source(operands[1]))]
    if opcode == "srli" and isinstance(last, int):
        return [Step(target, "shift", _source(operands[1]), -last)]
    if opcode in _ARITHMETIC:
        return [Step(target, _ARITHMETIC[opcode], _source(operands[1]), last)]
    if opcode in ("sh1add", "sh2add", "sh3add"):
        return [Step(_SHIFTED, "shift", _source(operands[1]), int(opcode[2])), Step(target, "add", last, _SHIFTED)]
    return []


def _saved_by_call(callee: str, bits: int) -> list[Step]:
    """Under -msave-restore, a library routine pushes `ra` and that many more registers."""
    count = callee.removeprefix(_SAVE_ROUTINE)
    if count == callee or not count.isdecimal() or len(count) > 2:
        return []
    return [Step("sp", "sub", "sp", ((int(count) + 1) * bits // 8 + 15) // 16 * 16)]


def _source(operand: Operand) -> str | int:
    if isinstance(operand.value, int):
        return operand.value
    return 0 if operand.register == "zero" else operand.register or _UNKNOWN
