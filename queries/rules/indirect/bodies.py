"""What a function's code shows of its indirect calls, and of where it puts the addresses that it names."""

import sqlite3
from collections.abc import Callable, Iterator
from functools import cache, cached_property, lru_cache
from typing import Final, NamedTuple

from codegendb.model.effects import semantics_of
from codegendb.model.expressions import ARGUMENT, FRAME, JOIN, SYMBOL, Atom, Expression, Expressions, lost_in_calls
from codegendb.model.records import CALL, RETURN, Function, Register, Shape
from codegendb.model.store.bodies import registers_of
from codegendb.model.targets import TARGETS
from codegendb.model.targets.base import Convention
from codegendb.queries.contents.loader import Loader
from codegendb.queries.contents.stored import Entry

_MOST_JOINED: Final = 32  # values that are followed back from one place; this keeps time linear
_MOST_PUSHED: Final = 8  # words of arguments on the stack that are looked at
_KEPT_BODIES: Final = 64
# `this` comes first, or else after the address for a large result.
_PLACES_OF_THIS: Final = 2


class Address(NamedTuple):
    """An address is so many bytes past a variable, or else past a pointer that is not known."""

    variable: str | None
    offset: int
    is_indexed: bool = False
    stride: int = 0  # of the index, in bytes; 0 if the code does not show it


class Argument(NamedTuple):
    register: str
    offset: int = 0  # if the register is the stack pointer, how far above it the argument lies on entry


# Where a function gets an address from: the name of a symbol, or one of its own arguments.
Source = str | Argument


class CallForm(NamedTuple):
    """One way in which a call gets its target."""

    address: Address | None = None  # from which it is loaded, outside the stack
    word: int = 0  # the bytes that are loaded
    is_virtual: bool = False  # the pointer was loaded from an object, and the callee is given that object
    source: Source | None = None  # where it comes from, if it is not loaded


class Handover(NamedTuple):
    """A value is passed to a callee as an argument, or else it is stored at an address."""

    callee: str = ""
    argument: Argument | None = None
    address: Address = Address(None, 0)
    base: object = None  # equal for the stores of one function that go through one pointer


class Bodies:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._loader = Loader(connection)
        self._registers = cache(lambda isa: registers_of(connection, isa))
        self._bodies = lru_cache(_KEPT_BODIES)(self._load)
        self._forms: dict[int, dict[int, list[CallForm]]] = {}

    def body(self, entry: Entry) -> "Body | None":
        """Returns None for IR, and for an ISA whose instructions are not described."""
        return self._bodies(entry.function_id, entry.kind, entry.file.target)

    def forms(self, entry: Entry) -> dict[int, list[CallForm]]:
        """Returns the forms of each of the function's indirect calls and jumps, by idx."""
        if entry.function_id not in self._forms:
            body = self.body(entry)
            self._forms[entry.function_id] = {} if body is None else body.forms
        return self._forms[entry.function_id]

    def forms_at(self, entry: Entry, idx: int) -> list[CallForm]:
        return self.forms(entry).get(idx) or [CallForm()]

    def _load(self, function_id: int, isa: str, target: str | None) -> "Body | None":
        if isa not in TARGETS:
            return None
        function = self._loader.function(function_id)
        convention = TARGETS[isa].convention_of(function.shapes, target)
        return Body(function, convention, self._registers(isa)) if convention and function.shapes else None


