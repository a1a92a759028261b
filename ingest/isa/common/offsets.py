"""How an ISA's code adds offsets to addresses, and finds its thread's variables."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from codegendb.model.records import Shape


@dataclass(frozen=True, kw_only=True)
class OffsetRules:
    """An instruction that these do not describe uses its registers as they are, which is always safe to assume."""

    # Opcodes that copy a register, or load an immediate shifted left by so many bits.
    moves: Mapping[str, int] = field(default_factory=dict)
    # Opcodes that put 16 bits into a register, at this position unless the operand gives one.
    inserts: Mapping[str, int] = field(default_factory=dict)
    # Opcodes that add their sources, with the sign of the last.
    sums: Mapping[str, int] = field(default_factory=dict)
    # Opcodes that add a shifted first source to the second.
    scaled_sums: tuple[str, ...] = ()
    # Whether compilers reach several variables from one address, as GCC does from a section anchor.
    has_anchors: bool = False

    # Text that every instruction which uses the thread pointer holds, so that most functions need no closer look.
    thread_hints: tuple[str, ...] = ()
    thread_register: str | None = None
    thread_segments: tuple[str, ...] = ()
    reads_thread_pointer: Callable[[Shape], bool] = lambda shape: False
    # Whether an instruction shows that the call before it only fetched its own address, and kept the other registers.
    follows_own_address: Callable[[Shape], bool] = lambda shape: False
    # The offset from the thread pointer to a program's first thread-local variable, given their size and alignment.
    thread_offset: Callable[[int, int], int] = lambda size, alignment: 0
    module_bias: int = 0  # what `__tls_get_addr` adds to the offset in a slot
