"""The plain records that readers make, the writer stores and `diff` loads again.

Fields that hold several things are compact JSON text, as the views show them. None means not known.
"""

import json
from functools import lru_cache
from operator import attrgetter
from typing import Any, Final, NamedTuple

from codegendb.model.referents import Referent
from codegendb.model.uses import Use

# Stands in a shape's text for a local name that was cut out: an IR value or block, or a branch's label.
SLOT: Final = "\x01"
# A stored metadata node has room for this many values, and as many links.
NODE_SLOTS: Final = 4

CATEGORIES: Final = {
    "call": "calls a function, tail calls included",
    "branch": "jumps within a function",
    "return": "returns or resumes unwinding",
    "load": "reads memory into a register and computes nothing",
    "store": "writes memory and computes nothing",
    "atomic": "an atomic access, a locked instruction or a fence",
    "arithmetic": "integer or floating-point arithmetic, address arithmetic included",
    "divide": "a division, remainder or square root",
    "logic": "bitwise operations, shifts and bit counts",
    "compare": "compares or tests",
    "move": "copies or selects between registers, or loads a constant; IR's phi and select",
    "convert": "changes width or type",
    "shuffle": "rearranges, inserts or extracts lanes or fields",
    "stack": "push, pop, alloca and frame set-up",
    "crypto": "cipher, hash and checksum rounds",
    "system": "traps, system calls, hints, prefetches, landing marks and privileged instructions",
    "nop": "does nothing",
}

# Where control goes after an instruction. A predicated return or trap is a BRANCH with no label.
NEXT: Final = "next"
CALL: Final = "call"
BRANCH: Final = "branch"  # to its target, or on to the next instruction
JUMP: Final = "jump"  # only to its target, which may be indirect
RETURN: Final = "return"
STOP: Final = "stop"  # a trap, or `unreachable`

# Where an instruction came from: file, line, column, and the index in `Function.inline_sites` of the innermost call.
# These two are plain tuples, since a reader makes one for every instruction.
Position = tuple[str | None, int | None, int | None, int | None]
# An inlined call: the function, the file and line of the call, and the index of the site that encloses it.
InlineSite = tuple[str | None, str | None, int | None, int | None]

# The linkages of what no other file can name.
LOCAL_LINKAGES: Final = ("local", "internal", "private")

# The name of the function that holds whatever code lies outside any other.
TOPLEVEL: Final = "<toplevel>"


@lru_cache(maxsize=1024)
def listed(array: str | None) -> tuple[str, ...]:
    """Returns the words of a shape's `reads` or `writes`, of which there are few kinds."""
    return tuple(json.loads(array or "[]"))


class Operand(NamedTuple):
    """A row of the `operands` view, less what differs between instructions of one shape."""

    kind: str  # an IR local is always "value" here; the view tells arguments by their reference
    text: str  # exactly SLOT if `slot` is set
    type: str | None = None  # IR's type; for machine memory the width accessed, as "m8", "m64", "m512"
    access: str | None = None
    register: str | None = None
    value: int | float | None = None  # an integer fits 64 signed bits
    symbol: str | None = None
    base: str | None = None
    index_register: str | None = None
    scale: int | None = None
    displacement: int | None = None  # also a symbol's addend
    segment: str | None = None
    modifiers: str | None = None  # a JSON object
    slot: int | None = None  # which SLOT of the shape's text this operand is, from 0


def bytes_accessed(memory: Operand) -> int | None:
    bits = (memory.type or "")[1:]
    return int(bits) // 8 if bits.isdigit() else None


def modifiers_of(operand: Operand) -> dict[str, Any]:
    found: dict[str, Any] = json.loads(operand.modifiers) if operand.modifiers else {}
    return found


def predecessors_of(successors: list[list[int]]) -> list[list[int]]:
    predecessors: list[list[int]] = [[] for _ in successors]
    for block, reached in enumerate(successors):
        for successor in reached:
            predecessors[successor].append(block)
    return predecessors


class Call(NamedTuple):
    kind: str  # "direct" or "indirect"
    callee: str | None
    is_tail: bool


