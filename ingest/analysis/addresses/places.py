"""Names what a disassembled function reaches by offsets, and finds the addresses that may have other names."""

from dataclasses import replace
from itertools import pairwise
from typing import Final

from codegendb.ingest.analysis.offsets.flow import IMAGE, NUMBER, THREAD, Seed, Value, followed
from codegendb.ingest.analysis.offsets.marks import name_places, uses_thread_pointer
from codegendb.ingest.formats.relocations import THREAD_BASE, Target
from codegendb.ingest.isa.addresses.draft import Draft, Reference
from codegendb.ingest.isa.addresses.jump_tables import JumpTables
from codegendb.model.records import Function, Shape
from codegendb.model.referents import CONSTANT, PLACE_PREFIX, displaced, symbol

# Instructions. An address that is loaded again so soon, with no call between, had two names in the source.
_IN_A_ROW: Final = 6
# It is followed only so that an offset into it is not taken for one of this file's variables.
_FOREIGN: Final = Value("(another file's thread-local variable)", 0, False, True)


class Places:
    def __init__(self, function: Function, draft: Draft, tables: JumpTables) -> None:
        self._function = function
        self._draft = draft
        self._tables = tables
        self._isa = draft.decoder.isa
        self._names: dict[tuple[int, int | None], str] = {}
        self._taken: dict[int, list[int]] = {}  # the instructions that load each address for its own sake

    def find(self) -> None:
        """The function has its blocks."""
        draft, program = self._draft, self._draft.program
        seeds = self._seeds()
        has_threads = program.thread_start is not None and uses_thread_pointer(self._function, self._isa)
        if has_threads or any(self._is_built(idx, seed) for idx, seed in seeds.items()):
            before = self._function.anonymous_names()
            flow = followed(self._function, self._isa, seeds)
            for origin, address in flow.sums() if program.notes_sums else []:
                program.note_sum(origin, address)
            name_places(self._function, flow, self._name)
            for name in before - self._function.anonymous_names():
                draft.wanted.pop(name, None)
                draft.referents.pop(name, None)
        if program.has_aliases:
            self._note_aliases()
        draft.wanted.update({name: place for place, name in self._names.items()})

    def _seeds(self) -> dict[int, Seed]:
        draft, program, has_anchors = self._draft, self._draft.program, self._isa.offsets.has_anchors
        seeds = dict.fromkeys(draft.foreign_slots, Seed(_FOREIGN, True))
        for address, reference in draft.references.items():
            is_thread_local = program.is_thread_local(address)
            if not (has_anchors or is_thread_local) or address in self._tables.found or reference.literal is not None:
                continue
            if draft.start <= address < draft.end:
                if (value := self._literal(reference)) is not None:
                    seeds.update(dict.fromkeys(reference.users, Seed(value, True)))
            elif program.is_data(address):
                for idx in reference.users:
                    is_slot = idx in draft.through_slots
                    if is_thread_local if is_slot else has_anchors:
                        seeds[idx] = Seed(Value(IMAGE, address, False, is_thread_local), is_slot)
        return seeds

    def _literal(self, reference: Reference) -> Value | None:
        target, program = reference.holds, self._draft.program
        if target is None:
            word = self._function.referents.get(reference.name)
            if word is None or word.kind != CONSTANT or word.pointers or len(word.data) != program.pointer_bytes:
                return None
            return Value(NUMBER, int.from_bytes(word.data, program.byte_order, signed=True))
        if target.address is None:
            is_module = target.name == THREAD_BASE
            return Value(THREAD, 0, False, True) if is_module else _FOREIGN if target.thread_slot else None
        is_thread_local = program.is_thread_local(target.address)
        if target.address in self._tables.found or (target.through_got and not is_thread_local):
            return None
        return Value(IMAGE, target.address, False, is_thread_local) if program.is_data(target.address) else None

    def _is_built(self, idx: int, seed: Seed) -> bool:
        """Whether the instruction leaves a whole address in a register. Otherwise its operand says all there is."""
        return seed.value.base in (IMAGE, THREAD) and (
            seed.is_loaded or self._takes_address(self._function.shapes[idx])
        )

    def _takes_address(self, shape: Shape) -> bool:
        is_access = any(each.kind == "memory" and each.access is not None for each in shape.operands)
        return not is_access and shape.opcode not in self._isa.target.high_halves

    def _name(self, idx: int, value: Value, size: int | None) -> str | None:
        program = self._draft.program
        address = program.thread_address(value.offset) if value.base == THREAD else value.offset
        if (
            address is None
            or value.base == _FOREIGN.base
            or not (program.contains(address) and program.is_data(address))
        ):
            return None
        self._draft.reached.append((idx, self._draft.follow(address)))
        if size is None and not value.is_indexed:
            self._taken.setdefault(address, []).append(idx)
        return self._names.setdefault((address, size), f"{PLACE_PREFIX}{len(self._names)}")

    def _note_aliases(self) -> None:
        draft, shapes = self._draft, self._function.shapes
        names = {address: [name] for (address, size), name in self._names.items() if size is None}
        for address, reference in draft.references.items():
            users = [
                idx for idx in reference.users if not shapes[idx].reaches_place and self._takes_address(shapes[idx])
            ]
            if users and not draft.start <= address < draft.end:
                self._taken.setdefault(address, []).extend(users)
                names.setdefault(address, []).append(reference.name if reference.is_anonymous else "")
        if not self._taken:
            return
        taken = {address: self._is_loaded_twice(address) for address in self._taken}
        used = [*draft.references, *[address for address, _ in self._names]]
        for address, aliases in draft.program.aliases(taken, used).items():
            for name in names[address]:
                if name:
                    draft.aliases[name] = aliases
                else:
                    self._alias_symbol(draft.follow(address), aliases)

    def _alias_symbol(self, target: Target, aliases: tuple[str, ...]) -> None:
        """An operand that names a symbol has no referent but for this."""
        if target.name is not None:
            known = self._function.referents.get(target.name) or symbol(target.name)
            place = f"{target.name}{target.offset:+}"
            self._function.referents[place] = replace(displaced(known, target.offset), aliases=aliases)

    def _is_loaded_twice(self, address: int) -> bool:
        reference, shapes = self._draft.references.get(address), self._function.shapes
        loads = [idx for idx in (reference.users if reference else []) if self._takes_address(shapes[idx])]
        return self._is_in_a_row(sorted(self._taken[address])) or self._is_in_a_row(sorted(loads))

    def _is_in_a_row(self, users: list[int]) -> bool:
        shapes = self._function.shapes
        return any(
            second - first <= _IN_A_ROW and all(shape.call is None for shape in shapes[first:second])
            for first, second in pairwise(users)
        )
