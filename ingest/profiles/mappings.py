"""Which file each process of a perf recording had at a run-time address."""

from collections import defaultdict

from codegendb.ingest.profiles.perf_lines import Mapping


class Mappings:
    def __init__(self) -> None:
        self._by_process: defaultdict[str | None, _Index] = defaultdict(_Index)
        self._by_path: defaultdict[str, _Index] = defaultdict(_Index)

    def add(self, mapping: Mapping) -> None:
        self._by_process[mapping.process].add(mapping)
        self._by_path[mapping.path].add(mapping)

    def find(self, process: str | None, address: int, path: str | None) -> Mapping | None:
        """A forked process has its parent's mappings and no records of its own, so any process's may serve a path."""
        own = self._by_process[process].latest_at(address) if process in self._by_process else None
        if own is not None and path in (None, own.path):
            return own
        return self._by_path[path].latest_at(address) if path is not None and path in self._by_path else None


class _Index:
    """Mappings may overlap. Each is filed under a power of two above its size, and its start in units of that."""

    def __init__(self) -> None:
        self._count = 0
        self._buckets: dict[int, dict[int, dict[tuple[int, int], tuple[int, Mapping]]]] = {}

    def add(self, mapping: Mapping) -> None:
        self._count += 1
        shift = (mapping.end - mapping.start).bit_length()
        bucket = self._buckets.setdefault(shift, {}).setdefault(mapping.start >> shift, {})
        bucket[mapping.start, mapping.end] = self._count, mapping

    def latest_at(self, address: int) -> Mapping | None:
        found = [
            numbered
            for shift, buckets in self._buckets.items()
            for unit in (address >> shift, (address >> shift) - 1)
            for (start, end), numbered in buckets.get(unit, {}).items()
            if start <= address < end
        ]
        return max(found)[1] if found else None
