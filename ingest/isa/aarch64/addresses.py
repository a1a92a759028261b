"""Addresses in AArch64 instructions: most are a page from `adrp` and an offset in a later instruction."""

import re
from typing import Final

from codegendb.ingest.common.numbers import NUMBER, number
from codegendb.ingest.formats.relocations import Relocation, Target
from codegendb.ingest.isa.aarch64.fields import fields_of
from codegendb.ingest.isa.addresses.draft import BRANCH, DATA, PAGE, Draft, Spot
from codegendb.ingest.isa.addresses.fields import Field
from codegendb.ingest.isa.addresses.jump_tables import EntryFormat, JumpTables
from codegendb.ingest.isa.addresses.rewriter import Rewriter
from codegendb.ingest.isa.addresses.walk import ADDRESS, HIGH, Effect, State, Value, Walk
from codegendb.ingest.isa.shapes import Decoder

# b.ne 0x7f4 | cbz w0, #+0x20 | adrp x0, 11000 | ldr q0, 0x800
_ADDRESSED: Final = re.compile(
    rf"((?:(bl?|bc?\.\w+|[ct]bn?z|cb[bh]?[a-z]{{2}})|(adrp)|adr|ldr|ldrsw|prfm) (?:[^\[]+, )?)"
    rf"(?:#({NUMBER})|(?:0x)?([0-9a-f]+))"
)
# add x0, x0, #0x7f0
_ADDED: Final = re.compile(rf"(add \w+, \w+, )#({NUMBER})((?:, lsl #12)?)")
# ldr w1, [x0, #20]
_OFFSET: Final = re.compile(rf"(.*\[\w+)(?:, #({NUMBER}))?\]")
# movk x0, #0x0, lsl #16
_MOVED: Final = re.compile(r"mov([kz]?) (\w+), #.*")
# add x1, x2, w1, sxtb #2
_SCALED: Final = re.compile(r"add x\d+, x\d+, [wx]\d+(?:, (?:(s)xt[bhw]|uxt[bhw]|lsl)(?: #(\d))?)?")

_ENTRY_WIDTHS: Final = {"ldrb": 1, "ldrsb": 1, "ldrh": 2, "ldrsh": 2, "ldr": 4, "ldrsw": 4}
# How many entries more than the number compared a table has, by the branch that guards it.
_GUARDS: Final = {"b.hi": 1, "b.ls": 1, "b.hs": 0, "b.lo": 0, "b.cs": 0, "b.cc": 0}

_GUARD_REACH: Final = 8  # instructions; a scheduler puts few between a comparison and its branch
_THREAD_SPECIFIERS: Final = {
    "@TLSDESC": (":tlsdesc:", ":tlsdesc_lo12:"),
    "@TPOFF": (":gottprel:", ":gottprel_lo12:"),
    "@TLSLD": (":tlsgd:", ":tlsgd_lo12:"),
}
_COUNT: Final = "count"
_ENTRY: Final = "entry"
_CASE: Final = "case"


class AArch64(Rewriter):
    def __init__(self, decoder: Decoder, is_fixed: bool, is_low: bool) -> None:
        super().__init__(decoder, is_fixed, is_low)
        self.comment = re.compile(r"[<;]|//")

    def spot(self, statement: str, address: int, size: int) -> Spot | None:
        found = _ADDRESSED.fullmatch(statement)
        if found is None:
            return None
        form = BRANCH if found[2] else PAGE if found[3] else DATA
        if found[4] is None:
            return Spot(form, found[1], int(found[5], 16))
        return Spot(form, found[1], (address & ~0xFFF if form == PAGE else address) + number(found[4]))

    def stand_in(self, statement: str, spot: Spot) -> str:
        return spot.before + ".LC" if spot.form == PAGE else super().stand_in(statement, spot)

    def fields(self, draft: Draft, code: bytes) -> list[tuple[Field, int]] | None:
        return fields_of(draft, code)

    def got_specifier(self, draft: Draft) -> str:
        return ":got:"

    def relocate(self, draft: Draft, idx: int, relocation: Relocation) -> None:
        spot, statement, specifier = draft.spots.get(idx), draft.shapes[idx].text, relocation.kind.specifier
        if spot is not None:
            self.point(draft, idx, spot, relocation.target(), specifier)
        elif moved := _MOVED.fullmatch(statement):
            draft.refer(idx, f"mov{moved[1] or 'z'} {moved[2]}, #", draft.located(relocation.target()), specifier)
        elif low := _low_half(statement):
            draft.refer(idx, low.before, draft.located(relocation.target(low.address)), specifier, low.after)
        else:
            draft.unplaced.append(draft.addresses[idx])

    def follow(self, draft: Draft, tables: JumpTables) -> None:
        has_pages = any(spot.form == PAGE for spot in draft.spots.values())
        if has_pages or draft.references:
            _Pages(draft, tables).follow()


def _low_half(statement: str) -> Spot | None:
    if found := _ADDED.fullmatch(statement):
        return Spot(DATA, found[1], number(found[2]), found[3])
    if found := _OFFSET.fullmatch(statement):
        return Spot(DATA, found[1] + ", ", number(found[2]), "]")
    return None


