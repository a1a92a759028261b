"""Which addresses an ISA's code adds offsets to, and where it finds its thread's variables."""

from collections.abc import Callable
from dataclasses import dataclass

from codegendb.model.records import Shape


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)  # each generated method would slow every start
class OffsetRules:
    # Whether compilers reach several variables from one address, as GCC does from a section anchor.
    has_anchors: bool = False
    # Whether code loads such an address from a slot of the GOT, as it does that of any other variable.
    loads_anchors: bool = False
    # Whether the words that code loads in place of numbers and addresses lie outside its function.
    has_distant_literals: bool = False
    # Whether the stack protector's guard lies just above the thread pointer, where no variable does.
    has_guard_at_thread_pointer: bool = False
    # Whether an instruction shows that the call before it only fetched its own address, and kept the other registers.
    follows_own_address: Callable[[Shape], bool] = lambda shape: False
    # The offset from the thread pointer to a program's first thread-local variable, given their size and alignment.
    thread_offset: Callable[[int, int], int] = lambda size, alignment: 0
    module_bias: int = 0  # what `__tls_get_addr` adds to the offset in a slot
