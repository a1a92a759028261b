"""The rewriter for each ISA. They live across files, as their caches do."""

from functools import cache
from typing import Final

from codegendb.ingest.isa.base import Dialect
from codegendb.ingest.listing.symbolic.aarch64 import AArch64
from codegendb.ingest.listing.symbolic.arm import Arm
from codegendb.ingest.listing.symbolic.rewriter import Rewriter
from codegendb.ingest.listing.symbolic.riscv import RiscV
from codegendb.ingest.listing.symbolic.x86 import X86
from codegendb.ingest.machine.shapes import decoder

_REWRITERS: Final[dict[str, type[Rewriter]]] = {"x86": X86, "aarch64": AArch64, "arm": Arm, "riscv": RiscV}


@cache
def rewriter(isa: str, bits: int, syntax: str, is_fixed: bool) -> Rewriter:
    return _REWRITERS.get(isa, Rewriter)(decoder(isa, Dialect(bits, syntax, True)), is_fixed)
