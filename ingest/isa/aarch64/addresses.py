"""Addresses in AArch64 instructions: most are a page from `adrp` and an offset in a later instruction."""

import re
from typing import Final

from codegendb.ingest.common.numbers import NUMBER, number
from codegendb.ingest.formats.relocations import Relocation, Target
from codegendb.ingest.isa.aarch64.fields import fields_of
from codegendb.ingest.isa.addresses.disassembly import BRANCH, DATA, PAGE, Disassembly, Fixup
from codegendb.ingest.isa.addresses.fields import Field
from codegendb.ingest.isa.addresses.jump_tables import EntryFormat, JumpTables
from codegendb.ingest.isa.addresses.symbolizer import Symbolizer
from codegendb.ingest.isa.addresses.walk import COMPLETE, FIRST_OWN_KIND, HIGH, AddressWalk, maker_of, offset_sum
from codegendb.ingest.isa.shapes import Decoder
from codegendb.model.effects.records import Effects, Sum
from codegendb.model.effects.values import UNKNOWN, Value
from codegendb.model.records import CALL, modifiers_of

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

_ENTRY_WIDTHS: Final = {"ldrb": 1, "ldrsb": 1, "ldrh": 2, "ldrsh": 2, "ldr": 4, "ldrsw": 4}
# How many entries more than the number compared a table has, by the branch that guards it.
_GUARDS: Final = {"b.hi": 1, "b.ls": 1, "b.hs": 0, "b.lo": 0, "b.cs": 0, "b.cc": 0}

_GUARD_REACH: Final = 8  # instructions; a scheduler puts few between a comparison and its branch
_THREAD_SPECIFIERS: Final = {
    "@TLSDESC": (":tlsdesc:", ":tlsdesc_lo12:"),
    "@TPOFF": (":gottprel:", ":gottprel_lo12:"),
    "@TLSLD": (":tlsgd:", ":tlsgd_lo12:"),
}
_COUNT: Final = FIRST_OWN_KIND  # an index that was compared with the number of a table's entries
_ENTRY: Final = FIRST_OWN_KIND + 1  # an entry of the table at that address
_CASE: Final = FIRST_OWN_KIND + 2  # where such an entry leads


class AArch64(Symbolizer):
    def __init__(self, decoder: Decoder, is_fixed: bool, is_low: bool) -> None:
        super().__init__(decoder, is_fixed, is_low)
        self.comment = re.compile(r"[<;]|//")

    def fixup(self, statement: str, address: int, size: int) -> Fixup | None:
        found = _ADDRESSED.fullmatch(statement)
        if found is None:
            return None
        form = BRANCH if found[2] else PAGE if found[3] else DATA
        if found[4] is None:
            return Fixup(form, found[1], int(found[5], 16))
        return Fixup(form, found[1], (address & ~0xFFF if form == PAGE else address) + number(found[4]))

    def stand_in(self, statement: str, fixup: Fixup) -> str:
        return fixup.before + ".LC" if fixup.form == PAGE else super().stand_in(statement, fixup)

    def fields(self, disassembly: Disassembly, code: bytes) -> list[tuple[Field, int]] | None:
        return fields_of(disassembly, code)

    def got_specifier(self, disassembly: Disassembly) -> str:
        return ":got:"

    def relocate(self, disassembly: Disassembly, idx: int, relocation: Relocation) -> None:
        fixup, statement, specifier = (
            disassembly.fixups.get(idx),
            disassembly.shapes[idx].text,
            relocation.kind.specifier,
        )
        if fixup is not None:
            self.point(disassembly, idx, fixup, relocation.target(), specifier)
        elif moved := _MOVED.fullmatch(statement):
            fixup = Fixup(DATA, f"mov{moved[1] or 'z'} {moved[2]}, #", 0)
            disassembly.refer(idx, fixup, disassembly.located(relocation.target()), specifier)
        elif low := _low_half(statement):
            disassembly.refer(idx, low, disassembly.located(relocation.target(low.address)), specifier)
        else:
            disassembly.unplaced.append(disassembly.addresses[idx])

    def follow(self, disassembly: Disassembly, tables: JumpTables) -> None:
        has_pages = any(fixup.form == PAGE for fixup in disassembly.fixups.values())
        if has_pages or disassembly.destinations:
            _Pages(disassembly, tables).follow()


def _low_half(statement: str) -> Fixup | None:
    if found := _ADDED.fullmatch(statement):
        return Fixup(DATA, found[1], number(found[2]), found[3])
    if found := _OFFSET.fullmatch(statement):
        return Fixup(DATA, found[1] + ", ", number(found[2]), "]")
    return None


