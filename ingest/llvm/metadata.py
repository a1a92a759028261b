"""Reports a module's metadata, and keeps the little of it that reading the functions needs."""

import re
from typing import Final

from codegendb.ingest.llvm.lexer import Cursor, is_node
from codegendb.ingest.llvm.nodes import Node, Plain, printed_node, read_node
from codegendb.ingest.llvm.sources import NONE, DebugInfo, Scope
from codegendb.ingest.output import LocationRow, NodeRow, Output
from codegendb.model.fingerprint import referent
from codegendb.model.records import compact_json

_N: Final = "(0|[1-9][0-9]{0,9})"
_LOCATION: Final = re.compile(
    rf"\n!{_N} = (distinct )?!DILocation\(line: {_N}(?:, column: {_N})?, scope: !{_N}(?:, inlinedAt: !{_N})?"
    rf"(?:, atomGroup: {_N}, atomRank: {_N})?\)(?=\n)"
)
_PRINTED: Final = re.compile(
    rf"!{_N} = (distinct )?!(?:([A-Za-z]++)\((.*)"
    r"|\{((?:![1-9][0-9]{0,9}+(?:, |(?=\}))|null(?:, |(?=\}))){0,256})\})"
)
_NUMBER: Final = re.compile(r"[0-9]+")
_BATCH: Final = 2000

# The kinds without their prefix, which was MD before it was DI.
_BLOCKS: Final = ("LexicalBlock", "LexicalBlockFile", "CommonBlock")
_NEEDED_FOR_CODE: Final = frozenset({*_BLOCKS, "Location", "Subprogram", "File", "CompileUnit"})

# DWARF's tags, by which the tuples of LLVM 3.6 and earlier say what they are.
_BLOCK_TAG: Final = 0x0B
_FILE_TAG: Final = 0x29
_SUBPROGRAM_TAG: Final = 0x2E


