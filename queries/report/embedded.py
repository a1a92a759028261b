"""The side-by-side diffs that an HTML report holds: as many as leave it quick to open."""

from collections.abc import Sequence
from typing import Final

from codegendb.queries.contents.loader import Loader
from codegendb.queries.diff.align import hunks_of
from codegendb.queries.diff.records import Change, Hunk, Line, Status
from codegendb.queries.text.escaping import for_page
from codegendb.queries.text.wording import cut

# The functions that the report's sections list have a budget of their own, so that the rest cannot cut them short.
_FEATURED_ROWS: Final = 120_000
_OTHER_ROWS: Final = 120_000
# Each function gets this many first. What is then left of the budget completes them, in order of rank.
_FIRST_ROWS: Final = 600
_LONGEST_LINE: Final = 400


def embedded_diffs(
    loader: Loader, featured: list[Change], others: list[Change]
) -> tuple[dict[int, dict[str, object]], list[str | None]]:
    """Returns each diff by its change's id, and the texts, which repeat, and so are given by their numbers."""
    texts: dict[str | None, int] = {None: 0}

    def cell(line: Line | None) -> list[int]:
        parts = (line.label, cut(line.text, _LONGEST_LINE), line.source) if line else (None, None, None)
        return [texts.setdefault(part, len(texts)) for part in parts]

    diffs: dict[int, dict[str, object]] = {}
    for changes, budget in ((featured, _FEATURED_ROWS), (others, _OTHER_ROWS)):
        wanted = {id(each): each for each in changes if _has_code(each) and id(each) not in diffs}
        for key, (hunks, rows) in _shared_out(loader, wanted, budget).items():
            shown = _first_rows(hunks, rows)
            diffs[key] = {
                "hunks": [[[int(row.differs), *cell(row.old), *cell(row.new)] for row in hunk] for hunk in shown],
                "starts": [_starts(hunk) for hunk in shown],
                "more": sum(map(len, hunks)) - rows,
            }
    return diffs, [text and for_page(text) for text in texts]


def _has_code(change: Change) -> bool:
    return bool(change.entry.function_id) and change.status not in (Status.RENAMED, Status.UNKNOWN)


def _shared_out(loader: Loader, changes: dict[int, Change], budget: int) -> dict[int, tuple[list[Hunk], int]]:
    """Returns the hunks of the changes that the budget reaches, and how many rows of them to show."""
    found: dict[int, tuple[list[Hunk], int]] = {}
    for key, change in changes.items():
        if budget > 0:
            hunks = hunks_of(change, loader) if change.hunks is None else change.hunks
            found[key] = hunks, min(sum(map(len, hunks)), _FIRST_ROWS)
            budget -= found[key][1]
    for key, (hunks, rows) in found.items():
        more = min(sum(map(len, hunks)) - rows, max(budget, 0))
        found[key], budget = (hunks, rows + more), budget - more
    return found


def _first_rows(hunks: Sequence[Hunk], most: int) -> list[Hunk]:
    shown = []
    for hunk in hunks:
        if most > 0:
            shown.append(hunk[:most])
            most -= len(hunk)
    return shown


def _starts(hunk: Hunk) -> list[int | None]:
    """Returns the idx of its first instruction on each side."""
    sides = [row.old for row in hunk], [row.new for row in hunk]
    return [next((line.idx for line in lines if line is not None), None) for lines in sides]
