"""AArch64, with NEON, SVE and SME."""

from codegendb.ingest.isa.aarch64.decode import decode
from codegendb.ingest.isa.aarch64.frame import frame
from codegendb.ingest.isa.aarch64.got import name_callees
from codegendb.ingest.isa.aarch64.registers import REGISTERS
from codegendb.ingest.isa.aarch64.syntax import recognise
from codegendb.ingest.isa.base import Isa

ISA = Isa("aarch64", REGISTERS, decode, recognise, frame, comment_marks=("//",), name_callees=name_callees)