class Shape:
    """An instruction with its local names cut out. It is parsed once, shared, and not changed once in a function."""

    def __init__(
        self,
        text: str,
        opcode: str,
        mnemonic: str,
        operands: tuple[Operand, ...] = (),
        *,
        flags: str = "[]",
        type: str | None = None,
        element_type: str | None = None,
        category: str | None = None,
        extension: str | None = None,
        features: str | None = None,
        vector_bits: int | None = None,
        flow: str = NEXT,
        call: Call | None = None,
        attributes: str | None = None,
        reads: str | None = None,
        writes: str | None = None,
        anonymous: tuple[str, ...] = (),
        reaches_place: bool = False,
    ) -> None:
        self.text = text
        self.opcode = opcode
        self.mnemonic = mnemonic
        self.operands = operands
        self.flags = flags
        self.type = type
        self.element_type = element_type  # IR: what an `alloca` makes room for, or a `getelementptr` counts in
        self.category = category
        self.extension = extension
        self.features = features
        self.vector_bits = vector_bits
        self.flow = flow
        self.call = call
        # IR: a call's attribute groups, resolved, and attachments that change the code, as a JSON array.
        self.attributes = attributes
        # Machine code: JSON arrays of what is used beyond the operands: register families, "flags", "memory".
        # A write that keeps part of its register lists the family in `reads`. The calling convention is not
        # listed. None if the instruction's effects are not known.
        self.reads = reads
        self.writes = writes
        # Names in this shape whose spelling is noise and whose contents count: keys of Function.referents.
        self.anonymous = anonymous
        # Whether their referents stand for the address that it builds or uses, so that its own numbers are noise.
        self.reaches_place = reaches_place
        self.is_blank = False  # its numbered names were taken out, on its way to be stored
        # Memos of `fingerprint` and of the encoder.
        self.canonical = ""
        self.named: tuple[str, ...] = ()  # the symbols that count by their names
        self.unstable: tuple[str, ...] = ()
        self.symbols: tuple[str, ...] | None = None
        self.digest = b""
        self.entries: list[tuple[str, bytes, bytes]] = []
        self.batch = 0  # the number of the last one that took the entries
        self.stack_step: object = None  # the memo of `ingest/analysis/frames/steps.py`

    def copy(self) -> "Shape":
        """Returns a twin without the memos, to be changed into a variant."""
        return Shape(
            self.text,
            self.opcode,
            self.mnemonic,
            self.operands,
            flags=self.flags,
            type=self.type,
            element_type=self.element_type,
            category=self.category,
            extension=self.extension,
            features=self.features,
            vector_bits=self.vector_bits,
            flow=self.flow,
            call=self.call,
            attributes=self.attributes,
            reads=self.reads,
            writes=self.writes,
            anonymous=self.anonymous,
            reaches_place=self.reaches_place,
        )

    def __reduce__(self) -> tuple[Any, ...]:
        """The memos stay behind."""
        return shape_from_row, (self.to_row(),)

    def to_row(self) -> tuple[Any, ...]:
        """Returns it as plain values, which `marshal` can store."""
        operands, call = [tuple(each) for each in self.operands], None if self.call is None else tuple(self.call)
        return self.text, self.opcode, self.mnemonic, operands, call, _SHAPE_VALUES(self)

    def is_padding(self) -> bool:
        """Where nothing is known of the ISA a `nop` is none, since it may fill the delay slot of a branch."""
        return self.opcode == "nop" and self.category is not None

    def reads_memory(self) -> bool:
        return any(each.kind == "memory" and each.access == "read" for each in self.operands)

    def is_indirect_jump(self) -> bool:
        """Returns whether it jumps to a computed address: through a table, to a label's address, or as a tail call."""
        if self.flow not in (JUMP, BRANCH):
            return False
        if self.call is not None:
            return self.call.kind == "indirect"
        has_target = any(each.kind in ("label", "symbol") for each in self.operands)
        return self.opcode == "indirectbr" or (self.category == "branch" and not has_target)

    def __repr__(self) -> str:
        return f"Shape({self.text!r})"


