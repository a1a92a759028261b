"""Makes a Function of each outline: its columns, source lines, spills and frame."""

import re
from collections.abc import Iterator
from typing import Final

from codegendb.ingest import isa as isas
from codegendb.ingest.analysis.frames import measure_frame
from codegendb.ingest.isa.base import Frame
from codegendb.ingest.isa.interface import Isa
from codegendb.ingest.isa.shapes import Decoder
from codegendb.ingest.isa.shapes import decoder as decoder_of
from codegendb.ingest.readers.assembly.conditions import condition_between
from codegendb.ingest.readers.assembly.folding import fold
from codegendb.ingest.readers.assembly.labels import LabelResolver
from codegendb.ingest.readers.assembly.outlines import FunctionOutline, Outlines
from codegendb.ingest.readers.assembly.raw_bytes import executed_bytes
from codegendb.ingest.readers.assembly.referents import Referents
from codegendb.ingest.readers.assembly.spool import Code
from codegendb.ingest.readers.assembly.unit import Unit
from codegendb.ingest.readers.assembly.uses import UnitUses
from codegendb.model.records import TOPLEVEL, Function, Position

# `.loc 1 20 5`, or the arguments of `.cv_loc 0 1 20 5`: a word, then the file, the line and the column.
_LOCATION: Final = re.compile(r"\s*\S+\s+(\d+)\s+(\d{1,10})\b(?:\s+(\d{1,10})\b)?", re.ASCII)
# clang's comment `8-byte Folded Spill`
_SPILL: Final = re.compile(r"-byte (?:Folded )?(Spill|Reload)")


def functions_of(unit: Unit, outlines: Outlines, referents: Referents, uses: UnitUses) -> Iterator[Function]:
    if unit.conventions.isa is None:
        return
    isa = isas.load(unit.conventions.isa)
    cold_parts = {outline.parent: outline for outline in outlines.functions if outline.name.endswith(".cold")}
    frames: dict[str, Frame] = {}
    for outline in outlines.functions:
        code = outlines.code_of(outline)
        function = _columns(unit, outline, code, isa.name)
        decoder = (code.statements[0].decoder if code.statements else None) or decoder_of(
            isa.name, unit.conventions.dialect
        )
        labels = LabelResolver(unit, outlines, referents, outline, code, function, decoder)
        labels.resolve()
        function.uses = uses.of_function(function, outline, decoder.semantics, labels.literals, labels.anchors.reached)
        function.unexpanded = _unexpanded(unit, outline, code, function, isa)
        frame = Frame(None, None) if function.unexpanded else _frame(unit, outline, function, decoder, frames)
        if outline.name in cold_parts:
            # GCC counts what the cold part pushes as its owner's.
            frame = frames[outline.name] = _at_least(frame, _told(cold_parts[outline.name]))
        function.frame_size, function.frame_is_dynamic = frame
        if code.origins:
            fold(function, code.origins)
        yield function


def unexpanded_outside(unit: Unit, outlines: Outlines) -> str | None:
    """What may hide code that belongs to none of the functions."""
    inside = {fragment.number for outline in outlines.functions for fragment in outline.fragments}
    for fragment in unit.fragments:
        if fragment.number in inside:
            continue
        if fragment.unexpanded is not None:
            return unit.unexpanded or fragment.unexpanded
        if fragment.has_data and (fragment.name in unit.called or fragment.name in unit.jumped_to):
            return unit.unexpanded or f"the data that is called at line {fragment.line}"
    return unit.unexpanded


def _unexpanded(unit: Unit, outline: FunctionOutline, code: Code, function: Function, isa: Isa) -> str | None:
    """The first thing that hides some of a function's code."""
    first = outline.fragments[0].branches
    for fragment in outline.fragments:
        if fragment.unexpanded is not None:
            return fragment.unexpanded
        if fragment.count and (first or fragment.branches) and (found := condition_between(first, fragment.branches)):
            return found
    ambiguous = unit.assignments.ambiguous
    if ambiguous and (names := [name for each in code.statements for name in each.names if name in ambiguous]):
        return ambiguous[names[0]]
    return executed_bytes(unit, code, function, isa) if code.data else None


def _columns(unit: Unit, outline: FunctionOutline, code: Code, isa: str) -> Function:
    function = Function(outline.name, isa)
    first = next((fragment for fragment in outline.fragments if fragment.count), outline.fragments[0])
    function.parent = outline.parent
    function.section = first.section
    if outline.name != TOPLEVEL:
        first = outline.fragments[0]
        function.linkage = unit.linkage_of(outline.name)
    line = function.line = min([first.line, *code.lines[:1]])
    function.shapes = [statement.shape for statement in code.statements]
    function.line_offsets = [each - line for each in code.lines]
    comments = [statement.comment for statement in code.statements]
    if any(comments):
        function.comments = comments
    if unit.conventions.tells_spills:
        kinds = _SPILL.findall("\n".join([comment for comment in comments if comment]))
        function.spills, function.reloads = kinds.count("Spill"), kinds.count("Reload")
    if any(code.locations):
        function.sources = _positions(unit, code.locations)
        start = _position(unit, first.location) or function.sources[0]
        if start is not None:
            function.source_file, function.source_line = start[:2]
    return function


def _positions(unit: Unit, locations: list[str | None]) -> list[Position | None]:
    positions: list[Position | None] = []
    last: str | None = None
    position: Position | None = None
    known: dict[str | None, Position | None] = {}
    for location in locations:
        if location is not last:
            written = location and location.partition(" view ")[0]  # GCC numbers every one
            if written not in known:
                known[written] = _position(unit, written)
            last, position = location, known[written]
        positions.append(position)
    return positions


def _position(unit: Unit, location: str | None) -> Position | None:
    found = None if location is None else _LOCATION.match(location)
    if found is None:
        return None
    file, line, column = found.groups("0")
    return unit.files.get(file), int(line) or None, int(column) or None, None


def _frame(
    unit: Unit, outline: FunctionOutline, function: Function, decoder: Decoder, frames: dict[str, Frame]
) -> Frame:
    regions = [fragment.unwind for fragment in outline.fragments if fragment.unwind is not None]
    told = _told(outline)
    if told is not None and all(region.is_whole for region in regions):
        return Frame(told, False)
    if outline.name == TOPLEVEL:
        return Frame(None, None)
    if outline.parent is not None and outline.name.endswith(".cold"):
        # It is entered with its owner's frame in place, and only unwind directives show whether it adds to that.
        return frames.get(outline.parent, Frame(None, None)) if regions else Frame(None, None)
    if outline.parent is not None and outline.name not in unit.called:
        return Frame(None, None)
    return _at_least(measure_frame(function, decoder.semantics), told)


def _told(outline: FunctionOutline) -> int | None:
    """The deepest stack that the unwind directives describe."""
    regions = [fragment.unwind for fragment in outline.fragments if fragment.unwind is not None]
    return max([region.deepest for region in regions if region.is_told], default=None)


def _at_least(frame: Frame, size: int | None) -> Frame:
    return frame if frame.size is None or size is None else Frame(max(frame.size, size), frame.is_dynamic)
