"""Pairs entries that are alike in some one way."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from typing import Final

from codegendb.queries.contents.stored import Entry

# Weighing every pair costs the square of a group's size.
_LARGEST_WEIGHED_GROUP: Final = 10_000

Pair = tuple[Entry, Entry]
Key = Callable[[Entry], Hashable | None]


class Matcher:
    """Holds the entries that have no partner yet."""

    def __init__(self, old: list[Entry], new: list[Entry]) -> None:
        self.old = old
        self.new = new
        self.pairs: list[Pair] = []

    def match(self, key: Key, lone: bool = False) -> None:
        """Pair entries of the same key, unless it is false. With `lone`, only if each side has just one."""
        if not (self.old and self.new):
            return
        candidates = _grouped(self.new, key)
        found: list[Pair] = []
        for likeness, group in _grouped(self.old, key).items():
            others = candidates.get(likeness) if likeness[1] else None
            if others and len(group) == len(others) == 1:
                found.append((group[0], others[0]))
            elif others and not lone:
                found.extend(_nearest(group, others))
        self.take(found)

    def take(self, found: list[Pair]) -> None:
        self.pairs += found
        paired = {id(entry) for both in found for entry in both}
        self.old = [entry for entry in self.old if id(entry) not in paired]
        self.new = [entry for entry in self.new if id(entry) not in paired]


def _grouped(entries: list[Entry], key: Key) -> dict[tuple[bool, Hashable], list[Entry]]:
    """Functions and data are never alike."""
    groups = defaultdict(list)
    for entry in entries:
        groups[entry.function_id > 0, key(entry)].append(entry)
    return groups


def _nearest(old: list[Entry], new: list[Entry]) -> list[Pair]:
    """Pair by size. Where sizes tie, go by the exception table, which alone may tell twins apart, and then by order."""

    def size(entry: Entry) -> int:
        return entry.instructions or entry.size or 0

    if len(old) * len(new) > _LARGEST_WEIGHED_GROUP:
        in_order = (sorted(side, key=lambda each: (size(each), each.exception_table or "")) for side in (old, new))
        return list(zip(*in_order, strict=False))
    distances = sorted(
        (abs(size(one) - size(other)), one.exception_table != other.exception_table, abs(left - right), left, right)
        for left, one in enumerate(old)
        for right, other in enumerate(new)
    )
    partners: dict[int, int] = {}
    taken: set[int] = set()
    for *_, left, right in distances:
        if left not in partners and right not in taken:
            partners[left] = right
            taken.add(right)
    return [(old[left], new[right]) for left, right in partners.items()]
