"""Matches a pattern in IR, where its statements are joined by the values that they share, wherever they lie."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from codegendb.model.flow.code import Code, definitions_used
from codegendb.queries.search.operands import BLOCK, LOCAL, RESULT, Bindings, Value, joined
from codegendb.queries.search.patterns import Condition
from codegendb.queries.search.statements import Fit, Statements

Bound = dict[str, Value]


class IrMatcher:
    """Matches a pattern in one function of IR."""

    def __init__(self, statements: Statements, code: Code, fits: list[Fit]) -> None:
        self._conditions = [each for each in statements.clauses if isinstance(each, Condition)]
        self._statements = statements
        self._code = code
        self._fits = fits
        self._fitting: dict[int, list[int]] = {}

    @cached_property
    def _users(self) -> dict[int, list[int]]:
        """Returns the users of each result and argument, once for each use."""
        users = defaultdict(list)
        for idx, (shape, references) in enumerate(zip(self._code.all_shapes(), self._code.references, strict=True)):
            for definition in definitions_used(shape, references):
                users[definition].append(idx)
        return users

    def starts(self) -> list[int]:
        return self._all_that_fit(0)

    def match_at(self, idx: int) -> tuple[int, ...] | None:
        """Returns the idx of each statement. No two are the same instruction."""
        bound = self._bind(0, idx, {})
        found = None if bound is None else self._match({0: idx}, bound)
        return None if found is None else tuple([found[position] for position in sorted(found)])

    def _match(self, found: dict[int, int], bound: Bound) -> dict[int, int] | None:
        if not all(self._may_hold(each, bound) for each in self._conditions):
            return None
        waiting = [position for position in self._statements.by_position if position not in found]
        if not waiting:
            return found
        position, candidates = min(
            ((each, self._candidates(each, bound)) for each in waiting), key=lambda each: len(each[1])
        )
        for idx in candidates:
            wider = None if idx in found.values() else self._bind(position, idx, bound)
            if wider is not None and (whole := self._match({**found, position: idx}, wider)):
                return whole
        return None

    def _candidates(self, position: int, bound: Bound) -> Sequence[int]:
        statement = self._statements.by_position[position]
        if statement.result is not None and (value := bound.get(statement.result.choices[0].text)):
            idx = value.identity
            return [idx] if value.kind == LOCAL and isinstance(idx, int) and idx >= 0 else []
        values = [bound[term.text] for term in statement.operand_terms() if term.text in bound]
        users = [self._users_of(value) for value in values if value.kind == LOCAL]
        return min(users, key=len) if users else self._all_that_fit(position)

    def _users_of(self, value: Value) -> list[int]:
        return self._users.get(value.identity, []) if isinstance(value.identity, int) else []

    def _all_that_fit(self, position: int) -> list[int]:
        if position not in self._fitting:
            indices = range(len(self._fits))
            self._fitting[position] = [i for i in indices if self._test(position, i) is not None]
        return self._fitting[position]

    def _test(self, position: int, idx: int) -> Bindings | None:
        return self._statements.test(position, self._fits[idx], self._code, idx)

    def _bind(self, position: int, idx: int, bound: Bound) -> Bound | None:
        more = self._test(position, idx)
        return None if more is None else joined(bound, [(name, self._in_function(value, idx)) for name, value in more])

    def _in_function(self, value: Value, idx: int) -> Value:
        if value.kind == RESULT:
            return Value(LOCAL, idx)
        if value.kind in (LOCAL, BLOCK) and isinstance(value.identity, int):
            reference = self._code.references[idx][value.identity]
            # A name that is not defined is the same as no other.
            return Value(value.kind, (idx, value.identity) if reference is None else reference)
        return value

    def _may_hold(self, condition: Condition, bound: Bound) -> bool:
        """A condition may hold until its variables are bound."""
        value = bound.get(condition.subject.text)
        if value is None:
            return True
        if condition.other is not None:
            return value != bound.get(condition.other.text)
        return value.kind == LOCAL and len(self._users_of(value)) == 1
