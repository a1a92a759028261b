"""One ARM or Thumb statement to a shape."""

import re
from typing import Final

from codegendb.ingest.isa.arm import aliases, table
from codegendb.ingest.isa.arm.operands import parse_operand, register
from codegendb.ingest.isa.arm.registers import GENERAL, REGISTERS
from codegendb.ingest.isa.base import BadInstruction, Dialect
from codegendb.ingest.isa.common import bracket_syntax
from codegendb.ingest.isa.common.instruction import (
    ParsedOperand,
    RiscInstruction,
    as_target,
    keyword,
    memory_at,
    split_statement,
)
from codegendb.ingest.isa.common.rules import UNKNOWN, Rule
from codegendb.model.records import BRANCH, CALL, JUMP, NEXT, RETURN, STOP, Shape

_WORD: Final = re.compile(r"[A-Za-z]\w*")
_COPROCESSOR_FIELD: Final = re.compile(r"(?:p|cr?|\{)([0-9]{1,3})\}?", re.IGNORECASE)
_SYSTEM_MOVES: Final = frozenset(["mrs", "msr", "vmrs", "vmsr"])
_ROTATED: Final = frozenset(
    ["mov", "mvn", "add", "sub", "rsb", "adc", "sbc", "rsc", "and", "orr", "eor", "bic", "cmp", "cmn", "tst", "teq"]
)
_ALWAYS_NEON: Final = frozenset(["vld1", "vld2", "vld3", "vld4", "vst1", "vst2", "vst3", "vst4"])
# GCC's and LLVM's ways to write `__builtin_trap`.
_TRAPS: Final = frozenset([0xDEFE, 0xDEFF, 0xE7FFDEFE, 0xE7F000F0])


def decode(text: str, dialect: Dialect) -> Shape:
    statement = read(text)
    name = aliases.name_of(statement.mnemonic)
    statement.flags = (name.condition, *name.data_types) if name.condition else name.data_types
    if statement.rule is not UNKNOWN:
        _assign_access(statement)
        if statement.opcode[0] in "vf" or "neon" in statement.features:
            _describe_vector(statement, name, dialect)
        else:
            statement.features = statement.features or ("base",)
            statement.sign_immediates(32)
        _add_effects(statement, name.condition is not None)
        _transfer(statement, name.condition is not None)
    elif statement.opcode == ".inst" and len(statement.operands) == 1 and statement.operands[0].value in _TRAPS:
        statement.flow, statement.category = STOP, "system"
    return statement.shape()


def read(text: str) -> RiscInstruction:
    """The opcode and the operands, with nothing yet derived from them."""
    mnemonic, pieces = split_statement(text)
    opcode = aliases.name_of(mnemonic).opcode
    rule = table.rules().get(opcode, UNKNOWN)
    operands = _operands(opcode, rule, pieces)
    if opcode in aliases.RESPELLED:
        opcode, operands = aliases.respell(opcode, operands)
        rule = table.rules().get(opcode, UNKNOWN)
    return RiscInstruction(text, mnemonic, opcode, rule, operands)


def _operands(opcode: str, rule: Rule, pieces: list[str]) -> list[ParsedOperand]:
    if pieces and ("target" in rule.tags or (opcode == "blx" and not register(pieces[-1]))):
        return [*[parse_operand(piece) for piece in pieces[:-1]], as_target(bracket_syntax.constant(pieces[-1]))]
    pieces = bracket_syntax.join_suffixes(pieces)
    if "words" in rule.tags or (opcode == "vcmp" and len(pieces) == 3):
        return [_word(opcode, rule, piece) or parse_operand(piece) for piece in pieces]
    operands = [parse_operand(piece) for piece in pieces]
    if not operands or operands[-1].kind in ("register", "memory") or operands[-1].modifier("literal"):
        return operands
    last = operands[-1]
    if "loads" in rule.tags or (rule.category in ("load", "store") and last.kind != "register_list"):
        operands[-1] = memory_at(last.text, "pc", last) if last.kind == "symbol" else as_target(last)
    elif len(operands) > 2 and opcode.removesuffix("s") in _ROTATED:
        value, rotation = operands[-2].value, last.value
        if isinstance(value, int) and isinstance(rotation, int) and 0 <= rotation < 32:  # `#255, 8`
            rotated = (value >> rotation | value << (32 - rotation)) & 0xFFFFFFFF
            operands[-2:] = [ParsedOperand("immediate", f"{operands[-2].text}, {last.text}", value=rotated)]
    return operands


