"""Loads a stored function whole, with all that its record holds."""

import sqlite3
from typing import Any, Final

from codegendb.model.errors import CodegendbError
from codegendb.model.records import Function
from codegendb.model.referent_json import from_json
from codegendb.model.schema.packing import NAMES_SQL, REFS_SQL
from codegendb.model.store.bodies import Shapes, blocks_of, patches_of

_HEADER: Final = (
    *("parent", "linkage", "section", "signature", "attributes", "line", "address", "size"),
    *("frame_size", "frame_is_dynamic", "spills", "reloads", "source_file", "source_line", "has_stack_protector"),
    *("unexpanded", "n_expanded"),
)
_FLAGS: Final = ("frame_is_dynamic", "has_stack_protector")


class Loader:
    """Loads functions from one connection. Equal shapes are one object, with their memos."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._shapes = Shapes(connection)

    def function(self, function_id: int) -> Function:
        header = self._rows(f"name, isa, {', '.join(_HEADER)} FROM main.functions WHERE function_id = ?", function_id)
        if not header:
            raise CodegendbError(f"there is no function with id {function_id}")
        name, isa, *values = header[0]
        function = Function(name, isa)
        for field, value in zip(_HEADER, values, strict=True):
            setattr(function, field, bool(value) if field in _FLAGS and value is not None else value)
        [(body, n_instructions, patch, label_set, source_map, referents)] = self._rows(
            """d.body_id, (SELECT n_instructions FROM _body WHERE id = d.body_id), d.patch_id, label_set_id,
              source_map_id, (SELECT text FROM _text WHERE id = referents_id)
            FROM _function f JOIN _definition d ON d.id = f.definition_id WHERE f.id = ?""",
            function_id,
        )
        function.labels = self._rows("idx, name FROM _label WHERE label_set_id = ? ORDER BY pos", label_set)
        patched = patches_of(self._connection, [patch])[patch] if patch else {}
        self._load_body(function, body, patched)
        if len(function.shapes) != n_instructions:
            raise CodegendbError(f"the database lacks the code of {name}; `codegendb verify` tells more")
        function.referents = from_json(referents or "{}", [function.shapes[idx] for idx in patched])
        if source_map is not None:
            self._load_sources(function, source_map)
        return function

    def _rows(self, select: str, key: object) -> list[Any]:
        return self._connection.execute("SELECT " + select, (key,)).fetchall()

    def _load_body(self, function: Function, body: int, patch: dict[int, int]) -> None:
        rows = self._rows(
            f"""shape_id, line_offset, byte_offset, size, comment, target,
            {NAMES_SQL.format("names")}, {REFS_SQL.format("refs")} FROM _instruction WHERE body_id = ? ORDER BY idx""",
            body,
        )
        if rows:
            shape_ids, *columns = zip(*rows, strict=True)
            function.shapes = self._shapes.of([patch.get(idx, each) for idx, each in enumerate(shape_ids)])
            fields = ("line_offsets", "offsets", "sizes", "comments", "targets", "names", "refs")
            for field, column in zip(fields, columns, strict=True):
                if column.count(None) < len(column):
                    setattr(function, field, list(column))
        blocks = blocks_of(self._connection, body)
        function.block_starts = [block.first_idx for block in blocks]
        function.successors = [block.successors for block in blocks]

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
