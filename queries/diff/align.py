"""Lines up the instructions of two functions. Labels and values match by what they mean, not by their numbers."""

import json
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate, zip_longest
from operator import add
from typing import Final

from codegendb.model.canonical import ir as canonical_ir
from codegendb.model.canonical.fingerprint import canonical
from codegendb.model.records import SLOT, Function
from codegendb.model.referents import BASE
from codegendb.queries.contents.stored import Loader
from codegendb.queries.diff.keys import loose_key
from codegendb.queries.diff.records import Change, Hunk, Line, Row
from codegendb.queries.diff.resolving import resolved
from codegendb.queries.text.wording import source_line

# The longest common subsequence takes a bit for each cell. Above this, an edit distance is found in linear space.
_MOST_CELLS: Final = 400_000_000

Match = tuple[int, int]
# What an instruction refers to within its function: ("place", position), ("value", position), or something fixed.
Reference = tuple[str, object]


def hunks_of(change: Change, loader: Loader, context: int = 3) -> list[Hunk]:
    """The rows that differ, with `context` rows around them."""
    old: Function | None
    new: Function | None
    if change.old and change.new:
        old, new = resolved(change.old, change.new, change._partners, loader)
    else:
        old, new = (loader.function(entry.function_id) if entry else None for entry in (change.old, change.new))
    before, after = _Code(old), _Code(new)
    rows = _rows(before, after)
    hunks: list[Hunk] = []
    if header := _header_rows(old, new):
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
    """The idx of each side's instructions that differ. Other registers and targets count only if that is all."""
    before, after = _Code(old), _Code(new)
    gaps = list(_gaps(list(_common(before.work(), after.work())), len(before.shapes), len(after.shapes)))
    gone, come = [each for gap in gaps for each in gap[0]], [each for gap in gaps for each in gap[1]]
    if not (gone or come):
        return differing_instructions(old, new)
    return [before.indices[each] for each in gone], [after.indices[each] for each in come]


def differing_instructions(old: Function, new: Function) -> tuple[list[int], list[int]]:
    """The idx of each side's instructions that differ in any way."""
    before, after = _Code(old), _Code(new)
    rows = [row for row in _rows(before, after) if row[2]]
    gone, come = [row[0] for row in rows if row[0] is not None], [row[1] for row in rows if row[1] is not None]
    return [before.indices[each] for each in gone], [after.indices[each] for each in come]


class _Code:
    """A function's instructions without padding, by position."""

    def __init__(self, function: Function | None) -> None:
        self.function = function = function or Function("", "")
        self.indices = [idx for idx, shape in enumerate(function.shapes) if shape.opcode != "nop"]
        self.positions = list(accumulate([shape.opcode != "nop" for shape in function.shapes], initial=0))
        self.shapes = [function.shapes[idx] for idx in self.indices]
        self.labels = {self.positions[idx]: name for idx, name in reversed(function.labels) if idx is not None}

    @cached_property
    def references(self) -> list[list[Reference]]:
        return [list(self._references(idx)) for idx in self.indices]

    def work(self) -> list[Hashable]:
        """For each instruction: what it does and to which constants, whatever registers or values it uses."""
        function = self.function
        keys = {
            shape: (loose_key(shape, function.isa), *map(function.referents.get, shape.anonymous))
            for shape in set(self.shapes)
        }
        return [keys[shape] for shape in self.shapes]

    def keys(self) -> list[list[Hashable]]:
        """For each instruction: all that it says, with the kinds of what it uses; then less and less of that."""
        isa, shapes = self.function.isa, self.shapes
        exact = [canonical(shape, isa) for shape in shapes]
        loose = {shape: loose_key(shape, isa) for shape in set(shapes)}
        full: list[Hashable] = [
            (
                text,
                *[
                    exact[what] if kind == "value" and isinstance(what, int) else kind == "place" or what
                    for kind, what in references
                ],
            )
            for text, references in zip(exact, self.references, strict=True)
        ]
        return [full, [*exact], [loose[shape] for shape in shapes], [shape.opcode for shape in shapes]]

    def line(self, position: int | None) -> Line | None:
        if position is None:
            return None
        function, idx = self.function, self.indices[position]
        shape = function.shapes[idx]
        text = shape.text
        if (target := function.targets[idx] if function.targets else None) is not None:
            text = text.replace(SLOT, function.labels[target][1])
        elif names := function.names[idx] if function.names else None:
            text = "".join(map(add, text.split(SLOT), [*json.loads(names), ""]))
        if shape.attributes or shape.anonymous:
            notes = json.loads(shape.attributes or "[]")
            found = [function.referents.get(name) for name in dict.fromkeys(shape.anonymous)]
            notes += [
                str(each) for each in found if each is not None and each.kind != BASE and each.spelling not in text
            ]
            text += f"  ; {', '.join(notes)}" if notes else ""
        file, number = ((function.sources[idx] if function.sources else None) or (None, None))[:2]
        return Line(idx, self.labels.get(position), text, source_line(file, number) if number else None)

    def _references(self, idx: int) -> Iterator[Reference]:
        function, shape = self.function, self.function.shapes[idx]
        if (target := function.targets[idx] if function.targets else None) is not None:
            destination, name = function.labels[target]
            yield (("fixed", function.meaning(name)) if destination is None else ("place", self.positions[destination]))
        if refs := function.refs[idx] if function.refs else None:
            labels = {each.slot for each in shape.operands if each.kind == "label"}
            for slot, ref in enumerate(json.loads(refs)):
                if ref is None or ref < 0:
                    yield "fixed", ref
                elif slot in labels:
                    yield "place", function.block_starts[ref]
                elif slot > 0 or not shape.text.startswith(SLOT):
                    yield "value", ref
        for name in shape.anonymous:
            referent = function.referents.get(name)
            if referent is not None and referent.places:
                yield from (("place", min(place, len(self.indices))) for place in referent.places)
            else:
                yield "fixed", function.meaning(name)


