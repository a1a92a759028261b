"""Keeps the database's rows about each instruction set equal to the data in `model/targets`."""

from collections.abc import Callable, Iterable, Iterator
from typing import Final

from sqlalchemy import Connection, Table, delete, insert

from codegendb.model.schema.driver import driver
from codegendb.model.schema.tables import targets as tables
from codegendb.model.targets import STACK_PROTECTOR_CALLS, TARGETS
from codegendb.model.targets.base import LANDING_MARK, POINTER_AUTHENTICATION, STACK_PROTECTOR, Target

# The values of a table's columns, after `isa` and `pos`.
_Row = tuple[str | int | None, ...]


def _register_roles(target: Target) -> Iterator[_Row]:
    for role, names in (
        ("stack_pointer", target.stack_pointers),
        ("frame_pointer", target.frame_pointers),
        ("program_counter", target.program_counters),
        ("link", filter(None, [target.link_register])),
    ):
        yield from ((None, name, role) for name in names)
    for each in target.conventions:
        for role, runs in (("argument", each.arguments), ("result", each.results), ("saved", (each.saved,))):
            yield from ((each.name, name, role) for run in runs for name in run)


def _baselines(target: Target) -> Iterator[_Row]:
    return ((each.name, each.level, extension) for each in target.baselines for extension in each.extensions)


def _baseline_opcodes(target: Target) -> Iterator[_Row]:
    return ((each.name, opcode) for each in target.baselines for opcode in each.opcodes)


def _encodings(target: Target) -> Iterator[_Row]:
    for each in target.encodings:
        if each.size or each.bits:
            yield each.extension, each.size, None, None, each.bits
        yield from ((each.extension, None, opcode, None, None) for opcode in each.opcodes)
        yield from ((each.extension, None, None, register, None) for register in each.registers)


def _hardening_marks(target: Target) -> Iterator[_Row]:
    yield from ((STACK_PROTECTOR, name) for name in STACK_PROTECTOR_CALLS)
    yield from ((LANDING_MARK, name) for name in target.landing_marks)
    yield from ((POINTER_AUTHENTICATION, name) for name in target.return_signing)


TARGET_TABLES: Final[dict[Table, Callable[[Target], Iterable[_Row]]]] = {
    tables.REGISTER_ROLE: _register_roles,
    tables.BASELINE: _baselines,
    tables.BASELINE_OPCODE: _baseline_opcodes,
    tables.ENCODING: _encodings,
    tables.COMPATIBLE_OPCODE: lambda target: [(opcode,) for opcode in target.compatible_opcodes],
    tables.PROCESSOR_CHECK: lambda target: target.processor_checks,
    tables.HARDENING_MARK: _hardening_marks,
}


def store_targets(connection: Connection) -> None:
    """Rewrites only what differs. The rows of an ISA that only a later release knows stay, as its code does."""
    database = driver(connection)
    for table, rows_of in TARGET_TABLES.items():
        rows = [(isa, pos, *row) for isa in sorted(TARGETS) for pos, row in enumerate(rows_of(TARGETS[isa]))]
        stored = [row for row in database.execute(f"SELECT * FROM {table.name} ORDER BY isa, pos") if row[0] in TARGETS]
        if stored != rows:
            if stored:
                connection.execute(delete(table).where(table.c.isa.in_(TARGETS)))
            database.executemany(insert(table).compile(connection).string, rows)
