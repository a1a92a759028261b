"""Matches a pattern in machine code, where its statements follow one another in a block."""

from bisect import bisect_right
from typing import Final

from codegendb.model.cache import make_room
from codegendb.model.flow.code import Code, Reader
from codegendb.model.flow.conventions import Context
from codegendb.model.flow.liveness import Liveness
from codegendb.model.flow.usage import Usages
from codegendb.model.targets import target_of
from codegendb.queries.search.operands import MEMORY, REGISTER, Value, joined, register_value
from codegendb.queries.search.patterns import Condition, Gap, Kind, Statement, Term
from codegendb.queries.search.statements import NO_FIT, Statements

_REMEMBERED: Final = 1_000_000  # ends of gaps, of about 150 bytes each
_SHORT_GAP: Final = 12  # is quicker walked again than remembered, unless the walks of several gaps multiply
_SEEN_BY_LIVENESS: Final = 24  # instructions, which most often suffice to tell whether a register is dead

Bound = dict[str, Value]
Found = tuple[int, ...]  # the idx of each statement


class _Sites:
    """Where the pattern's first run of statements may start, and where its last may in the same block."""

    def __init__(self, firsts: list[int], lasts: list[int]) -> None:
        self.firsts = firsts
        self.lasts = lasts  # empty if the pattern has no gap, and then `firsts` are those of the whole function


