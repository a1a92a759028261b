"""RISC-V, 32 and 64 bits, with vectors."""

from codegendb.ingest.isa.base import Isa
from codegendb.ingest.isa.riscv.decode import decode
from codegendb.ingest.isa.riscv.frame import frame
from codegendb.ingest.isa.riscv.registers import REGISTERS
from codegendb.ingest.isa.riscv.syntax import recognise

ISA = Isa("riscv", REGISTERS, decode, recognise, frame, comment_marks=("#",))
