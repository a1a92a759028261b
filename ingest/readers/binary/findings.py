"""What reading some code showed of the rest of the file, and what it took for granted there."""

from typing import NamedTuple


class Findings(NamedTuple):
    marks: list[int]  # where data begins
    reached: set[int]  # code without a name that is referred to, or starts a function
    side_entries: set[int]
    accounted: list[tuple[int, int]]  # the start and end of all that counts for some function or symbol
    unknown_stubs: set[int]
    unbroken: list[tuple[int, int]]  # data within which nothing else was known to begin
    unreached: list[int]  # code at which no function was known to start


def no_findings() -> Findings:
    return Findings([], set(), set(), [], set(), [], [])
