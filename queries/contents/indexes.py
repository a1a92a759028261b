"""The SQL of the searches, which go by the private tables' indexes and look at each distinct body once."""

import json
import sqlite3
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache
from itertools import islice
from typing import Final, NamedTuple

from codegendb.model.flow.code import CONTEXT_COLUMNS, IS_AS_WRITTEN, context_of
from codegendb.model.flow.conventions import Context
from codegendb.model.schema.describing import function_at, name_of, text_of
from codegendb.model.uses import TAIL_CALL

_WITH_IDS: Final = "json_each(?1) j CROSS JOIN _function f ON f.id = j.value"
_IN_FILES: Final = "json_each(?1) j CROSS JOIN _function f ON f.file_id = j.value"
_TO_UNIT: Final = """CROSS JOIN _definition d ON d.id = f.definition_id
CROSS JOIN _file fi ON fi.id = f.file_id CROSS JOIN _unit u ON u.id = fi.unit_id"""
_OPERANDS_TESTED: Final = 3  # of one instruction, in SQL
_FIRST_COUNT: Final = 2000  # instructions. It is quadrupled until it tells which are rarest.


class Holder(NamedTuple):
    """A function, as a holder of its body."""

    function_id: int
    file_id: int
    body_id: int
    patch_id: int | None
    context: Context


class Wanted(NamedTuple):
    """What SQL can tell of an instruction that a search wants."""

    opcodes: Collection[str]
    numbers: Mapping[int, Collection[int | float]]  # by its position, the values that an operand may have


class Body(NamedTuple):
    body_id: int
    instructions: int


class Listed(NamedTuple):
    """What can be told of a function without reading its body."""

    function_id: int
    body_id: int
    isa: str
    instructions: int
    opcode_counts: str
    texts_held: int


class Holdings(NamedTuple):
    function_id: int
    body_id: int
    isa: str
    file_target: str | None
    referents: str
    imports: list[str]  # one for each call of a function that its file does not define


class Neighbours(NamedTuple):
    """The ids of the functions of its own file that one refers to, and that refer to it."""

    callees: list[int]
    callers: list[int]


def opcodes(connection: sqlite3.Connection) -> list[str]:
    """Returns the opcodes of all snapshots. The next three functions span all snapshots too."""
    return [opcode for (opcode,) in connection.execute("SELECT DISTINCT opcode FROM _operation")]


def opcode_written_as(connection: sqlite3.Connection, mnemonic: str) -> str | None:
    row = connection.execute("SELECT opcode FROM _operation WHERE mnemonic = ?", (mnemonic,)).fetchone()
    return None if row is None else row[0]


def flags(connection: sqlite3.Connection) -> set[str]:
    return {flag for (flag,) in connection.execute("SELECT j.value FROM _operation, json_each(flags) j")}


def has_operand(connection: sqlite3.Connection, glob: str) -> bool:
    query = """SELECT EXISTS (SELECT 1 FROM _operand WHERE symbol GLOB ?1 AND symbol NOT NULL)
      OR EXISTS (SELECT 1 FROM _operand WHERE text GLOB ?1 OR register GLOB ?1)"""
    return bool(connection.execute(query, (glob,)).fetchone()[0])


def isas_of(connection: sqlite3.Connection, bundles: Collection[int]) -> set[str]:
    """Returns the ISAs of the functions in some bundles."""
    query = "SELECT DISTINCT isa FROM json_each(?) j CROSS JOIN _definition d ON d.bundle_id = j.value"
    return {isa for (isa,) in connection.execute(query, (json.dumps(list(bundles)),))}


def rarest(connection: sqlite3.Connection, choices: Sequence[Wanted], most: int) -> Wanted | None:
    """Returns the choice that the fewest instructions fit, or None if over `most` fit each.

    No choice is counted much further than the rarest.
    """
    searches, limit = list(map(_instructions_fitting, choices)), _FIRST_COUNT
    while True:
        limit = min(limit, most)
        counts = [
            connection.execute(f"SELECT count(*) FROM ({query} LIMIT ?)", (*given, limit + 1)).fetchone()[0]
            for query, given in searches
        ]
        if min(counts) <= limit:
            return choices[counts.index(min(counts))]
        if limit == most:
            return None
        limit *= 4


