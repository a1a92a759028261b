"""Reads a stored body only as far as it is looked at, since a search passes over most instructions."""

import json
import sqlite3
from bisect import bisect_right
from collections.abc import Sequence
from typing import Final

from codegendb.model.flow.conventions import Context, has_other_convention, is_rust
from codegendb.model.flow.usage import Usages
from codegendb.model.junctions import shared_successors, with_junctions
from codegendb.model.records import Register, Shape
from codegendb.model.schema.packing import REFS_SQL
from codegendb.model.store.bodies import Shapes, patches_of, registers_of, successors_of
from codegendb.model.targets import target_of

IS_AS_WRITTEN: Final = "d.unexpanded ISNULL AND d.n_expanded ISNULL"
# The arguments of `context_of`, in a query with the aliases of `FROM_FUNCTION` and the file's unit as `u`.
CONTEXT_COLUMNS: Final = f"""d.isa, n.name, u.target, u.producer, (SELECT kind FROM _binary WHERE unit_id = u.id),
  {IS_AS_WRITTEN},
  f.body_id IN (SELECT i.body_id FROM _operation op CROSS JOIN _shape s ON s.operation_id = op.id
    CROSS JOIN _instruction i ON i.shape_id = s.id WHERE op.flow = 'call' AND op.call_kind ISNULL)"""
_SHAPE_IDS: Final = "SELECT shape_id AS number FROM _instruction WHERE body_id = j.value ORDER BY idx"
_STARTS: Final = "SELECT first_idx AS number FROM _block WHERE body_id = j.value ORDER BY block"
_REFERENCES: Final = f"""SELECT '[' || coalesce(group_concat(coalesce(array, '[]')), '') || ']'
FROM (SELECT {REFS_SQL.format("refs")} AS array FROM _instruction WHERE body_id = ? ORDER BY idx)"""
_SHAPES_AHEAD: Final = 16  # one query for so many takes little longer than one for a single shape


def context_of(
    isa: str,
    name: str,
    target: str | None,
    producer: str | None,
    kind: str | None,
    is_as_written: int,
    calls_label: int,
) -> Context:
    """`kind` is that of a binary. A function that calls its own label has returns that follow no convention."""
    if isa == "llvm":
        return Context(isa)
    return Context(
        isa,
        target,
        is_binary=kind is not None,
        is_rust=is_rust(name, producer),
        has_other_convention=bool(calls_label) or has_other_convention(name, target_of(isa)),
        spares_registers=kind not in (None, "object") or "GCC" in (producer or ""),
        is_as_written=bool(is_as_written),
    )


class Code:
    """A function's instructions. `Reader.codes` makes it."""

    def __init__(self, connection: sqlite3.Connection, shapes: Shapes, body_id: int, shape_ids: list[int]) -> None:
        self._connection = connection
        self._shapes = shapes
        self.body_id = body_id
        self.shape_ids = shape_ids
        # These are read when first asked for. Compiled classes cannot have a `cached_property`.
        self._references: list[list[int | None]] | None = None
        self._starts: list[int] | None = None
        self._successors: list[list[int]] | None = None
        self._graph: list[list[int]] | None = None

    @property
    def references(self) -> list[list[int | None]]:
        """Returns what each IR instruction's local names mean, as `Function.refs` has it."""
        if self._references is None:
            self._references = json.loads(self._connection.execute(_REFERENCES, (self.body_id,)).fetchone()[0])
        return self._references

    def shape(self, idx: int) -> Shape:
        found = self._shapes.loaded(self.shape_ids[idx])
        return self._shapes.of(self.shape_ids[idx : idx + _SHAPES_AHEAD])[0] if found is None else found

    def all_shapes(self) -> list[Shape]:
        return self._shapes.of(self.shape_ids)

    @property
    def starts(self) -> list[int]:
        if self._starts is None:
            self._starts = _numbers_by_body(self._connection, _STARTS, [self.body_id])[0]
        return self._starts

    @starts.setter
    def starts(self, starts: list[int]) -> None:
        self._starts = starts

    @property
    def successors(self) -> list[list[int]]:
        if self._successors is None:
            self._successors = successors_of(self._connection, self.body_id)
        return self._successors

    @property
    def graph(self) -> list[list[int]]:
        """Returns the successors, with junctions after the last block."""
        if self._graph is None:
            self._graph = with_junctions(self.successors, shared_successors(self.successors))
        return self._graph

    def block_at(self, idx: int) -> int:
        return bisect_right(self.starts, idx) - 1

    def end_of(self, block: int) -> int:
        return self.starts[block + 1] if block + 1 < len(self.starts) else len(self.shape_ids)


class Reader:
    """Reads bodies through one connection, and keeps what they have in common."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection
        self.shapes = Shapes(connection)
        self._registers: dict[str, dict[str, Register]] = {}
        self._usages: dict[tuple[str, str, bool, bool], Usages] = {}
        self._by_context: dict[Context, Usages] = {}  # where the code has no say in the convention

    def codes(self, body_ids: list[int], patch_ids: Sequence[int | None] = ()) -> list[Code]:
        """Without its patch, a body has blanks for the instructions that hold numbered names."""
        bodies = _numbers_by_body(self.connection, _SHAPE_IDS, body_ids)
        patches = patches_of(self.connection, set(filter(None, patch_ids)))
        for shape_ids, patch_id in zip(bodies, patch_ids, strict=False):
            for idx, shape_id in patches[patch_id].items() if patch_id else ():
                shape_ids[idx] = shape_id
        return [Code(self.connection, self.shapes, body_ids[n], shape_ids) for n, shape_ids in enumerate(bodies)]

    def load_starts(self, codes: list[Code]) -> None:
        """This is several times quicker than letting each read its own."""
        bodies = _numbers_by_body(self.connection, _STARTS, [code.body_id for code in codes])
        for code, starts in zip(codes, bodies, strict=True):
            code.starts = starts

    def registers(self, isa: str) -> dict[str, Register]:
        if isa not in self._registers:
            self._registers[isa] = registers_of(self.connection, isa)
        return self._registers[isa]

    def usages(self, context: Context, code: Code) -> Usages:
        """The function must be machine code whose context `has_data_flow`."""
        if (known := self._by_context.get(context)) is not None:
            return known
        target = target_of(context.isa)
        is_in_doubt = not context.is_binary and any(each.telltale_registers for each in target.conventions)
        convention = target.convention_of(code.all_shapes() if is_in_doubt else [], context.file_target)
        assert convention is not None
        key = (context.isa, convention.name, context.is_rust, context.has_other_convention)
        if key not in self._usages:
            self._usages[key] = Usages(context, convention, self.registers(context.isa))
        if not is_in_doubt:
            self._by_context[context] = self._usages[key]
        return self._usages[key]


def _numbers_by_body(connection: sqlite3.Connection, query: str, body_ids: list[int]) -> list[list[int]]:
    """`query` selects a column `number` for the body whose id is `j.value`."""
    arrays = f"SELECT (SELECT json_group_array(number) FROM ({query})) FROM json_each(?) j"
    rows = connection.execute(arrays, (json.dumps(body_ids),))
    found: list[list[int]] = json.loads("[" + ",".join([array for (array,) in rows]) + "]")
    return found


def definitions_used(shape: Shape, references: list[int | None]) -> list[int]:
    """Returns the IR instructions whose results this one uses, once for each use. An argument is below 0."""
    slots = [each.slot for each in shape.operands if each.kind == "value" and each.slot is not None]
    return [found for slot in slots if (found := references[slot]) is not None]
