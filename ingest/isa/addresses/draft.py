"""A function on its way from a disassembler's text to shapes."""

import re
from bisect import bisect_right
from typing import Final, NamedTuple

from codegendb.ingest.formats.relocations import Target
from codegendb.ingest.isa.addresses.program import Program
from codegendb.ingest.isa.base import BadInstruction
from codegendb.ingest.isa.shapes import Decoder, with_anonymous
from codegendb.model.links import to_page
from codegendb.model.records import CALL, SLOT, Shape, bytes_accessed
from codegendb.model.referents import VARIABLE, Referent, symbol
from codegendb.model.symbol_names import are_parts_of_one, by_address, is_by_address

# The ways in which an instruction holds an address.
BRANCH: Final = "branch"
DATA: Final = "data"
PAGE: Final = "page"  # only its high bits
NUMBER: Final = "number"  # a number large enough to be one

# A name that needs no quotes: parse.cold
_PLAIN_NAME: Final = re.compile(r"[A-Za-z_.][\w.$]*", re.ASCII)
# @GOTPCREL, :tlsdesc_lo12:, %tls_gd_pcrel_hi
_SLOT_SPECIFIER: Final = re.compile(r"(?i)got(?!off)|tls|indntpoff")
_UNKNOWN: Final = ".LC"


class Printed(NamedTuple):
    """Instructions as a disassembler printed them, each cut after the `<` of any annotation."""

    addresses: list[int]
    sizes: list[int | None]
    texts: list[str]


class Spot:
    """A statement cut around the address in it. Every branch has one, and a NamedTuple is slow to make."""

    def __init__(self, form: str, before: str, address: int, after: str = "") -> None:
        self.form = form
        self.before = before
        self.address = address
        self.after = after


class Reference:
    """Something at a known address that the function names."""

    def __init__(self, name: str, is_anonymous: bool) -> None:
        self.name = name
        self.is_anonymous = is_anonymous
        self.users: list[int] = []
        self.loaded_bytes = 0
        self.is_taken = False  # used as an address, so that its size is not that of a load
        self.holds: Target | None = None  # what a literal turned out to lead to
        self.literal: Reference | None = None  # the literal that leads here, if no instruction names it


