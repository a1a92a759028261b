"""Follows a section anchor's address through registers, to find which of the objects behind it are used."""

from typing import Final

from codegendb.ingest.isa.interface import Isa
from codegendb.model.records import CALL, Operand, Shape

_COPIES: Final = ("mov", "mv")
_SUMS: Final = {"add": 1, "addi": 1, "adds": 1, "addw": 1, "sub": -1}
_REACH: Final = 2000


def offsets_used(shapes: list[Shape], users: list[int], isa: Isa) -> list[int]:
    """The offsets from the address that `users` name. It reads on in the order of the text, for a bounded stretch."""
    offsets: dict[int, None] = {}
    holders: dict[str, int] = {}  # register family -> the offset that it holds
    naming = set(users)
    idx = 0
    for start in users:
        idx = max(idx, start)
        while idx < min(start + _REACH, len(shapes)) and (holders or idx == start):
            _step(shapes[idx], idx in naming, holders, offsets, isa)
            idx += 1
    return sorted(offsets) or [0]


def _step(shape: Shape, is_naming: bool, holders: dict[str, int], offsets: dict[int, None], isa: Isa) -> None:
    registers = isa.registers

    def family(name: str | None) -> str:
        return registers[name].family if name is not None and name in registers else ""

    operands = shape.operands
    result = family(operands[0].register) if operands and operands[0].access in ("write", "readwrite") else ""
    sources = [family(each.register) for each in operands if each.register is not None and each.access != "write"]
    held = [holders[source] for source in sources if source in holders]
    memory = next(
        (each for each in operands if each.kind == "memory" and each.base not in isa.target.program_counters), None
    )
    value: int | None = None
    if is_naming and memory is None:
        value = 0
    elif is_naming:
        offsets[0] = None
    elif memory is not None and family(memory.base) in holders:
        offsets[holders[family(memory.base)] + (0 if memory.symbol else memory.displacement or 0)] = None
    elif held and result and (shape.opcode in _COPIES or shape.opcode in _SUMS):
        value = held[0] + _SUMS.get(shape.opcode, 0) * _immediate(operands[-1])
    else:
        offsets.update(dict.fromkeys(held))
    if shape.call is not None:
        for name in [name for name in holders if name in isa.target.argument_registers]:
            offsets[holders.pop(name) if shape.flow == CALL else holders[name]] = None
    if value is not None and result:
        holders[result] = value
    else:
        holders.pop(result, None)


def _immediate(operand: Operand) -> int:
    return operand.value if isinstance(operand.value, int) else 0
