"""One ARM or Thumb statement to a shape."""

import re
from typing import Final

from codegendb.ingest.isa import arm_syntax
from codegendb.ingest.isa.arm import mnemonics, table
from codegendb.ingest.isa.arm.operands import operand, register
from codegendb.ingest.isa.arm.registers import GENERAL, REGISTERS
from codegendb.ingest.isa.base import BadInstruction, Dialect
from codegendb.ingest.isa.rules import UNKNOWN, Rule
from codegendb.ingest.isa.statement import Part, Statement, as_target, keyword, memory_at, split_statement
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
    name = mnemonics.name_of(statement.mnemonic)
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
    elif statement.opcode == ".inst" and len(statement.parts) == 1 and statement.parts[0].value in _TRAPS:
        statement.flow, statement.category = STOP, "system"
    return statement.shape()


def read(text: str) -> Statement:
    """The opcode and the operands, with nothing yet derived from them."""
    mnemonic, pieces = split_statement(text)
    opcode = mnemonics.name_of(mnemonic).opcode
    rule = table.rules().get(opcode, UNKNOWN)
    parts = _parts(opcode, rule, pieces)
    if opcode in mnemonics.RESPELLED:
        opcode, parts = mnemonics.respell(opcode, parts)
        rule = table.rules().get(opcode, UNKNOWN)
    return Statement(text, mnemonic, opcode, rule, parts)


def _parts(opcode: str, rule: Rule, pieces: list[str]) -> list[Part]:
    if pieces and ("target" in rule.tags or (opcode == "blx" and not register(pieces[-1]))):
        return [*[operand(piece) for piece in pieces[:-1]], as_target(arm_syntax.constant(pieces[-1]))]
    pieces = arm_syntax.join_suffixes(pieces)
    if "words" in rule.tags or (opcode == "vcmp" and len(pieces) == 3):
        return [_word(opcode, rule, piece) or operand(piece) for piece in pieces]
    parts = [operand(piece) for piece in pieces]
    if not parts or parts[-1].kind in ("register", "memory") or parts[-1].modifier("literal"):
        return parts
    last = parts[-1]
    if "loads" in rule.tags or (rule.category in ("load", "store") and last.kind != "register_list"):
        parts[-1] = memory_at(last.text, "pc", last) if last.kind == "symbol" else as_target(last)
    elif len(parts) > 2 and opcode.removesuffix("s") in _ROTATED:
        value, rotation = parts[-2].value, last.value
        if isinstance(value, int) and isinstance(rotation, int) and 0 <= rotation < 32:  # `#255, 8`
            rotated = (value >> rotation | value << (32 - rotation)) & 0xFFFFFFFF
            parts[-2:] = [Part("immediate", f"{parts[-2].text}, {last.text}", value=rotated)]
    return parts


def _word(opcode: str, rule: Rule, text: str) -> Part | None:
    """A condition, a system register, a coprocessor's field, or a named constant such as `ish`."""
    word = text.lower()
    if opcode[0] in "mcls" and rule.category != "move" and (field := _COPROCESSOR_FIELD.fullmatch(word)):
        return Part("immediate", text, value=int(field[1]))
    if not _WORD.fullmatch(word) or register(word):
        return None
    if opcode in _SYSTEM_MOVES:
        return Part("register", text, word)
    if word in arm_syntax.CONDITIONS:
        return keyword(text, "condition", arm_syntax.CONDITIONS[word])
    return Part("immediate", text, value=0) if word == "zr" else keyword(text, "option", word)


def _assign_access(statement: Statement) -> None:
    parts, opcode = statement.parts, statement.opcode
    if len(parts) == 2 and "binary" in statement.rule.tags:
        statement.keep_destination()
    elif "multiple" in statement.rule.tags and parts and parts[0].modifier("writeback"):
        statement.access = ("readwrite", *statement.access[1:])
        if opcode.endswith(("db", "ib")):
            parts[0] = parts[0].modified({"writeback": "pre"})
    elif opcode == "vmov" and len(parts) > 2:
        fills_two = len(parts) == 4 or parts[0].register in GENERAL
        statement.access = ("write", "write") if fills_two else ("write",)
    elif opcode in ("vmrs", "vmsr"):
        statement.has_known_effects = bool(parts) and parts[0].register == "apsr_nzcv"
        statement.writes = ("flags",)
        statement.category = "move" if statement.has_known_effects else "system"
    if "pair" in statement.rule.tags and len(parts) == (3 if "stores" in statement.rule.tags else 2):
        _add_unwritten_register(statement)


def _add_unwritten_register(statement: Statement) -> None:
    """`ldrd r0, [r2]` also loads r1."""
    first = statement.parts[-2].register
    second = GENERAL[GENERAL.index(first) + 1 :][:1] if first in GENERAL else ()
    if statement.rule.memory_access == "read":
        statement.writes += second
    else:
        statement.reads += second


