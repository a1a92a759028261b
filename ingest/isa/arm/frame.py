"""What ARM instructions do to the stack pointer and to the constants that size a frame."""

from typing import Final

from codegendb.ingest.isa.arm.registers import REGISTERS
from codegendb.ingest.isa.base import Dialect, Frame
from codegendb.ingest.isa.common.stack import Step, measure_frame
from codegendb.model.records import Function, Operand, Shape, modifiers_of
from codegendb.model.referents import CONSTANT, Referent
from codegendb.model.targets.arm import TARGET

_ARITHMETIC: Final = {
    **dict.fromkeys(["add", "adds", "addw"], "add"),
    **dict.fromkeys(["sub", "subs", "subw"], "sub"),
    **dict.fromkeys(["lsl", "lsls"], "shift"),
    **dict.fromkeys(["and", "ands"], "and"),
}
_UNKNOWN: Final = "?"


def frame(function: Function, dialect: Dialect) -> Frame:
    return measure_frame(function, TARGET, REGISTERS, lambda shape: _steps(shape, function.referents))


def _steps(shape: Shape, referents: dict[str, Referent]) -> list[Step]:
    opcode, operands = shape.opcode, shape.operands
    if shape.call is not None and shape.call.callee == "__chkstk":  # Windows' probe turns words into bytes
        return [Step("r4", "shift", "r4", 2)]
    if not operands or (shape.flags != "[]" and "push" not in opcode):  # a predicated release may not happen
        return []
    last = operands[-1]
    if opcode in ("push", "vpush", "pop", "vpop"):
        return [Step("sp", "sub" if "push" in opcode else "add", "sp", _bytes_of(last))]
    if last.base == "sp":
        return [Step("sp", "add", "sp", last.displacement or 0)] if "writeback" in modifiers_of(last) else []
    target = operands[0].register
    if target is None or len(operands) < 2:
        return []
    left = _source(operands[-2])
    if opcode in ("mov", "movs", "movw") or (opcode == "ldr" and last.kind == "immediate"):
        return [Step(target, "add", _source(last))]
    if opcode == "ldr" and (last.base == "pc" or last.kind == "label"):
        literal = referents.get(shape.anonymous[0]) if shape.anonymous else None
        if literal is None or literal.kind != CONSTANT or literal.pointers or len(literal.data) < 4:
            return [Step(target, "literal")]
        return [Step(target, "word", int.from_bytes(literal.data[:4], literal.byte_order))]
    if opcode == "movt" and isinstance(last.value, int):
        return [Step(target, "insert", last.value, 16), Step(target, "word", target)]
    if opcode in ("mvn", "mvns"):
        return [Step(target, "sub", -1, _source(last))]
    if opcode in ("rsb", "rsbs"):
        return [Step(target, "sub", _source(last), left)]
    if opcode == "cmp":
        return [Step("", "compare", target, _source(last))]
    if opcode in ("bic", "bics") and isinstance(last.value, int):
        return [Step(target, "and", left, ~last.value)]
    if opcode == "bfc" and isinstance(last.value, int) and isinstance(left, int):
        return [Step(target, "and", target, ~((1 << (last.value & 31)) - 1 << (left & 31)))]
    if opcode in ("lsr", "lsrs") and isinstance(last.value, int):
        return [Step(target, "shift", left, -last.value)]
    return [Step(target, _ARITHMETIC[opcode], left, _source(last))] if opcode in _ARITHMETIC else []


def _bytes_of(register_list: Operand) -> int:
    names = modifiers_of(register_list).get("registers")
    return sum([REGISTERS[name].bits or 0 for name in names]) // 8 if isinstance(names, list) else 0


def _source(operand: Operand) -> str | int:
    if isinstance(operand.value, int):
        return operand.value
    return operand.register if operand.register and not operand.modifiers else _UNKNOWN