_SHAPE_FIELDS: Final = (
    *("flags", "type", "category", "extension", "features", "vector_bits", "flow", "attributes"),
    *("reads", "writes", "anonymous", "reaches_place", "element_type"),
)
_SHAPE_VALUES: Final = attrgetter(*_SHAPE_FIELDS)


def shape_from_row(row: tuple[Any, ...]) -> Shape:
    text, opcode, mnemonic, operands, call, values = row
    fields = dict(zip(_SHAPE_FIELDS, values, strict=True))
    made = tuple([Operand(*each) for each in operands])
    return Shape(text, opcode, mnemonic, made, call=None if call is None else Call(*call), **fields)


class Function:
    """One function with a body, held by column. An empty column means that no instruction has that fact."""

    def __init__(self, name: str, isa: str) -> None:
        self.name = name
        self.isa = isa
        self.parent: str | None = None
        self.linkage: str | None = None
        self.section: str | None = None
        self.signature: str | None = None  # IR: result and parameters with their attributes. WebAssembly: locals too.
        self.attributes: str | None = None  # a JSON array, groups resolved
        self.line: int | None = None
        self.address: int | None = None
        self.size: int | None = None
        self.frame_size: int | None = None
        self.frame_is_dynamic: bool | None = None
        # The rest of what the proof of its frame found, as `model/stack/proofs.py` describes it.
        self.frame_reach: int | None = None
        self.frame_held: int | None = None
        self.frame_doubt: str | None = None
        self.frame_doubt_idx: int | None = None
        self.frame_doubt_pos: int | None = None
        self.return_pops: int | None = None
        self.has_stack_protector: bool | None = None
        self.unexpanded: str | None = None  # assembly: what hides some of its code, such as a macro
        self.exception_table: str | None = None  # a digest of it, if the function has one
        self.n_expanded: int | None = None  # assembly: its instructions, if some of `shapes` stand for several
        self.spills: int | None = None
        self.reloads: int | None = None
        self.source_file: str | None = None
        self.source_line: int | None = None

        # One entry an instruction.
        self.shapes: list[Shape] = []
        self.line_offsets: list[int] = []  # from `line`
        self.offsets: list[int] = []  # bytes from `address`
        self.sizes: list[int | None] = []
        self.comments: list[str | None] = []
        # Machine code: the position in `labels` of the name that fills the shape's one SLOT.
        self.targets: list[int | None] = []
        # IR: JSON arrays with an entry a SLOT, or None without one. `names` are as written, with their sigil.
        # `refs` are what they mean: an instruction's idx (the result's slot too), -1 - n for argument n,
        # a block's number, or null if undefined.
        self.names: list[str | None] = []
        self.refs: list[str | None] = []
        self.sources: list[Position | None] = []
        self.inline_sites: list[InlineSite] = []  # enclosing sites come first
        # (idx, name) as written. idx is None for a label in another function, such as the cold part, whose
        # meaning is then in `referents`; it is len(shapes) for a label after the last instruction.
        self.labels: list[tuple[int | None, str]] = []
        # One entry a block: its first idx, and the blocks that it leads to, each once. Empty if they are not known.
        self.block_starts: list[int] = []
        self.successors: list[list[int]] = []
        # What each anonymous name stands for. A symbol is here too if it has a key or, as `name+offset`, aliases.
        self.referents: dict[str, Referent] = {}
        self.uses: list[Use] = []  # only on its way to be stored
        # The indirect jumps that have successors though they were traced to no table, and so may also lead elsewhere.
        self.untraced_jumps: list[int] = []
        # By idx, where else control may go though no label says so: past a skipped instruction, or round a loop.
        self.implied_exits: dict[int, list[int]] = {}

    def __getnewargs__(self) -> tuple[str, str]:
        """`copy` needs this, since a compiled class runs `__init__` whenever it is made."""
        return self.name, self.isa

    def drop_unused_referents(self) -> None:
        if self.referents:
            used = self.anonymous_names()
            self.referents = {name: each for name, each in self.referents.items() if name in used}

    def anonymous_names(self) -> set[str]:
        used = {name for shape in self.shapes for name in shape.anonymous}
        return used | {name for idx, name in self.labels if idx is None}

    def meaning(self, name: str) -> str:
        """Returns the identity of what an anonymous name stands for, or the name if that is not known."""
        referent = self.referents.get(name)
        return name if referent is None else referent.identity()

    def __repr__(self) -> str:
        return f"Function({self.name!r}, {len(self.shapes)} instructions)"