def _describe_vector(statement: Statement, name: mnemonics.Name, dialect: Dialect) -> None:
    parts, opcode = statement.parts, statement.opcode
    names = [member for part in parts for member in part.registers()]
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
    if opcode in _ALWAYS_NEON and parts and parts[-1].modifier("writeback") == "pre":
        parts[-1] = parts[-1].modified({"writeback": "post"})  # here `[r0]!` steps past what was moved
    if parts and isinstance(parts[-1].value, int):
        _read_vector_immediate(statement, parts[-1].value, data_type, element, dialect)
    if parts and parts[0].modifier("lane") not in (None, "all"):
        statement.keep_destination()


def _vector_features(statement: Statement, name: mnemonics.Name) -> tuple[str, ...]:
    if name.condition in ("t", "e") or (statement.opcode == "vcmp" and statement.vector_bits):
        statement.has_known_effects = False
        return ("mve",)
    if statement.opcode == "vmull" and name.data_types == ("p64",):
        statement.category = "crypto"
        return "aes", "neon"
    main = "neon" if statement.vector_bits else "vfp"
    return ("fp16", main) if "f16" in name.data_types and statement.category != "convert" else (main,)


def _memory_bits(statement: Statement, names: list[str], element: int) -> int | None:
    if "mve" in statement.features or not names or names[0] not in REGISTERS:
        return None
    if statement.opcode in ("vldr", "vstr"):
        return element or REGISTERS[names[0]].bits
    if statement.parts[0].modifier("lane") is not None:
        return element * int(statement.opcode[-1]) if statement.opcode in _ALWAYS_NEON else None
    return len(names) * (REGISTERS[names[0]].bits or 0)


def _read_vector_immediate(statement: Statement, value: int, data_type: str, element: int, dialect: Dialect) -> None:
    parts = statement.parts
    if statement.opcode in ("vcmp", "vcmpe"):
        parts[-1] = parts[-1]._replace(value=float(value))
    elif statement.opcode == "vmov" and data_type[:1] == "f":
        # GNU objdump prints VFP's eight bits of sign, exponent and fraction as they are encoded.
        encoded = dialect.disassembled and not statement.vector_bits and 0 <= value < 256
        parts[-1] = parts[-1]._replace(value=_small_float(value) if encoded else float(value))
    elif element and statement.opcode in ("vmov", "vmvn", "vorr", "vbic", "vand"):
        statement.sign_immediates(element)


def _small_float(bits: int) -> float:
    exponent = (bits >> 4 & 7 ^ 4) - 3
    return (-1 if bits & 128 else 1) * (16 + (bits & 15)) / 16 * 2.0**exponent


def _add_effects(statement: Statement, is_predicated: bool) -> None:
    if is_predicated:
        statement.reads += ("flags", *statement.writes)
    for position, part in enumerate(statement.parts):
        if part.kind == "memory" and part.base and part.modifier("writeback"):
            statement.writes += (REGISTERS[part.base].family,)
        if part.modifiers:
            if shift_register := part.modifier("shift_register"):
                statement.reads += (REGISTERS[str(shift_register)].family,)
            if part.modifier("shift") == "rrx":
                statement.reads += ("flags",)
        if statement.access[position : position + 1] == ("write",):
            kept = [REGISTERS[name] for name in part.registers() if name in REGISTERS]
            statement.reads += tuple([each.family for each in kept if is_predicated or each.register_class == "float"])


def _transfer(statement: Statement, is_predicated: bool) -> None:
    flow, parts = statement.flow, statement.parts
    target: Part | None = None
    if flow in (JUMP, BRANCH, CALL):
        if not parts:
            raise BadInstruction(f"{statement.mnemonic} has no target")
        target = parts[-1] if "target" in statement.rule.tags or statement.opcode == "blx" else None
        if flow == JUMP and parts[-1].register == "lr":
            flow = RETURN
    elif flow == NEXT and _writes_pc(statement):
        flow = RETURN if _is_return(statement) else JUMP
        target = parts[-1] if parts[-1].modifier("literal") else None
    if flow not in (NEXT, STOP):
        statement.transfer(flow, target)
    if is_predicated and flow in (JUMP, RETURN, STOP):
        statement.flow = BRANCH


def _writes_pc(statement: Statement) -> bool:
    written = zip(statement.access, statement.parts, strict=False)
    return statement.category != "system" and any(use != "read" and "pc" in part.registers() for use, part in written)


def _is_return(statement: Statement) -> bool:
    """Whether what is written to `pc` comes from `lr` or from the stack."""
    parts = statement.parts
    if statement.opcode == "pop":
        return True
    if "multiple" in statement.rule.tags:
        return parts[0].register == "sp" or (parts[0].register == "r11" and statement.opcode == "ldmdb")
    if len(parts) > 1 and parts[1].register == "lr":
        return all(part.kind == "immediate" for part in parts[2:])
    return parts[-1].base == "sp" and parts[-1].modifier("writeback") is not None
