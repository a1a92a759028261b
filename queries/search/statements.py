"""Remembers how each statement of a form fits each shape, since shapes recur far more than they differ."""

from typing import Final

from codegendb.model.cache import make_room, remember
from codegendb.model.flow.code import Code
from codegendb.model.store.bodies import Shapes
from codegendb.queries.search.operands import Bindings, Tester
from codegendb.queries.search.patterns import Alternative, Condition, Gap, Kind, Statement

_CACHED_OPCODES: Final = 500_000  # of shapes, at about 70 bytes each
_HASH_BITS: Final = (1 << 30) - 1  # small numbers compare fastest
NO_FIT: Final = -1


class Statements:
    """These are the statements of one form, for one ISA. A statement goes by its position among the form's clauses."""

    def __init__(self, form: Alternative, tester: Tester) -> None:
        self.tester = tester
        self.clauses = form.clauses
        self.needs_effects = form.needs_effects
        self.looks_back = any(isinstance(each, Condition) and each.test == "once" for each in form.clauses)
        self.by_position = {at: each for at, each in enumerate(form.clauses) if isinstance(each, Statement)}
        self.runs: list[list[int]] = [[]]  # the positions of the statements, parted at each gap
        for at, clause in enumerate(form.clauses):
            if isinstance(clause, Gap):
                self.runs.append([])
            elif isinstance(clause, Statement):
                self.runs[-1].append(at)
        # The statement that a search compares with the first, before it tries the whole form.
        self.partner = self.runs[-1][0 if len(self.runs) > 1 else -1]
        self._shared = sorted(_variables(self.by_position[0]) & _variables(self.by_position[self.partner]))
        self._keys: list[dict[int, int]] = [{} for _ in form.clauses]
        self._fitting: dict[int, int] = {}
        self._results: list[dict[int, Bindings | None]] = [{} for _ in form.clauses]

    def learn_opcodes(self, shapes: Shapes, shape_ids: set[int]) -> None:
        make_room(self._fitting, _CACHED_OPCODES)
        for opcode, ids in shapes.by_opcode(shape_ids.difference(self._fitting)).items():
            positions = sum([1 << at for at, each in self.by_position.items() if opcode in each.opcodes])
            self._fitting.update(dict.fromkeys(ids, positions))

    def fitting_by_opcode(self, shape_ids: list[int]) -> list[int]:
        """Returns a number for each shape, with a bit at the position of each statement that has its opcode.

        The shapes must be among those of the last `learn_opcodes`.
        """
        return list(map(self._fitting.__getitem__, shape_ids))

    def test(self, position: int, shape_id: int, code: Code, idx: int) -> Bindings | None:
        """`code` has the shape at `idx`, and is asked for it only if it is new."""
        results = self._results[position]
        if shape_id in results:
            return results[shape_id]
        return remember(results, shape_id, self.tester.test(self.by_position[position], code.shape(idx)))

    def key(self, position: int, shape_id: int, code: Code, idx: int) -> int:
        """Returns `NO_FIT`, or a hash of the variables that the first statement and its partner share."""
        keys = self._keys[position]
        if (key := keys.get(shape_id)) is not None:
            return key
        found = self.tester.test(self.by_position[position], code.shape(idx))
        if found is None:
            return remember(keys, shape_id, NO_FIT)
        values = dict(found)
        return remember(keys, shape_id, hash(tuple([values[name].identity for name in self._shared])) & _HASH_BITS)


def _variables(statement: Statement) -> set[str]:
    return {each.text for each in statement.operand_terms() if each.kind is Kind.VARIABLE}