def label_of(function: Function, idx: int) -> int | None:
    """Returns the idx of the instruction that this one's label names, if that is in the function."""
    label = function.targets[idx] if function.targets else None
    return None if label is None else function.labels[label][0]


class Symbol(NamedTuple):
    """A row of the `symbols` view. Readers report functions with bodies here too."""

    name: str
    kind: str  # "function", "data", "alias", "ifunc" or "unknown" (named but neither defined nor typed)
    defined: bool
    linkage: str | None = None  # IR's word; in machine code "global", "local" or "weak"
    section: str | None = None
    type: str | None = None
    size: int | None = None
    value: str | None = None
    fingerprint: str | None = None  # of defined data and aliases: `digest_text` of all that counts
    is_anonymous: bool = False  # a constant that the compiler numbered; `diff` sees it through the code that names it
    version: str | None = None  # ELF's, as GLIBC_2.34
    contents: Referent | None = None  # of defined data and aliases, for `diff` to pair and to show
    plain_name: str | None = None  # filled in as it is stored
    address: int | None = None


# How the warnings begin that an ingest also prints.
ABOUT_DEBUG_FILE: Final = "the debug file "
ABOUT_MAP: Final = "the map "
ABOUT_SCRIPT: Final = "the linker script "


class BinaryFacts(NamedTuple):
    """A row of the `binaries` view."""

    kind: str  # "object", "executable" or "library"
    build_id: str | None = None
    soname: str | None = None
    needed: str = "[]"
    is_stripped: bool | None = None
    is_pie: bool | None = None
    relro: str | None = None
    is_nx: bool | None = None
    is_fortified: bool | None = None
    debug_file: str | None = None
    flash: int | None = None
    ram: int | None = None
    code_bytes: int | None = None
    constant_bytes: int | None = None
    data_bytes: int | None = None
    runpath: str | None = None  # a JSON array, for every linked file whose dynamic symbols are reported
    passes_runpath_on: bool | None = None  # to the libraries that it loads, as all but ELF's DT_RUNPATH do
    loaded_digest: str | None = None  # of the loaded sections' bytes, in a linked file with no build id
    entry_point: int | None = None
    properties: str | None = None  # a JSON array
    has_wx_segment: bool | None = None
    has_text_relocations: bool | None = None
    needed_versions: str | None = None  # a JSON array
    # A JSON array of [address, folder]: where the compiler ran for the code from there on. No view shows it.
    build_folders: str | None = None
    is_firmware: bool | None = None
    map_file: str | None = None
    # What the image alone tells, for comparing a night whose regions are known with one whose regions are not.
    image_flash: int | None = None
    image_ram: int | None = None


class DynamicSymbol(NamedTuple):
    """What a linked file offers the loader, or an import that names the library to take it from.

    An export with a `library` is forwarded to that one. If it has no name and no ordinal, all of the library is.
    """

    name: str | None  # as this file calls it
    is_export: bool
    address: int | None = None
    ordinal: int | None = None
    version: str | None = None
    is_default_version: bool = True
    is_first_version: bool = False  # of those that the file defines
    library: str | None = None
    library_symbol: str | None = None  # its name in that library, unless it goes by ordinal
    library_ordinal: int | None = None


class LoadedSection(NamedTuple):
    """A section of a binary, or all of an object's that a linker would join, for the bytes that nothing else covers."""

    name: str
    size: int  # in memory
    # What lies in no function, symbol or constant that a function names. None if the linker derives it all.
    contents: Referent | None
    # Whether that also holds offsets into code, and so changes whenever anything else does.
    follows_code: bool


class Register(NamedTuple):
    name: str
    family: str
    register_class: str  # "general", "vector", "float", "mask", "segment", "tile", "flags" or "system"
    bits: int | None