def _word(opcode: str, rule: Rule, text: str) -> ParsedOperand | None:
    """A condition, a system register, a coprocessor's field, or a named constant such as `ish`."""
    word = text.lower()
    if opcode[0] in "mcls" and rule.category != "move" and (field := _COPROCESSOR_FIELD.fullmatch(word)):
        return ParsedOperand("immediate", text, value=int(field[1]))
    if not _WORD.fullmatch(word) or register(word):
        return None
    if opcode in _SYSTEM_MOVES:
        return ParsedOperand("register", text, word)
    if word in bracket_syntax.CONDITIONS:
        return keyword(text, "condition", bracket_syntax.CONDITIONS[word])
    return ParsedOperand("immediate", text, value=0) if word == "zr" else keyword(text, "option", word)


def _assign_access(statement: RiscInstruction) -> None:
    operands, opcode = statement.operands, statement.opcode
    if len(operands) == 2 and "binary" in statement.rule.tags:
        statement.keep_destination()
    elif "multiple" in statement.rule.tags and operands and operands[0].modifier("writeback"):
        statement.access = ("readwrite", *statement.access[1:])
        if opcode.endswith(("db", "ib")):
            operands[0] = operands[0].modified({"writeback": "pre"})
    elif opcode == "vmov" and len(operands) > 2:
        fills_two = len(operands) == 4 or operands[0].register in GENERAL
        statement.access = ("write", "write") if fills_two else ("write",)
    elif opcode in ("vmrs", "vmsr"):
        statement.has_known_effects = bool(operands) and operands[0].register == "apsr_nzcv"
        statement.writes = ("flags",)
        statement.category = "move" if statement.has_known_effects else "system"
    if "pair" in statement.rule.tags and len(operands) == (3 if "stores" in statement.rule.tags else 2):
        _add_unwritten_register(statement)


def _add_unwritten_register(statement: RiscInstruction) -> None:
    """`ldrd r0, [r2]` also loads r1."""
    first = statement.operands[-2].register
    second = GENERAL[GENERAL.index(first) + 1 :][:1] if first in GENERAL else ()
    if statement.rule.memory_access == "read":
        statement.writes += second
    else:
        statement.reads += second


def _describe_vector(statement: RiscInstruction, name: aliases.Name, dialect: Dialect) -> None:
    operands, opcode = statement.operands, statement.opcode
    names = [member for operand in operands for member in operand.registers()]
    banks = {member[0] for member in names if member[-1].isdigit()}
    data_type = name.data_types[0] if name.data_types else ""
    element = int(digits) if (digits := data_type.lstrip("fsuipb")[:3]).isdecimal() else 0
    if "q" in banks or "mve" in statement.features:
        statement.vector_bits = 128
    elif opcode in _ALWAYS_NEON:
        statement.vector_bits = 128 if len(names) >= 2 * int(opcode[-1]) else 64
    elif "d" in banks and "f64" not in name.data_types and statement.category not in ("load", "store", "stack"):
        is_transfer = opcode == "vmov" and any(member in GENERAL for member in names)
        statement.vector_bits = None if is_transfer and element not in (8, 16) else 64
    statement.features = statement.features or _vector_features(statement, name)
    if statement.category in ("load", "store") and not statement.memory_bits:
        statement.memory_bits = _memory_bits(statement, names, element)
    if opcode in _ALWAYS_NEON and operands and operands[-1].modifier("writeback") == "pre":
        operands[-1] = operands[-1].modified({"writeback": "post"})  # here `[r0]!` steps past what was moved
    if operands and isinstance(operands[-1].value, int):
        _read_vector_immediate(statement, operands[-1].value, data_type, element, dialect)
    if operands and operands[0].modifier("lane") not in (None, "all"):
        statement.keep_destination()


