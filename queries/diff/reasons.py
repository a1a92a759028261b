"""Gives a changed function's causes the compiler's own reasons. Remarks are compared by what they say, not by line."""

from collections import Counter
from collections.abc import Callable
from typing import Final, NamedTuple

from codegendb.model.paths import base_name
from codegendb.queries.decisions import Decision, Subject
from codegendb.queries.diff.causes import spills_cause
from codegendb.queries.diff.facts import Facts
from codegendb.queries.diff.records import Cause, Source
from codegendb.queries.diff.wording import code, place_in_prose
from codegendb.queries.remarks import Remark

_LOST_VECTORS: Final = ("no longer vectorised", "a loop no longer vectorised", "fewer vector loops")
_GAINED_VECTORS: Final = ("now vectorised", "more vector loops")
_OTHER_VECTORS: Final = ("narrower vectors", "wider vectors")
_LOST_INLINING: Final = ("no longer inlined", "inlined less often")
_GAINED_INLINING: Final = ("now inlined", "inlined more often")
_MOST_IN_A_CAUSE: Final = 3
_FAR: Final = 1 << 30


class Account(NamedTuple):
    """One side of a changed function."""

    facts: Facts
    decisions: list[Decision] | None  # None without a record
    counts_spills: bool  # so that no remark means none

    def made(self, subject: Subject, is_made: bool = True) -> list[Decision]:
        return [each for each in self.decisions or () if each.subject is subject and each.is_made == is_made]

    def place(self, file: str | None, line: int | None) -> tuple[str, int]:
        """A line of the function's own file is counted from the function's first."""
        function = self.facts.function
        is_own = base_name(file) == base_name(function.source_file)
        return base_name(file), (line or 0) - is_own * (function.source_line or 0)


