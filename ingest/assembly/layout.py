"""Decides which labels start functions, and finds the labels that are named from outside their own."""

import re
from itertools import accumulate
from typing import Final, NamedTuple

from codegendb.ingest.assembly.lexer import STRING, unquoted
from codegendb.ingest.assembly.spool import Code
from codegendb.ingest.assembly.unit import Piece, Unit
from codegendb.ingest.machine.names import parent_of
from codegendb.model.records import BRANCH, CALL, NEXT

TOPLEVEL: Final = "<toplevel>"

# A name in an expression, and any relocation specifier after it. An MSVC name has `@` signs of its own.
NAME_IN_EXPRESSION: Final = re.compile(rf"({STRING}|\?[\w?@$]+|(?<![\w%:])(?!\d)[\w.$]++)(@\w+|\([A-Za-z_]\w*\))?")


class Outline:
    """The pieces of one function."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.parent = parent_of(name)
        self.pieces: list[Piece] = []
        self.count = 0

    def family(self) -> str:
        return self.parent or self.name


class Place(NamedTuple):
    outline: Outline
    position: int  # without padding


class Layout:
    def __init__(self, unit: Unit) -> None:
        self._unit = unit
        self.outlines: list[Outline] = []
        self.second_names: dict[str, str] = {}  # further symbols at the start of a function
        self.places: dict[str, Place] = {}
        self.named_by_data: dict[str, None] = {}
        # The labels in data that the program itself can name, as the table of a computed goto holds them.
        self.stored: set[str] = set()
        self._note_data()
        self._group()
        self._place()

    def code_of(self, outline: Outline) -> Code:
        spool = self._unit.spool
        if len(outline.pieces) == 1 and outline.name != TOPLEVEL:
            return spool.get(outline.pieces[0].ticket)
        code = Code()
        for piece in outline.pieces:
            if piece.name is not None and piece.name != outline.name:
                code.labels.append((len(code.statements), piece.name))
            code.extend(spool.get(piece.ticket))
        return code

    def _note_data(self) -> None:
        unit = self._unit
        for name, datum in unit.data.items():
            names = [each for reference in datum.references for each in names_in(reference.expression)]
            self.named_by_data.update(dict.fromkeys(names))
            if names and (not unit.is_local(name) or name.startswith((".L__const.", "l___const."))):
                self.stored.update(names)
        for expression in unit.aliases.values():
            self.named_by_data.update(dict.fromkeys(names_in(expression)))

    def _group(self) -> None:
        toplevel = Outline(TOPLEVEL)
        outline_of: dict[Piece, Outline] = {}
        for piece in self._unit.pieces:
            previous = piece.previous
            outline = toplevel if previous is None else outline_of[previous]
            if piece.name is not None and self._starts_function(piece, piece.name):
                if outline is not toplevel and previous is not None and not outline.count and _is_bare(previous):
                    self.second_names[piece.name] = outline.name
                else:
                    outline = Outline(piece.name)
                    self.outlines.append(outline)
            outline_of[piece] = outline
            outline.pieces.append(piece)
            outline.count += piece.count
        self.outlines = [outline for outline in self.outlines if self._is_whole_function(outline)]
        if toplevel.count:
            self.outlines.append(toplevel)

    def _starts_function(self, piece: Piece, name: str) -> bool:
        unit = self._unit
        declaration = unit.declarations.get(name)
        if declaration is not None and declaration.kind is not None:
            return declaration.kind != "data"
        if piece.is_enclosed or (piece.has_data and not piece.count):
            return False
        if unit.linkage_of(name) != "local" or name in unit.called or unit.conventions.flavour == "macho":
            return True
        if (declaration is not None and declaration.is_sized) or parent_of(name) is not None:
            return True
        previous = piece.previous
        if piece.unwind is not None and (previous is None or previous.unwind is not piece.unwind):
            return True
        # Nothing declares it. A label that code runs into is no function, nor is one that is only jumped to,
        # unless the file has local labels for that.
        is_target = name in unit.jumped_to or name in self.named_by_data
        flow = "" if previous is None else previous.last_flow
        if flow in (NEXT, BRANCH) or (flow == CALL and is_target):
            return False
        return unit.has_local_labels or not is_target

    def _is_whole_function(self, outline: Outline) -> bool:
        if any(piece.is_cut for piece in outline.pieces):
            return False
        return outline.count > 0 or self._unit.kind_of(outline.name) == "function" or bool(outline.pieces[0].unwind)

    def _place(self) -> None:
        unit = self._unit
        wanted = {*unit.used, *self.named_by_data}
        for outline in self.outlines:
            if "__part." in outline.name:  # with a section for each block, jump tables list these symbols
                self.places[outline.name] = Place(outline, 0)
            is_plain = len(outline.pieces) == 1 and outline.name != TOPLEVEL
            if is_plain and wanted.isdisjoint([name for _, name in unit.spool.labels(outline.pieces[0].ticket)]):
                continue
            code = self.code_of(outline)
            positions = list(accumulate([each.shape.opcode != "nop" for each in code.statements], initial=0))
            for idx, name in code.labels:
                if name in wanted:
                    self.places[name] = Place(outline, positions[idx])


def _is_bare(piece: Piece) -> bool:
    return piece.unwind is None and not piece.has_data


def names_in(expression: str) -> list[str]:
    return [unquoted(name) for name, _ in NAME_IN_EXPRESSION.findall(expression)]
