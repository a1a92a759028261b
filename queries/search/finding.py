"""Finds a pattern in some files of a snapshot: from its rarest opcode, in each distinct body once, on all cores."""

import sqlite3
from collections.abc import Collection, Iterator
from itertools import chain, islice
from typing import Final, NamedTuple, Self

from codegendb.model.errors import CodegendbError
from codegendb.model.flow.conventions import Context
from codegendb.model.groups import in_groups_by_weight
from codegendb.model.processes import Pool
from codegendb.queries.contents import indexes
from codegendb.queries.contents.stored import File
from codegendb.queries.search.operands import values_meant_by
from codegendb.queries.search.patterns import Alternative, Kind, Pattern, Statement
from codegendb.queries.search.resolving import OpcodesOf, Resolver
from codegendb.queries.search.worker import Job, Task, Worker

_INSTRUCTIONS_A_TASK: Final = 30_000
# An index that lists more instructions than this for each function leads to nearly every body, and so saves nothing.
_USES_A_FUNCTION: Final = 4
# Matching so many instructions takes longer than starting the other processes.
_LONG_SEARCH: Final = 600_000


class FunctionMatches(NamedTuple):
    """Some matches in one function."""

    function_id: int
    file_id: int
    matches: list[tuple[int, ...]]  # each with the idx of every statement


class Finder:
    """The caller holds a transaction."""

    def __init__(
        self,
        connection: sqlite3.Connection,
        snapshot: str,
        files: list[File],
        opcodes_of: OpcodesOf,
        functions: Collection[int] | None = None,
        jobs: int | None = None,
    ) -> None:
        """`functions` are the ids of the only ones to search."""
        self._connection = connection
        self._snapshot = snapshot
        self._file_ids = {file.file_id for file in files}
        self._functions = functions
        self.isas = indexes.isas_of(connection, {file.functions_bundle for file in files if file.functions_bundle})
        self._resolver = Resolver(connection, self.isas, opcodes_of)
        self._pool = Pool(connection, Worker, jobs)
        assembly = [file.file_id for file in files if file.format == "assembly"]
        self._with_hidden_code = indexes.with_hidden_code(connection, assembly)
        # The functions that may hold a match which was not found, since too little is known of their code.
        self.undecided: set[int] = set()

    def fits(self, pattern: Pattern) -> bool:
        return any(form.fits(isa) for form in pattern.forms for isa in self.isas)

    def find(self, pattern: Pattern) -> Iterator[FunctionMatches]:
        """Gives one match for each first instruction, in no set order. A function may come once for each form."""
        forms = self._resolver.forms_of(pattern)
        if not forms:
            held = f"they hold only {' and '.join(sorted(self.isas))}" if self.isas else "they hold no code"
            raise CodegendbError(f"{pattern.name or 'the pattern'} is not for the code of these files: {held}")
        for function_id, isa in self._with_hidden_code.items():
            if (self._functions is None or function_id in self._functions) and any(form.fits(isa) for form in forms):
                self.undecided.add(function_id)
        seen: set[tuple[int, int]] = set()
        for form in forms:
            for found in self._find(form):
                function_id, matches = found.function_id, found.matches
                if seen:
                    matches = [each for each in matches if (function_id, each[0]) not in seen]
                    found = found._replace(matches=matches)
                if matches:
                    yield found
                if form is not forms[-1]:
                    seen.update([(function_id, each[0]) for each in matches])

    def _find(self, form: Alternative) -> Iterator[FunctionMatches]:
        groups = in_groups_by_weight(((body, body.instructions) for body in self._bodies(form)), _INSTRUCTIONS_A_TASK)
        first = list(islice(groups, _LONG_SEARCH // _INSTRUCTIONS_A_TASK))
        jobs = (job for group in chain(first, groups) for job in self._jobs(form, group))
        tasks = (Task(form, some) for some in in_groups_by_weight(jobs, _INSTRUCTIONS_A_TASK))
        for outcomes in self._pool.map(tasks, is_long=len(first) == _LONG_SEARCH // _INSTRUCTIONS_A_TASK):
            for functions, matches in outcomes:
                for function_id, file_id in functions:
                    if matches is None:
                        self.undecided.add(function_id)
                    else:
                        yield FunctionMatches(function_id, file_id, matches)

    def _bodies(self, form: Alternative) -> Iterator[indexes.Body]:
        """Returns the bodies that hold the rarest statement, or all that are searched if no statement is rare."""
        connection, chosen = self._connection, self._functions
        functions = indexes.count_functions(connection, self._file_ids) if chosen is None else len(chosen)
        rarest = indexes.rarest(connection, list(map(_wanted, form.statements)), _USES_A_FUNCTION * functions)
        if rarest is not None:
            return indexes.bodies_with(connection, self._snapshot, rarest)
        if chosen is None:
            return indexes.bodies_in(connection, self._file_ids)
        return indexes.bodies_of(connection, chosen)

    def _jobs(self, form: Alternative, bodies: list[indexes.Body]) -> list[tuple[Job, int]]:
        """Gives each job with its instructions. A body makes many jobs if many programs patch it differently."""
        sizes = dict(bodies)
        fitting = {isa for isa in self.isas if form.fits(isa)}
        holders: dict[tuple[int, int | None, Context], list[tuple[int, int]]] = {}
        found = indexes.holders_of(self._connection, self._snapshot, sizes, with_context=form.needs_effects)
        for function_id, file_id, body, patch, context in found:
            is_chosen = file_id in self._file_ids and (self._functions is None or function_id in self._functions)
            if is_chosen and context.isa in fitting:
                holders.setdefault((body, patch, context), []).append((function_id, file_id))
        jobs = [Job(*key, functions) for key, functions in holders.items()]
        return [(job, sizes[job.body_id]) for job in jobs]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._pool.__exit__()


def _wanted(statement: Statement) -> indexes.Wanted:
    numbers = {
        pos: [value for each in operand.choices for value in values_meant_by(each.number)]
        for pos, operand in enumerate(statement.operands)
        if operand.choices and all(each.kind is Kind.NUMBER for each in operand.choices)
    }
    return indexes.Wanted(statement.opcodes, numbers)
