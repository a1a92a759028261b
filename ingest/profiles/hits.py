"""What a profile says, before it is matched with a snapshot."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple


class Hit(NamedTuple):
    """A place in a program or library, known in one or more ways."""

    address: int | None = None  # as in the file
    file_offset: int | None = None
    runtime_address: int | None = None
    symbol: str | None = None
    symbol_offset: int | None = None


@dataclass
class Recorded:
    # By the path of the program or library, the weight of each event at each place.
    weights: dict[str, Counter[tuple[Hit, str]]] = field(default_factory=dict)
    build_ids: dict[str, str] = field(default_factory=dict)  # by those paths
    events: list[str] = field(default_factory=list)  # the main one first

    def add(self, path: str, hit: Hit, event: str, weight: int) -> None:
        if weight:
            if path not in self.weights:
                self.weights[path] = Counter()
            self.weights[path][hit, event] += weight

    def totals(self) -> Counter[str]:
        found = Counter[str]()
        for weights in self.weights.values():
            for (_, event), weight in weights.items():
                found[event] += weight
        return found
