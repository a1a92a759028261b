"""How disassemblers and debuggers print AArch64."""

from typing import Final

from codegendb.ingest.isa.common.listing import ListingRules

LISTING: Final = ListingRules(
    formats=((r"aarch64|arm64", 64),),  # elf64-littleaarch64, mach-o arm64
    jumps=("b", "cb", "tb", "adr"),
    fill=("udf",),
    halts=("hlt",),
)