class _Pages(AddressWalk):
    def __init__(self, disassembly: Disassembly, tables: JumpTables) -> None:
        super().__init__(disassembly, tables)
        self._pages = {idx: fixup for idx, fixup in disassembly.fixups.items() if fixup.form == PAGE}
        self._completed: dict[int, Target] = {}  # by the idx of the `adrp`
        self._entry_formats: dict[int, EntryFormat] = {}  # by the idx of the instruction that learnt it
        self._addresses = self.whole_addresses(("adr", "add"))

    def follow(self) -> None:
        disassembly = self.disassembly
        self.run()
        for idx, fixup in self._pages.items():
            disassembly.is_movable &= idx in self._completed  # the others are completed by what else lies in their page
            target = self._completed.get(idx) or self._completed.get(self.twin_of(idx))
            if target is not None:
                disassembly.refer(idx, fixup, target, self._specifiers(target)[0])
            elif not disassembly.program.is_unrelocated:
                disassembly.keep_page(idx, fixup.address)

    def visit(self, idx: int, effects: Effects) -> Value | None:
        shape = self.shapes[idx]
        if idx in self._pages:
            return self.piece(idx, HIGH, self._pages[idx].address)
        if idx in self._addresses:
            return Value(COMPLETE, self._addresses[idx])
        if effects.compared is not None:
            self._note_count(idx, effects.compared)
            return None
        if shape.flow == CALL:
            self._note_descriptor_call(idx)
            return None
        total = offset_sum(effects)
        source = self.base_value(total)
        if total is None or source is None:
            return None
        if source.kind == HIGH:
            return self._complete(idx, total, source)
        index = self.value(total.terms[1].register) if len(total.terms) == 2 else None
        if source.kind == COMPLETE and len(total.terms) == 2 and shape.opcode in _ENTRY_WIDTHS:
            count = index.offset if index is not None and index.kind == _COUNT else None
            self._entry_formats[idx] = EntryFormat(_ENTRY_WIDTHS[shape.opcode], 0, "ldrs" in shape.opcode, 0, count)
            return Value(_ENTRY, source.offset, idx)
        if source.kind == COMPLETE and index is not None and index.kind == _ENTRY and shape.opcode == "add":
            return self._case(idx, source.offset, index)
        return None

    def cases(self, idx: int, effects: Effects) -> list[int]:
        case = self.base_value(effects.target)
        if case is not None and case.kind == _CASE:
            return self.tables.add(case.offset, self._entry_formats[maker_of(case)], idx)
        return self.tables.search()

    def _note_descriptor_call(self, idx: int) -> None:
        """The function in a TLS descriptor, whose address the instruction before has completed, keeps all but x0."""
        reference = self.disassembly.reference_at(idx - 1)
        if reference is not None and reference.target.through_got and self.shapes[idx - 1].opcode == "add":
            self.lost_by_call[idx] = ["x0"]

    def _note_count(self, idx: int, compared: Sum) -> None:
        for shape in self.shapes[idx + 1 : idx + 1 + _GUARD_REACH] if compared.base() else []:
            if shape.opcode.startswith("b."):
                if shape.opcode in _GUARDS:
                    self.state[compared.base()] = Value(_COUNT, _GUARDS[shape.opcode] - compared.constant)
                return

    def _case(self, idx: int, base: int, entry: Value) -> Value | None:
        scaling, loaded = modifiers_of(self.shapes[idx].operands[-1]), self._entry_formats[maker_of(entry)]
        if scaling.get("shift", "lsl") != "lsl":
            return None
        is_signed = loaded.is_signed or scaling.get("extend", "").startswith("s")
        self._entry_formats[idx] = EntryFormat(loaded.width, base, is_signed, scaling.get("amount", 0), loaded.entries)
        return Value(_CASE, entry.offset, idx)

    def _complete(self, idx: int, total: Sum, page: Value) -> Value | None:
        disassembly, shape = self.disassembly, self.shapes[idx]
        # The low bits would also name a stack slot.
        disassembly.is_movable &= shape.opcode == "add" or total.base() not in self.semantics.stack_registers
        low = _low_half(shape.text)
        if low is None or "lsl" in low.after:
            return None
        address = page.offset + low.address
        target = disassembly.at(address)
        self._completed.setdefault(maker_of(page), target)
        disassembly.halves.append((maker_of(page), idx, address))
        disassembly.refer(idx, low, target, self._specifiers(target)[1])
        self.rely(idx, total.terms[0].register, page)
        return Value(COMPLETE, address) if shape.opcode == "add" else UNKNOWN

    def _specifiers(self, target: Target) -> tuple[str, str]:
        if self.disassembly.program.is_mach_o:
            return ("@GOTPAGE", "@GOTPAGEOFF") if target.through_got else ("@PAGE", "@PAGEOFF")
        if target.thread_slot in _THREAD_SPECIFIERS:
            return _THREAD_SPECIFIERS[target.thread_slot]
        return (":got:", ":got_lo12:") if target.through_got else ("", ":lo12:")
