"""x86 and x86-64, in AT&T and Intel syntax."""

from typing import Final

from codegendb.ingest.isa.base import Isa
from codegendb.ingest.isa.x86.decode import decode
from codegendb.ingest.isa.x86.frame import frame
from codegendb.ingest.isa.x86.registers import REGISTERS
from codegendb.ingest.isa.x86.spelling import PREFIXES
from codegendb.ingest.isa.x86.syntax import recognise

ISA: Final = Isa("x86", REGISTERS, decode, recognise, frame, ("#",), frozenset(PREFIXES))