class Reasoner:
    def __init__(self, old: Account, new: Account, sources: list[Source], shown: Callable[[str], str]) -> None:
        self._old, self._new = old, new
        self._sources = sources
        self._shown = shown
        self.remarks: list[Remark] = []  # those that were quoted

    def explain(self, causes: list[Cause]) -> list[Cause]:
        if self._old.decisions is None and self._new.decisions is None:
            return causes
        found = [self._with_reason(cause) for cause in causes]
        if not any(each.pattern.endswith("spills") for each in causes):
            found = self._with_spills(found)
        if not any("vector" in each.pattern or "inlined" in each.pattern for each in causes):
            found += self._unrolling()
        # The list of opcodes says least.
        return sorted(found, key=lambda cause: (not cause.is_alert, cause.text.startswith(("gained ", "lost "))))

    def _with_reason(self, cause: Cause) -> Cause:
        pattern, old, new = cause.pattern, self._old, self._new
        if pattern in _LOST_VECTORS:
            reason = self._quoted(self._obstacles(old, new, "new"))
        elif pattern in _GAINED_VECTORS:
            reason = self._quoted(_surplus(new.made(Subject.LOOP), old.made(Subject.LOOP))[:1])
            before = self._quoted(self._obstacles(new, old, "old")[:1]) if reason else ""
            reason += before and f"; before, {before}"
        elif pattern in _OTHER_VECTORS:
            reason = self._quoted(_surplus(new.made(Subject.LOOP), old.made(Subject.LOOP))[:1])
        elif pattern.endswith((*_LOST_INLINING, *_GAINED_INLINING)) or pattern.startswith("new call to"):
            return self._with_inlining(cause)
        else:
            reason = self._spilled() if pattern == "more spills" else ""
        # The reason follows the news at once: `no longer vectorised: ...; was 256-bit`.
        news, bracket, aside = (
            cause.text.partition(" (") if cause.text.startswith(f"{pattern} (") else (cause.text, "", "")
        )
        return cause._replace(text=f"{news}: {reason}{bracket and '; ' + aside[:-1]}") if reason else cause

    def _obstacles(self, vector: Account, scalar: Account, side: str) -> list[Decision]:
        """Why the scalar side lacks vectors that the other has."""
        missed = scalar.made(Subject.LOOP, False)
        if vector.decisions is None:  # then only a loop on a line that changed is surely the one
            changed = {(base_name(each.file), each.line) for each in self._sources if each.side == side}
            missed = _surplus(missed, [])
            return missed if len(missed) == 1 else [each for each in missed if (each.file, each.line) in changed]
        kept = {scalar.place(each.file, each.line) for each in scalar.made(Subject.LOOP)}
        had = {vector.place(each.file, each.line) for each in vector.made(Subject.LOOP)}
        if not had:
            return _surplus(scalar.made(Subject.BLOCK, False), vector.made(Subject.BLOCK, False))[:1]
        lost = had - kept or had

        def distance(decision: Decision) -> int:
            file, line = scalar.place(decision.file, decision.line)
            return min([abs(line - other) for each, other in lost if each == file], default=_FAR)

        # A loop that was scalar before, for the same reason, is no news.
        surplus = _surplus(sorted(missed, key=distance), vector.made(Subject.LOOP, False))
        return [each for each in surplus if distance(each) < _FAR][: max(len(had) - len(kept), 1)]

    def _with_inlining(self, cause: Cause) -> Cause:
        is_gained = cause.pattern.endswith(_GAINED_INLINING)
        caller, host = (self._old, self._new) if is_gained else (self._new, self._old)
        names = [caller.facts.callee_names[name] for name in caller.facts.callees - host.facts.callees]
        reasons, was_inlined = {}, True
        for name in names:
            if (quoted := code(self._shown(name))) in cause.text:
                decided = self._on_call(self._new, name, is_gained)
                decided = _surplus(decided, self._on_call(self._old, name, is_gained)) or decided
                is_lost = bool(self._on_call(self._old, name, True)) and not is_gained
                # Every call to another file is `not inlined`.
                is_news = is_lost or not cause.pattern.startswith("new call")
                if decided := [each for each in decided if each.why and (is_news or not each.is_for_want_of_a_body)]:
                    reasons[quoted] = self._quoted(decided[-1:], has_place=False)
                    was_inlined &= is_lost
        if not reasons:
            return cause
        is_alone = cause.text == cause.pattern
        text = "; ".join([reason if is_alone else f"{name} {reason}" for name, reason in reasons.items()])
        if not cause.pattern.startswith("new call"):
            return cause._replace(text=f"{cause.text}: {text}")
        if is_alone and was_inlined:
            pattern = f"{next(iter(reasons))} no longer inlined"
            return Cause(f"{pattern}: {text}", pattern)
        return cause._replace(text=f"{cause.text}, not inlined: {text}")

    def _on_call(self, side: Account, callee: str, is_made: bool) -> list[Decision]:
        return [each for each in side.made(Subject.CALL, is_made) if each.is_on_call_to(callee, self._shown(callee))]

    def _with_spills(self, causes: list[Cause]) -> list[Cause]:
        """A binary does not mark its spills, and the register allocator counts them."""
        was, now = (sum(each.spills for each in side.made(Subject.SPILLS)[:1]) for side in (self._old, self._new))
        if self._old.counts_spills and self._new.counts_spills and was != now:
            self.remarks += [each.remarks[0] for each in self._new.made(Subject.SPILLS)[:1]]
            return [*causes, self._with_reason(spills_cause(was, now))]
        if now and not self._old.counts_spills and any(each.pattern == "larger frame" for each in causes):
            reason = self._spilled() or self._quoted(self._new.made(Subject.SPILLS)[:1], has_place=False)
            return [
                each._replace(text=f"{each.text}: {reason}") if each.pattern == "larger frame" else each
                for each in causes
            ]
        return causes

    def _spilled(self) -> str:
        loops = _surplus(self._new.made(Subject.LOOP_SPILLS), self._old.made(Subject.LOOP_SPILLS))
        worst = max(loops, key=lambda each: each.spills, default=None)  # the inner of two that are equal comes first
        return "" if worst is None else self._quoted([worst._replace(why=f"{worst.why} in the loop")])

    def _unrolling(self) -> list[Cause]:
        old, new = self._old, self._new
        if old.decisions is None or new.decisions is None:
            return []
        was, now = old.made(Subject.UNROLLING), new.made(Subject.UNROLLING)
        gone, come = _surplus(was, now), _surplus(now, was)
        if gone and come:
            self.remarks += gone[0].remarks
            return [Cause(f"unrolled {self._quoted(come[:1])}; was {gone[0].why}", "unrolled differently")]
        # A loop that came or went in the source is not one that the compiler treats otherwise.
        if gone := [each for each in gone if _has_loop_at(new, old.place(each.file, each.line))]:
            return [Cause(f"no longer unrolled: was {self._quoted(gone)}", "no longer unrolled")]
        if come := [each for each in come if _has_loop_at(old, new.place(each.file, each.line))]:
            return [Cause(f"now unrolled: {self._quoted(come)}", "now unrolled")]
        return []

    def _quoted(self, decisions: list[Decision], has_place: bool = True) -> str:
        texts = []
        for each in decisions[:_MOST_IN_A_CAUSE]:
            self.remarks += [remark for remark in reversed(each.remarks) if remark not in self.remarks]
            texts.append(each.why + (f" ({place_in_prose(each.file, each.line)})" if has_place and each.line else ""))
        return "; ".join(dict.fromkeys(texts))


def _surplus(ours: list[Decision], theirs: list[Decision]) -> list[Decision]:
    """Ours, less as many of the last ones as the other side has that say the same."""

    def said(decisions: list[Decision]) -> Counter[tuple[str, str]]:
        return Counter((file, why) for file, why, _ in {(each.file, each.why, each.line) for each in decisions})

    left, found = said(ours) - said(theirs), dict[tuple[str, str, int | None], Decision]()
    for each in ours:
        if left[each.file, each.why] and found.setdefault((each.file, each.why, each.line), each) is each:
            left[each.file, each.why] -= 1
    return list(found.values())


def _has_loop_at(side: Account, place: tuple[str, int]) -> bool:
    """The vectoriser remarks on each innermost loop that is left."""
    loops = side.made(Subject.LOOP, False) + side.made(Subject.LOOP)
    return any(side.place(each.file, each.line) == place for each in loops)
