"""Decodes a function's statements and puts names where they hold addresses. Each ISA's module adds its own ways."""

import re
from typing import Final

from codegendb.ingest.formats.relocations import MARKER, Relocation, Target
from codegendb.ingest.isa.addresses.draft import BRANCH, DATA, Draft, Printed, Spot
from codegendb.ingest.isa.addresses.fields import Field
from codegendb.ingest.isa.addresses.jump_tables import JumpTables
from codegendb.ingest.isa.base import BadInstruction
from codegendb.ingest.isa.shapes import Decoder
from codegendb.model.cache import remember
from codegendb.model.records import SLOT, Shape

# What ends a statement: `<main+0x4>`, `; note` or `# 4010`.
_COMMENT: Final = re.compile(r"[<;]|# ")
# jal ra, 0x1190
_ANNOTATED: Final = re.compile(r"(.*[ ,])(?:0x)?([0-9a-f]{1,16})")
# 1190
_TARGET: Final = re.compile(r"[0-9a-f]{1,16} ?")
_LONGEST_STATEMENT: Final = 300  # characters; no disassembler prints a longer one


class Rewriter:
    """One dialect of one ISA. By itself it knows only that a jump's target comes last."""

    def __init__(self, decoder: Decoder, is_fixed: bool, is_low: bool) -> None:
        self.decoder = decoder
        self.is_fixed = is_fixed  # `Program` says what this and `is_low` are
        self.is_low = is_low
        self.comment = _COMMENT
        self._plain: dict[str, Shape] = {}  # by the text as printed, for statements that hold no address
        self._branches: dict[str, tuple[str, Shape]] = {}  # by the text before the target

    def spot(self, statement: str, address: int, size: int) -> Spot | None:
        """Where the statement holds an address, if it does."""
        found = _ANNOTATED.fullmatch(statement)
        if found is None or self.decoder.decode(found[1] + "target").call is None:
            return None
        return Spot(BRANCH, found[1], int(found[2], 16))

    def relocate(self, draft: Draft, idx: int, relocation: Relocation) -> None:
        """Writes the relocation's symbol into the instruction."""
        spot = draft.spots.get(idx)
        if spot is None:
            draft.unplaced.append(draft.addresses[idx])
        else:
            self.point(draft, idx, spot, relocation.target(), relocation.kind.specifier)

    def resolve(self, draft: Draft, idx: int, spot: Spot) -> None:
        """Names the address in an instruction that has no relocation."""
        if spot.form in (BRANCH, DATA):
            target = draft.program.annotation(draft.addresses[idx], spot.address, spot.form == BRANCH)
            target = target or Target(None, 0, spot.address)
            if spot.form == BRANCH and target.name is None and self.awaits_linker(draft, idx, spot):
                target = Target(None, 0, None)
            self.point(draft, idx, spot, target, "")

    def awaits_linker(self, draft: Draft, idx: int, spot: Spot) -> bool:
        """Whether a branch's target is the placeholder that stands in an object until it is relocated."""
        return draft.program.is_unrelocated and spot.address == draft.addresses[idx]

    def follow(self, draft: Draft, tables: JumpTables) -> None:
        """Names the addresses that take several instructions to build."""

    def fields(self, draft: Draft, code: bytes) -> list[tuple[Field, int]] | None:
        """Each field of a linked function's `code` that changes when things move, and its address; None if unknown."""
        return None

    def got_specifier(self, draft: Draft) -> str:
        return ""

    def point(self, draft: Draft, idx: int, spot: Spot, target: Target, specifier: str) -> None:
        if spot.form == BRANCH:
            draft.branch(idx, spot.before, target)
        else:
            target = draft.located(target)
            specifier = self.got_specifier(draft) if target.through_got else specifier
            draft.refer(idx, spot, target, specifier)

    def scan(self, draft: Draft, printed: Printed) -> None:
        """Decodes every statement. One that holds an address gets a stand-in for it, and an entry in `spots`."""
        plain = self._plain
        addresses, sizes, shapes = draft.addresses, draft.sizes, draft.shapes
        prefixes, prefixed_at = "", 0
        for address, size, text in zip(printed.addresses, printed.sizes, printed.texts, strict=True):
            shape = None if prefixes else plain.get(text)
            if shape is None and not prefixes:
                head, _, target = text.rpartition("0x")
                if (branch := self._branches.get(head)) is not None and _TARGET.fullmatch(target):
                    shape = branch[1]
                    draft.spots[len(shapes)] = Spot(BRANCH, branch[0], int(target, 16))
            if shape is None:
                statement = " ".join(self.comment.split(text, 1)[0].split())
                if prefixes:
                    size = None if size is None else size + address - prefixed_at
                    address, statement = prefixed_at, prefixes + statement
                if statement.rpartition(" ")[2] in self.decoder.isa.syntax.prefixes and self._is_prefixes(statement):
                    prefixes, prefixed_at = statement + " ", address
                    continue
                shape = self._decode(draft, statement, address, size or 0)
                if shape is not None and not prefixes:
                    self._remember(text, shape, draft.spots.get(len(shapes)))
                prefixes = ""
                if shape is None:
                    draft.undecoded.append(address)
                    continue
            addresses.append(address)
            sizes.append(size)
            shapes.append(shape)
        if prefixes:
            draft.undecoded.append(prefixed_at)

    def symbolise(self, draft: Draft, tables: JumpTables) -> None:
        relocated: set[int] = set()
        for relocation in draft.program.relocations(draft.start, draft.end) if draft.shapes else []:
            idx = draft.index_of(relocation.address)
            if relocation.kind.mode == MARKER or not 0 <= idx < len(draft.shapes):
                continue
            size = draft.sizes[idx]
            if size is None or relocation.address < draft.addresses[idx] + size:
                self.relocate(draft, idx, relocation)
                relocated.add(idx)
        for idx in relocated:
            draft.spots.pop(idx, None)
        for idx, spot in draft.spots.items():
            self.resolve(draft, idx, spot)
        self.follow(draft, tables)
        draft.render()

    def _remember(self, text: str, shape: Shape, spot: Spot | None) -> None:
        if spot is None:
            remember(self._plain, text, shape)
        elif spot.form == BRANCH:
            head = text.rpartition("0x")[0]
            if head.split() == spot.before.split() and head.endswith((" ", "\t", ",")):
                remember(self._branches, head, (spot.before, shape))

    def _is_prefixes(self, statement: str) -> bool:
        prefixes = self.decoder.isa.syntax.prefixes
        return len(statement) < _LONGEST_STATEMENT and all(word in prefixes for word in statement.split())

    def _decode(self, draft: Draft, statement: str, address: int, size: int) -> Shape | None:
        if not statement or len(statement) > _LONGEST_STATEMENT or statement[0] == "." or SLOT in statement:
            return None
        if "(bad)" in statement or "{bad}" in statement:
            return None
        try:
            spot = self.spot(statement, address, size)
            if spot is None:
                return self.decoder.decode(statement)
            shape = self.decoder.decode(self.stand_in(statement, spot))
        except BadInstruction:
            return None
        draft.spots[len(draft.shapes)] = spot
        return shape

    def stand_in(self, statement: str, spot: Spot) -> str:
        if spot.form == BRANCH:
            return spot.before + SLOT
        return spot.before + ".LC0" + spot.after if spot.form == DATA else statement
