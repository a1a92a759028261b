"""One `estimate`: finds the innermost loops that this llvm-mca has yet to cost, asks it, and stores its answers.

A body's costs for one processor are written all together or not at all. They are therefore of one version of the tool,
and stay so in a `merge`, which keeps the rows that the target has.
"""

import json
import sqlite3
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Final, NamedTuple

from sqlalchemy import Connection, bindparam, delete, insert

from codegendb.ingest.common.progress import progress
from codegendb.ingest.costs.mca import Failure, Loop, Model, Tool, find_tool
from codegendb.model.errors import CodegendbError
from codegendb.model.groups import in_groups
from codegendb.model.loops import LONGEST_PATH, indices, longest_path, members_of
from codegendb.model.processes import usable_cores
from codegendb.model.schema.driver import driver
from codegendb.model.schema.tables.code import LoopCostRow
from codegendb.model.store.bodies import blocks_of
from codegendb.model.store.writing import Notify, transaction
from codegendb.model.targets import TARGETS

_BODIES_AT_ONCE: Final = 200
_LONGEST_LOOP: Final = 2000  # instructions; the model's time grows faster than they do
_LACKING: Final = "has an instruction that the model lacks"
_IN_SNAPSHOTS: Final = "f.snapshot_id IN (SELECT id FROM _snapshot WHERE name IN (SELECT value FROM json_each(:names)))"
# One function for each body that has loops, and whether this version of the tool made its costs.
_BODIES: Final = f"""SELECT d.isa, f.body_id, min(f.id),
  (SELECT min(tool_version IS :version) FROM _loop_cost WHERE body_id = f.body_id AND cpu = :cpu)
FROM _function f JOIN _definition d ON d.id = f.definition_id
WHERE {_IN_SNAPSHOTS} AND d.isa != 'llvm' GROUP BY f.body_id
HAVING EXISTS (SELECT 1 FROM _loop WHERE body_id = f.body_id)"""
_NOTES: Final = f"""SELECT iif(cycles ISNULL, note, NULL), count(*) FROM _loop_cost
WHERE cpu = :cpu AND tool_version = :version
  AND body_id IN (SELECT body_id FROM _function f WHERE {_IN_SNAPSHOTS}) GROUP BY 1 ORDER BY 2 DESC"""


@dataclass(frozen=True)
class EstimateSummary:
    """Loops count once for each distinct body."""

    cpu: str
    snapshots: list[str]
    estimated: int
    unmodelled: dict[str, int]  # by the reason
    new: int  # of all those, the ones that this run stored
    other_isas: list[str]  # whose loops were left, since the processor is not of theirs
    tool_version: str
    failed: dict[str, int]  # the loops that were not stored and are to be tried again, by what llvm-mca did


class _Found(NamedTuple):
    body_id: int
    header: int
    loop: Loop | None
    note: str | None


def estimate(
    db: Path,
    snapshots: Sequence[str],
    cpu: str,
    jobs: int | None,
    shows_progress: bool,
    notify: Notify | None,
    timeout: float,
) -> EstimateSummary:
    tool = find_tool(timeout)
    cpu, models = _models(tool, cpu, timeout)
    with transaction(db, notify, timeout) as connection, ThreadPoolExecutor(jobs or usable_cores()) as threads:
        rows, given = driver(connection), {"names": json.dumps(list(snapshots)), "cpu": cpu, "version": tool.version}
        bodies = rows.execute(_BODIES, given).fetchall()
        others = sorted({isa for isa, *_ in bodies} - models.keys())
        if others and not any(isa in models for isa, *_ in bodies):
            raise CodegendbError(
                f"{cpu} is a processor of {' and '.join(models)}, and the loops are of {', '.join(others)}"
            )
        wanted = [(isa, body, function) for isa, body, function, is_known in bodies if isa in models and not is_known]
        new, failed, step = 0, Counter[str](), _BODIES_AT_ONCE * (jobs or usable_cores())
        with progress(shows_progress, "estimating", len(wanted), "function") as bar:
            for isa in models:
                own = [each[1:] for each in wanted if each[0] == isa]
                for start in range(0, len(own), step):
                    found = [each for body in own[start : start + step] for each in _loops_of(rows, *body)]
                    cycles = _cycles(threads, models[isa], found)
                    failures = _failures(found, cycles)
                    failed.update(failures[each.body_id].reason for each in found if each.body_id in failures)
                    answered = [each for each in found if each.body_id not in failures]
                    _store(connection, cpu, tool.version, answered, cycles)
                    new += len(answered)
                    bar.advance(len(own[start : start + step]))
        notes = Counter(dict(rows.execute(_NOTES, given)))
    estimated = notes.pop(None, 0)
    return EstimateSummary(cpu, list(snapshots), estimated, dict(notes), new, others, tool.version, dict(failed))


