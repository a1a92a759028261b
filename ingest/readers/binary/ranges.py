"""Sets of addresses or offsets."""

from bisect import bisect_right
from collections.abc import Iterator

Range = tuple[int, int]


class Ranges:
    """Ranges, merged."""

    def __init__(self, ranges: list[Range]) -> None:
        self._starts: list[int] = []
        self._ends: list[int] = []
        for start, end in sorted(ranges):
            if self._ends and start <= self._ends[-1]:
                self._ends[-1] = max(end, self._ends[-1])
            else:
                self._starts.append(start)
                self._ends.append(end)

    def merged(self) -> list[Range]:
        return list(zip(self._starts, self._ends, strict=True))

    def gaps(self, start: int, end: int) -> Iterator[Range]:
        for position in range(bisect_right(self._ends, start), len(self._starts)):
            if self._starts[position] >= end:
                break
            if self._starts[position] > start:
                yield start, self._starts[position]
            start = self._ends[position]
        if start < end:
            yield start, end
