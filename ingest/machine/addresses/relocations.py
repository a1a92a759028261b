"""What each type of relocation does, and how an assembler writes it."""

from functools import cache
from typing import Final, NamedTuple

from codegendb.ingest import isa as isas

# How a field is computed from its symbol.
ABSOLUTE: Final = "absolute"
RELATIVE: Final = "relative"
ADD: Final = "add"
SUBTRACT: Final = "subtract"
MARKER: Final = "marker"  # a note to the linker that changes no field
SLOT_OF: Final = "slot"  # fills a GOT slot, whatever the slot holds beforehand


class Kind(NamedTuple):
    mode: str = ABSOLUTE
    width: int = 0  # bytes of a whole field; 0 for some bits of an instruction
    specifier: str = ""  # "@GOTPCREL", ":lo12:" or "%hi"
    bias: int = 0  # added to the addend, for formats that count from the end of the field
    unknown_type: int | None = None  # its number, if nothing else is known of it
    is_resolved: bool = False  # it names an ifunc's resolver, and the field gets what that returns


# An ISA's table has commas between its rows. A row is a type's number, its name less the prefix, a letter for its
# mode, and perhaps its width, a specifier or `-`, and a bias: `3 GOT_LOAD r 4 @GOTPCREL -4`.
_MODES: Final = {"a": ABSOLUTE, "r": RELATIVE, "+": ADD, "-": SUBTRACT, "m": MARKER, "s": SLOT_OF}

UNKNOWN: Final = Kind()


@cache
def by_number(isa: str, prefix: str) -> dict[int, Kind]:
    return {number: kind for number, _, kind in _rows(isas.load(isa).relocations[prefix])}


@cache
def by_name(isa: str) -> dict[str, Kind]:
    tables = isas.load(isa).relocations
    return {prefix + name: kind for prefix, table in tables.items() for _, name, kind in _rows(table)}


def _rows(table: str) -> list[tuple[int, str, Kind]]:
    rows = []
    for row in table.split(","):
        fields = row.split()
        number, name, mode, width, specifier, bias = fields + ["0", "-", "0"][len(fields) - 3 :]
        kind = Kind(_MODES[mode], int(width), specifier.strip("-"), int(bias), is_resolved=name == "IRELATIVE")
        rows.append((int(number), name, kind))
    return rows
