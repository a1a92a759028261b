"""How much code a snapshot holds. IR and machine code are counted apart, since their instructions do not add up."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable
from typing import Final, NamedTuple

from codegendb.queries.contents import stored
from codegendb.queries.contents.copies import counted_once
from codegendb.queries.contents.stored import File

IR: Final = "IR"
MACHINE_CODE: Final = "machine code"


class Total(NamedTuple):
    functions: int = 0
    instructions: int = 0
    bytes: int | None = None  # of the functions that have a size, which those in binaries and listings do

    def plus(self, other: "Total") -> "Total":
        size = other.bytes if self.bytes is None else self.bytes + (other.bytes or 0)
        return Total(self.functions + other.functions, self.instructions + other.instructions, size)


def code_of(isa: str) -> str:
    return IR if isa == "llvm" else MACHINE_CODE


class Totals:
    """Each bundle of functions is added up once, so a long series costs little more than its changes."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._bundles: dict[int, list[tuple[str, Total]]] = {}

    def of(self, files: Iterable[File]) -> dict[str, Total]:
        """Code that several of the files hold counts once."""
        found: defaultdict[str, Total] = defaultdict(Total)
        for file in counted_once(files):
            if file.functions_bundle is not None:
                for code, total in self._of_bundle(file.functions_bundle):
                    found[code] = found[code].plus(total)
        return {code: found[code] for code in (MACHINE_CODE, IR) if code in found}

    def _of_bundle(self, bundle: int) -> list[tuple[str, Total]]:
        if bundle not in self._bundles:
            rows = stored.totals_by_isa(self._connection, bundle)
            self._bundles[bundle] = [(code_of(row[0]), Total(*row[1:])) for row in rows]
        return self._bundles[bundle]
