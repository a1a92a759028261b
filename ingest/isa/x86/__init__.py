"""x86 and x86-64, in AT&T and Intel syntax."""

from typing import Final

from codegendb.ingest.isa.base import Isa
from codegendb.ingest.isa.x86.decoder import decode
from codegendb.ingest.isa.x86.frames import frame
from codegendb.ingest.isa.x86.recognition import recognise
from codegendb.ingest.isa.x86.registers import REGISTERS
from codegendb.ingest.isa.x86.spelling import PREFIXES

ISA: Final = Isa("x86", REGISTERS, decode, recognise, frame, ("#",), frozenset(PREFIXES))