class Body:
    def __init__(self, function: Function, convention: Convention, registers: dict[str, Register]) -> None:
        self._function = function
        self._convention = convention
        self._semantics = semantics_of(function.isa, convention.bits, registers)

    @cached_property
    def _expressions(self) -> Expressions:
        lost = [name for name in lost_in_calls(self._semantics) if name not in self._convention.saved]
        return Expressions(self._function, self._semantics, lost, True, [])

    @cached_property
    def forms(self) -> dict[int, list[CallForm]]:
        return {idx: self._forms_at(idx) for idx, shape in enumerate(self._function.shapes) if _is_indirect(shape)}

    def handovers(self) -> Iterator[tuple[Source, Handover]]:
        """Yields what it does with its arguments and with the addresses that it names, but for keeping them in its
        frame.
        """
        for address, value in self._stored():
            for source in self._sources(value) if not self._is_in_stack(address) else ():
                for at in self._addresses(address):
                    yield source, Handover(address=at, base=frozenset(address.terms))
        for idx, shape in enumerate(self._function.shapes):
            if shape.call is not None and shape.call.callee is not None:
                for argument, value in self._arguments(idx):
                    yield from ((source, Handover(shape.call.callee, argument)) for source in self._sources(value))

    def only_calls(self, holds: Callable[[Address], bool], holds_code: Callable[[Address], bool]) -> bool:
        """Returns whether it calls through a table, and lets neither the table's address nor a function's from it get
        away.

        `holds` says whether an address lies in the table, and `holds_code` whether a function's address may lie there.
        """
        own = {
            idx
            for idx, forms in self.forms.items()
            if all(form.address is not None and holds(form.address) for form in forms)
        }
        if not own or self._copies(holds, holds_code, own):
            return False
        expressions, convention = self._expressions, self._convention
        work = [value for _, value in self._stored()]
        for idx, shape in enumerate(self._function.shapes):
            if idx not in own and (shape.flow == CALL or shape.call is not None):
                work += [value for _, value in self._arguments(idx)]
            elif shape.flow == RETURN:
                work.append(expressions.register(idx, convention.results[0][0]))
        seen: set[Atom] = set()
        while work:
            value = work.pop()
            if any(map(holds, self._addresses(value))):
                return False
            for atom in value.terms.keys() - seen:
                seen.add(atom)
                if atom.address is None:
                    work += expressions.sources(atom)
                elif any(map(holds_code, self._addresses(atom.address))):
                    return False
        return True

    def _copies(self, holds: Callable[[Address], bool], holds_code: Callable[[Address], bool], calls: set[int]) -> bool:
        """Returns whether it reads a table's functions in a way that is not followed, as into a vector register."""
        for idx, shape in enumerate(self._function.shapes):
            is_read = idx not in calls and shape.category != "compare"
            for access in [each for each in self._semantics.effects(shape).accesses if is_read and each.is_read]:
                is_wide = not 0 < access.part_size() <= self._semantics.word
                addresses = self._addresses(self._expressions.sum(idx, access.address))
                if (is_wide or not access.loaded) and any(map(holds if is_wide else holds_code, addresses)):
                    return True
        return False

    def _stored(self) -> Iterator[tuple[Expression, Expression]]:
        """Yields the address and the value of each word that it stores."""
        expressions = self._expressions
        for idx, shape in enumerate(self._function.shapes):
            effects = self._semantics.effects(shape)
            for access in [each for each in effects.accesses if each.is_written]:
                for position, value in enumerate(access.stored):
                    offset = Expression({}, position * access.part_size())
                    yield expressions.sum(idx, access.address).plus(offset), expressions.stored(idx, value)

    def _arguments(self, idx: int) -> Iterator[tuple[Argument, Expression]]:
        """Yields all that a call may pass: first in registers, and then on the stack."""
        semantics = self._semantics
        for name in self._convention.arguments[0]:
            yield Argument(name), self._expressions.register(idx, name)
        is_return_pushed = semantics.target.link_register is None and self._function.shapes[idx].flow == CALL
        for offset in range(0, _MOST_PUSHED * semantics.word, semantics.word):
            on_entry = offset + (semantics.word if is_return_pushed else 0)
            yield Argument(semantics.stack_pointer, on_entry), self._expressions.pushed(idx, offset)

    def _sources(self, value: Expression) -> list[Source]:
        return [source for each in self._alternatives(value) if (source := self._source(each)) is not None]

    def _source(self, value: Expression) -> Source | None:
        atom, pointer = value.base(), self._semantics.stack_pointer
        if atom is None or atom.kind == SYMBOL:
            return None if atom is None else atom.name
        if atom.kind == ARGUMENT:
            return Argument(atom.name) if atom.name != pointer and not value.constant else None
        base = None if atom.address is None or value.constant else atom.address.base()
        is_pushed = base is not None and base.kind == ARGUMENT and base.name == pointer
        return Argument(pointer, atom.address.constant) if atom.address is not None and is_pushed else None

    def _is_in_stack(self, address: Expression) -> bool:
        pointer = self._semantics.stack_pointer
        return any(each.kind == FRAME or (each.kind == ARGUMENT and each.name == pointer) for each in address.terms)

    def _forms_at(self, idx: int) -> list[CallForm]:
        found = []
        for target in self._alternatives(self._expressions.target(idx)):
            load = target.loaded()
            if load is None or load.address is None or self._is_in_stack(load.address):
                found.append(CallForm(source=self._source(target)))
            else:
                is_virtual = self._is_virtual(idx, load.address)
                found += [CallForm(address, load.size, is_virtual) for address in self._addresses(load.address)]
        return list(dict.fromkeys(found))

    def _is_virtual(self, idx: int, slot: Expression) -> bool:
        expressions, convention = self._expressions, self._convention
        arguments = [expressions.register(idx, name) for name in convention.arguments[0][:_PLACES_OF_THIS]]
        if convention.prefers_stack:  # for a tail call, the return address lies below them
            arguments += [expressions.pushed(idx, word * self._semantics.word) for word in range(_PLACES_OF_THIS + 1)]
        arguments += [each for argument in arguments for each in self._alternatives(argument)]
        for each in self._alternatives(slot):
            table = each.base()
            if table is None or table.address is None or each.constant < 0:
                return False
            objects = [table.address, *self._alternatives(table.address)]
            if not any(argument.is_same(one) for argument in arguments for one in objects):
                return False
        return True

    def _addresses(self, value: Expression) -> list[Address]:
        found, stride = [], self._expressions.stride(value)
        for each in self._alternatives(value):
            names = [atom.name for atom, factor in each.terms.items() if factor == 1 and atom.kind == SYMBOL]
            found.append(Address(names[0] if names else None, each.constant, len(each.terms) > 1, stride))
        return found

    def _alternatives(self, value: Expression) -> list[Expression]:
        """Returns the values that meet to make this one.

        A pointer that a loop steps is its first value, plus an index.
        """
        found: list[Expression] = []
        seen: dict[Atom, int] = {}
        work, step = [value], Expression({})
        while work:
            each = work.pop()
            joins = [atom for atom, factor in each.terms.items() if factor == 1 and atom.kind == JOIN]
            if len(joins) != 1 or len(seen) >= _MOST_JOINED:
                found.append(each)
            elif joins[0] not in seen:
                seen[joins[0]] = each.constant
                rest = each.plus(Expression({joins[0]: -1}))
                work += [source.plus(rest) for source in self._expressions.sources(joins[0])]
            elif seen[joins[0]] != each.constant or each.base() is None:
                step = Expression({joins[0]: each.constant - seen[joins[0]] or 1})
        return [each.plus(step) for each in found] or [value]


def _is_indirect(shape: Shape) -> bool:
    return shape.is_indirect_jump() or (shape.call is not None and shape.call.callee is None)
