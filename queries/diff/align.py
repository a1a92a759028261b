"""Lines up the instructions of two functions. Labels and values match by what they mean, not by their numbers."""

import json
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import accumulate, zip_longest
from typing import Final

from codegendb.model.canonical import ir as canonical_ir
from codegendb.model.records import Function
from codegendb.queries.contents.loader import Loader
from codegendb.queries.diff.code import Code, Reference
from codegendb.queries.diff.ir_forms import is_symmetric
from codegendb.queries.diff.records import Change, Hunk, Line, Row, Status
from codegendb.queries.diff.resolving import resolved

# The longest common subsequence takes a bit for each cell. Above this, an edit distance is found in linear space.
_MOST_CELLS: Final = 400_000_000

Match = tuple[int, int]


def hunks_of(change: Change, loader: Loader, context: int = 3) -> list[Hunk]:
    """Returns the rows that differ, with `context` rows around them. In changed IR, what is minor does not count."""
    old: Function | None
    new: Function | None
    if change.old and change.new:
        old, new = resolved(change.old, change.new, change._partners, loader)
    else:
        old, new = (loader.function(entry.function_id) if entry else None for entry in (change.old, change.new))
    folds = change.status is Status.CHANGED
    before, after = Code(old, folds), Code(new, folds)
    rows = _rows(before, after)
    hunks: list[Hunk] = []
    if header := _header_rows(old, new, folds):
        hunks.append(header)
    end = -1
    for position in (position for position, row in enumerate(rows) if row[2]):
        if end < 0 or position - context > end:
            hunks.append([])
            end = max(position - context, 0)
        shown = rows[end : position + context + 1]
        hunks[-1].extend(Row(before.line(left), after.line(right), differs) for left, right, differs in shown)
        end += len(shown)
    return hunks


def changed_instructions(old: Function, new: Function) -> tuple[list[int], list[int]]:
    """Returns the idx of each side's instructions that differ.

    Other registers and targets count only if that is all.
    """
    before, after = Code(old), Code(new)
    gaps = list(gaps_around(list(common(before.work(), after.work())), len(before.shapes), len(after.shapes)))
    gone, come = [each for gap in gaps for each in gap[0]], [each for gap in gaps for each in gap[1]]
    if not (gone or come):
        return differing_instructions(old, new)
    return [before.indices[each] for each in gone], [after.indices[each] for each in come]


def differing_instructions(old: Function, new: Function) -> tuple[list[int], list[int]]:
    """Returns the idx of each side's instructions that differ in any way."""
    before, after = Code(old, folds=False), Code(new, folds=False)
    rows = [row for row in _rows(before, after) if row[2]]
    gone, come = [row[0] for row in rows if row[0] is not None], [row[1] for row in rows if row[1] is not None]
    return [before.indices[each] for each in gone], [after.indices[each] for each in come]


def _rows(before: Code, after: Code) -> list[tuple[int | None, int | None, bool]]:
    old_keys, new_keys = before.keys(), after.keys()
    matches: list[Match] = []
    for left, right in zip(old_keys, new_keys, strict=True):
        matches = refined(matches, left, right)
    is_same_reference = reference_test(matches, len(before.shapes), len(after.shapes))

    def differs(left: int, right: int) -> bool:
        ours, theirs = before.references[left], after.references[right]
        if old_keys[1][left] != new_keys[1][right] or len(ours) != len(theirs):
            return True
        orders = [theirs, theirs[::-1]] if before.folds and is_symmetric(before.shapes[left]) else [theirs]
        return not any(all(map(is_same_reference, ours, order)) for order in orders)

    rows: list[tuple[int | None, int | None, bool]] = []
    for gone, come, match in gaps_around(matches, len(before.shapes), len(after.shapes)):
        rows.extend((left, right, True) for left, right in zip_longest(gone, come))
        if match is not None:
            rows.append((*match, differs(*match)))
    return rows


def gaps_around(matches: list[Match], old_length: int, new_length: int) -> Iterator[tuple[range, range, Match | None]]:
    """Yields each match, after the positions of both sides that lie unmatched before it."""
    left = right = 0
    for match in matches:
        yield range(left, match[0]), range(right, match[1]), match
        left, right = match[0] + 1, match[1] + 1
    yield range(left, old_length), range(right, new_length), None


def refined(matches: list[Match], old: Sequence[Hashable], new: Sequence[Hashable]) -> list[Match]:
    """Add the matches that these keys find within the gaps."""
    found: list[Match] = []
    for gone, come, match in gaps_around(matches, len(old), len(new)):
        if gone and come:
            within = common(old[gone.start : gone.stop], new[come.start : come.stop])
            found.extend((gone.start + left, come.start + right) for left, right in within)
        if match is not None:
            found.append(match)
    return found


def common(old: Sequence[Hashable], new: Sequence[Hashable]) -> Iterator[Match]:
    from rapidfuzz.distance import Indel, Levenshtein

    numbers: dict[Hashable, int] = {}
    left, right = ([numbers.setdefault(key, len(numbers)) for key in keys] for keys in (old, new))
    is_small = len(left) * len(right) <= _MOST_CELLS
    edits = Indel.editops(left, right) if is_small else Levenshtein.editops(left, right, score_hint=64)
    for block in edits.as_matching_blocks():
        yield from zip(range(block.a, block.a + block.size), range(block.b, block.b + block.size), strict=True)


def reference_test(matches: list[Match], old_length: int, new_length: int) -> Callable[[Reference, Reference], bool]:
    partners = dict(matches)
    taken = set(partners.values())
    # Two places are the same if as many matches lie before each.
    old_ranks = list(accumulate([position in partners for position in range(old_length)], initial=0))
    new_ranks = list(accumulate([position in taken for position in range(new_length)], initial=0))

    def is_same(one: Reference, other: Reference) -> bool:
        (kind, left), (other_kind, right) = one, other
        if kind != other_kind or kind == "fixed" or not (isinstance(left, int) and isinstance(right, int)):
            return one == other
        if kind == "value" and (left in partners or right in taken):
            return partners.get(left) == right
        return old_ranks[left] == new_ranks[right]

    return is_same


def _header_rows(old: Function | None, new: Function | None, folds: bool) -> Hunk:
    """Returns an IR function's signature and attributes, if they differ."""
    if old is None or new is None or not (old.isa == new.isa == "llvm"):
        return []
    header = canonical_ir.header_essence if folds else canonical_ir.header
    if header(old) == header(new):
        return []
    lines = []
    for function, other in ((old, new), (new, old)):
        shared = json.loads(other.attributes or "[]")
        own = [each for each in json.loads(function.attributes or "[]") if each not in shared]
        section = function.section and f'section "{function.section}"'
        words = filter(None, ["define", function.linkage, function.signature, *own, section])
        lines.append(Line(None, None, " ".join(words), None))
    return [Row(lines[0], lines[1], True)]
