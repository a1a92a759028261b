"""What reading one extent gives. It depends on no other extent, so extents may be read anywhere and in any order."""

from typing import NamedTuple

from codegendb.ingest.machine.addresses.uses import Indirect
from codegendb.ingest.readers.binary.canaries import CanaryNote
from codegendb.ingest.readers.binary.findings import Findings
from codegendb.ingest.readers.binary.parts import PartNote
from codegendb.ingest.readers.binary.sizes.atoms import Routine
from codegendb.ingest.rows.output import Prepared
from codegendb.model.records import Symbol


class ReadFunction(NamedTuple):
    prepared: Prepared
    routine: Routine
    symbol: Symbol | None
    block_offsets: list[int]
    # Its constants are described last, since one ends where the next is seen to begin.
    wanted: dict[str, tuple[int, int | None]]
    aliases: dict[str, tuple[str, ...]]
    traced: list[Indirect]
    part: PartNote
    canary: CanaryNote | None


class Reading(NamedTuple):
    functions: list[ReadFunction]
    taken_for_data: list[tuple[int, int]]
    errors: list[str]
    warnings: list[str]
    findings: Findings
