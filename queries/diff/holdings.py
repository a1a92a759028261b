"""Pairs unnamed functions that changed by what they hold: their strings, constants and named callees."""

import sqlite3
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable
from typing import Final

from codegendb.model.referents import CONSTANT, STRING
from codegendb.model.symbol_names import is_by_address
from codegendb.queries.contents import stored
from codegendb.queries.contents.stored import Entry
from codegendb.queries.diff.identity import is_unnamed, stable_path
from codegendb.queries.diff.matcher import Pair

_MOST_HOLDERS: Final = 8  # what more functions hold than this tells nothing, and would cost the square of their number
_LEAST_SHARED: Final = 2
_LEAST_LIKENESS: Final = 0.5

Holdings = Callable[[Entry], frozenset[Hashable]]


def pairs_by_holdings(old: list[Entry], new: list[Entry], holdings: Holdings) -> list[Pair]:
    """Two are a pair if they share most of what they hold, and each has more in common with the other than with any."""
    sides = [[each for each in side if each.function_id and is_unnamed(each)] for side in (old, new)]
    if not all(sides):
        return []
    held = [[holdings(each) for each in side] for side in sides]
    holders: defaultdict[Hashable, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for side, entries in enumerate(sides):
        for number, entry in enumerate(entries):
            for thing in held[side][number]:
                holders[stable_path(entry.file.path), thing][side].append(number)
    telling = [both for both in holders.values() if max(map(len, both)) <= _MOST_HOLDERS]
    candidates = {(left, right) for lefts, rights in telling for left in lefts for right in rights}
    likeness = {}
    for left, right in candidates:
        shared = len(held[0][left] & held[1][right])
        if shared >= _LEAST_SHARED:
            likeness[left, right] = shared / len(held[0][left] | held[1][right])
    best: dict[tuple[int, int], float] = {}
    for both, score in likeness.items():
        for key in enumerate(both):
            best[key] = max(best.get(key, 0), score)
    ties = Counter(key for both, score in likeness.items() for key in enumerate(both) if score == best[key])
    return [
        (sides[0][both[0]], sides[1][both[1]])
        for both, score in sorted(likeness.items())
        if score >= _LEAST_LIKENESS and all(score == best[key] and ties[key] == 1 for key in enumerate(both))
    ]


def holdings_of(connection: sqlite3.Connection, entry: Entry) -> frozenset[Hashable]:
    constants = stored.referents_of(connection, entry.function_id).values()
    callees = connection.execute("SELECT callee FROM main.calls WHERE function_id = ?", (entry.function_id,))
    named = [callee for (callee,) in callees if callee and not is_by_address(callee)]
    return frozenset([*named, *[each for each in constants if each.kind in (STRING, CONSTANT)]])
