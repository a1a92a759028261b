"""How disassemblers and debuggers print RISC-V."""

from typing import Final

from codegendb.ingest.isa.common.listing import ListingRules

LISTING: Final = ListingRules(
    formats=((r"32-\w*riscv", 32), (r"riscv", 64)),  # elf32-littleriscv, elf64-littleriscv
    jumps=("j", "call", "b"),
    fill=("unimp",),
    prints_relocated_branches=True,
)
