"""A function's code, with its source beside it."""

import sqlite3
from collections import defaultdict
from typing import Final, NamedTuple

from codegendb.model.errors import CodegendbError
from codegendb.queries.contents.own_lines import Place, is_library
from codegendb.queries.listing import show
from codegendb.queries.listing.blocks import Block, Instruction, Listing, load
from codegendb.queries.site.linking import Links, Piece
from codegendb.queries.site.lookup import INSTRUCTIONS_A_PAGE, exactly
from codegendb.queries.site.panels import Made, Scene, records, rendered
from codegendb.queries.site.sources import SourceFile, find_source
from codegendb.queries.text.wording import cut, source_line

_LONGEST_LINE: Final = 300
# Source lines are shown with so many around them, and with those between two that are this near.
_CONTEXT: Final = 2
_NEAR: Final = 12


class Row(NamedTuple):
    idx: int
    position: str
    labels: list[str]
    remarks: list[str]
    pieces: list[Piece]
    category: str | None
    aside: str
    line: int | None  # the number that it shares with its source line
    origin: str  # only where that changes
    short_origin: str
    source: str


class Pane(NamedTuple):
    """The stretches of one source file. A line has its number, its text, and the `line` of its rows."""

    file: SourceFile
    stretches: list[list[tuple[int, str, int | None]]]
    opening: int | None  # the line on which the function starts, if that is here


def code(connection: sqlite3.Connection, scene: Scene, path: str, name: str, nth: int, start: int) -> Made:
    function = exactly(connection, scene.snapshot.name, path, name, nth)
    if start and start >= function.instructions:
        raise CodegendbError(f"{name} has only {function.instructions:,} instructions")
    listing, shown = load(connection, function.function_id), range(start, start + INSTRUCTIONS_A_PAGE)
    [facts] = records(
        connection,
        """SELECT f.source_file, f.source_line, i.status, b.kind
        FROM functions f JOIN files i USING (file_id) LEFT JOIN binaries b USING (file_id) WHERE function_id = ?""",
        function.function_id,
    )
    firsts = {block.number: block.instructions[0].idx for block in listing.blocks if block.instructions}
    block_at = {idx: number for number, idx in firsts.items()}

    def address_of(idx: int) -> str:
        if idx not in shown or idx >= function.instructions:
            return function.address_of(scene.to, idx)
        return f"#b{block_at[idx]}" if idx in block_at else f"#i{idx}"

    blocks = [
        block._replace(instructions=within)
        for block in listing.blocks
        if (within := [each for each in block.instructions if each.idx in shown])
    ]
    places = {each.idx: place for block in blocks for each in block.instructions if (place := _place(listing, each))}
    numbers = {place: number for number, place in enumerate(sorted(set(places.values())))}
    # The function's own file first, and libraries' last.
    names = sorted(
        {file for file, _ in numbers}, key=lambda file: (is_library(file), file != facts["source_file"], file)
    )
    files = {file: found for file in names if (found := find_source(file, scene.snapshot, scene.source_dirs))}
    links = Links(connection, scene.to, function, listing, shown, address_of)
    return rendered(
        "function",
        scene,
        function=function,
        facts=facts,
        listing=listing,
        blocks=[(block, _rows(listing, block, links, places, numbers, files)) for block in blocks],
        show=show,
        address_of_block=lambda number: address_of(firsts[number]) if number in firsts else "",
        panes=_panes(files, numbers, (facts["source_file"], facts["source_line"])),
        unfound=[file for file in names if file not in files and not is_library(file)],
        root=scene.snapshot.root,
        start=start,
        pages=range(0, function.instructions, INSTRUCTIONS_A_PAGE),
    )


def _place(listing: Listing, instruction: Instruction) -> Place | None:
    file, line = listing.place_of(instruction)
    return (file, line) if file and line else None


def _rows(
    listing: Listing,
    block: Block,
    links: Links,
    places: dict[int, Place],
    numbers: dict[Place, int],
    files: dict[str, SourceFile],
) -> list[Row]:
    rows, last = [], None
    for each in block.instructions:
        place = places.get(each.idx)
        is_new = place is not None and place != last
        last = place
        rows.append(
            Row(
                each.idx,
                show.position(each),
                [label for label in listing.labels.get(each.idx, ()) if label != block.label],
                listing.annotations.at_instructions.get(each.idx, []),
                links.pieces(each.idx, each.text),
                each.category,
                "; ".join(filter(None, (listing.callees.get(each.idx), links.contents.get(each.idx), each.comment))),
                None if place is None else numbers[place],
                show.origin(listing, each) if is_new else "",
                source_line(*place) if place and is_new else "",
                _text(files[place[0]], place[1]).strip() if place and is_new and place[0] in files else "",
            )
        )
    return rows


def _panes(
    files: dict[str, SourceFile], numbers: dict[Place, int], opening: tuple[str | None, int | None]
) -> list[Pane]:
    used = defaultdict(list)
    for file, line in [*numbers, opening]:
        if line is not None:
            used[file].append(line)
    panes = []
    for name, found in files.items():
        ranges: list[range] = []
        for line in sorted(used[name]):
            first = ranges.pop().start if ranges and line - ranges[-1].stop <= _NEAR else max(line - _CONTEXT, 1)
            ranges.append(range(first, line + _CONTEXT + 1))
        stretches = [
            [(line, _text(found, line), numbers.get((name, line))) for line in each if line <= len(found.lines)]
            for each in ranges
        ]
        panes.append(Pane(found, [each for each in stretches if each], opening[1] if name == opening[0] else None))
    return panes


def _text(file: SourceFile, line: int) -> str:
    data = file.lines[line - 1] if line <= len(file.lines) else b""
    return cut(data.decode("utf-8-sig", "replace").expandtabs(4).rstrip(), _LONGEST_LINE)
