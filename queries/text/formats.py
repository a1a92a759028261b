"""Rows as text, written as they come.

mypyc makes a list of a generator expression, which would hold all the rows, so this module has loops instead.
"""

import csv
import json
import math
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import StrEnum
from itertools import chain, islice
from typing import Final, TextIO

from codegendb.model.groups import in_groups
from codegendb.queries.text.escaping import for_markdown, for_spreadsheet, for_terminal

Row = Sequence[object]

# A table takes its column widths from this many rows, so that it can stream the rest.
_MEASURED_ROWS: Final = 1000
_LINES_A_WRITE: Final = 100  # where Python runs unbuffered, each write is a system call
_WIDEST_PADDING: Final = 80  # one very long name must not pad every other row to its length
_NARROWEST_CUT: Final = 24  # a name that is cut shorter can seldom be recognised
# `-8` or `-0.5`: it starts like a formula, but is safe in a spreadsheet.
_NEGATIVE_NUMBER: Final = re.compile(r"-\d+(\.\d+)?")


class Format(StrEnum):
    TABLE = "table"
    CSV = "csv"
    TSV = "tsv"
    JSON = "json"
    JSONL = "jsonl"
    MARKDOWN = "markdown"


def write_rows(
    columns: Sequence[str],
    rows: Iterable[Row],
    format: Format,
    out: TextIO,
    *,
    raw: bool = False,
    width: int | None = None,
) -> None:
    """`raw` leaves CSV and TSV cells as they are stored; `width` cuts a table's cells to fit a terminal."""
    match format:
        case Format.TABLE:
            _table(columns, iter(rows), out, width)
        case Format.CSV | Format.TSV:
            writer = csv.writer(out, delimiter="," if format == Format.CSV else "\t", lineterminator="\n")
            escape = str if raw else _spreadsheet_cell
            for row in chain([columns], rows):
                writer.writerow([_cell(value, escape, "") for value in row])
        case Format.JSON:
            separator = "["
            for line in _objects(columns, rows):
                out.write(f"{separator}\n{line}")
                separator = ","
            out.write("[]\n" if separator == "[" else "\n]\n")
        case Format.JSONL:
            for line in _objects(columns, rows):
                out.write(line + "\n")
        case Format.MARKDOWN:
            out.write(_markdown_line(columns) + "|" + " --- |" * len(columns) + "\n")
            for row in rows:
                out.write(_markdown_line(row))


def _markdown_line(row: Row) -> str:
    return "| " + " | ".join([_cell(value, for_markdown, "") for value in row]) + " |\n"


def distinct_names(columns: Sequence[str]) -> list[str]:
    """A join can give two columns one name, and an object can hold it only once."""
    names: list[str] = []
    for column in columns:
        name, number = column, 1
        while name in names:
            number += 1
            name = f"{column}_{number}"
        names.append(name)
    return names


def _cell(value: object, escape: Callable[[str], str], null: str) -> str:
    if isinstance(value, str):
        return escape(value)
    if isinstance(value, bytes):
        return value.hex()
    return null if value is None else str(value)


def _spreadsheet_cell(text: str) -> str:
    return text if _NEGATIVE_NUMBER.fullmatch(text) else for_spreadsheet(for_terminal(text))


def _objects(columns: Sequence[str], rows: Iterable[Row]) -> Iterator[str]:
    names = distinct_names(columns)
    encode = json.JSONEncoder(default=bytes.hex).encode
    for row in rows:
        # JSON has no infinity.
        values = [str(value) if isinstance(value, float) and not math.isfinite(value) else value for value in row]
        yield encode(dict(zip(names, values, strict=True)))


def _table(columns: Sequence[str], rows: Iterator[Row], out: TextIO, width: int | None) -> None:
    first = list(islice(rows, _MEASURED_ROWS))
    widths = [max([_width(_table_cell(value)) for value in column]) for column in zip(columns, *first, strict=True)]
    numeric = [any(isinstance(row[n], int | float) for row in first) for n in range(len(columns))]
    if width is None:
        widths = [min(each, _WIDEST_PADDING) for each in widths]
        limit = None
    else:
        limit = _cut_to_fit(widths, width - 2 * (len(widths) - 1))
        widths = [min(each, limit) for each in widths]
    rule = ["-" * each for each in widths]
    for some in in_groups(chain([columns, rule], first, rows), _LINES_A_WRITE):
        out.write("".join([_table_line(row, widths, numeric, limit) for row in some]))


def _table_line(row: Row, widths: list[int], numeric: list[bool], limit: int | None) -> str:
    parts: list[str] = []
    for n, value in enumerate(row):
        cell = _table_cell(value)
        if limit is not None and len(cell) > limit:
            cell = cell[: limit - 1] + "…"
        padding = " " * (widths[n] - _width(cell))
        parts.append(padding + cell if numeric[n] else cell + padding)
    return "  ".join(parts).rstrip() + "\n"


def _table_cell(value: object) -> str:
    """Compiled code calls `for_terminal` far quicker by its name than through a parameter of `_cell`."""
    return for_terminal(value) if isinstance(value, str) else _cell(value, str, "NULL")


def _cut_to_fit(widths: list[int], room: int) -> int:
    """Returns the greatest cell width at which the columns fit."""
    limit = max(room, _NARROWEST_CUT)
    while limit > _NARROWEST_CUT and sum(min(each, limit) for each in widths) > room:
        limit -= 1
    return limit


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(0 if unicodedata.combining(c) else 1 + (unicodedata.east_asian_width(c) in "WF") for c in text)
