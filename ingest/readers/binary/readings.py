"""What reading one extent gives. It depends on no other extent, so extents may be read anywhere and in any order."""

from typing import NamedTuple

from codegendb.ingest.analysis.addresses.uses import Indirect
from codegendb.ingest.analysis.frames.records import FrameNote
from codegendb.ingest.readers.binary.canaries import CanaryNote
from codegendb.ingest.readers.binary.findings import Findings
from codegendb.ingest.readers.binary.sizes.atoms import Routine
from codegendb.ingest.rows.output import Prepared
from codegendb.model.records import Symbol


class Notes(NamedTuple):
    """What is needed of a function to settle things that depend on other code."""

    block_offsets: list[int]
    # Its constants are described last, since one ends where the next is seen to begin.
    wanted: dict[str, tuple[int, int | None]]
    tables: list[tuple[int, int]]  # the address and size of each jump table
    aliases: dict[str, tuple[str, ...]]
    traced: list[Indirect]
    frame: FrameNote
    canary: CanaryNote | None
    transfers: list[int] | None  # the offsets of its calls and jumps, if it has an exception table


class ReadFunction(NamedTuple):
    prepared: Prepared
    routine: Routine
    symbol: Symbol | None
    notes: Notes
    entry: bytes | None  # for the file's memo
    was_recognised: bool


class Reading(NamedTuple):
    functions: list[ReadFunction]
    taken_for_data: list[tuple[int, int]]
    errors: list[str]
    warnings: list[str]
    findings: Findings
