"""One `estimate`: finds the innermost loops that have no cost yet, asks llvm-mca, and stores its answers."""

import json
import sqlite3
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Final, NamedTuple

from codegendb.ingest.costs.mca import Loop, Model, find_tool
from codegendb.ingest.run.processes import usable_cores
from codegendb.ingest.run.progress import progress
from codegendb.model.errors import CodegendbError
from codegendb.model.loops import LONGEST_PATH, Block, indices, innermost_loops, longest_path
from codegendb.model.store.writing import Notify, driver, transaction
from codegendb.model.targets import TARGETS

_BODIES_AT_ONCE: Final = 200
_LONGEST_LOOP: Final = 2000  # instructions; the model's time grows faster than they do
_IN_SNAPSHOTS: Final = "f.snapshot_id IN (SELECT id FROM _snapshot WHERE name IN (SELECT value FROM json_each(:names)))"
# One function for each body that has loops.
_BODIES: Final = f"""SELECT d.isa, f.body_id, min(f.id),
  EXISTS (SELECT 1 FROM _loop_cost WHERE body_id = f.body_id AND cpu = :cpu)
FROM _function f JOIN _definition d ON d.id = f.definition_id
WHERE {_IN_SNAPSHOTS} AND d.isa != 'llvm' GROUP BY f.body_id
HAVING EXISTS (SELECT 1 FROM _block WHERE body_id = f.body_id AND loop_depth > 0)"""
_NOTES: Final = f"""SELECT iif(cycles ISNULL, note, NULL), count(*) FROM _loop_cost
WHERE cpu = :cpu AND body_id IN (SELECT body_id FROM _function f WHERE {_IN_SNAPSHOTS}) GROUP BY 1 ORDER BY 2 DESC"""


@dataclass(frozen=True)
class EstimateSummary:
    """Loops count once for each distinct body."""

    cpu: str
    snapshots: list[str]
    estimated: int
    unmodelled: dict[str, int]  # by the reason
    new: int  # of all those, the ones that were not stored before
    other_isas: list[str]  # whose loops were left, since the processor is not of theirs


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
    cpu, models = _models(cpu, timeout)
    with transaction(db, notify, timeout) as connection, ThreadPoolExecutor(jobs or usable_cores()) as threads:
        rows, given = driver(connection), {"names": json.dumps(list(snapshots)), "cpu": cpu}
        bodies = rows.execute(_BODIES, given).fetchall()
        others = sorted({isa for isa, *_ in bodies} - models.keys())
        if others and not any(isa in models for isa, *_ in bodies):
            raise CodegendbError(
                f"{cpu} is a processor of {' and '.join(models)}, and the loops are of {', '.join(others)}"
            )
        wanted = [(isa, body, function) for isa, body, function, is_known in bodies if isa in models and not is_known]
        new, step = 0, _BODIES_AT_ONCE * (jobs or usable_cores())
        with progress(shows_progress, "estimating", len(wanted), "function") as bar:
            for isa in models:
                own = [each[1:] for each in wanted if each[0] == isa]
                for start in range(0, len(own), step):
                    found = [each for body in own[start : start + step] for each in _loops_of(rows, *body)]
                    new += _store(rows, cpu, found, _cycles(threads, models[isa], found))
                    bar.advance(len(own[start : start + step]))
        notes = Counter(dict(rows.execute(_NOTES, given)))
    estimated = notes.pop(None, 0)
    return EstimateSummary(cpu, list(snapshots), estimated, dict(notes), new, others)


def _models(cpu: str, timeout: float) -> tuple[str, dict[str, list[Model]]]:
    """The processor's own name, and by ISA its models."""
    tool, models, name = find_tool(), dict[str, list[Model]](), None
    for isa, target in TARGETS.items():
        for triple, directive in target.llvm_dialects if cpu.replace("-", "").replace("_", "").isalnum() else ():
            model = Model(tool, cpu, triple, directive, timeout)
            if known := model.name():
                models.setdefault(isa, []).append(model)
                name = name or known
    if name is None:
        raise CodegendbError(
            f"llvm-mca has no model of {cpu!r}; `{Path(tool).name} -mtriple=TRIPLE -mcpu=help` lists them"
        )
    return name, models


def _loops_of(connection: sqlite3.Connection, body_id: int, function_id: int) -> Iterator[_Found]:
    query = f"SELECT {', '.join(Block._fields)} FROM _block WHERE body_id = ? ORDER BY block"
    blocks = [Block(row[0], row[1], json.loads(row[2]), *row[3:]) for row in connection.execute(query, (body_id,))]
    query = "SELECT text, category FROM instructions WHERE function_id = ? ORDER BY idx"
    instructions = connection.execute(query, (function_id,)).fetchall()
    for header, members in innermost_loops(blocks).items():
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


def _cycles(threads: ThreadPoolExecutor, models: list[Model], found: list[_Found]) -> dict[Loop, float]:
    loops = list(dict.fromkeys(each.loop for each in found if each.loop))
    parts = [loops[start : start + _BODIES_AT_ONCE] for start in range(0, len(loops), _BODIES_AT_ONCE)]
    return {
        loop: cycles for part in threads.map(partial(_in_any_dialect, models), parts) for loop, cycles in part.items()
    }


def _in_any_dialect(models: list[Model], loops: list[Loop]) -> dict[Loop, float]:
    found: dict[Loop, float] = {}
    for model in models:
        found |= model.cycles([loop for loop in loops if loop not in found])
    return found


def _store(connection: sqlite3.Connection, cpu: str, found: list[_Found], cycles: dict[Loop, float]) -> int:
    rows = [
        (
            body,
            cpu,
            header,
            cycles.get(loop or ()),
            note if loop is None or loop in cycles else "has an instruction that the model lacks",
        )
        for body, header, loop, note in found
    ]
    connection.executemany(
        "INSERT INTO _loop_cost (body_id, cpu, loop_header, cycles, note) VALUES (?, ?, ?, ?, ?)", rows
    )
    return len(rows)
