"""The instruction sets, a module each, loaded on first use."""

from functools import cache
from importlib import import_module
from typing import Final

from codegendb.ingest.isa.base import Isa

NAMES: Final = ("x86", "aarch64", "arm", "riscv")


@cache
def load(name: str) -> Isa:
    isa: Isa = import_module(f"{__name__}.{name}").ISA
    return isa
