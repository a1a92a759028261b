"""A report for a terminal or a plain e-mail."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Final

from codegendb.queries.diff.records import Hunk, Line, Row
from codegendb.queries.report.items import Item, Section
from codegendb.queries.report.outline import ReportOutline
from codegendb.queries.text.escaping import for_terminal

_STYLES: Final = {"title": "1", "warning": "1;33", "aside": "2", "-": "31", "+": "32", "@": "36"}
_WIDEST_CODE: Final = 56
_INDENT: Final = " " * 12

Styled = tuple[str, str]


def render(outline: ReportOutline, colour: bool = False) -> str:
    lines: list[Styled] = [(outline.title.replace("`", ""), "title"), (outline.verdict, "")]
    for section in outline.sections:
        lines += [("", ""), (section.title, "warning" if section.is_warning else "title"), *_section(section)]
    if outline.closing:
        lines += [("", ""), (outline.closing, "")]
    return "".join(
        f"\x1b[{_STYLES[style]}m{for_terminal(text)}\x1b[0m\n"
        if colour and style in _STYLES
        else for_terminal(text) + "\n"
        for text, style in lines
    )


def unified(hunks: Sequence[Hunk]) -> Iterator[str]:
    """Lines as `diff -u` marks them. A hunk's heading has the idx of its first instruction on each side."""
    for hunk in hunks:
        olds, news = [row.old for row in hunk if row.old], [row.new for row in hunk if row.new]
        places = [f"{sign}{lines[0].idx or 0},{len(lines)}" for sign, lines in (("-", olds), ("+", news)) if lines]
        yield f"@@ {' '.join(places)} @@"
        width = min(max(len(line.text) for line in olds + news), _WIDEST_CODE)
        for differs, run in groupby(hunk, lambda row: row.differs):
            rows = list(run)
            if rows[0].old and rows[0].new and rows[0].old.label and rows[0].new.label:  # it is only renumbered
                yield f"  {rows[0].new.label}:"
                rows[0] = Row(rows[0].old._replace(label=None), rows[0].new._replace(label=None), differs)
            if differs:
                yield from _marked("-", [row.old for row in rows], width)
            yield from _marked("+" if differs else " ", [row.new for row in rows], width)


def _marked(sign: str, lines: list[Line | None], width: int) -> Iterator[str]:
    source = None
    for line in filter(None, lines):
        if line.label:
            yield f"{sign} {line.label}:"
        place = line.source if line.source != source else None
        source = line.source
        yield f"{sign}     {line.text:{width}}  {place or ''}".rstrip()


def _section(section: Section) -> Iterator[Styled]:
    if section.table:
        cells = [[for_terminal(cell.replace("`", "")) for cell in row] for row in section.table]
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        for position, row in enumerate(cells):
            yield "  " + "  ".join(map(str.ljust, row, widths)).rstrip(), "" if position else "aside"
    for item in section.items:
        yield from _item(item)
    for pattern in section.patterns:
        yield f"  {pattern.text}: {pattern.figures}", ""
        yield f"    example: {pattern.example.name}  ({pattern.example.path}, {pattern.example.size})", "aside"
        yield from ((f"    {line}", line[0]) for line in unified(pattern.example.hunks) if line[0] != "@")
    if section.left_out:
        yield f"  and {section.left_out:,} more", "aside"
    yield from ((f"  {note}", "") for note in section.notes)


def _item(item: Item) -> Iterator[Styled]:
    change = f"{item.growth:+,}" if item.growth else ""
    yield f"{change:>8}  {item.name}  ({', '.join(filter(None, (item.path + item.others, item.size)))})", ""
    yield from ((_INDENT + cause, "aside") for cause in item.causes)
    yield from ((line, line[0]) for line in unified(item.hunks))