class MachineMatcher:
    """Matches a pattern in one function of machine code, in three steps: the two siftings, and then `matches`.

    A sifting returns the ids of the shapes that the next step looks at, so that the caller can load them in bulk.
    """

    def __init__(self, statements: Statements, reader: Reader, code: Code, context: Context) -> None:
        self._statements = statements
        self._clauses = statements.clauses
        self._reader = reader
        self._code = code
        self._shape_ids = code.shape_ids
        self._context = context
        lacks_blocks = len(statements.by_position) > 1 and not target_of(context.isa).is_known
        self._can_tell = not lacks_blocks and (not statements.needs_effects or context.has_data_flow)
        self._sites: list[_Sites] = []
        # Without this, a long block would be walked again from each start. `once` looks back, and so may differ.
        self._after_gaps: dict[object, Found | None] = {}
        self._starts: list[int] = []  # of the blocks, once they are read
        self._end = 0
        self._made_usages: Usages | None = None
        self._made_liveness: Liveness | None = None

    @property
    def _usages(self) -> Usages:
        if self._made_usages is None:
            self._made_usages = self._reader.usages(self._context, self._code)
        return self._made_usages

    @property
    def _liveness(self) -> Liveness:
        if self._made_liveness is None:
            self._made_liveness = Liveness(self._code, self._usages, self._context.spares_registers)
        return self._made_liveness

    def sift_by_opcodes(self) -> list[int]:
        """Keeps the places that have the opcodes of the first run, and later in the block those of the last."""
        statements, shape_ids = self._statements, self._shape_ids
        first, last = statements.runs[0], statements.runs[-1]
        fitting = statements.fitting_by_opcode(shape_ids)
        places = _places_of(last, fitting, 0, len(fitting))
        if last is first:
            self._sites = [_Sites(places, [])]
        else:
            for start, lasts in self._by_block(places).items():
                if firsts := _places_of(first, fitting, start, lasts[-1]):
                    self._sites.append(_Sites(firsts, lasts))
        wanted: list[int] = []
        for sites in self._sites:
            for step in range(len(first)):
                wanted += [shape_ids[idx + step] for idx in sites.firsts]
            wanted += [shape_ids[idx] for idx in sites.lasts]
        return wanted

    def _by_block(self, places: list[int]) -> dict[int, list[int]]:
        """Groups places by the start of their block."""
        grouped: dict[int, list[int]] = {}
        group: list[int] = []
        end = 0
        for idx in places:
            if idx >= end:
                start, end = self._block_around(idx)
                group = grouped[start] = []
            group.append(idx)
        return grouped

    def _block_around(self, idx: int) -> tuple[int, int]:
        """Returns its start and end. A function whose blocks are not known, or not to be trusted, counts as one."""
        if not self._starts:
            self._starts = (self._code.starts if self._can_tell else []) or [0]
        starts = self._starts
        following = bisect_right(starts, idx)
        return starts[following - 1], starts[following] if following < len(starts) else len(self._shape_ids)

    def sift_by_operands(self) -> list[int]:
        """Keeps the starts that agree with their partner on the variables that the two share.

        Only for those does it matter what the instructions in a gap, or after a match, do.
        """
        wanted: list[int] = []
        for sites in self._sites:
            if sites.lasts:
                wanted += self._sift_across_gap(sites)
            else:
                sites.firsts = [idx for idx in sites.firsts if self._agrees_within_run(idx)]
                for idx in sites.firsts if self._statements.needs_effects else []:
                    wanted += self._shape_ids[idx : idx + _SEEN_BY_LIVENESS]
        return wanted

    def _agrees_within_run(self, idx: int) -> bool:
        key, run = self._key(0, idx), self._statements.runs[0]
        return key != NO_FIT and key == self._key(self._statements.partner, idx + len(run) - 1)

    def _sift_across_gap(self, sites: _Sites) -> list[int]:
        latest = {self._key(self._statements.partner, idx): idx for idx in sites.lasts}
        latest.pop(NO_FIT, None)
        firsts, sites.firsts = sites.firsts, []
        passed: list[int] = []
        reach = 0
        for idx in firsts if latest else []:
            if (end := latest.get(self._key(0, idx), 0)) > idx:
                sites.firsts.append(idx)
                passed += self._shape_ids[max(idx, reach) : end]
                reach = max(reach, end)
        return passed

    def matches(self) -> list[Found] | None:
        """Returns None if the function may hold a match, and too little is known of its code to tell."""
        places = [idx for sites in self._sites for idx in sites.firsts]
        if not places or not self._can_tell:
            return None if places else []
        matches: list[Found] = []
        for idx in places:
            _, self._end = self._block_around(idx)
            if (found := self._match(0, idx, {}, ())) is not None:
                matches.append(found)
        self._after_gaps.clear()
        return matches

    def _key(self, position: int, idx: int) -> int:
        return self._statements.key(position, self._shape_ids[idx], self._code, idx)

    def _match(self, first: int, idx: int, bound: Bound, found: Found) -> Found | None:
        for number in range(first, len(self._clauses)):
            clause = self._clauses[number]
            if isinstance(clause, Statement):
                more = None
                if idx < self._end:
                    more = self._statements.test(number, self._shape_ids[idx], self._code, idx)
                if more is None or (wider := joined(bound, more)) is None:
                    return None
                bound, found, idx = wider, (*found, idx), idx + 1
            elif isinstance(clause, Gap):
                return self._match_after_gap(number + 1, idx, bound, found)
            elif clause.test == "keep":
                bound = {**bound, f"keep {number}": self._value(clause.subject, bound)}
            elif not self._holds(clause, bound, found):
                return None
        return found

    def _match_after_gap(self, first: int, start: int, bound: Bound, found: Found) -> Found | None:
        """Takes the shortest gap that lets the rest match."""
        kept = self._usages.set_of([family for value in bound.values() for family in value.families])
        keeps_memory = any(value.kind == MEMORY for value in bound.values())
        state = (first, *bound.values(), found if self._statements.looks_back else ())
        rest: Found | None = None
        idx = start
        while idx < self._end:
            if self._after_gaps and (state, idx) in self._after_gaps:
                rest = self._after_gaps[state, idx]
                break
            if whole := self._match(first, idx, bound, found):
                rest = whole[len(found) :]
                break
            usage = self._usages.of(self._code.shape(idx))
            if not usage.is_known or usage.may_write & kept or (keeps_memory and usage.writes_memory):
                break
            idx += 1
        if idx - start > _SHORT_GAP or len(self._statements.runs) > 2:
            make_room(self._after_gaps, _REMEMBERED)
            self._after_gaps.update(
                dict.fromkeys([(state, each) for each in range(start, min(idx + 1, self._end))], rest)
            )
        return None if rest is None else found + rest

    def _value(self, term: Term, bound: Bound) -> Value:
        if term.kind is Kind.VARIABLE:
            return bound[term.text]
        return register_value(self._statements.tester.family(term.text.lower()))

    def _holds(self, condition: Condition, bound: Bound, found: Found) -> bool:
        value = self._value(condition.subject, bound)
        if condition.other is not None:
            return value != self._value(condition.other, bound)
        family = self._usages.set_of(value.families) if value.kind == REGISTER else 0
        if not family:
            return False
        if condition.test == "dead":
            return self._liveness.is_dead_after(found[-1], family)
        return self._is_read_once(family, found)

    def _is_read_once(self, family: int, found: Found) -> bool:
        """Returns whether what the first statement to write the family puts there is read by one statement, and by no
        other.
        """
        writers = [idx for idx in found if self._usages.of(self._code.shape(idx)).overwrites & family]
        readers = 0
        for idx in range(writers[0] + 1, found[-1] + 1) if writers else ():
            usage = self._usages.of(self._code.shape(idx))
            if usage.may_read & family:
                if not (usage.is_known and usage.reads & family and idx in found):
                    return False
                readers += 1
            if usage.overwrites & family:
                return readers == 1
        return readers == 1 and self._liveness.is_dead_after(found[-1], family)


def _places_of(run: list[int], fitting: list[int], start: int, end: int) -> list[int]:
    """Returns where the opcodes of a run's statements follow one another."""
    bit = 1 << run[0]
    places = [idx for idx in range(start, end - len(run) + 1) if fitting[idx] & bit]
    for step in range(1, len(run)):
        bit = 1 << run[step]
        places = [idx for idx in places if fitting[idx + step] & bit]
    return places
