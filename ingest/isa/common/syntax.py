"""How an ISA's assembly is written."""

from collections.abc import Callable
from dataclasses import dataclass

from codegendb.ingest.isa.base import Dialect


@dataclass(frozen=True, kw_only=True)
class Syntax:
    # The dialect that one raw line is unmistakable evidence of, if any.
    recognise: Callable[[str], Dialect | None]
    # What starts a comment anywhere on a line, in ELF assembly.
    comment_marks: tuple[str, ...] = ("#",)
    # Words that join the instruction after them, even from a line of their own.
    prefixes: frozenset[str] = frozenset()
