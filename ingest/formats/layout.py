"""Where a binary's sections, segments and tables lie, and where it is entered, in terms that all formats share."""

from typing import NamedTuple

from codegendb.model.sizes import SectionHeader, Segment


class Placement(NamedTuple):
    """Where a section lies, loaded or not."""

    header: SectionHeader
    start: int | None  # among the image's addresses, if it is loaded
    alignment: int = 1
    is_thread_local: bool = False


class Table(NamedTuple):
    start: int
    end: int
    kind: str  # one of `sizes.KINDS`


class Layout:
    def __init__(self) -> None:
        self.placements: list[Placement] = []
        self.segments: list[Segment] = []
        self.outside: list[Table] = []  # in no section, by offsets in the file
        self.inside: list[Table] = []  # among a section's data, by addresses
        self.entry: int | None = None
        self.initialisers: list[int] = []  # the addresses of those that no array of pointers lists
        self.exports: list[int] = []
        self.reserves_thread_zeros = False  # lld counts `.tbss` in its region of memory, and GNU ld does not
        self.absolutes: dict[str, int] = {}  # the symbols in no section, as a linker script or `--defsym` makes them
