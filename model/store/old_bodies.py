"""Works out the facts of the bodies that formats 1 and 2 stored, as an ingest does for a new body."""

import json
from typing import Final

from sqlalchemy import Connection, insert

from codegendb.model.body_facts import facts_of_body
from codegendb.model.records import Function
from codegendb.model.schema.driver import driver
from codegendb.model.schema.pools import TABLES
from codegendb.model.store.bodies import Shapes, blocks_of

_BODIES: Final = """SELECT body_id, min(isa), (SELECT opcode_counts FROM _body WHERE id = body_id)
FROM _definition GROUP BY body_id"""
_SHAPE_IDS: Final = "SELECT shape_id FROM _instruction WHERE body_id = ? ORDER BY idx"


def add_facts_of_old_bodies(connection: Connection) -> None:
    database = driver(connection)
    shapes = Shapes(database)
    for body_id, isa, opcode_counts in database.execute(_BODIES):
        function, blocks = Function("", isa), blocks_of(database, body_id)
        function.shapes = shapes.of([shape_id for (shape_id,) in database.execute(_SHAPE_IDS, (body_id,))])
        function.block_starts = [block.first_idx for block in blocks]
        function.successors = [block.successors for block in blocks]
        headers, depths = [block.loop_header for block in blocks], [block.loop_depth for block in blocks]
        for table, columns in facts_of_body(function, headers, depths, json.loads(opcode_counts)).items():
            rows = [
                dict(zip(columns, row, strict=True), body_id=body_id) for row in zip(*columns.values(), strict=True)
            ]
            connection.execute(insert(TABLES[table]), rows)