def _rows(before: _Code, after: _Code) -> list[tuple[int | None, int | None, bool]]:
    old_keys, new_keys = before.keys(), after.keys()
    matches: list[Match] = []
    for left, right in zip(old_keys, new_keys, strict=True):
        matches = _refined(matches, left, right)
    is_same_reference = _reference_test(matches, len(before.shapes), len(after.shapes))

    def differs(left: int, right: int) -> bool:
        ours, theirs = before.references[left], after.references[right]
        return (
            old_keys[1][left] != new_keys[1][right]
            or len(ours) != len(theirs)
            or not all(map(is_same_reference, ours, theirs))
        )

    rows: list[tuple[int | None, int | None, bool]] = []
    for gone, come, match in _gaps(matches, len(before.shapes), len(after.shapes)):
        rows.extend((left, right, True) for left, right in zip_longest(gone, come))
        if match is not None:
            rows.append((*match, differs(*match)))
    return rows


def _gaps(matches: list[Match], old_length: int, new_length: int) -> Iterator[tuple[range, range, Match | None]]:
    """Each match, after the positions of both sides that lie unmatched before it."""
    left = right = 0
    for match in matches:
        yield range(left, match[0]), range(right, match[1]), match
        left, right = match[0] + 1, match[1] + 1
    yield range(left, old_length), range(right, new_length), None


def _refined(matches: list[Match], old: Sequence[Hashable], new: Sequence[Hashable]) -> list[Match]:
    """Add the matches that these keys find within the gaps."""
    found: list[Match] = []
    for gone, come, match in _gaps(matches, len(old), len(new)):
        if gone and come:
            common = _common(old[gone.start : gone.stop], new[come.start : come.stop])
            found.extend((gone.start + left, come.start + right) for left, right in common)
        if match is not None:
            found.append(match)
    return found


def _common(old: Sequence[Hashable], new: Sequence[Hashable]) -> Iterator[Match]:
    from rapidfuzz.distance import Indel, Levenshtein

    numbers: dict[Hashable, int] = {}
    left, right = ([numbers.setdefault(key, len(numbers)) for key in keys] for keys in (old, new))
    is_small = len(left) * len(right) <= _MOST_CELLS
    edits = Indel.editops(left, right) if is_small else Levenshtein.editops(left, right, score_hint=64)
    for block in edits.as_matching_blocks():
        yield from zip(range(block.a, block.a + block.size), range(block.b, block.b + block.size), strict=True)


def _reference_test(matches: list[Match], old_length: int, new_length: int) -> Callable[[Reference, Reference], bool]:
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


def _header_rows(old: Function | None, new: Function | None) -> Hunk:
    """An IR function's signature and attributes, if they differ."""
    if old is None or new is None or not (old.isa == new.isa == "llvm"):
        return []
    if canonical_ir.header(old) == canonical_ir.header(new):
        return []
    lines = []
    for function, other in ((old, new), (new, old)):
        shared = json.loads(other.attributes or "[]")
        own = [each for each in json.loads(function.attributes or "[]") if each not in shared]
        section = function.section and f'section "{function.section}"'
        words = filter(None, ["define", function.linkage, function.signature, *own, section])
        lines.append(Line(None, None, " ".join(words), None))
    return [Row(lines[0], lines[1], True)]
