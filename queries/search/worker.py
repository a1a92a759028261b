"""Looks for one form of a pattern in some bodies. This runs in worker processes too."""

import sqlite3
from collections.abc import Iterator
from typing import NamedTuple

from codegendb.model.flow.code import Code, Reader
from codegendb.model.flow.conventions import Context
from codegendb.queries.search.ir import IrMatcher
from codegendb.queries.search.machine import MachineMatcher
from codegendb.queries.search.operands import Tester
from codegendb.queries.search.patterns import IR, Alternative
from codegendb.queries.search.statements import Fit, Statements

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


class _Body(NamedTuple):
    job: Job
    code: Code
    fits: list[Fit]


class Worker:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._reader = Reader(connection)
        self._form: Alternative | None = None
        self._statements: dict[str, Statements] = {}

    def __call__(self, task: Task) -> list[Outcome]:
        """A job that surely has no match has no outcome."""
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
            fits = statements.fits_of(codes, self._reader.shapes)
            bodies = list(map(_Body, jobs, codes, fits))
            search = self._in_ir if isa == IR else self._in_machine_code
            for job, matches in search(statements, bodies):
                if matches is None or matches:
                    outcomes.append(Outcome(job.functions, matches))
        return outcomes

    def _in_ir(self, statements: Statements, bodies: list[_Body]) -> Iterator[tuple[Job, Matches]]:
        self._reader.shapes.load(set[int]().union(*[each.code.shape_ids for each in bodies]))
        for job, code, fits in bodies:
            matcher = IrMatcher(statements, code, fits)
            yield job, list(filter(None, map(matcher.match_at, matcher.starts())))

    def _in_machine_code(self, statements: Statements, bodies: list[_Body]) -> Iterator[tuple[Job, Matches]]:
        """Each step rules out most instructions, and what the next one needs is loaded at once, for all the jobs."""
        reader = self._reader
        made = ((job, MachineMatcher(statements, reader, code, fits, job.context)) for job, code, fits in bodies)
        matchers = [(job, each) for job, each in made if each.has_opcodes()]
        reader.load_starts([each.code for _, each in matchers])
        for sift in (MachineMatcher.sift_by_opcodes, MachineMatcher.sift_by_operands):
            wanted: list[int] = []
            for _, each in matchers:
                sift(each, wanted)
            reader.shapes.load(set(wanted))
        return ((job, each.matches()) for job, each in matchers)
