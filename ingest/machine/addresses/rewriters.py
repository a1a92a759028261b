"""The rewriter for each ISA. They live across files, as their caches do."""

from functools import cache
from typing import Final

from codegendb.ingest.isa.aarch64.addresses import AArch64
from codegendb.ingest.isa.arm.addresses import Arm
from codegendb.ingest.isa.base import Dialect
from codegendb.ingest.isa.riscv.addresses import RiscV
from codegendb.ingest.isa.x86.addresses import X86
from codegendb.ingest.machine.addresses.rewriter import Rewriter
from codegendb.ingest.machine.shapes import decoder

_REWRITERS: Final[dict[str, type[Rewriter]]] = {"x86": X86, "aarch64": AArch64, "arm": Arm, "riscv": RiscV}


@cache
def rewriter(isa: str, bits: int, syntax: str, is_fixed: bool) -> Rewriter:
    return _REWRITERS.get(isa, Rewriter)(decoder(isa, Dialect(bits, syntax, True)), is_fixed)