class _Pages(Walk):
    def __init__(self, draft: Draft, tables: JumpTables) -> None:
        super().__init__(draft, tables)
        self._completed: dict[int, Target] = {}  # by the idx of the `adrp`
        self._entry_formats: dict[int, EntryFormat] = {}  # by the idx of the instruction that learnt it
        self._addresses = self.whole_addresses()

    def follow(self) -> None:
        draft = self.draft
        pages = {idx: spot for idx, spot in draft.spots.items() if spot.form == PAGE}
        self.seeds = {*pages, *self._addresses, *[idx for idx, each in enumerate(draft.shapes) if each.opcode == "cmp"]}
        self.run()
        for idx, spot in pages.items():
            draft.is_movable &= idx in self._completed  # the others are completed by what else lies in their page
            target = self._completed.get(idx) or self._completed.get(self.twins.get(idx, idx))
            if target is not None:
                draft.refer(idx, spot.before, target, self._specifiers(target)[0])
            elif not draft.program.is_unrelocated:
                draft.keep_page(idx, spot.address)

    def step(self, idx: int, effect: Effect, state: State) -> Value | None:
        shape, registers = self.draft.shapes[idx], effect.registers
        opcode = shape.opcode
        if opcode == "adrp":
            spot = self.draft.spots.get(idx)
            return None if spot is None or not registers else Value(HIGH, spot.address, idx)
        if idx in self._addresses:
            return Value(ADDRESS, self._addresses[idx]) if registers else None
        if opcode == "cmp":
            return self._count(idx, effect)
        source = state.get(effect.base or (registers[1] if opcode == "add" and len(registers) > 1 else ""))
        if source is None:
            return None
        if source.kind == HIGH:
            self.draft.is_movable &= effect.base not in self._target.stack_registers  # the low bits would name a slot
            return self._complete(idx, source)
        if source.kind == ADDRESS and effect.index_register is not None and opcode in _ENTRY_WIDTHS and registers:
            count = state.get(effect.index_register)
            known = count.number if count is not None and count.kind == _COUNT else None
            self._entry_formats[idx] = EntryFormat(_ENTRY_WIDTHS[opcode], 0, "ldrs" in opcode, 0, known)
            return Value(_ENTRY, source.number, idx)
        entry = state.get(registers[2]) if opcode == "add" and len(registers) == 3 else None
        if source.kind == ADDRESS and entry is not None and entry.kind == _ENTRY:
            return self._case(idx, source.number, entry)
        return None

    def cases(self, idx: int, effect: Effect, state: State) -> list[int]:
        case = state.get(effect.registers[0]) if effect.registers else None
        if case is not None and case.kind == _CASE:
            return self.tables.add(case.number, self._entry_formats[case.origin], idx)
        return self.tables.search()

    def results(self, idx: int) -> tuple[str, ...]:
        is_thread_local = self.draft.shapes[idx - 1].text.startswith(("add x0, x0, :got", "add x0, x0, :tls"))
        return ("x0",) if is_thread_local else super().results(idx)

    def _count(self, idx: int, effect: Effect) -> Value | None:
        shapes = self.draft.shapes
        compared = shapes[idx].operands[-1].value if len(effect.registers) == 1 else None
        guard = next(
            (shape.opcode for shape in shapes[idx + 1 : idx + 1 + _GUARD_REACH] if shape.opcode.startswith("b.")), ""
        )
        return Value(_COUNT, compared + _GUARDS[guard]) if isinstance(compared, int) and guard in _GUARDS else None

    def _case(self, idx: int, base: int, entry: Value) -> Value | None:
        scaled = _SCALED.fullmatch(self.draft.shapes[idx].text)
        if scaled is None:
            return None
        loaded = self._entry_formats[entry.origin]
        is_signed = loaded.is_signed or scaled[1] is not None
        self._entry_formats[idx] = EntryFormat(loaded.width, base, is_signed, number(scaled[2]), loaded.entries)
        return Value(_CASE, entry.number, idx)

    def _complete(self, idx: int, page: Value) -> Value | None:
        draft = self.draft
        low = _low_half(draft.shapes[idx].text)
        if low is None or "lsl" in low.after:
            return None
        address = page.number + low.address
        target = draft.located(Target(None, 0, address))
        self._completed.setdefault(page.origin, target)
        draft.halves.append((page.origin, idx, address))
        draft.refer(idx, low.before, target, self._specifiers(target)[1], low.after)
        return Value(ADDRESS, address) if draft.shapes[idx].opcode == "add" else None

    def _specifiers(self, target: Target) -> tuple[str, str]:
        if self.draft.program.is_mach_o:
            return ("@GOTPAGE", "@GOTPAGEOFF") if target.through_got else ("@PAGE", "@PAGEOFF")
        if target.thread_slot in _THREAD_SPECIFIERS:
            return _THREAD_SPECIFIERS[target.thread_slot]
        return (":got:", ":got_lo12:") if target.through_got else ("", ":lo12:")
