"""Remembers how each statement of a form fits each shape, since shapes recur far more than they differ."""

from typing import Final

from codegendb.model.cache import make_room
from codegendb.model.flow.code import Code
from codegendb.model.flow.usage import Usage, Usages
from codegendb.model.store.bodies import Shapes
from codegendb.queries.search.operands import Bindings, Tester
from codegendb.queries.search.patterns import Alternative, Condition, Gap, Kind, Statement

_CACHED_FITS: Final = 200_000  # of about 200 bytes each, and 700 once a statement fits
_HASH_BITS: Final = (1 << 30) - 1  # small numbers compare fastest
NO_FIT: Final = -1
_NO_KEY_YET: Final = -2


class Fit:
    """What is known of one shape so far. An instruction is looked up once, and all later steps read this record."""

    def __init__(self, shape_id: int) -> None:
        self.shape_id = shape_id
        self.by_opcode = 0  # has a bit at the position of each statement that takes its opcode
        self.is_requested = False  # a matcher has asked for the shape to be loaded
        self.tested = 0  # has a bit at each position for which `bindings` holds the result
        self.bindings: list[Bindings | None] | None = None
        self.first_key = _NO_KEY_YET
        self.partner_key = _NO_KEY_YET
        self.usage: Usage | None = None
        self.usages: Usages | None = None  # which made `usage`, since that depends on the calling convention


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
        self._fits: dict[int, Fit] = {}

    def fits_of(self, codes: list[Code], shapes: Shapes) -> list[list[Fit]]:
        """Returns the record of each instruction's shape. This reads the opcodes of new shapes, and loads none."""
        known = self._fits
        make_room(known, _CACHED_FITS)
        new: list[int] = []
        bodies: list[list[Fit]] = []
        for code in codes:
            fits: list[Fit] = []
            for shape_id in code.shape_ids:
                if (fit := known.get(shape_id)) is None:
                    fit = known[shape_id] = Fit(shape_id)
                    new.append(shape_id)
                fits.append(fit)
            bodies.append(fits)
        wanted = {opcode for each in self.by_position.values() for opcode in each.opcodes}
        for opcode, ids in shapes.with_opcodes(new, wanted).items():
            positions = sum([1 << at for at, each in self.by_position.items() if opcode in each.opcodes])
            for shape_id in ids:
                known[shape_id].by_opcode = positions
        return bodies

    def test(self, position: int, fit: Fit, code: Code, idx: int) -> Bindings | None:
        """`code` has the shape at `idx`, and is asked for it only if it is new."""
        bit = 1 << position
        if not fit.by_opcode & bit:
            return None
        bindings = fit.bindings
        if bindings is None:
            bindings = fit.bindings = [None] * len(self.clauses)
        if not fit.tested & bit:
            bindings[position] = self.tester.test(self.by_position[position], code.shape(idx))
            fit.tested |= bit
        return bindings[position]

    def first_key(self, fit: Fit, code: Code, idx: int) -> int:
        """Returns `NO_FIT`, or a hash of the variables that the first statement and its partner share."""
        if fit.first_key == _NO_KEY_YET:
            fit.first_key = self._key(self.test(0, fit, code, idx))
        return fit.first_key

    def partner_key(self, fit: Fit, code: Code, idx: int) -> int:
        if fit.partner_key == _NO_KEY_YET:
            fit.partner_key = self._key(self.test(self.partner, fit, code, idx))
        return fit.partner_key

    def _key(self, found: Bindings | None) -> int:
        if found is None:
            return NO_FIT
        key = 0
        for shared in self._shared:
            for name, value in found:
                if name == shared:
                    key = (key * 31 + (hash(value.identity) & _HASH_BITS)) & _HASH_BITS
                    break
        return key


def _variables(statement: Statement) -> set[str]:
    return {each.text for each in statement.operand_terms() if each.kind is Kind.VARIABLE}
