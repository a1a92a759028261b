"""Cuts a stream of items into groups."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

Item = TypeVar("Item")


def in_groups(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    """Does what `itertools.batched` does from Python 3.12 on."""
    rest = iter(items)
    while group := list(islice(rest, size)):
        yield group


def in_groups_by_weight(items: Iterable[tuple[Item, int]], least: int) -> Iterator[list[Item]]:
    """Each item comes with its weight. A group ends as soon as it weighs `least`, and the last may weigh less."""
    group, total = list[Item](), 0
    for item, weight in items:
        group.append(item)
        total += weight
        if total >= least:
            yield group
            group, total = [], 0
    if group:
        yield group
