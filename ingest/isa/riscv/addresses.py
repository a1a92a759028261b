"""Addresses in RISC-V instructions: most are high bits from `auipc` or `lui`, and low bits in a later instruction."""

import re
from typing import Final

from codegendb.ingest.common.numbers import NUMBER, number, wrapped
from codegendb.ingest.formats.relocations import Relocation, Target
from codegendb.ingest.isa.addresses.draft import BRANCH, DATA, PAGE, Draft, Spot
from codegendb.ingest.isa.addresses.jump_tables import JumpTables
from codegendb.ingest.isa.addresses.rewriter import Rewriter
from codegendb.ingest.isa.addresses.walk import ADDRESS, HIGH, Effect, State, Value, Walk
from codegendb.ingest.isa.shapes import Decoder

# bne a0, a1, 0x1054
_BRANCH: Final = re.compile(
    r"((?:c\.)?(?:j|jal|b(?:eq|ne|[lg][te])[uzi]?) (?:[-\w]+, ?){0,2})(?:0x)?([0-9a-f]+)",
)
# auipc a0, 0x2
_UPPER: Final = re.compile(rf"((?:c\.)?(?:(auipc)|lui) \w+, ?)({NUMBER})")
# addi a0, a0, -0x7f0 | mv a0, a5
_ADDED: Final = re.compile(rf"(?:c\.)?(?:mv (\w+), ?(\w+)|addi? (\w+), ?(?:(\w+), ?)?({NUMBER}))")
# lw a5, 0x14(s1)
_OFFSET: Final = re.compile(rf"(\S+ (?:\w+, ?)?)({NUMBER})?(\((\w+)\))")
# jalr t1
_JUMPED: Final = re.compile(r"(j(?:al)?r (?:\w+, ?)?)(\w+)")


class RiscV(Rewriter):
    def __init__(self, decoder: Decoder, is_fixed: bool, is_low: bool) -> None:
        super().__init__(decoder, is_fixed, is_low)
        self.comment = re.compile(r"[<#;]")

    def spot(self, statement: str, address: int, size: int) -> Spot | None:
        if found := _BRANCH.fullmatch(statement):
            return Spot(BRANCH, found[1], int(found[2], 16))
        found = _UPPER.fullmatch(statement)
        if found and (found[2] or self.is_fixed):
            return Spot(PAGE, found[1], wrapped(number(found[3]) << 12, 32) + (address if found[2] else 0))
        return None

    def follow(self, draft: Draft, tables: JumpTables) -> None:
        _Halves(draft, tables).follow()

    def relocate(self, draft: Draft, idx: int, relocation: Relocation) -> None:
        spot, statement, target = draft.spots.get(idx), draft.shapes[idx].text, relocation.target()
        if spot is not None and spot.form == BRANCH:
            is_known = target.name is not None or target.address is not None
            draft.branch(idx, spot.before, target if is_known else Target(None, 0, spot.address))
        elif upper := _UPPER.fullmatch(statement):
            draft.refer(idx, upper[1], draft.located(target), relocation.kind.specifier)
        elif low := _low_half(statement):
            draft.refer(idx, low[0].before, draft.located(target), relocation.kind.specifier, low[0].after)
        else:
            draft.unplaced.append(draft.addresses[idx])


def _low_half(statement: str) -> tuple[Spot, str] | None:
    """The statement cut around its low bits, and the register that they are added to."""
    if found := _OFFSET.fullmatch(statement):
        return Spot(DATA, found[1], number(found[2]), found[3]), found[4]
    if found := _ADDED.fullmatch(statement):
        source: str = found[2] or found[4] or found[3]
        return Spot(DATA, f"addi {found[1] or found[3]}, {source}, ", number(found[5])), source
    if found := _JUMPED.fullmatch(statement):
        return Spot(DATA, found[1], 0, f"({found[2]})"), found[2]
    return None


class _Halves(Walk):
    def __init__(self, draft: Draft, tables: JumpTables) -> None:
        super().__init__(draft, tables)
        self._completed: dict[int, Target] = {}  # by the idx of the high half
        self._relocated: dict[int, Target] = {}
        self._addresses = self.whole_addresses()

    def follow(self) -> None:
        draft = self.draft
        for relocation in draft.program.relocations(draft.start, draft.end):
            idx = draft.instruction_at(relocation.address)
            if idx is not None and relocation.kind.specifier and draft.shapes[idx].opcode == "auipc":
                self._relocated[idx] = draft.located(relocation.target())
        uppers = {idx: spot for idx, spot in draft.spots.items() if spot.form == PAGE}
        self.seeds = {*uppers, *self._relocated, *self._addresses}
        if draft.program.anchor is not None:
            self._name_small_data(draft.program.anchor)
        if draft.program.is_low:
            self._name_low_data()
        if self.seeds:
            self.run()
        for idx, spot in uppers.items():
            target = self._completed.get(idx) or self._completed.get(self.twins.get(idx, idx))
            is_relative = draft.shapes[idx].opcode == "auipc"
            if target is not None:
                specifier = "%got_pcrel_hi" if target.through_got else "%pcrel_hi" if is_relative else "%hi"
                draft.refer(idx, spot.before, target, specifier)

    def _name_small_data(self, gp: int) -> None:
        draft = self.draft
        for idx, shape in enumerate(draft.shapes):
            low = _low_half(shape.text) if "gp" in shape.text else None
            if low is not None and low[1] == "gp" and " gp," not in shape.text[:8]:
                target = draft.located(Target(None, 0, gp + low[0].address))
                draft.refer(idx, low[0].before, target, "%lo", low[0].after)

    def _name_low_data(self) -> None:
        """The linker makes one instruction of two where an address is within 2 KB of 0."""
        draft, program = self.draft, self.draft.program
        for idx, shape in enumerate(draft.shapes):
            number = shape.operands[-1].value if shape.opcode == "li" else None
            low = _low_half(shape.text) if "(zero)" in shape.text else None
            if isinstance(number, int) and program.seems_address(number):
                before = f"addi {shape.operands[0].register}, zero, "
                draft.refer(idx, before, draft.located(Target(None, 0, number)), "%lo")
            elif low is not None and program.contains(low[0].address):
                draft.refer(idx, low[0].before, draft.located(Target(None, 0, low[0].address)), "%lo", low[0].after)

    def step(self, idx: int, effect: Effect, state: State) -> Value | None:
        draft = self.draft
        if idx in self.seeds and effect.registers:
            if idx in self._addresses:
                return Value(ADDRESS, self._addresses[idx])
            return Value(HIGH, draft.spots[idx].address if idx in draft.spots else 0, idx)
        high = state.get(effect.base or (effect.registers[-1] if effect.registers else ""))
        low = None if high is None or high.kind != HIGH else _low_half(draft.shapes[idx].text)
        if high is None or low is None:
            return None
        spot, is_relative = low[0], draft.shapes[high.origin].opcode == "auipc"
        target = self._relocated.get(high.origin)
        if target is None:
            address = high.number + spot.address
            if not is_relative and (draft.shapes[idx].opcode == "mv" or not draft.program.seems_address(address)):
                return None
            if draft.program.is_unrelocated:
                return None
            target = self._completed[high.origin] = draft.located(Target(None, 0, address))
        draft.refer(idx, spot.before, target, "%pcrel_lo" if is_relative else "%lo", spot.after)
        if high.origin in self._completed and idx in draft.named:
            self._completed[high.origin] = draft.named[idx]
        is_whole = draft.shapes[idx].opcode == "addi" and not target.through_got
        return Value(ADDRESS, target.address) if is_whole and target.address is not None else None
