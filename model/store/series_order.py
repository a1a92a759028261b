"""The order of a series whose snapshots come from several databases."""

from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple


class Dated(NamedTuple):
    name: str
    created_at: str


def interleaved(runs: Iterable[list[Dated]]) -> list[str]:
    """Each run is one database's part of the series, from old to new. Runs keep their order, and interleave by age."""
    remaining, ages = [], dict[str, str]()
    for run in runs:
        # `--replace` gives a snapshot a new time and leaves it in its place, so it is no younger than those after it.
        newest_first = run[::-1]
        for each, age in zip(newest_first, accumulate((each.created_at for each in newest_first), min), strict=True):
            ages[each.name] = min(age, ages.get(each.name, age))
        remaining.append(dict.fromkeys(each.name for each in run))
    order = []
    while remaining := [names for names in remaining if names]:
        heads = [next(iter(names)) for names in remaining]
        # The shards of one snapshot are in several runs, and it waits until it is next in all of them. Where the runs
        # contradict each other, age decides.
        ready = [name for name in heads if heads.count(name) == sum(name in names for names in remaining)]
        order.append(min(ready or heads, key=ages.__getitem__))
        for names in remaining:
            names.pop(order[-1], None)
    return order
