"""How disassemblers and debuggers print x86."""

import re
from typing import Final

from codegendb.ingest.isa.common.listing import Evidence, ListingRules

# Where the operand stood in `lea ,%rdi`, `mov %eax,`, `jmp *`, `mov rax,QWORD ptr` or `pushq`.
_MISSING_OPERAND: Final = re.compile(r"(?<=\s)(?=,)|(?<=[,*])$|(?<=ptr)$|(?<=^[a-z]{4})$|(?<=^[a-z]{5})$")
_FAR: Final = "0x40000000"  # stands for a distance that was not printed


def _syntax_of(evidence: Evidence) -> str:
    """A debugger's session can change its syntax between functions."""
    text = "".join(evidence.statements)
    return "att" if "%" in text else "intel" if "[" in text else evidence.usual_syntax or "att"


def _restore_operand(statement: str, syntax: str) -> str:
    if "#" in statement:  # the name is a comment on an operand that is there
        return statement
    memory = f" [rip + {_FAR}]" if syntax == "intel" else f" {_FAR}(%rip)"
    return _MISSING_OPERAND.sub(memory, statement, count=1).replace("* ", "*")


LISTING: Final = ListingRules(
    formats=((r"x86[-_]64", 64), (r"i386|iamcu|\bi686", 32)),  # elf64-x86-64, pe-i386
    syntax_of=_syntax_of,
    jumps=("j", "bnd j", "call", "bnd call", "loop"),
    fill=("int3",),
    halts=("hlt",),
    trailing_field_bytes=4,
    prints_distances=True,
    restore_operand=_restore_operand,
)
