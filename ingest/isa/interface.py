"""What an instruction set provides. Each ISA's folder defines one `ISA`, and names its files for these fields."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from codegendb.ingest.formats.architecture import BinaryRules
from codegendb.ingest.isa.base import Dialect
from codegendb.ingest.isa.common.listing import ListingRules
from codegendb.ingest.isa.common.offsets import OffsetRules
from codegendb.ingest.isa.common.syntax import Syntax
from codegendb.model.records import Function, Register, Shape
from codegendb.model.targets.base import Target

if TYPE_CHECKING:
    from codegendb.ingest.formats.image import Image
    from codegendb.ingest.isa.addresses.symbolizer import Symbolizer


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)  # each generated method would slow every start
class Isa:
    """The first four fields are enough to read assembly. Each of the others has a default that claims nothing."""

    target: Target
    registers: Mapping[str, Register]
    syntax: Syntax
    # Takes one statement, with single spaces and its prefixes, and no label or comment. A SLOT in it is a whole
    # operand, of kind `label`. Sets `call` for calls and for every jump to a symbol or through a register or
    # memory; the flow analysis takes it back where the jump stays in the function. Leaves `anonymous` empty.
    decode: Callable[[str, Dialect], Shape]
    # The opcodes that `decode` knows, against which `match` checks a pattern's spelling. A glob stands for many.
    opcodes: Callable[[], Iterable[str]] = tuple
    # Whether a call through a slot of the GOT or of an import table takes a load and then a call of the register.
    loads_callees: bool = False
    # Whether the instructions alone show that it loads the stack protector's guard.
    loads_guard: Callable[[Function], bool] = lambda function: False

    # Gives `Function.implied_exits`, once the function has its labels. It may also correct the shapes' flows.
    implied_exits: Callable[[Function], dict[int, list[int]]] | None = None

    # How disassembled instructions hold and build addresses. Without one, only the targets of jumps get names.
    addresses: "type[Symbolizer] | None" = None
    offsets: OffsetRules = field(default_factory=OffsetRules)
    # The relocation types, by the prefix of their names, in the notation of `formats/relocations.py`.
    relocations: Mapping[str, str] = field(default_factory=dict)
    # The slot of the GOT or of an import table that the stub at an address jumps through; None if no stub is there.
    stubs: "Callable[[Image, int], int | None]" = lambda image, address: None
    binary: BinaryRules = field(default_factory=BinaryRules)
    listing: ListingRules = field(default_factory=ListingRules)

    @property
    def name(self) -> str:
        return self.target.name