def _models(tool: Tool, cpu: str, timeout: float) -> tuple[str, dict[str, list[Model]]]:
    """Returns the processor's own name, and by ISA its models."""
    models, name = dict[str, list[Model]](), None
    for isa, target in TARGETS.items():
        for triple, directive in target.llvm_dialects if cpu.replace("-", "").replace("_", "").isalnum() else ():
            model = Model(tool.path, cpu, triple, directive, timeout)
            if known := model.name():
                models.setdefault(isa, []).append(model)
                name = name or known
    if name is None:
        raise CodegendbError(
            f"llvm-mca has no model of {cpu!r}; `{Path(tool.path).name} -mtriple=TRIPLE -mcpu=help` lists them"
        )
    return name, models


def _loops_of(connection: sqlite3.Connection, body_id: int, function_id: int) -> Iterator[_Found]:
    blocks = blocks_of(connection, body_id)
    query = "SELECT text, category FROM instructions WHERE function_id = ? ORDER BY idx"
    instructions = connection.execute(query, (function_id,)).fetchall()
    loops = members_of(blocks)
    for (header,) in connection.execute("SELECT header FROM _loop WHERE body_id = ? AND is_innermost", (body_id,)):
        members = loops[header]
        path = longest_path(blocks, header, members)
        held = [instructions[idx] for idx in indices(blocks, members)]
        if path is None:
            yield _Found(body_id, header, None, "holds another cycle")
        elif any(category == "call" for _, category in held):  # which the tool would count as 100 cycles
            yield _Found(body_id, header, None, "holds a call")
        elif len(texts := tuple(instructions[idx][0] for idx in indices(blocks, path))) > _LONGEST_LOOP:
            yield _Found(body_id, header, None, f"has over {_LONGEST_LOOP:,} instructions")
        else:
            # The text came from a file, and must not act as a directive or start another statement.
            is_plain = all(text.isprintable() and text[:1] not in ".#" and ";" not in text for text in texts)
            yield _Found(body_id, header, texts if is_plain else (), LONGEST_PATH if len(path) < len(members) else None)


def _cycles(threads: ThreadPoolExecutor, models: list[Model], found: list[_Found]) -> dict[Loop, float | Failure]:
    loops = list(dict.fromkeys(each.loop for each in found if each.loop))
    parts = list(in_groups(loops, _BODIES_AT_ONCE))
    return {
        loop: cycles for part in threads.map(partial(_in_any_dialect, models), parts) for loop, cycles in part.items()
    }


def _in_any_dialect(models: list[Model], loops: list[Loop]) -> dict[Loop, float | Failure]:
    found: dict[Loop, float | Failure] = {}
    for model in models:
        found |= model.cycles([loop for loop in loops if loop not in found])
    return found


def _failures(found: list[_Found], cycles: dict[Loop, float | Failure]) -> dict[int, Failure]:
    """Returns the bodies with a loop for which the tool gave no answer."""
    return {each.body_id: answer for each in found if isinstance(answer := cycles.get(each.loop or ()), Failure)}


def _store(
    connection: Connection, cpu: str, version: str, found: list[_Found], cycles: dict[Loop, float | Failure]
) -> None:
    """Replaces whatever another version of the tool stored for these bodies."""
    if not found:
        return
    earlier = delete(LoopCostRow).where(LoopCostRow.body_id == bindparam("body"), LoopCostRow.cpu == cpu)
    connection.execute(earlier, [{"body": body} for body in {each.body_id for each in found}])
    rows = [
        {
            "body_id": each.body_id,
            "loop_header": each.header,
            "cycles": cycles.get(each.loop or ()),
            "note": each.note if each.loop is None or each.loop in cycles else _LACKING,
        }
        for each in found
    ]
    connection.execute(insert(LoopCostRow).values(cpu=cpu, tool_version=version), rows)
