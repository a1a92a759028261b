"""Reads `DILocation` lines, which are two thirds of all metadata, many at a time with one pattern."""

import re
from functools import cache
from typing import Final

from codegendb.ingest.readers.llvm.sources import NONE, DebugInfo
from codegendb.ingest.rows.nodes import NodeForm
from codegendb.ingest.rows.output import Output

_N: Final = "([0-9]{1,10}+)"
# !9 = !DILocation(line: 3, column: 7, scope: !4, inlinedAt: !8)
# An empty alternative is quicker than `?` after a group.
_LOCATION: Final = re.compile(
    rf"\n!{_N} = (?:(distinct) |)!DILocation\(line: {_N}(?:, column: {_N}|), scope: !{_N}(?:, inlinedAt: !{_N}|)"
    rf"(?:, atomGroup: {_N}, atomRank: {_N}|)\)(?=\n)"
)
_STRIDE: Final = 9  # `split` gives the text before each match, and its eight groups

# The bits of a form's number.
_DISTINCT: Final = 1
_COLUMN: Final = 2
_INLINED: Final = 4
_ATOM: Final = 8


class Locations:
    """The locations among some whole lines, as a list for each field."""

    def __init__(self, text: str) -> None:
        pieces: list[str | None] = _LOCATION.split("\n" + text)
        self.other_lines = "".join(filter(None, pieces[::_STRIDE])).strip("\n")
        self.nodes = _integers(pieces[1::_STRIDE])
        self._pieces = pieces
        self._lines = _integers(pieces[3::_STRIDE])
        self._columns = _integers(pieces[4::_STRIDE])
        self._scopes = _integers(pieces[5::_STRIDE])
        self._calls = _integers(pieces[6::_STRIDE])

    def add_to(self, debug: DebugInfo) -> None:
        debug.add_locations([self.nodes, self._lines, self._columns, self._scopes, self._calls])

    def report(self, out: Output) -> None:
        pieces, columns, calls = self._pieces, self._columns, self._calls
        distinct, groups, ranks = pieces[2::_STRIDE], pieces[7::_STRIDE], pieces[8::_STRIDE]
        rows_of: list[list[int]] = [[] for _ in range(2 * _ATOM)]
        for row in range(len(calls)):
            form = (_DISTINCT if distinct[row] else 0) + (_ATOM if groups[row] else 0)
            rows_of[form + (0 if columns[row] == NONE else _COLUMN) + (0 if calls[row] == NONE else _INLINED)].append(
                row
            )
        for form, rows in enumerate(rows_of):
            if not rows:
                continue
            values = [_picked(self._lines, rows)]
            if form & _COLUMN:
                values.append(_picked(columns, rows))
            if form & _ATOM:
                values += [_integers([groups[row] for row in rows]), _integers([ranks[row] for row in rows])]
            links = [_picked(self._scopes, rows)]
            if form & _INLINED:
                links.append(_picked(calls, rows))
            out.nodes_of_form(_form(form), _picked(self.nodes, rows), values, links)


def _integers(column: list[str | None]) -> list[int]:
    return [NONE if digits is None else int(digits) for digits in column]


def _picked(column: list[int], rows: list[int]) -> list[int]:
    return [column[row] for row in rows]


@cache
def _form(form: int) -> NodeForm:
    column = ',"column":%s' if form & _COLUMN else ""
    atom = ',"atomGroup":%s,"atomRank":%s' if form & _ATOM else ""
    links = '{"scope":%s,"inlinedAt":%s}' if form & _INLINED else '{"scope":%s}'
    return NodeForm("DILocation", form & _DISTINCT, f'{{"line":%s{column}{atom}}}', links)
