"""32-bit ARM and Thumb, with VFP, NEON and MVE."""

from codegendb.ingest.isa.arm.decode import decode
from codegendb.ingest.isa.arm.frame import frame
from codegendb.ingest.isa.arm.registers import REGISTERS
from codegendb.ingest.isa.arm.syntax import recognise
from codegendb.ingest.isa.base import Isa

ISA = Isa("arm", REGISTERS, decode, recognise, frame, comment_marks=("@", "//"))
