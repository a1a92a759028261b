"""A report that fits in a comment on a pull request."""

import re
import sqlite3
from collections.abc import Iterator, Sequence
from typing import Final

from codegendb.queries.diff.records import Diff, Hunk
from codegendb.queries.report.items import Item, Section
from codegendb.queries.report.outline import ReportOutline, outline_of
from codegendb.queries.report.text import unified
from codegendb.queries.text.escaping import for_markdown, for_terminal, markdown_code
from codegendb.queries.text.wording import cut

# GitHub takes 65,536 characters; the rest is left for whoever posts it.
LIMIT: Final = 60_000
_LONGEST_LINE: Final = 200
_CAUSES: Final = 5


def render(connection: sqlite3.Connection, diff: Diff, top: int) -> str:
    """Sections and hunks are shortened until the whole fits."""
    outline, lines = outline_of(connection, diff, top, is_brief=True), LIMIT // 20
    noun = "symbols" if diff.is_of_data else "functions"
    while len(text := "\n".join(_document(outline, lines)) + "\n") > LIMIT:
        if diff.function is None and top == 0:
            del outline.sections[0]  # nothing but the labels can still be long
        elif diff.function is None:
            top = top * 2 // 3
            outline = outline_of(connection, diff, top, is_brief=True)
        elif lines > 10:
            lines //= 2
        else:
            del outline.sections[len(outline.sections) // 2 :]
            outline.closing = f"Left out: {len(diff.functions + diff.symbols) - len(outline.sections):,} {noun}."
    return text


def _document(outline: ReportOutline, most_lines: int) -> Iterator[str]:
    yield from (f"## codegendb: {_prose(outline.title)}", "", _prose(outline.verdict))
    for section in outline.sections:
        yield from ("", f"### {section.title}")
        yield from _section(section, most_lines)
    if outline.closing:
        yield from ("", _prose(outline.closing))


def _section(section: Section, most_lines: int) -> Iterator[str]:
    if section.table:
        yield from _table([[_prose(cell, in_table=True) for cell in row] for row in section.table])
    if section.items:
        rows = [["Name", "File", section.unit, "Change", "Why"], *map(_row, section.items)]
        kept = [column for column in zip(*rows, strict=True) if any(column[1:])]
        yield from _table(list(zip(*kept, strict=True)))
    for item in section.items:
        yield from _code(item.hunks, most_lines)
    for pattern in section.patterns:
        example = pattern.example
        yield from ("", f"- {_prose(pattern.text)}: {pattern.figures}")
        yield from ("  <details><summary>example</summary>", "")
        yield f"  {markdown_code(example.name)} in {markdown_code(cut(example.path, _LONGEST_LINE))}"
        yield from (line and f"  {line}" for line in _code(example.hunks, most_lines))
        yield from ("", "  </details>")
    if section.left_out:
        yield from ("", f"And {section.left_out:,} more.")
    for note in section.notes:
        yield from ("", _prose(note))


def _row(item: Item) -> list[str]:
    causes = [_prose(cause, in_table=True) for cause in item.causes[:_CAUSES]]
    if len(item.causes) > _CAUSES:
        causes.append(f"and {len(item.causes) - _CAUSES} more")
    name, path = (markdown_code(cut(text, _LONGEST_LINE), in_table=True) for text in (item.name, item.path))
    return [
        name,
        path + item.others,
        _prose(item.size),
        f"{item.growth:+,}" if item.growth else "",
        "<br>".join(causes),
    ]


def _table(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    yield ""
    for cells in (rows[0], ["---"] * len(rows[0]), *rows[1:]):
        yield f"| {' | '.join(cells)} |"


def _code(hunks: Sequence[Hunk], most_lines: int) -> Iterator[str]:
    lines = [cut(for_terminal(line), _LONGEST_LINE) for line in unified(hunks)]
    if len(lines) > most_lines:
        lines[most_lines:] = [f"@@ and {len(lines) - most_lines:,} more lines @@"]
    if lines:
        fence = "`" * max(3, 1 + max((len(run) for line in lines for run in re.findall("`+", line)), default=0))
        yield from ("", f"{fence}diff", *lines, fence)


def _prose(text: str, in_table: bool = False) -> str:
    parts = text.split("`")
    return "".join(
        markdown_code(part, in_table) if position % 2 else for_markdown(part).replace("-&gt;", "→")
        for position, part in enumerate(parts)
    )
