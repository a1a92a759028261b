"""Looks for one form of a pattern in some bodies. This runs in worker processes too."""

import sqlite3
from collections.abc import Sequence
from typing import NamedTuple

from codegendb.model.flow.code import Code, Reader
from codegendb.model.flow.conventions import Context
from codegendb.queries.search.ir import IrMatcher
from codegendb.queries.search.machine import MachineMatcher
from codegendb.queries.search.operands import Tester
from codegendb.queries.search.patterns import IR, Alternative
from codegendb.queries.search.statements import Statements

Matches = list[tuple[int, ...]] | None  # each with the idx of every statement; None if it is not known


class Job(NamedTuple):
    body_id: int
    patch_id: int | None
    context: Context
    functions: list[tuple[int, int]]  # the ids of each that has this body, patch and context, and of its file


class Task(NamedTuple):
    form: Alternative
    jobs: list[Job]


class Outcome(NamedTuple):
    functions: list[tuple[int, int]]
    matches: Matches


class Worker:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._reader = Reader(connection)
        self._form: Alternative | None = None
        self._statements: dict[str, Statements] = {}

    def __call__(self, task: Task) -> list[Outcome]:
        if task.form != self._form:
            self._form, self._statements = task.form, {}
        by_isa: dict[str, list[Job]] = {}
        for job in task.jobs:
            by_isa.setdefault(job.context.isa, []).append(job)
        outcomes: list[Outcome] = []
        for isa, jobs in by_isa.items():
            if isa not in self._statements:
                self._statements[isa] = Statements(task.form, Tester(isa, self._reader.registers(isa)))
            statements = self._statements[isa]
            codes = self._reader.codes([job.body_id for job in jobs], [job.patch_id for job in jobs])
            found = self._in_ir(statements, codes) if isa == IR else self._in_machine_code(statements, jobs, codes)
            for job, matches in zip(jobs, found, strict=True):
                if matches is None or matches:
                    outcomes.append(Outcome(job.functions, matches))
        return outcomes

    def _in_ir(self, statements: Statements, codes: list[Code]) -> Sequence[Matches]:
        self._reader.shapes.load(_union([code.shape_ids for code in codes]))
        matchers = (IrMatcher(statements, code) for code in codes)
        return [list(filter(None, map(each.match_at, each.starts()))) for each in matchers]

    def _in_machine_code(self, statements: Statements, jobs: list[Job], codes: list[Code]) -> Sequence[Matches]:
        """Each step rules out most instructions, and the shapes of the rest are loaded at once, for all the jobs."""
        shapes = self._reader.shapes
        statements.learn_opcodes(shapes, _union([code.shape_ids for code in codes]))
        matchers = [
            MachineMatcher(statements, self._reader, code, job.context) for job, code in zip(jobs, codes, strict=True)
        ]
        shapes.load(_union([each.sift_by_opcodes() for each in matchers]))
        shapes.load(_union([each.sift_by_operands() for each in matchers]))
        return [each.matches() for each in matchers]


def _union(shape_ids: list[list[int]]) -> set[int]:
    return set[int]().union(*shape_ids)