class Draft:
    def __init__(self, name: str, start: int, end: int, program: Program, decoder: Decoder) -> None:
        self.name = name
        self.start = start
        self.end = end
        self.program = program
        self.decoder = decoder
        self.addresses: list[int] = []
        self.sizes: list[int | None] = []
        self.shapes: list[Shape] = []
        self.spots: dict[int, Spot] = {}
        self.undecoded: list[int] = []  # addresses
        self.unplaced: list[int] = []  # addresses of instructions that a symbol could not be written into
        self.branches: dict[int, int] = {}  # from idx to idx
        self.departures: dict[int, Target] = {}  # jumps to another part of the function
        self.references: dict[int, Reference] = {}
        self.named: dict[int, Target] = {}  # what each instruction names; `through_got` if it is the slot for that
        self.reached: list[tuple[int, Target]] = []  # what instructions reach by offsets from an anchor
        self.untried: list[int] = []  # references that may yet be jump tables
        self.referents: dict[str, Referent] = {}
        self.through_slots: set[int] = set()  # the instructions that name a slot of the GOT for its target
        self.foreign_slots: set[int] = set()  # those whose target is a thread-local variable of some other file
        # The anonymous names that still need a referent, each with an address and the bytes that are read there.
        self.wanted: dict[str, tuple[int, int | None]] = {}
        self.aliases: dict[str, tuple[str, ...]] = {}
        self.numbers: list[tuple[int, int]] = []  # the idx and value of each plain number that is taken for an address
        self.halves: list[tuple[int, int, int]] = []  # the idx of the high bits, that of the low bits, and the address
        # False if the result depends on addresses in a way that the memo cannot check after a relink.
        self.is_movable = True
        self._constants = 0

    def index_of(self, address: int) -> int:
        """The idx of the instruction that covers the address."""
        return len(self.addresses) if address >= self.end else bisect_right(self.addresses, address) - 1

    def instruction_at(self, address: int) -> int | None:
        idx = bisect_right(self.addresses, address) - 1
        return idx if idx >= 0 and self.addresses[idx] == address else None

    def spots_outside(self, but: str) -> list[tuple[int, int]]:
        """The idx and address of each spot that leads out of the function, unless it is of the form `but`."""
        spots = self.spots.items()
        return [(idx, at.address) for idx, at in spots if at.form != but and not self.start <= at.address <= self.end]

    def branch(self, idx: int, before: str, target: Target) -> None:
        """Points a jump or call at a label, at another part of this function, or at a symbol."""
        address = target.address
        is_call = self.shapes[idx].flow == CALL
        if address is not None and (target.name is None or target.offset) and self._is_label(address, is_call):
            self.branches[idx] = max(self.index_of(address), 0)
            return
        if target.name is None and address is not None:
            target = self.follow(address)
        if target.name is None and target.address is not None:
            target, self.is_movable = Target(by_address(target.address), 0, target.address), False
        if target.name is None:
            self.rewrite(idx, before + "0x0")
        elif not is_call and self._is_other_part(target):
            self.departures[idx] = target
            if address is not None:
                self.program.side_entries.add(address)
        else:
            self._name(idx, before, target, "", "", True)

    def refer(self, idx: int, before: str, target: Target, specifier: str = "", after: str = "") -> None:
        """Writes `target`, which is named or already located, between `before` and `after`."""
        is_bound = (
            target.address is not None and not target.through_got and self.program.opens_constants(target.address)
        )
        if is_bound and self.shapes[idx].reads_memory():  # it means the constant, and not `__SDATA_BEGIN__`
            target = Target(None, 0, target.address)
        self._name(idx, before, target, specifier, after, False)

    def hold(self, literal: Reference, target: Target) -> None:
        """Records where a literal leads. That may be a jump table."""
        literal.holds = target
        if target.name is None and (held := self._reference(target)) is not None and not held.users:
            held.users, held.literal, held.is_taken = list(literal.users), literal, True

    def keep_page(self, idx: int, page: int) -> None:
        """For high bits whose low bits were not found. `diff` can still tell whether they moved as the rest did."""
        name, self.is_movable = f".LG{idx}", False
        self.referents[name] = Referent(VARIABLE, "page", links=(to_page(page),))
        self.shapes[idx] = with_anonymous(self.shapes[idx], (name,))

    def located(self, target: Target) -> Target:
        address = target.address
        if target.name is not None or address is None:
            return target
        return Target(None, 0, address) if self.start < address < self.end else self.follow(address)

    def follow(self, address: int) -> Target:
        """Notes that the code refers to an address, and returns what lies there."""
        target = self.program.locate(address)
        self.program.note_reference(address)
        return target

    def rewrite(self, idx: int, statement: str) -> bool:
        try:
            self.shapes[idx] = self.decoder.decode(statement)
        except BadInstruction:
            self.unplaced.append(self.addresses[idx])
            return False
        return True

    def is_own_part(self, name: str) -> bool:
        return are_parts_of_one(name, self.name)

    def _is_label(self, address: int, is_call: bool) -> bool:
        if address == self.end:  # where compilers put blocks that cannot be reached
            return not is_call and not self.program.starts_function(address)
        return self.start + is_call <= address < self.end

    def _is_other_part(self, target: Target) -> bool:
        if target.name is not None and self.is_own_part(target.name):
            return True
        if target.address is None:
            return target.name == self.name and target.offset > 0
        if self.is_own_part(self.program.function_name(target.address) or self.name):
            return True
        return self.program.is_part(target.address) or (target.offset > 0 and self.program.is_part(self.start))

    def _name(self, idx: int, before: str, target: Target, specifier: str, after: str, is_code: bool) -> None:
        reference = None if is_code else self._reference(target)
        name, offset = target.name, target.offset
        if name is None:
            name, offset = _UNKNOWN if reference is None else reference.name, 0
            if reference is None:
                self.referents[name] = Referent(VARIABLE)
        anonymous = self.shapes[idx].anonymous  # one instruction can hold two addresses
        if not self.rewrite(idx, before + self._spell(name, offset, specifier) + after):
            return
        is_slot = bool(specifier) and _SLOT_SPECIFIER.search(specifier) is not None
        self.named[idx] = target._replace(through_got=True) if is_slot else target
        if target.name is None or self._note_if_unnamed(name):
            anonymous = (*anonymous, name)
        self.shapes[idx] = with_anonymous(self.shapes[idx], anonymous)
        if (key := self.program.key_of(target)) is not None:
            self.referents[name] = symbol(name, 0, key)
        if target.thread_slot and target.address is None:
            self.foreign_slots.add(idx)
        if reference is not None:
            reference.users.append(idx)
            reference.is_taken |= target.through_got
            if target.through_got or is_slot:
                self.through_slots.add(idx)
            if reference.is_anonymous:
                _note_use(reference, self.shapes[idx], specifier, self.decoder)

    def _reference(self, target: Target) -> Reference | None:
        address = target.address
        if address is None:
            return None
        reference = self.references.get(address)
        if reference is None:
            reference = self.references[address] = Reference(f".LC{self._constants}", False)
            self.untried.append(address)
        if target.name is None and not reference.is_anonymous:
            reference.name, reference.is_anonymous = f".LC{self._constants}", True
            self._constants += 1
        return reference

    def _note_if_unnamed(self, name: str) -> bool:
        if is_unnamed := is_by_address(name):
            self.referents[name] = symbol(name)
        return is_unnamed

    def _spell(self, name: str, offset: int, specifier: str) -> str:
        if _PLAIN_NAME.fullmatch(name) is None or name.lower() in self.decoder.isa.registers:
            name = '"' + name.replace("\\", "\\\\").replace('"', '\\"').replace(SLOT, "\\\\x01") + '"'
        addend = f"{offset:+}" if offset else ""
        if specifier.startswith("@"):
            return name + specifier + addend
        return f"{specifier}({name}{addend})" if specifier.startswith("%") else specifier + name + addend


def _note_use(reference: Reference, shape: Shape, specifier: str, decoder: Decoder) -> None:
    target = decoder.isa.target
    if shape.opcode in target.high_halves:
        return
    bits = 0
    for operand in shape.operands:
        if operand.symbol != reference.name:
            continue
        is_direct = target.is_direct(operand.base) or operand.base == "pc"  # which is not a register on every ISA
        is_indexed = operand.index_register is not None or not (is_direct or specifier)
        if operand.kind == "memory" and shape.opcode != "lea" and not is_indexed:
            bits = 8 * (bytes_accessed(operand) or 0)
        if not bits and shape.category == "load" and not is_indexed:
            for each in shape.operands:
                register = decoder.isa.registers.get(each.register or "")
                bits += 0 if register is None else register.bits or 0
    reference.loaded_bytes = max(reference.loaded_bytes, bits // 8)
    reference.is_taken |= not bits