class Metadata:
    def __init__(self, out: Output, is_reported: bool) -> None:
        self.debug = DebugInfo()
        self.is_reported = is_reported
        self.highest = NONE
        self.idents: list[int | None] = []
        self._out = out
        self._rows: list[NodeRow] = []
        self._unit_producer: str | None = None
        self._leaves: dict[int, list[Plain]] = {}  # tuples that refer to no node

    def read_lines(self, text: str) -> list[str]:
        """Read the lines that are as LLVM prints them, and give back the rest."""
        parts: list[str | None] = _LOCATION.split("\n" + text)
        if len(parts) > 1:
            self._locations([parts[group::9] for group in range(1, 9)])
        return [line for line in "".join(filter(None, parts[::9])).split("\n") if line and not self._printed(line)]

    def read_definition(self, cursor: Cursor) -> None:
        """'!' N '=' ['metadata'] ['distinct'] node"""
        if not is_node(cursor.peek()):
            raise cursor.expected("a node's number")
        number = int(cursor.take()[1:])
        cursor.expect("=")
        cursor.accept("metadata")
        is_distinct = cursor.accept("distinct")
        self._add(number, is_distinct, read_node(cursor))

    def inline_location(self, text: str, line: int) -> int:
        node = read_node(Cursor(text.removeprefix("distinct"), line))
        return self.debug.add_inline_location(_location(node)) if node.kind[2:] == "Location" else NONE

    def contents(self, node: int) -> str:
        """What a tuple of plain values holds. Other nodes, such as alias scopes, matter only by who shares them."""
        items = self._leaves.get(node)
        return "metadata node" if items is None else referent("metadata", compact_json(items))

    def producer(self) -> str | None:
        idents = [item for node in self.idents if node is not None for item in self._leaves.get(node, [])]
        return next((ident for ident in idents if isinstance(ident, str)), self._unit_producer)

    def flush(self) -> None:
        if self._rows:
            self._out.nodes(self._rows)
            self._rows = []

    def _report(self, row: NodeRow) -> None:
        self._rows.append(row)
        if len(self._rows) >= _BATCH:
            self.flush()

    def _locations(self, columns: list[list[str | None]]) -> None:
        nodes, distinct, lines, offsets, scopes, calls, groups, ranks = columns
        numbers = [int(node or 0) for node in nodes]
        self.highest = max(self.highest, max(numbers))
        self.debug.add_locations(
            [
                numbers,
                [int(line or 0) for line in lines],
                [int(offset) if offset else 0 for offset in offsets],
                [int(scope or 0) for scope in scopes],
                [int(call) if call else NONE for call in calls],
            ]
        )
        if not self.is_reported:
            return
        flags = [1 if word else 0 for word in distinct]
        rows: list[LocationRow] = list(zip(numbers, flags, lines, offsets, scopes, calls, strict=True))
        if any(groups):
            for (node, flag, line, offset, scope, call), group, rank in zip(rows, groups, ranks, strict=True):
                if group:
                    column = f',"column":{offset}' if offset else ""
                    fields = f'{{"line":{line}{column},"atomGroup":{group},"atomRank":{rank}}}'
                    links = f'{{"scope":{scope},"inlinedAt":{call}}}' if call else f'{{"scope":{scope}}}'
                    self._report((int(node), "DILocation", flag, fields, links))
            rows = [row for row, group in zip(rows, groups, strict=True) if not group]
        self._out.locations(rows)

    def _printed(self, line: str) -> bool:
        match = _PRINTED.fullmatch(line)
        if match is None:
            return False
        number, kind, references = int(match[1]), match[3], match[5]
        if kind:
            node = printed_node(kind, match[4])
            if node is not None:
                self._add(number, bool(match[2]), node)
            return node is not None
        if "!" not in references:
            return False
        self.highest = max(self.highest, number)
        if self.is_reported:
            links = f"[{references.replace('!', '').replace(' ', '').rstrip(',')}]"
            self._report((number, "tuple", int(bool(match[2])), _NUMBER.sub("null", links), links))
        return True

    def _add(self, number: int, is_distinct: bool, node: Node) -> None:
        self.highest = max(self.highest, number)
        if node.kind == "tuple":
            if not node.links:
                self._leaves[number] = node.items
            self._note_old_debug_info(number, node)
        elif node.kind[2:] in _NEEDED_FOR_CODE:
            self._note_debug_info(number, node)
        if self.is_reported:
            self._report((number, node.kind, int(is_distinct), _fields_json(node), _links_json(node)))

    def _note_debug_info(self, number: int, node: Node) -> None:
        kind, fields, links = node.kind[2:], node.fields, dict(node.links)
        if kind == "Location":
            self.debug.add_locations([[value] for value in (number, *_location(node))])
        elif kind == "File":
            self.debug.files[number] = str(fields.get("filename", ""))
        elif kind == "CompileUnit":
            self._unit_producer = self._unit_producer or _string(fields.get("producer"))
        elif kind in _BLOCKS:
            self.debug.scopes[number] = Scope(links.get("file", NONE), links.get("scope", NONE))
        elif "DISPFlagDefinition" in str(fields.get("spFlags")) or fields.get("isDefinition", "spFlags" not in fields):
            name = _string(fields.get("linkageName")) or _string(fields.get("name"))
            self.debug.scopes[number] = Scope(links.get("file", NONE), NONE, name, _count(fields.get("line")) or None)

    def _note_old_debug_info(self, number: int, node: Node) -> None:
        """Until 3.7 debug information was tuples, and in 3.6 their plain values were packed into one string."""
        items, links = node.items, {int(field): target for field, target in node.links if field.isdecimal()}
        if len(items) < 2:
            return
        first, second = items[:2]
        if isinstance(first, str) and isinstance(second, str) and len(items) == 2:
            self.debug.files[number] = first
        elif isinstance(first, int) and isinstance(second, int) and len(items) == 4 and 2 in links:
            location = (number, _count(first), _count(second), links[2], links.get(3, NONE))
            self.debug.add_locations([[value] for value in location])
        elif isinstance(first, str) and first.startswith("0xb\0"):
            self.debug.scopes[number] = Scope(links.get(1, NONE), links.get(2, NONE))
        elif isinstance(first, str) and first.startswith("0x2e\0") and len(packed := first.split("\0")) > 4:
            line = int(packed[4]) if _NUMBER.fullmatch(packed[4]) and len(packed[4]) < 11 else None
            self.debug.scopes[number] = Scope(links.get(1, NONE), NONE, packed[3] or packed[1], line)
        elif isinstance(first, int) and first >> 16:
            self._note_tagged(number, first & 0xFFFF, items, links)

    def _note_tagged(self, number: int, tag: int, items: list[Plain], links: dict[int, int]) -> None:
        # LLVM 3.3 moved the file to the front.
        if tag == _FILE_TAG and isinstance(items[1], str):
            self.debug.files[number] = str(items[1])
        elif tag == _BLOCK_TAG and 4 in links:
            self.debug.scopes[number] = Scope(links[4], links.get(1, NONE))
        elif tag == _BLOCK_TAG:
            self.debug.scopes[number] = Scope(links.get(1, NONE), links.get(2, NONE))
        elif tag == _SUBPROGRAM_TAG and len(items) > 7:
            file, line = (links[6], items[7]) if 6 in links else (links.get(1, NONE), items[6])
            self.debug.scopes[number] = Scope(file, NONE, _string(items[5]) or _string(items[3]), _count(line) or None)


def _string(value: Plain) -> str | None:
    return value if isinstance(value, str) else None


def _count(value: Plain) -> int:
    return value if isinstance(value, int) and 0 <= value < 1 << 32 else 0


def _location(node: Node) -> tuple[int, int, int, int]:
    links = dict(node.links)
    line, column = _count(node.fields.get("line")), _count(node.fields.get("column"))
    return line, column, links.get("scope", NONE), links.get("inlinedAt", NONE)


def _fields_json(node: Node) -> str:
    if node.kind == "tuple":
        return compact_json(node.items)
    return compact_json({**node.fields, "elements": node.items} if node.items else node.fields)


def _links_json(node: Node) -> str | None:
    if not node.links:
        return None
    targets = dict(node.links)
    if node.kind == "tuple" and len(targets) == len(node.links) and not node.fields:
        return compact_json([targets.get(str(position)) for position in range(len(node.items))])
    return "{" + ",".join([f'"{field}":{target}' for field, target in node.links]) + "}"
