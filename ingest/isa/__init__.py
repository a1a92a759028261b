"""The instruction sets, a folder each, loaded on first use. `interface.py` says what one provides."""

from collections.abc import Mapping
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Final

from codegendb.model.records import Register
from codegendb.model.targets import TARGETS, target_of

if TYPE_CHECKING:
    from codegendb.ingest.isa.interface import Isa

NAMES: Final = tuple(TARGETS)


@cache
def load(name: str) -> "Isa":
    isa: Isa = import_module(f"{__name__}.{target_of(name).name}.isa").ISA
    return isa


def registers_of(name: str) -> Mapping[str, Register]:
    """Far quicker than `load`, for a process that decodes nothing."""
    registers: Mapping[str, Register] = import_module(f"{__name__}.{target_of(name).name}.registers").REGISTERS
    return registers
