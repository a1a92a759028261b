"""Tests one statement against one shape, and says what its variables then stand for."""

from collections.abc import Hashable, Mapping
from fnmatch import fnmatchcase
from typing import Final

from codegendb.model.records import Operand, Register, Shape, bytes_accessed, listed, modifiers_of
from codegendb.model.targets import target_of
from codegendb.queries.search.patterns import IR, Address, Constraint, Kind, OperandPattern, Statement, Term

OPERAND_CONSTRAINTS: Final = (
    *("register", "register_list", "immediate", "memory", "label", "symbol", "value", "constant"),
    *("general", "vector", "float", "mask", "read", "write", "readwrite", "plain"),
)
REGISTER: Final = "register"
MEMORY: Final = "memory"
# In IR, a local name. Its identity is first its slot in the shape, and then what the slot refers to in a function.
LOCAL: Final = "value"
BLOCK: Final = "label"
RESULT: Final = "result"
_WIDEST: Final = 64  # bits, of a stored number


class Value:
    """What a variable stands for. Compiled code makes a plain class many times faster than a named tuple."""

    def __init__(self, kind: str, identity: Hashable, families: tuple[str, ...] = ()) -> None:
        self.kind = kind
        self.identity = identity
        self.families = families  # the registers that hold it, or its address

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Value) and self.kind == other.kind and self.identity == other.identity

    def __hash__(self) -> int:
        return hash(self.identity)


Bindings = list[tuple[str, Value]]


def register_value(family: str) -> Value:
    return Value(REGISTER, family, (family,))


def values_meant_by(number: int | float) -> list[int | float]:
    """Returns the stored values that may match a number: itself, and its signed reading in each width."""
    signed = [_signed(number, bits) for bits in range(1, _WIDEST + 1)]
    return [number, *[each for each in signed if -(1 << (_WIDEST - 1)) <= each < 0]]


def _signed(number: int | float, bits: int) -> int | float:
    """Immediates are stored signed, and people write masks unsigned."""
    return number - (1 << bits)


