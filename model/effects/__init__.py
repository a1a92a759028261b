"""What machine instructions do, and the one solver that follows values through them.

Each ISA's module says once what its instructions do (`records.py`, `semantics.py`). The solver (`values.py`,
`interpreter.py`, `solver.py`) knows no opcode. Frames, addresses, jump tables, indirect calls and the stack slots of
`diff` all rest on it.
"""

from collections.abc import Mapping
from importlib import import_module
from typing import Final

from codegendb.model.effects.semantics import Semantics
from codegendb.model.records import Register
from codegendb.model.targets import target_of

_loaded: Final[dict[tuple[str, int], Semantics]] = {}


def semantics_of(isa: str, bits: int, registers: Mapping[str, Register]) -> Semantics:
    """`bits` is the width of a general register, and `registers` are the ISA's, by name."""
    if (isa, bits) not in _loaded:
        module = import_module(f"{__name__}.{isa}")
        _loaded[isa, bits] = module.SEMANTICS(target_of(isa), registers, bits, module.OPERATIONS)
    return _loaded[isa, bits]
