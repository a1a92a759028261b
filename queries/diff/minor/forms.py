"""What a machine instruction reads and writes, with the names of its registers taken out."""

import json
from collections.abc import Mapping
from enum import Enum
from typing import Final, NamedTuple

from codegendb.model.canonical import machine as canonical_machine
from codegendb.model.records import BRANCH, CALL, NEXT, RETURN, STOP, Operand, Register, Shape
from codegendb.queries.diff.minor.graph import Doubt

FLAGS: Final = "flags"

_CONSTANT_REGISTERS: Final = frozenset({"rip", "pc", "xzr", "zero"})
_STACK_POINTERS: Final = frozenset({"rsp", "sp"})
_HIGH_BYTES: Final = frozenset({"ah", "bh", "ch", "dh"})
_COMMUTATIVE: Final = frozenset(
    """add addw adds and ands or orr xor eor imul mul mulw test tst pand por pxor andps orps xorps andpd orpd xorpd
    paddb paddw paddd paddq pmullw pmulld vpand vpor vpxor vpaddb vpaddw vpaddd vpaddq""".split()  # noqa: SIM905
)
# On x86, these give a constant when both sources are one register.
_CONSTANT_OF_TWINS: Final = frozenset(
    {"xor", "sub", "pxor", "xorps", "xorpd", "pcmpeqd", "vpxor", "vxorps", "vxorpd", "vpcmpeqd"}
)


class Kind(Enum):
    COPY = "copies whole values, in order, from what it reads to what it writes"
    PURE = "may move within its block"
    LOAD = "may move, but not past an effect"
    EFFECT = "keeps its place among the effects"
    BARRIER = "nothing moves past it"
    CALL = "an effect that takes arguments and leaves results"
    TAIL_CALL = "leaves the function with arguments"
    RETURN = "leaves the function with results"


class Place(NamedTuple):
    """A register family, the flags or a stack slot."""

    name: str
    bits: int | None = None
    is_low_part: bool = False  # x86's `al` or `ax`: a write keeps the rest


class Form(NamedTuple):
    key: str  # equal for instructions that do the same to what they read
    kind: Kind
    reads: tuple[Place, ...]
    writes: tuple[Place, ...]
    commutes: bool = False  # its first two reads may change places


def form_of(shape: Shape, isa: str, registers: Mapping[str, Register], slot: Place | None = None) -> Form:
    """With `slot`, the memory operand is taken to be that place."""
    if shape.reads is None or shape.writes is None:
        if shape.flow == STOP:
            return Form(canonical_machine.instruction(shape), Kind.BARRIER, (), ())
        raise Doubt
    if shape.opcode == "vzeroupper":
        return Form(shape.opcode, Kind.BARRIER, (), ())
    uses = _Uses(isa, registers)
    unnamed = shape.copy()
    unnamed.operands = tuple(uses.operand(each, shape.opcode, slot) for each in shape.operands)
    key = canonical_machine.instruction(unnamed)
    plain = all(each.kind == "register" and not each.modifiers for each in shape.operands)
    are_two = plain and len(uses.reads) == 2 and uses.reads[0].bits == uses.reads[1].bits
    if are_two and isa == "x86" and shape.opcode in _CONSTANT_OF_TWINS and _are_twins(shape.operands[-2:]):
        key, are_two = f"{key} twins", False
        uses.reads.clear()
    commutes = (are_two and shape.opcode in _COMMUTATIVE) or _is_sum(shape, uses.reads)
    key += uses.implied(json.loads(shape.reads), json.loads(shape.writes), shape.opcode)
    return Form(key, _kind(shape, uses), tuple(uses.reads), tuple(uses.writes), commutes)


def _are_twins(operands: tuple[Operand, ...]) -> bool:
    return len(operands) == 2 and operands[0].register == operands[1].register


def _is_sum(shape: Shape, reads: list[Place]) -> bool:
    return shape.opcode == "lea" and len(reads) == 2 and shape.operands[1].scale == 1


def _kind(shape: Shape, uses: "_Uses") -> Kind:
    if shape.call is not None:
        return Kind.CALL if shape.flow == CALL else Kind.TAIL_CALL
    if shape.flow == RETURN or (shape.flow == BRANCH and shape.category == "return"):
        return Kind.RETURN
    if shape.category == "system":
        return Kind.BARRIER
    if shape.flow != NEXT or shape.category == "atomic" or uses.has_effect:
        return Kind.EFFECT
    return Kind.LOAD if uses.loads else Kind.PURE


class _Uses:
    """Gathers the places that one instruction uses."""

    def __init__(self, isa: str, registers: Mapping[str, Register]) -> None:
        self.isa = isa
        self.registers = registers
        self.classes = {"general"} if isa == "arm" else {"general", "vector", "mask"}
        if isa in ("aarch64", "riscv"):
            self.classes.add("float")
        self.reads: list[Place] = []
        self.writes: list[Place] = []
        self.named: list[str] = []
        self.loads = False
        self.has_effect = False

    def operand(self, operand: Operand, opcode: str, slot: Place | None) -> Operand:
        """Note what the operand uses, and return it without the names of registers that could be others."""
        if operand.kind == "register":
            return operand._replace(register=self.register(operand.register, operand.access))
        if operand.kind == "register_list":
            for name in json.loads(operand.modifiers or "{}").get("registers") or [None]:
                self.register(name, operand.access)
        if operand.kind != "memory":
            return operand
        if slot is not None:
            self.place(slot, operand.access)
            return Operand("memory", "", operand.type, base="slot", displacement=0)
        if opcode != "lea":
            self.loads = True
            self.has_effect |= operand.access != "read"
        base, index = (name and self.register(name, "read") for name in (operand.base, operand.index_register))
        return operand._replace(base=base, index_register=index)

    def register(self, name: str | None, access: str | None) -> str:
        register = self.registers.get(name or "")
        if register is None:
            raise Doubt
        if register.family in _CONSTANT_REGISTERS:
            return register.name
        is_high = self.isa == "x86" and name in _HIGH_BYTES
        is_low_part = self.isa == "x86" and register.register_class == "general" and register.bits in (8, 16)
        place = Place(register.family, register.bits, is_low_part and not is_high)
        self.place(place, "readwrite" if is_high and access == "write" else access)
        self.named.append(register.family)
        if register.register_class not in self.classes:
            self.has_effect |= access != "read"
            return register.name
        if register.family in _STACK_POINTERS:
            return register.name
        return f"{register.register_class}{register.bits}{'h' * is_high}"

    def place(self, place: Place, access: str | None) -> None:
        if access is None:
            raise Doubt
        if access != "write":
            self.reads.append(place)
        if access != "read":
            self.writes.append(place)

    def implied(self, reads: list[str], writes: list[str], opcode: str) -> str:
        """Note what is used beyond the operands. Returns its names, with an operand's position for its register."""
        self.loads |= "memory" in reads
        self.has_effect |= "memory" in writes or any(name.startswith("st(") for name in writes)
        if opcode != "cmpxchg":  # the rest of `al` is followed apart from the instruction that keeps it
            kept = {place.name for place in self.writes if place.is_low_part}
            reads = [name for name in reads if name not in kept]
        words = []
        for names, places in ((reads, self.reads), (writes, self.writes)):
            roles = sorted((str(self.named.index(name)) if name in self.named else name, name) for name in names)
            places.extend(Place(name) for _, name in roles if name != "memory" and name not in _CONSTANT_REGISTERS)
            words.append(",".join(role for role, _ in roles))
        return f" reads {words[0]} writes {words[1]}"