def _instructions_fitting(wanted: Wanted) -> tuple[str, list[str]]:
    """Returns a query for the body of each, and its parameters."""
    numbers = dict(islice(wanted.numbers.items(), _OPERANDS_TESTED))
    tests = [
        f"""AND EXISTS (SELECT 1 FROM _shape_operand so CROSS JOIN _operand o ON o.id = so.operand_id
          WHERE so.shape_id = s.id AND so.pos = {pos}
            AND o.value IN (SELECT value FROM json_each(?)))"""
        for pos in numbers
    ]
    query = f"""SELECT i.body_id FROM json_each(?) j CROSS JOIN _operation op ON op.opcode = j.value
      CROSS JOIN _shape s ON s.operation_id = op.id {" ".join(tests)} CROSS JOIN _instruction i ON i.shape_id = s.id"""
    return query, [json.dumps(list(each)) for each in (wanted.opcodes, *numbers.values())]


def bodies_with(connection: sqlite3.Connection, snapshot: str, wanted: Wanted) -> Iterator[Body]:
    instructions, given = _instructions_fitting(wanted)
    query = f"""SELECT id, n_instructions FROM _body b WHERE id IN ({instructions}) AND EXISTS (
      SELECT 1 FROM _function WHERE body_id = b.id AND snapshot_id = (SELECT id FROM _snapshot WHERE name = ?))"""
    return map(Body._make, connection.execute(query, (*given, snapshot)))


def bodies_of(connection: sqlite3.Connection, functions: Collection[int]) -> Iterator[Body]:
    return _bodies(connection, _WITH_IDS, functions)


def bodies_in(connection: sqlite3.Connection, files: Collection[int]) -> Iterator[Body]:
    return _bodies(connection, _IN_FILES, files)


def _bodies(connection: sqlite3.Connection, source: str, ids: Collection[int]) -> Iterator[Body]:
    query = f"SELECT id, n_instructions FROM _body WHERE id IN (SELECT f.body_id FROM {source})"
    return map(Body._make, connection.execute(query, (json.dumps(list(ids)),)))


def holders_of(
    connection: sqlite3.Connection, snapshot: str, bodies: Collection[int], with_context: bool
) -> list[Holder]:
    """Without `with_context`, a context has only the ISA, which is quicker."""
    joins = "CROSS JOIN _name n ON n.id = d.name_id CROSS JOIN _file fi ON fi.id = f.file_id"
    joins += " CROSS JOIN _unit u ON u.id = fi.unit_id"
    rows = connection.execute(
        f"""SELECT f.id, f.file_id, f.body_id, d.patch_id, {CONTEXT_COLUMNS if with_context else "d.isa"}
        FROM _snapshot sn CROSS JOIN json_each(?) j
        CROSS JOIN _function f INDEXED BY _function_by_body_id ON f.body_id = j.value AND f.snapshot_id = sn.id
        CROSS JOIN _definition d ON d.id = f.definition_id {joins if with_context else ""} WHERE sn.name = ?""",
        (json.dumps(list(bodies)), snapshot),
    )
    context = context_of if with_context else cache(Context)
    return [
        Holder(function_id, file_id, body_id, patch_id, context(*facts))
        for function_id, file_id, body_id, patch_id, *facts in rows
    ]


def count_functions(connection: sqlite3.Connection, files: Collection[int]) -> int:
    """This reads one index, where `size_of` looks up every body."""
    return int(connection.execute(f"SELECT count(*) FROM {_IN_FILES}", (json.dumps(list(files)),)).fetchone()[0])


def with_hidden_code(connection: sqlite3.Connection, files: Collection[int]) -> dict[int, str]:
    """Returns the ISA of each function in which a row may stand for other instructions, as a macro's does."""
    query = f"""SELECT f.id, d.isa FROM {_IN_FILES} CROSS JOIN _definition d ON d.id = f.definition_id
      WHERE NOT ({IS_AS_WRITTEN})"""
    return dict(connection.execute(query, (json.dumps(list(files)),)))


def size_of(connection: sqlite3.Connection, files: Collection[int]) -> tuple[int, int]:
    """Returns how many functions and instructions they have."""
    query = f"SELECT count(*), total(n_instructions) FROM {_IN_FILES} CROSS JOIN _body b ON b.id = f.body_id"
    functions, instructions = connection.execute(query, (json.dumps(list(files)),)).fetchone()
    return functions, int(instructions)


def listed(connection: sqlite3.Connection, functions: Sequence[int]) -> Iterator[Listed]:
    return _listed(connection, _WITH_IDS, functions, ())


