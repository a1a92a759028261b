"""Where something lies in a program."""

from typing import Final, NamedTuple

# These are the address spaces that every target has. Each section of a listing is a space too, under its own name.
ORDINARY: Final = ""
THREAD_LOCAL: Final = "thread-local"


class Place(NamedTuple):
    space: str
    symbol: str | None
    offset: int  # It counts from the symbol. Without one it counts from the start of the space, and is an address.
