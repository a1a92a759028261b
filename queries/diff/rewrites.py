"""The rewrites that turn one function into another: these instructions became those, whatever their registers."""

from collections import Counter
from collections.abc import Iterator
from itertools import zip_longest
from typing import Final

from codegendb.model.records import Function
from codegendb.queries.contents.loader import Loader
from codegendb.queries.diff.align import common, gaps_around
from codegendb.queries.diff.code import Code
from codegendb.queries.diff.keys import abstract_text
from codegendb.queries.diff.records import Change, Hunk, Rewrite, RewriteSite, Row
from codegendb.queries.diff.resolving import resolved

_WIDEST_BRIDGE: Final = 2  # unchanged instructions that a scheduler may have put within one rewrite
_LONGEST: Final = 6  # instructions on one side; a longer rewrite is hardly ever seen twice
_ROUTINE: Final = ("move", "branch", "stack")


def rewrites_of(old: Function, new: Function) -> list[RewriteSite]:
    """An instruction that only moved is part of none."""
    before, after = Code(old), Code(new)
    ours, theirs = _texts(before), _texts(after)
    if ours == theirs:
        return []
    fewer, more = Counter(ours) - Counter(theirs), Counter(theirs) - Counter(ours)
    found = []
    for windows, places in _stretches(ours, theirs):
        gone, come = _surplus(ours, places[0], theirs, places[1]), _surplus(theirs, places[1], ours, places[0])
        if not (gone and come):  # code that only went from here may have come somewhere else
            gone, come = _spend(fewer, ours, gone), _spend(more, theirs, come)
        if 0 < max(len(gone), len(come)) <= _LONGEST:
            shapes = [before.shapes[each] for each in gone] + [after.shapes[each] for each in come]
            is_routine = all(each.category in _ROUTINE for each in shapes)
            rewrite = Rewrite(tuple(ours[each] for each in gone), tuple(theirs[each] for each in come))
            was, now = _bytes(before, gone), _bytes(after, come)
            found.append(RewriteSite(rewrite, *windows, None if was is None or now is None else now - was, is_routine))
    return found


def hunk_of(change: Change, site: RewriteSite, loader: Loader) -> Hunk:
    """Returns the site's instructions, with one on each side of them."""
    assert change.old and change.new
    before, after = map(Code, resolved(change.old, change.new, change._partners, loader))
    lead = min(site.old.start, site.new.start, 1)
    left, right = site.old.start - lead, site.new.start - lead
    ours, theirs = _texts(before)[left : site.old.stop + 1], _texts(after)[right : site.new.stop + 1]
    rows = []
    for gone, come, match in gaps_around(list(common(ours, theirs)), len(ours), len(theirs)):
        for was, now in zip_longest(gone, come):
            lines = before.line(None if was is None else left + was), after.line(None if now is None else right + now)
            rows.append(Row(*lines, True))
        if match is not None:
            rows.append(Row(before.line(left + match[0]), after.line(right + match[1]), False))
    return rows


def _texts(code: Code) -> list[str]:
    texts = {shape: abstract_text(shape, code.function.isa) for shape in set(code.shapes)}
    return [texts[shape] for shape in code.shapes]


def _stretches(ours: list[str], theirs: list[str]) -> Iterator[tuple[tuple[range, range], tuple[list[int], list[int]]]]:
    """Yields each run of differences: the positions that it spans on the two sides, and those among
    them that differ.
    """
    run: list[tuple[range, range]] = []
    gaps = gaps_around(list(common(ours, theirs)), len(ours), len(theirs))
    beyond = range(len(ours) + _WIDEST_BRIDGE + 1, len(ours) + _WIDEST_BRIDGE + 2)
    for gone, come in [*[(gone, come) for gone, come, _ in gaps if gone or come], (beyond, beyond)]:
        # Only what lacks a side can be half of a rewrite.
        is_half = bool(run) and not (gone and come and all(run[-1]))
        if run and (gone.start - run[-1][0].stop > _WIDEST_BRIDGE or not is_half):
            spans = range(run[0][0].start, run[-1][0].stop), range(run[0][1].start, run[-1][1].stop)
            yield spans, ([at for each, _ in run for at in each], [at for _, each in run for at in each])
            run = []
        run.append((gone, come))


def _surplus(texts: list[str], places: list[int], other_texts: list[str], other_places: list[int]) -> list[int]:
    left = Counter([texts[each] for each in places]) - Counter([other_texts[each] for each in other_places])
    return _spend(left, texts, places)


def _spend(counts: Counter[str], texts: list[str], places: list[int]) -> list[int]:
    """Returns the places whose texts are still in `counts`, and takes those texts out of it."""
    kept = []
    for place in places:
        if counts[texts[place]] > 0:
            counts[texts[place]] -= 1
            kept.append(place)
    return kept


def _bytes(code: Code, places: list[int]) -> int | None:
    sizes = [code.function.sizes[code.indices[each]] for each in places] if code.function.sizes else [None]
    return None if None in sizes else sum(each or 0 for each in sizes)