def listed_in(connection: sqlite3.Connection, files: Sequence[int], texts: Sequence[str] = ()) -> Iterator[Listed]:
    """`texts` are looked for in the JSON of each function's referents."""
    return _listed(connection, _IN_FILES, files, texts)


def _listed(connection: sqlite3.Connection, source: str, ids: Sequence[int], texts: Sequence[str]) -> Iterator[Listed]:
    held = " + ".join([f"(instr(text, ?{number}) > 0)" for number in range(2, len(texts) + 2)])
    query = f"""SELECT f.id, b.id, d.isa, b.n_instructions, b.opcode_counts,
      {f"coalesce((SELECT {held} FROM _text WHERE id = d.referents_id), 0)" if texts else 0}
    FROM {source} CROSS JOIN _definition d ON d.id = f.definition_id CROSS JOIN _body b ON b.id = f.body_id"""
    return map(Listed._make, connection.execute(query, (json.dumps(list(ids)), *texts)))


def bodies_holding(
    connection: sqlite3.Connection, numbers: Collection[int], callees: Collection[str], most: int
) -> Iterator[set[int]]:
    """Yields the bodies that have each number, of either sign, and each callee, unless it has over `most` uses."""
    operands = connection.execute(
        """SELECT json_group_array(id) FROM (SELECT id, abs(max(coalesce(value, displacement), -1 << 62)) AS number
          FROM _operand WHERE symbol ISNULL) WHERE number IN (SELECT value FROM json_each(?)) GROUP BY number""",
        (json.dumps([each for each in numbers if each < 1 << 62]),),
    ).fetchall()
    with_operand = """json_each(?) j CROSS JOIN _shape_operand s ON s.operand_id = j.value
      CROSS JOIN _instruction i ON i.shape_id = s.shape_id"""
    with_callee = "_shape s CROSS JOIN _instruction i ON i.shape_id = s.id WHERE s.callee = ?"
    for source, key in [*[(with_operand, ids) for (ids,) in operands], *[(with_callee, each) for each in callees]]:
        query = f"SELECT count(*), json_group_array(DISTINCT body_id) FROM (SELECT i.body_id FROM {source} LIMIT ?)"
        uses, bodies = connection.execute(query, (key, most + 1)).fetchone()
        yield set(json.loads(bodies)) if uses <= most else set()


def holdings_of(connection: sqlite3.Connection, functions: Collection[int]) -> list[Holdings]:
    rows = connection.execute(
        f"""SELECT f.id, f.body_id, d.isa, u.target, coalesce({text_of("d.referents_id")}, '{{}}'),
          (SELECT json_group_array({name_of("x.name_id")}) FROM _use x WHERE x.bundle_id = u.uses_id
            AND x.definition = d.pos AND x.kind <= {TAIL_CALL} AND x.target ISNULL AND x.name_id NOT NULL)
        FROM {_WITH_IDS} {_TO_UNIT}""",
        (json.dumps(list(functions)),),
    )
    return [Holdings._make([*fields, json.loads(imports)]) for *fields, imports in rows]


def neighbours_of(connection: sqlite3.Connection, functions: Collection[int]) -> dict[int, Neighbours]:
    """Uses have no index on their targets, so each file's are scanned, once."""
    found = {each: Neighbours([], []) for each in functions}
    by_file: dict[int, dict[int, int]] = {}
    query = f"SELECT f.file_id, d.pos, f.id FROM {_WITH_IDS} {_TO_UNIT}"
    for file_id, pos, function_id in connection.execute(query, (json.dumps(list(functions)),)):
        by_file.setdefault(file_id, {})[pos] = function_id
    query = f"""SELECT x.definition, x.target, {function_at("x.definition")}, {function_at("x.target")}
    FROM _file fi CROSS JOIN _unit u ON u.id = fi.unit_id CROSS JOIN (
      SELECT DISTINCT definition, target FROM _use
      WHERE bundle_id = (SELECT uses_id FROM _unit WHERE id = (SELECT unit_id FROM _file WHERE id = ?1))
        AND +definition >= 0 AND target != definition
        AND (+definition IN (SELECT value FROM json_each(?2)) OR target IN (SELECT value FROM json_each(?2)))) x
    WHERE fi.id = ?1"""
    for file_id, wanted in by_file.items():
        for source, target, source_id, target_id in connection.execute(query, (file_id, json.dumps(list(wanted)))):
            if source in wanted:
                found[source_id].callees.append(target_id)
            if target in wanted:
                found[target_id].callers.append(source_id)
    return found