class Tester:
    """Tests statements against the shapes of one ISA."""

    def __init__(self, isa: str, registers: Mapping[str, Register]) -> None:
        self._is_ir = isa == IR
        self._registers = registers
        self._high_bytes = target_of(isa).high_bytes

    def family(self, name: str) -> str:
        register = self._registers.get(name)
        return name if register is None else register.family

    def test(self, statement: Statement, shape: Shape) -> Bindings | None:
        """Returns None if the shape does not fit the statement.

        A variable that occurs twice is listed twice, for the caller to compare.
        """
        if shape.opcode not in statement.opcodes or len(statement.operands) > len(shape.operands):
            return None
        for constraint in statement.constraints:
            if not any(each.text == shape.category or each.text in listed(shape.flags) for each in constraint):
                return None
        found: Bindings = []
        if statement.result is not None:
            result = Operand(RESULT, "", shape.type)
            if shape.type == "void" or not self._fits(statement.result, result, shape, found):
                return None
        for pos, wanted in enumerate(statement.operands):
            if not self._fits(wanted, shape.operands[pos], shape, found):
                return None
        return found

    def _fits(self, wanted: OperandPattern, operand: Operand, shape: Shape, found: Bindings) -> bool:
        for constraint in wanted.constraints:
            if not self._holds(constraint, operand, found):
                return False
        if wanted.address is not None:
            return operand.kind == "memory" and self._is_address(wanted.address, operand, found)
        first = wanted.choices[0]
        if first.kind is Kind.VARIABLE:
            found.append((first.text, self._value(operand)))
            return True
        return first.kind is Kind.ANY or any(self._is(each, operand, shape) for each in wanted.choices)

    def _holds(self, constraint: Constraint, operand: Operand, found: Bindings) -> bool:
        width = self._width(operand)
        if constraint[0].kind is Kind.VARIABLE:
            found.append((constraint[0].text, Value("width", width)))
            return width is not None
        register = self._registers.get(operand.register or "")
        facts = (operand.kind, operand.access, register and register.register_class, width)
        is_plain = operand.modifiers is None and operand.segment is None and operand.register not in self._high_bytes
        for term in constraint:
            if term.kind is Kind.NUMBER:
                if width == (f"i{term.number}" if self._is_ir else term.number):
                    return True
            elif term.text in facts or (term.text == "plain" and is_plain):
                return True
        return False

    def _width(self, operand: Operand) -> int | str | None:
        """In IR, an operand's type stands for its width. `ah` has none, so that it is not taken for `al`."""
        if self._is_ir:
            return operand.type
        if operand.kind == "memory":
            return 8 * (bytes_accessed(operand) or 0) or None
        register = self._registers.get(operand.register or "")
        return None if register is None or register.name in self._high_bytes else register.bits

    def _value(self, operand: Operand) -> Value:
        if operand.kind == RESULT:
            return Value(RESULT, None)
        if operand.slot is not None:
            return Value(operand.kind if self._is_ir else BLOCK, operand.slot)
        if operand.register is not None:
            return register_value(self.family(operand.register))
        if operand.kind == "memory":
            base = operand.base and self.family(operand.base)
            index = operand.index_register and self.family(operand.index_register)
            offset = operand.text if operand.displacement is None else operand.displacement
            place = (operand.type, base, index, operand.scale, offset, operand.symbol, operand.segment)
            return Value(MEMORY, (place, operand.modifiers), tuple([each for each in (base, index) if each]))
        modifiers = None if self._is_ir else operand.modifiers  # in IR they are an alignment, or a call's attributes
        if operand.value is not None:
            return Value("number", (operand.value, modifiers))
        if operand.symbol is not None and operand.kind == "symbol":
            return Value("symbol", (operand.symbol, operand.displacement, modifiers))
        members = modifiers_of(operand).get("registers", ()) if operand.kind == "register_list" else ()
        return Value("text", operand.text, tuple(map(self.family, members)))

    def _is(self, term: Term, operand: Operand, shape: Shape) -> bool:
        if term.kind is Kind.NUMBER:
            return self._is_number(term.number, operand, shape)
        named = self._registers.get(term.text.lower()) if term.kind is Kind.WORD else None
        if named is not None:
            actual = self._registers.get(operand.register or "")
            if actual is None or (actual.family, actual.bits) != (named.family, named.bits):
                return False
            return (actual.name in self._high_bytes) == (named.name in self._high_bytes)
        # A call through a register has a callee where it is known what the register holds.
        callee = shape.call.callee if shape.call is not None and len(shape.operands) == 1 else None
        names = [operand.symbol, callee]
        if term.kind is Kind.WORD and operand.slot is None:
            names += [operand.text, operand.register, modifiers_of(operand).get("condition")]
        return any(name == term.text or fnmatchcase(name, term.text) for name in names if name)

    def _is_number(self, number: int | float, operand: Operand, shape: Shape) -> bool:
        value = operand.value
        if value is None or (not self._is_ir and "shift" in modifiers_of(operand) and value):
            return False
        if value == number or not isinstance(value, int) or value >= 0:
            return value == number
        width = self._width(operand if self._is_ir else shape.operands[0])
        bits = str(width).removeprefix("i")
        return bits.isdigit() and int(bits) <= _WIDEST and value == _signed(number, int(bits))

    def _is_address(self, wanted: Address, operand: Operand, found: Bindings) -> bool:
        for term, name in ((wanted.base, operand.base), (wanted.index_register, operand.index_register)):
            if term is None or name is None:
                if name is not None or (term is not None and term.kind is not Kind.ANY):
                    return False
            elif term.kind is Kind.VARIABLE:
                found.append((term.text, register_value(self.family(name))))
            elif term.kind is not Kind.ANY and self.family(term.text.lower()) != self.family(name):
                return False
        offset = operand.displacement if operand.symbol is None else None
        if wanted.displacement is None:
            return offset == 0 and _is_part(wanted.scale, operand.scale, found)
        return _is_part(wanted.displacement, offset, found) and _is_part(wanted.scale, operand.scale, found)


def _is_part(term: Term | None, number: int | None, found: Bindings) -> bool:
    if term is None or term.kind is Kind.ANY:
        return True
    if term.kind is Kind.VARIABLE and number is not None:
        found.append((term.text, Value("number", (number, None))))
        return True
    return term.kind is Kind.NUMBER and term.number == number


def joined(bound: dict[str, Value], more: Bindings) -> dict[str, Value] | None:
    """Returns None if a variable would stand for two things."""
    both = bound
    for name, value in more:
        if (earlier := both.get(name)) is None:
            both = both.copy()
            both[name] = value
        elif earlier != value:
            return None
    return both
