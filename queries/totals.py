"""How much code a snapshot holds. IR and machine code are counted apart, since their instructions do not add up."""

import sqlite3
from collections import defaultdict
from collections.abc import Callable
from typing import Final, NamedTuple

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
    """Files that share their functions are counted once, so a long series costs little more than its changes."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._bundles: dict[int, list[tuple[str, Total]]] = {}

    def of(self, snapshot: str, wanted: Callable[[str], bool] | None = None) -> dict[str, Total]:
        """Of the whole snapshot, or of the paths that are wanted."""
        rows = self._connection.execute(
            """SELECT fi.path, u.definitions_id FROM _snapshot sn JOIN _file fi ON fi.snapshot_id = sn.id
            JOIN _unit u ON u.id = fi.unit_id WHERE sn.name = ? AND u.definitions_id NOT NULL""",
            (snapshot,),
        )
        found: defaultdict[str, Total] = defaultdict(Total)
        for path, bundle in rows.fetchall():
            if wanted is None or wanted(path):
                for code, total in self.of_bundle(bundle):
                    found[code] = found[code].plus(total)
        return {code: found[code] for code in (MACHINE_CODE, IR) if code in found}

    def of_bundle(self, bundle: int) -> list[tuple[str, Total]]:
        if bundle not in self._bundles:
            rows = self._connection.execute(
                """SELECT d.isa, count(*), sum(b.n_instructions), sum(d.size)
                FROM _definition d JOIN _body b ON b.id = d.body_id WHERE d.bundle_id = ? GROUP BY d.isa""",
                (bundle,),
            )
            self._bundles[bundle] = [(code_of(isa), Total(*figures)) for isa, *figures in rows]
        return self._bundles[bundle]