def _vector_features(statement: RiscInstruction, name: aliases.Name) -> tuple[str, ...]:
    if name.condition in ("t", "e") or (statement.opcode == "vcmp" and statement.vector_bits):
        statement.has_known_effects = False
        return ("mve",)
    if statement.opcode == "vmull" and name.data_types == ("p64",):
        statement.category = "crypto"
        return "aes", "neon"
    main = "neon" if statement.vector_bits else "vfp"
    return ("fp16", main) if "f16" in name.data_types and statement.category != "convert" else (main,)


def _memory_bits(statement: RiscInstruction, names: list[str], element: int) -> int | None:
    if "mve" in statement.features or not names or names[0] not in REGISTERS:
        return None
    if statement.opcode in ("vldr", "vstr"):
        return element or REGISTERS[names[0]].bits
    if statement.operands[0].modifier("lane") is not None:
        return element * int(statement.opcode[-1]) if statement.opcode in _ALWAYS_NEON else None
    return len(names) * (REGISTERS[names[0]].bits or 0)


def _read_vector_immediate(
    statement: RiscInstruction, value: int, data_type: str, element: int, dialect: Dialect
) -> None:
    operands = statement.operands
    if statement.opcode in ("vcmp", "vcmpe"):
        operands[-1] = operands[-1]._replace(value=float(value))
    elif statement.opcode == "vmov" and data_type[:1] == "f":
        # GNU objdump prints VFP's eight bits of sign, exponent and fraction as they are encoded.
        encoded = dialect.disassembled and not statement.vector_bits and 0 <= value < 256
        operands[-1] = operands[-1]._replace(value=_small_float(value) if encoded else float(value))
    elif element and statement.opcode in ("vmov", "vmvn", "vorr", "vbic", "vand"):
        statement.sign_immediates(element)


def _small_float(bits: int) -> float:
    exponent = (bits >> 4 & 7 ^ 4) - 3
    return (-1 if bits & 128 else 1) * (16 + (bits & 15)) / 16 * 2.0**exponent


def _add_effects(statement: RiscInstruction, is_predicated: bool) -> None:
    if is_predicated:
        statement.reads += ("flags", *statement.writes)
    for position, operand in enumerate(statement.operands):
        if operand.kind == "memory" and operand.base and operand.modifier("writeback"):
            statement.writes += (REGISTERS[operand.base].family,)
        if operand.modifiers:
            if shift_register := operand.modifier("shift_register"):
                statement.reads += (REGISTERS[str(shift_register)].family,)
            if operand.modifier("shift") == "rrx":
                statement.reads += ("flags",)
        if statement.access[position : position + 1] == ("write",):
            kept = [REGISTERS[name] for name in operand.registers() if name in REGISTERS]
            statement.reads += tuple([each.family for each in kept if is_predicated or each.register_class == "float"])


def _transfer(statement: RiscInstruction, is_predicated: bool) -> None:
    flow, operands = statement.flow, statement.operands
    target: ParsedOperand | None = None
    if flow in (JUMP, BRANCH, CALL):
        if not operands:
            raise BadInstruction(f"{statement.mnemonic} has no target")
        target = operands[-1] if "target" in statement.rule.tags or statement.opcode == "blx" else None
        if flow == JUMP and operands[-1].register == "lr":
            flow = RETURN
    elif flow == NEXT and _writes_pc(statement):
        flow = RETURN if _is_return(statement) else JUMP
        target = operands[-1] if operands[-1].modifier("literal") else None
    if flow not in (NEXT, STOP):
        statement.transfer(flow, target)
    if is_predicated and flow in (JUMP, RETURN, STOP):
        statement.flow = BRANCH


def _writes_pc(statement: RiscInstruction) -> bool:
    written = zip(statement.access, statement.operands, strict=False)
    return statement.category != "system" and any(
        use != "read" and "pc" in operand.registers() for use, operand in written
    )


def _is_return(statement: RiscInstruction) -> bool:
    """Whether what is written to `pc` comes from `lr` or from the stack."""
    operands = statement.operands
    if statement.opcode == "pop":
        return True
    if "multiple" in statement.rule.tags:
        return operands[0].register == "sp" or (operands[0].register == "r11" and statement.opcode == "ldmdb")
    if len(operands) > 1 and operands[1].register == "lr":
        return all(operand.kind == "immediate" for operand in operands[2:])
    return operands[-1].base == "sp" and operands[-1].modifier("writeback") is not None
