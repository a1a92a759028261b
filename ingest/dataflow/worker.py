"""Works out the data flow of stored bodies. This runs in worker processes, and needs no SQLAlchemy."""

import sqlite3
from array import array
from typing import Final, NamedTuple

from codegendb.model.flow.code import Code, Reader, definitions_used
from codegendb.model.flow.conventions import Context
from codegendb.model.flow.reaching import OUTSIDE, edges_of
from codegendb.model.json_text import compact_json

_NO_REGISTER: Final = "[null]"


class Job(NamedTuple):
    flow_id: int
    body_id: int
    context: Context


class Flows:
    """The rows of `_flow_edge` for some jobs, by column. A row's `registers` is a position in `texts`."""

    def __init__(self) -> None:
        self.flow_ids, self.uses, self.definitions, self.registers = (array("i") for _ in range(4))
        self.texts: list[str] = []
        self.jobs = 0


class Worker:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._reader = Reader(connection)

    def __call__(self, jobs: list[Job]) -> Flows:
        flows = Flows()
        flows.jobs, flows.texts = len(jobs), [_NO_REGISTER]
        codes = self._reader.codes([job.body_id for job in jobs])
        self._reader.shapes.of([shape_id for code in codes for shape_id in code.shape_ids])  # in one query
        positions: dict[str, dict[int, int]] = {}  # by the ISA, and then by the set of families
        for job, code in zip(jobs, codes, strict=True):
            if job.context.isa == "llvm":
                _add_ir(code, flows)
            elif code.starts:
                self._add_machine_code(job.context, code, flows, positions.setdefault(job.context.isa, {}))
            flows.flow_ids.extend([job.flow_id] * (len(flows.uses) - len(flows.flow_ids)))
        return flows

    def _add_machine_code(self, context: Context, code: Code, flows: Flows, positions: dict[int, int]) -> None:
        usages = self._reader.usages(context, code)
        edges = edges_of(code.all_shapes(), code.starts, code.successors, code.graph, usages)
        for families in sorted(set(edges.families).difference(positions)):
            positions[families] = len(flows.texts)
            flows.texts.append(compact_json(usages.names(families)))
        flows.uses.extend(edges.uses)
        flows.definitions.extend(edges.definitions)
        flows.registers.extend(map(positions.__getitem__, edges.families))


def _add_ir(code: Code, flows: Flows) -> None:
    for idx, (shape, references) in enumerate(zip(code.all_shapes(), code.references, strict=True)):
        for definition in sorted({max(each, OUTSIDE) for each in definitions_used(shape, references)}):
            flows.uses.append(idx)
            flows.definitions.append(definition)
            flows.registers.append(0)
