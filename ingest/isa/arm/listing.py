"""How disassemblers and debuggers print ARM and Thumb."""

from typing import Final

from codegendb.ingest.isa.common.listing import ListingRules

LISTING: Final = ListingRules(
    formats=((r"(?:little|big|\b)arm\b", 32),),  # elf32-littlearm, coff-arm
    syntax_of=lambda evidence: "thumb" if evidence.has_halfwords else "arm",
    jumps=("b", "cb", "tb", "adr"),
    fill=("udf",),
)
