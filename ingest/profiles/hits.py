"""What a profile says, before it is matched with a snapshot."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Final, NamedTuple

PAGE: Final = 0x1000  # a loader moves a file by a multiple of this


class Hit(NamedTuple):
    """A place in a program or library, known in one or more ways."""

    address: int | None = None  # as in the file
    file_offset: int | None = None
    runtime_address: int | None = None
    symbol: str | None = None
    symbol_offset: int | None = None


class Inode(NamedTuple):
    """Which file the kernel mapped."""

    number: int
    generation: int


@dataclass
class Recorded:
    # By the path of the program or library, the weight of each event at each place.
    weights: dict[str, Counter[tuple[Hit, str]]] = field(default_factory=dict)
    build_ids: dict[str, str] = field(default_factory=dict)  # by those paths
    inodes: dict[str, set[Inode]] = field(default_factory=dict)  # by those paths
    events: list[str] = field(default_factory=list)  # the main one first
    written_ns: int | None = None  # when the profile's own file was last changed; None for a pipe
    unread_lines: int = 0
    first_unread: str = ""  # its number and its text, for a warning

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
