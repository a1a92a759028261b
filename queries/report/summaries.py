"""The sections that sum up a diff in which too much changed to read it function by function."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from statistics import geometric_mean
from typing import Final

from codegendb.queries.contents.loader import Loader
from codegendb.queries.contents.totals import IR, MACHINE_CODE, code_of
from codegendb.queries.diff.cause_kinds import CauseKind
from codegendb.queries.diff.groups import Shift, rewrite_groups
from codegendb.queries.diff.records import Change
from codegendb.queries.diff.rewrites import hunk_of
from codegendb.queries.report.items import Pattern, Section, item_of
from codegendb.queries.text.wording import code, counted, share

BALANCE_TITLE: Final = "Better and worse"
_MANY: Final = 20  # changed functions, from which a report leads with the balance
_SMALLEST_FOR_SHARE: Final = 10  # instructions; one more is a large share of a smaller function

Table = list[list[str]]


def balance_sections(changed: list[Change], top: int) -> Iterator[Section]:
    if len(changed) >= _MANY:
        by_file, left_out = _file_table(changed, top)
        yield Section(BALANCE_TITLE, table=_balance_table(changed))
        yield Section("Better and worse by file", table=by_file, left_out=left_out)


def share_section(changed: list[Change], top: int) -> Section:
    section = Section("Top movers by share")
    for change in _largest_by_share(changed, top) if len(changed) >= _MANY else []:
        item, old = item_of(change), change.old.instructions if change.old else 0
        section.items.append(item._replace(size=f"{item.size}, {change.growth / old:+.0%}"))
    return section


def shift_section(found: list[Shift], top: int) -> Section:
    section = Section("Moved offsets", left_out=len(found[top:]))
    for shift in found[:top]:
        example = item_of(min(shift.changes, key=lambda each: each.entry.instructions))
        text = f"offsets from {shift.lowest:,} on moved by {shift.amount:+,}"
        section.patterns.append(Pattern(text, counted(len(shift.changes), "function"), example, shift.changes))
    return section


def rewrite_section(loader: Loader, changed: list[Change], top: int) -> Section:
    groups = rewrite_groups(changed)
    has_both = len({each.code for each in groups}) > 1
    section = Section("Common rewrites", left_out=len(groups[top:]))
    for group in groups[:top]:
        gone, come = (code("; ".join(side), 200) if side else "nothing" for side in group.rewrite)
        functions = counted(len(group.changes), "function") + (f" of {group.code}" if has_both else "")
        size = "" if group.byte_growth is None else f", {group.byte_growth:+,} bytes"
        figures = f"{counted(len(group.sites), 'place')} in {functions}, {group.growth:+,} instructions{size}"
        change, site = group.smallest
        example = item_of(change)._replace(hunks=[hunk_of(change, site, loader)])
        section.patterns.append(Pattern(f"{gone} -> {come}", figures, example, group.changes))
    return section


def _balance_table(changed: list[Change]) -> Table:
    rows = [["", "better", "worse", "net"]]
    for name in (MACHINE_CODE, IR):
        changes = [each for each in changed if code_of(each.entry.kind) == name]
        rows += _by_size(f"{name}, instructions", changes, lambda each: each.growth)
        rows += _by_size(f"{name}, bytes", changes, lambda each: each.byte_growth)
    return [*rows, *_by_weight(changed), *_by_cycles(changed)] if len(rows) > 1 else []


def _file_table(changed: list[Change], top: int) -> tuple[Table, int]:
    """Returns the files whose instructions changed most in number, and how many more there are.

    One file needs no table.
    """
    by_path: defaultdict[str, list[Change]] = defaultdict(list)
    for change in changed:
        by_path[change.path] += [change] if change.growth else []
    ranked = sorted(filter(by_path.get, by_path), key=lambda path: -abs(sum(each.growth for each in by_path[path])))
    rows = [row for path in ranked[:top] for row in _by_size(code(path, 200), by_path[path], lambda each: each.growth)]
    return ([["instructions in", "better", "worse", "net"], *rows], len(ranked[top:])) if len(ranked) > 1 else ([], 0)


def _largest_by_share(changed: list[Change], top: int) -> list[Change]:
    """The functions that grew and those that shrank take half of the list each."""
    ranked = sorted([each for each in changed if _ratio(each) != 1], key=_ratio)
    grown = [each for each in reversed(ranked) if each.growth > 0][: top - top // 2]
    return grown + [each for each in ranked if each.growth < 0][: top - len(grown)]


def _ratio(change: Change) -> float:
    old, new = (0 if each is None else each.instructions for each in (change.old, change.new))
    return new / old if old and max(old, new) >= _SMALLEST_FOR_SHARE else 1


def _by_size(title: str, changes: list[Change], growth: Callable[[Change], int]) -> Iterator[list[str]]:
    amounts = list(map(growth, changes))
    sides = [each for each in amounts if each < 0], [each for each in amounts if each > 0]
    if any(sides):
        cells = [f"{sum(side):+,} in {counted(len(side), 'function')}" if side else "" for side in sides]
        yield [title, *cells, f"{sum(amounts):+,}"]


def _by_weight(changed: list[Change]) -> Iterator[list[str]]:
    running = [each for each in changed if each.weight]
    sides = [each for each in running if each.growth < 0], [each for each in running if each.growth > 0]
    cells = [f"{share(sum(each.weight or 0 for each in side))} in {counted(len(side), 'function')}" for side in sides]
    if any(sides):
        yield [
            "profile, by size of function",
            *(cell if side else "" for cell, side in zip(cells, sides, strict=True)),
            "",
        ]


def _by_cycles(changed: list[Change]) -> Iterator[list[str]]:
    facts = [cause.facts[0] for each in changed for cause in each.causes if cause.kind is CauseKind.LOOP_COST]
    ratios = [float(each.new) / float(each.old) for each in facts if each.old and each.new]
    sides = [each for each in ratios if each < 1], [each for each in ratios if each > 1]
    if ratios:
        cells = [f"{geometric_mean(side) - 1:+.0%} in {counted(len(side), 'loop')}" if side else "" for side in sides]
        yield ["estimated cycles, geometric mean", *cells, f"{geometric_mean(ratios) - 1:+.0%}"]
