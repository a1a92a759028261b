"""The words that every ISA's decoder and its callers share."""

from typing import NamedTuple


class Dialect(NamedTuple):
    """How a file spells its instructions."""

    bits: int = 64
    syntax: str = ""  # where an ISA has several spellings or encodings, which one
    disassembled: bool = False  # printed by a disassembler or debugger, not written for an assembler


class BadInstruction(Exception):
    """The statement is not an instruction of this ISA. An unknown mnemonic with sound operands is not bad."""
