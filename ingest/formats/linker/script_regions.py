"""Works out the regions of a linker script for one program."""

import operator
from collections.abc import Callable, Mapping
from typing import Final

from codegendb.ingest.common.numbers import aligned, wrapped
from codegendb.ingest.formats.linker.script import Declaration, Definition, Expression, LinkerScript, Operation
from codegendb.model.memory.regions import Region

_MASK: Final = (1 << 64) - 1


def _quotient(left: int, right: int) -> int:
    left, right = wrapped(left, 64), wrapped(right, 64)
    return abs(left) // abs(right) * (1 if (left < 0) == (right < 0) else -1)


_UNARY: Final[dict[str, Callable[[int], int]]] = {
    "-": operator.neg,
    "+": operator.pos,
    "~": operator.invert,
    "!": operator.not_,
    "ABSOLUTE": operator.pos,
    "LOG2CEIL": lambda number: max(number - 1, 0).bit_length(),
}
_BINARY: Final[dict[str, Callable[[int, int], int]]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": _quotient,
    "%": lambda left, right: left - _quotient(left, right) * right,
    "<<": lambda left, right: left << right % 64,
    ">>": lambda left, right: left >> right % 64,
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
    "&&": lambda left, right: bool(left and right),
    "||": lambda left, right: bool(left or right),
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "MAX": max,
    "MIN": min,
    "ALIGN": lambda value, alignment: aligned(value, alignment) if alignment > 1 else value,
}


class NoValue(Exception):
    """Why an expression has no value. Unless the script `is_at_fault`, a program with its symbols would have one."""

    def __init__(self, reason: str, is_at_fault: bool = True, line: str | None = None) -> None:
        self.reason = reason
        self.is_at_fault = is_at_fault
        self.line = line


class Evaluation:
    """A symbol that the program holds has the value with which it was linked, which outranks the script's."""

    def __init__(self, script: LinkerScript, symbols: Mapping[str, int] | None) -> None:
        """`symbols` is None for a stripped program."""
        self.overruled: list[Definition] = []  # plain numbers that the program was not linked with
        self._script = script
        self._symbols = symbols
        self._values: dict[str, int | NoValue] = {}
        self._regions: dict[str, Region | NoValue] = {}

    def regions(self) -> list[Region]:
        """Raises NoValue. The second pass serves a `MEMORY` that comes before the symbols that it uses."""
        for statement in self._script.statements:
            self._run(statement)
        for statement in self._script.statements:
            if isinstance(statement, Declaration):
                self._run(statement)
        last = {each.symbol: each for each in self._script.statements if isinstance(each, Definition)}
        self.overruled = [
            each
            for name, each in last.items()
            if isinstance(each.value, int) and not each.is_provided and self._values[name] != each.value
        ]
        found = []
        for region in self._regions.values():
            if isinstance(region, NoValue):
                raise region
            found.append(region)
        return found

    def _run(self, statement: Definition | Declaration) -> None:
        try:
            if isinstance(statement, Definition):
                self._values[statement.symbol] = self._defined(statement)
            else:
                origin, length = self._value(statement.origin), self._value(statement.length)
                self._regions[statement.region] = Region(statement.region, origin, length, statement.attributes)
        except NoValue as error:
            failure = NoValue(error.reason, error.is_at_fault, error.line or statement.line)
            if isinstance(statement, Definition):
                self._values[statement.symbol] = failure
            else:
                self._regions[statement.region] = failure

    def _defined(self, definition: Definition) -> int:
        name = definition.symbol
        if self._symbols is not None and name in self._symbols:
            return self._symbols[name]
        is_overridden = definition.is_provided and self._is_defined(name)
        return self._value(name if is_overridden else definition.value)

    def _is_defined(self, name: str) -> bool:
        if name in self._values:
            return True
        if self._symbols is None:
            raise NoValue(f"the program is stripped, so it is not known what {name} was when it was linked", False)
        return name in self._symbols

    def _value(self, expression: Expression) -> int:
        if isinstance(expression, int):
            return expression & _MASK
        if not isinstance(expression, str):
            return int(self._result(expression)) & _MASK
        if not self._is_defined(expression):
            raise NoValue(f"neither the script nor the program defines {expression}")
        value = self._values[expression] if expression in self._values else (self._symbols or {})[expression]
        if isinstance(value, NoValue):
            raise value
        return value

    def _result(self, operation: Operation) -> int:
        name, operands = operation.operator, operation.operands
        if name == "?":
            return self._value(operands[1] if self._value(operands[0]) else operands[2])
        if name == "DEFINED":
            return self._is_defined(str(operands[0]))
        if name in ("ORIGIN", "LENGTH"):
            region = self._region(str(operands[0]))
            return region.origin if name == "ORIGIN" else region.length
        if len(operands) == 1 and name in _UNARY:
            return _UNARY[name](self._value(operands[0]))
        if len(operands) != 2 or name not in _BINARY:
            raise NoValue(f"a region that depends on {name} cannot be worked out")
        try:
            return _BINARY[name](self._value(operands[0]), self._value(operands[1]))
        except ZeroDivisionError:
            raise NoValue("it divides by zero") from None

    def _region(self, name: str) -> Region:
        region = self._regions.get(self._script.aliases.get(name, name), NoValue(f"there is no region {name}"))
        if isinstance(region, NoValue):
            raise region
        return region
