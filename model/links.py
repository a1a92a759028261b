"""Links say which of a file's things is meant, where its name does not last from build to build.

A fingerprint leaves them out. They are stored beside it, and `diff` checks that they lead to partners.
"""

from collections.abc import Sequence
from hashlib import blake2b
from typing import Final, NamedTuple

NAME: Final = "name"  # a symbol such as `count.1`, or a function such as `sub_1190` that is named for its address
ADDRESS: Final = "address"  # a variable that has no name
PAGE: Final = "page"  # the high bits of an address whose low bits were not found
OVERFLOW: Final = "overflow"  # more links than are kept, so that it is not known where they lead

# A longer list keeps each link only once, and is not handed on to the constants that point to its owner.
MOST_LINKS: Final = 4096


class Link(NamedTuple):
    name: str = ""  # For an OVERFLOW, this is a digest of the links that it stands for.
    ordinal: int = 0  # how many symbols of the same name come before it in its file
    address: int = 0
    kind: str = NAME
    is_gone: bool = False  # `diff` sets this on an old link that has no partner, since the new side may use it too.

    def __str__(self) -> str:
        if self.kind == NAME:
            text = f"{self.name}#{self.ordinal}" if self.ordinal else self.name
        elif self.kind == OVERFLOW:
            text = f"many things #{self.name}"
        else:
            text = f"page {self.address:#x}" if self.kind == PAGE else f"{self.address:#x}"
        return f"{text} (old)" if self.is_gone else text


def to_address(address: int) -> Link:
    return Link("", 0, address, ADDRESS)


def to_page(page: int) -> Link:
    return Link("", 0, page, PAGE)


def joined(links: Sequence[tuple[Link, ...]]) -> tuple[Link, ...]:
    """Joins lists in order. Constants may point to one another many times over, so a long result has no repeats."""
    found = [link for each in links for link in each]
    return tuple(found if len(found) <= MOST_LINKS else dict.fromkeys(found))


def bounded(links: tuple[Link, ...]) -> tuple[Link, ...]:
    """Returns the links that a constant hands on to those that point to it. Else a chain would take quadratic space."""
    if len(links) > MOST_LINKS or (len(links) > 1 and has_overflow(links)):
        return (Link(blake2b(ascii(links).encode(), digest_size=12).hexdigest(), 0, 0, OVERFLOW),)
    return links


def has_overflow(links: tuple[Link, ...]) -> bool:
    return any(link.kind == OVERFLOW for link in links)
