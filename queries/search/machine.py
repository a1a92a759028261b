"""Matches a pattern in machine code, where its statements follow one another in a block."""

from bisect import bisect_right
from typing import Final

from codegendb.model.cache import make_room
from codegendb.model.flow.code import Code, Reader
from codegendb.model.flow.conventions import Context
from codegendb.model.flow.liveness import Liveness
from codegendb.model.flow.usage import Usage, Usages
from codegendb.model.targets import target_of
from codegendb.queries.search.operands import MEMORY, REGISTER, Value, joined, register_value
from codegendb.queries.search.patterns import Condition, Gap, Kind, Statement, Term
from codegendb.queries.search.statements import NO_FIT, Fit, Statements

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
    """Matches a pattern in one function of machine code, in steps: `has_opcodes`, the two siftings, and `matches`.

    A sifting adds to a list the ids of the shapes that the next step looks at, so that they can be loaded in bulk.
    """

    def __init__(self, statements: Statements, reader: Reader, code: Code, fits: list[Fit], context: Context) -> None:
        self._statements = statements
        self._clauses = statements.clauses
        self._reader = reader
        self.code = code
        self._fits = fits
        self._context = context
        lacks_blocks = len(statements.by_position) > 1 and not target_of(context.isa).is_known
        self._can_tell = not lacks_blocks and (not statements.needs_effects or context.has_data_flow)
        self._lasts = _places_of(statements.runs[-1], fits, 0, len(fits))
        self._sites: list[_Sites] = []
        # Without this, a long block would be walked again from each start. `once` looks back, and so may differ.
        self._after_gaps: dict[object, Found | None] = {}
        self._starts: list[int] = []  # of the blocks, once they are read
        self._start = 0  # of the block at hand
        self._end = 0
        self._made_usages: Usages | None = None
        self._made_liveness: Liveness | None = None

    @property
    def _usages(self) -> Usages:
        if self._made_usages is None:
            self._made_usages = self._reader.usages(self._context, self.code)
        return self._made_usages

    @property
    def _liveness(self) -> Liveness:
        if self._made_liveness is None:
            self._made_liveness = Liveness(self.code, self._usages, self._context.spares_registers)
        return self._made_liveness

    def _usage(self, idx: int) -> Usage:
        fit, usages = self._fits[idx], self._usages
        usage = fit.usage
        if usage is None or fit.usages is not usages:
            usage = fit.usage = usages.of(self.code.shape(idx))
            fit.usages = usages
        return usage

    def has_opcodes(self) -> bool:
        """Returns whether the function has those of the last run anywhere. If not, it has no match."""
        return bool(self._lasts)

    def sift_by_opcodes(self, wanted: list[int]) -> None:
        """Keeps the places that have the opcodes of the first run, and later in the block those of the last."""
        first = self._statements.runs[0]
        if len(self._statements.runs) == 1:
            self._sites.append(_Sites(self._lasts, []))
        else:
            lasts: list[int] = []
            for number, idx in enumerate(self._lasts):
                self._enter_block_of(idx)
                lasts.append(idx)
                if number + 1 == len(self._lasts) or self._lasts[number + 1] >= self._end:
                    if firsts := _places_of(first, self._fits, self._start, idx):
                        self._sites.append(_Sites(firsts, lasts))
                    lasts = []
        for sites in self._sites:
            for idx in sites.firsts:
                self._request(idx, idx + len(first), wanted)
            for idx in sites.lasts:
                self._request(idx, idx + 1, wanted)

    def _request(self, start: int, end: int, wanted: list[int]) -> None:
        for idx in range(start, min(end, len(self._fits))):
            fit = self._fits[idx]
            if not fit.is_requested:
                fit.is_requested = True
                wanted.append(fit.shape_id)

    def _enter_block_of(self, idx: int) -> None:
        """A function whose blocks are not known, or not to be trusted, counts as one."""
        if self._start <= idx < self._end:
            return
        if not self._starts:
            self._starts = (self.code.starts if self._can_tell else []) or [0]
        following: int = bisect_right(self._starts, idx)
        self._start = self._starts[following - 1]
        self._end = self._starts[following] if following < len(self._starts) else len(self._fits)

    def sift_by_operands(self, wanted: list[int]) -> None:
        """Keeps the starts that agree with their partner on the variables that the two share.

        Only for those does it matter what the instructions in a gap, or after a match, do.
        """
        for sites in self._sites:
            if sites.lasts:
                self._sift_across_gap(sites, wanted)
            else:
                sites.firsts = [idx for idx in sites.firsts if self._agrees_within_run(idx)]
                for idx in sites.firsts if self._statements.needs_effects else []:
                    self._request(idx, idx + _SEEN_BY_LIVENESS, wanted)

    def _agrees_within_run(self, idx: int) -> bool:
        key = self._first_key(idx)
        return key != NO_FIT and key == self._partner_key(idx + len(self._statements.runs[0]) - 1)

    def _sift_across_gap(self, sites: _Sites, wanted: list[int]) -> None:
        latest = {self._partner_key(idx): idx for idx in sites.lasts}
        firsts, sites.firsts = sites.firsts, []
        reach = 0
        for idx in firsts if len(latest) > 1 or NO_FIT not in latest else []:
            if (key := self._first_key(idx)) != NO_FIT and (end := latest.get(key, 0)) > idx:
                sites.firsts.append(idx)
                self._request(max(idx + 1, reach), end, wanted)
                reach = max(reach, end)

    def _first_key(self, idx: int) -> int:
        return self._statements.first_key(self._fits[idx], self.code, idx)

    def _partner_key(self, idx: int) -> int:
        return self._statements.partner_key(self._fits[idx], self.code, idx)

    def matches(self) -> list[Found] | None:
        """Returns None if the function may hold a match, and too little is known of its code to tell."""
        matches: list[Found] = []
        unbound: Bound = {}
        for sites in self._sites:
            for idx in sites.firsts:
                if not self._can_tell:
                    return None
                self._enter_block_of(idx)
                if (found := self._match(0, idx, unbound, ())) is not None:
                    matches.append(found)
        self._after_gaps.clear()
        return matches

    def _match(self, first: int, idx: int, bound: Bound, found: Found) -> Found | None:
        for number in range(first, len(self._clauses)):
            clause = self._clauses[number]
            if isinstance(clause, Statement):
                more = None
                if idx < self._end:
                    more = self._statements.test(number, self._fits[idx], self.code, idx)
                if more is None or (wider := joined(bound, more)) is None:
                    return None
                # Compiled code would make a list on the way to `(*found, idx)`.
                bound, found, idx = wider, found + (idx,), idx + 1  # noqa: RUF005
            elif isinstance(clause, Gap):
                return self._match_after_gap(number + 1, idx, bound, found)
            elif clause.test == "keep":
                bound = {**bound, f"keep {number}": self._value(clause.subject, bound)}
            elif not self._holds(clause, bound, found):
                return None
        return found

    def _match_after_gap(self, first: int, start: int, bound: Bound, found: Found) -> Found | None:
        """Takes the shortest gap that lets the rest match."""
        kept, keeps_memory = 0, False
        for value in bound.values():
            keeps_memory = keeps_memory or value.kind == MEMORY
            kept |= self._usages.set_of(value.families)
        state = self._state(first, bound, found) if self._after_gaps else None
        whole: Found | None = None
        idx = start
        while idx < self._end:
            if state is not None and (state, idx) in self._after_gaps:
                rest = self._after_gaps[state, idx]
                whole = None if rest is None else found + rest
                break
            if (whole := self._match(first, idx, bound, found)) is not None:
                break
            usage = self._usage(idx)
            if not usage.is_known or usage.may_write & kept or (keeps_memory and usage.writes_memory):
                break
            idx += 1
        if idx - start > _SHORT_GAP or len(self._statements.runs) > 2:
            make_room(self._after_gaps, _REMEMBERED)
            state = self._state(first, bound, found)
            walked = [(state, each) for each in range(start, min(idx + 1, self._end))]
            self._after_gaps.update(dict.fromkeys(walked, None if whole is None else whole[len(found) :]))
        return whole

    def _state(self, first: int, bound: Bound, found: Found) -> object:
        """Returns all that the rest of a match depends on, besides where it starts."""
        return (first, *bound.values(), found if self._statements.looks_back else ())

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
        writers = [idx for idx in found if self._usage(idx).overwrites & family]
        readers = 0
        for idx in range(writers[0] + 1, found[-1] + 1) if writers else ():
            usage = self._usage(idx)
            if usage.may_read & family:
                if not (usage.is_known and usage.reads & family and idx in found):
                    return False
                readers += 1
            if usage.overwrites & family:
                return readers == 1
        return readers == 1 and self._liveness.is_dead_after(found[-1], family)


def _places_of(run: list[int], fits: list[Fit], start: int, end: int) -> list[int]:
    """Returns where the opcodes of a run's statements follow one another."""
    bit = 1 << run[0]
    places = [idx for idx in range(start, end - len(run) + 1) if fits[idx].by_opcode & bit]
    for step in range(1, len(run)):
        bit = 1 << run[step]
        places = [idx for idx in places if fits[idx + step].by_opcode & bit]
    return places
