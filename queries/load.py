"""A stored function, as the record that its reader made."""

import json
import sqlite3
from typing import Any, Final

from codegendb.model.cache import make_room
from codegendb.model.errors import CodegendbError
from codegendb.model.records import Call, Function, Operand, Shape
from codegendb.model.schema.packing import NAMES_SQL, REFS_SQL

_HEADER: Final = (
    *("parent", "linkage", "section", "signature", "attributes", "line", "address", "size"),
    *("frame_size", "frame_is_dynamic", "spills", "reloads", "source_file", "source_line"),
)
_PLAIN_SHAPE_FIELDS: Final = (
    *("flags", "type", "category", "extension", "features", "vector_bits", "flow", "attributes", "reads", "writes"),
)
_CACHED_SHAPES: Final = 200_000


class Loader:
    """Loads functions from one connection. Equal shapes are one object, with their memos."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._shapes: dict[int, Shape] = {}

    def function(self, function_id: int) -> Function:
        header = self._rows(f"name, isa, {', '.join(_HEADER)} FROM main.functions WHERE function_id = ?", function_id)
        if not header:
            raise CodegendbError(f"there is no function with id {function_id}")
        name, isa, *values = header[0]
        function = Function(name, isa)
        for field, value in zip(_HEADER, values, strict=True):
            setattr(function, field, bool(value) if field == "frame_is_dynamic" and value is not None else value)
        [(body, label_set, source_map, referents)] = self._rows(
            """d.body_id, label_set_id, source_map_id, (SELECT text FROM _text WHERE id = referents_id)
            FROM _function f JOIN _definition d ON d.id = f.definition_id WHERE f.id = ?""",
            function_id,
        )
        function.referents = json.loads(referents or "{}")
        function.labels = self._rows("idx, name FROM _label WHERE label_set_id = ? ORDER BY pos", label_set)
        self._load_body(function, body)
        if source_map is not None:
            self._load_sources(function, source_map)
        return function

    def _rows(self, select: str, key: object) -> list[Any]:
        return self._connection.execute("SELECT " + select, (key,)).fetchall()

    def _load_body(self, function: Function, body: int) -> None:
        rows = self._rows(
            f"""shape_id, line_offset, byte_offset, size, comment, target,
            {NAMES_SQL.format("names")}, {REFS_SQL.format("refs")} FROM _instruction WHERE body_id = ? ORDER BY idx""",
            body,
        )
        if rows:
            shape_ids, *columns = zip(*rows, strict=True)
            self._load_shapes(set(shape_ids))
            function.shapes = [self._shapes[shape_id] for shape_id in shape_ids]
            fields = ("line_offsets", "offsets", "sizes", "comments", "targets", "names", "refs")
            for field, column in zip(fields, columns, strict=True):
                if column.count(None) < len(column):
                    setattr(function, field, list(column))
        blocks = self._rows("first_idx, successors FROM _block WHERE body_id = ? ORDER BY block", body)
        function.block_starts = [first for first, _ in blocks]
        function.successors = json.loads("[" + ",".join(successors for _, successors in blocks) + "]")

    def _load_shapes(self, shape_ids: set[int]) -> None:
        make_room(self._shapes, _CACHED_SHAPES)
        operands: dict[int, list[Operand]] = {key: [] for key in shape_ids if key not in self._shapes}
        if not operands:
            return
        wanted, among = json.dumps(list(operands)), "IN (SELECT value FROM json_each(?))"
        for shape_id, *fields in self._rows(
            f"""shape_id, {", ".join(Operand._fields)} FROM _shape_operand JOIN _operand o ON o.id = operand_id
            WHERE shape_id {among} ORDER BY shape_id, pos""",
            wanted,
        ):
            operands[shape_id].append(Operand(*fields))
        for shape_id, text, opcode, mnemonic, call_kind, callee, is_tail, anonymous, *plain in self._rows(
            f"""s.id, text, opcode, mnemonic, call_kind, callee, is_tail, anonymous, {", ".join(_PLAIN_SHAPE_FIELDS)}
            FROM _shape s JOIN _operation op ON op.id = operation_id WHERE s.id {among}""",
            wanted,
        ):
            self._shapes[shape_id] = Shape(
                text,
                opcode,
                mnemonic,
                tuple(operands[shape_id]),
                call=Call(call_kind, callee, bool(is_tail)) if call_kind else None,
                anonymous=tuple(json.loads(anonymous)) if anonymous else (),
                **dict(zip(_PLAIN_SHAPE_FIELDS, plain, strict=True)),
            )

    def _load_sources(self, function: Function, source_map: int) -> None:
        file = "(SELECT text FROM _text WHERE id = file_id)"
        function.sources = [None] * len(function.shapes)
        for row in self._rows(f"idx, {file}, line, col, site FROM _source WHERE source_map_id = ?", source_map):
            function.sources[row[0]] = row[1:]
        function.inline_sites = self._rows(
            f"""(SELECT name FROM _name WHERE id = name_id), {file}, line, json_extract(chain, '$[1]')
            FROM _inline_site WHERE source_map_id = ? ORDER BY site""",
            source_map,
        )
