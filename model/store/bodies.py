"""Reads a stored body's shapes and blocks back into records. This needs no SQLAlchemy."""

import json
import sqlite3
from collections.abc import Collection, Iterable, Sequence
from typing import Any, Final, NamedTuple

from codegendb.model.cache import make_room
from codegendb.model.loops import Block
from codegendb.model.records import Call, Operand, Register, Shape
from codegendb.model.referent_json import anonymous_from_json

_CACHED_SHAPES: Final = 200_000  # about 100 MB
_BLOCKS: Final = (
    "SELECT first_idx, n_instructions, loop_header, loop_depth FROM _block WHERE body_id = ? ORDER BY block"
)
_SUCCESSORS: Final = """SELECT '[[' || coalesce(group_concat(successors), '') || '],' || json_group_array(owner) || ']'
FROM (SELECT successors, coalesce(successors_of, block) AS owner FROM _block WHERE body_id = ? ORDER BY block)"""
_OPERAND_IDS: Final = """SELECT json_group_array(operand_id)
FROM (SELECT operand_id FROM _shape_operand WHERE shape_id = s.id ORDER BY pos)"""


class _Operation(NamedTuple):
    """The fields of a `Shape` that do not depend on its operands."""

    opcode: str
    mnemonic: str
    flags: str
    type: str | None
    element_type: str | None
    category: str | None
    extension: str | None
    features: str | None
    vector_bits: int | None
    flow: str
    call_kind: str | None
    is_tail: int | None
    attributes: str | None
    reads: str | None
    writes: str | None


def blocks_of(connection: sqlite3.Connection, body_id: int) -> list[Block]:
    """The successors are a query of their own, as SQLite then joins them into one JSON text that is parsed once."""
    rows = zip(connection.execute(_BLOCKS, (body_id,)).fetchall(), successors_of(connection, body_id), strict=True)
    return [Block(first, count, successors, header, depth) for (first, count, header, depth), successors in rows]


def successors_of(connection: sqlite3.Connection, body_id: int) -> list[list[int]]:
    """Blocks that share their successors get the same list."""
    own, owners = json.loads(connection.execute(_SUCCESSORS, (body_id,)).fetchone()[0])
    return [own[owner] for owner in owners]


def patches_of(connection: sqlite3.Connection, patch_ids: Collection[int]) -> dict[int, dict[int, int]]:
    """Returns each patch: by idx, the ids of the shapes that take the place of a body's blanks."""
    query = "SELECT body_id, idx, shape_id FROM json_each(?) j CROSS JOIN _instruction ON body_id = j.value"
    patches: dict[int, dict[int, int]] = {each: {} for each in patch_ids}
    for patch_id, idx, shape_id in connection.execute(query, (json.dumps(list(patch_ids)),)):
        patches[patch_id][idx] = shape_id
    return patches


def registers_of(connection: sqlite3.Connection, isa: str) -> dict[str, Register]:
    """Returns the ISA's registers by name."""
    rows = connection.execute("SELECT name, family, register_class, bits FROM _register WHERE isa = ?", (isa,))
    return {row[0]: Register(*row) for row in rows}


class Shapes:
    """Loads shapes from one connection. Equal shapes are one object, with their memos."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._shapes: dict[int, Shape] = {}
        self._operands: dict[int, Operand] = {}
        self._operations: dict[int, _Operation] = {}

    def of(self, shape_ids: Sequence[int]) -> list[Shape]:
        self.load(set(shape_ids))
        return [self._shapes[shape_id] for shape_id in shape_ids]

    def loaded(self, shape_id: int) -> Shape | None:
        return self._shapes.get(shape_id)

    def with_opcodes(self, shape_ids: Iterable[int], opcodes: Iterable[str]) -> dict[str, list[int]]:
        """Returns those that have one of the opcodes, by opcode. This is far quicker than loading them."""
        rows = self._rows(
            "op.opcode, json_group_array(s.id)",
            """_shape s ON s.id = j.value AND +s.operation_id IN (
              SELECT id FROM _operation WHERE opcode IN (SELECT value FROM json_each(?)))
            CROSS JOIN _operation op ON op.id = s.operation_id GROUP BY op.opcode""",
            shape_ids,
            json.dumps(list(opcodes)),
        )
        return {opcode: json.loads(ids) for opcode, ids in rows}

    def load(self, shape_ids: set[int]) -> None:
        make_room(self._shapes, _CACHED_SHAPES)
        if not (new := shape_ids.difference(self._shapes)):
            return
        rows = self._rows(
            f"s.id, s.operation_id, s.text, s.callee, s.anonymous, ({_OPERAND_IDS})", "_shape s ON s.id = j.value", new
        )
        operand_ids: list[list[int]] = json.loads("[" + ",".join([row[-1] for row in rows]) + "]")
        self._load_parts(self._operations, _Operation, "_operation", {row[1] for row in rows})
        self._load_parts(self._operands, Operand, "_operand", {each for ids in operand_ids for each in ids})
        for (shape_id, operation_id, text, callee, anonymous, _), ids in zip(rows, operand_ids, strict=True):
            operation = self._operations[operation_id]
            names, reaches_place = anonymous_from_json(anonymous)
            self._shapes[shape_id] = Shape(
                text,
                operation.opcode,
                operation.mnemonic,
                tuple([self._operands[each] for each in ids]),
                flags=operation.flags,
                type=operation.type,
                element_type=operation.element_type,
                category=operation.category,
                extension=operation.extension,
                features=operation.features,
                vector_bits=operation.vector_bits,
                flow=operation.flow,
                call=Call(operation.call_kind, callee, bool(operation.is_tail)) if operation.call_kind else None,
                attributes=operation.attributes,
                reads=operation.reads,
                writes=operation.writes,
                anonymous=names,
                reaches_place=reaches_place,
            )

    def _load_parts(self, known: dict[int, Any], record: Any, table: str, ids: set[int]) -> None:
        """Many shapes share an operation or an operand, so each is read once, into a record of its columns' names."""
        make_room(known, _CACHED_SHAPES)
        if new := ids.difference(known):
            columns = ", ".join([f"part.{name}" for name in ("id", *record._fields)])
            for row in self._rows(columns, f"{table} part ON part.id = j.value", new):
                known[row[0]] = record._make(row[1:])

    def _rows(self, columns: str, joined: str, ids: Iterable[int], *more: str) -> list[Any]:
        query = f"SELECT {columns} FROM json_each(?) j CROSS JOIN {joined}"
        return self._connection.execute(query, (json.dumps(sorted(ids)), *more)).fetchall()
