"""Reports a module's metadata, and keeps the little of it that reading the functions needs."""

import json
import re
from typing import Final

from codegendb.ingest.llvm.lexer import Cursor, is_node
from codegendb.ingest.llvm.node_forms import BLOCK_KINDS, DEBUG_KINDS, NUMBER_SLOT, cut, form_of
from codegendb.ingest.llvm.nodes import Node, Plain, read_node
from codegendb.ingest.llvm.sources import NONE, DebugInfo, Location, Scope
from codegendb.ingest.output import LocationRow, NodeRow, Output
from codegendb.model.fingerprint import referent
from codegendb.model.records import compact_json

_N: Final = "([0-9]{1,10}+)"
# An empty alternative is quicker than `?` after a group.
_LOCATION: Final = re.compile(
    rf"\n!{_N} = (?:(distinct) |)!DILocation\(line: {_N}(?:, column: {_N}|), scope: !{_N}(?:, inlinedAt: !{_N}|)"
    rf"(?:, atomGroup: ([1-9][0-9]{{0,9}}+), atomRank: ([0-9])|)\)(?=\n)"
)
_NUMBER: Final = re.compile(r"[0-9]+")
_BATCH: Final = 2000
_MOST_NODES: Final = 1 << 26

# DWARF's tags, by which the tuples of LLVM 3.6 and earlier say what they are.
_BLOCK_TAG: Final = 0x0B
_FILE_TAG: Final = 0x29
_SUBPROGRAM_TAG: Final = 0x2E


class NodeNumbers:
    """The numbers that are defined, at a byte each."""

    def __init__(self) -> None:
        self.repeated: int | None = None
        self._low = bytearray()
        self._high: set[int] = set()

    def __contains__(self, number: int) -> bool:
        return self._low[number] == 1 if number < len(self._low) else number in self._high

    def __bool__(self) -> bool:
        return bool(self._low or self._high)

    def add(self, number: int) -> bool:
        """False if it is there already."""
        if len(self._low) <= number < _MOST_NODES:
            self._low += bytes(min(2 * number + 1, _MOST_NODES) - len(self._low))
        if number < _MOST_NODES and not self._low[number]:
            self._low[number] = 1
        elif number >= _MOST_NODES and number not in self._high:
            self._high.add(number)
        else:
            self.repeated = number
            return False
        return True


class Metadata:
    def __init__(self, out: Output, is_reported: bool) -> None:
        self.debug = DebugInfo()
        self.is_reported = is_reported
        self.numbers = NodeNumbers()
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
        rest = "".join(filter(None, parts[::9])).strip("\n")
        unread = self._read_forms(rest) if rest else []
        self.flush()
        return unread

    def read_definition(self, cursor: Cursor) -> None:
        """'!' N '=' ['metadata'] ['distinct'] node"""
        if not is_node(cursor.peek()):
            raise cursor.expected("a node's number")
        number = int(cursor.take()[1:])
        cursor.expect("=")
        cursor.accept("metadata")
        is_distinct = cursor.accept("distinct")
        node = read_node(cursor)
        if not self.numbers.add(number):
            return
        self._note(number, node)
        if self.is_reported:
            self._rows.append((number, node.kind, int(is_distinct), _fields_json(node), _links_json(node)))
        if len(self._rows) >= _BATCH:
            self.flush()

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

    def _locations(self, columns: list[list[str | None]]) -> None:
        nodes, lines, scopes = [[int(digits or 0) for digits in columns[group]] for group in (0, 2, 4)]
        offsets, calls = [[int(digits) if digits else None for digits in columns[group]] for group in (3, 5)]
        known_calls = [NONE if call is None else call for call in calls]
        self.debug.add_locations([nodes, lines, [offset or 0 for offset in offsets], scopes, known_calls])
        is_new = [self.numbers.add(node) for node in nodes]
        if not self.is_reported:
            return
        flags, groups, ranks = [1 if word else 0 for word in columns[1]], columns[6], columns[7]
        rows: list[LocationRow] = []
        for at, row in enumerate(zip(nodes, flags, lines, offsets, scopes, calls, strict=True)):
            if not is_new[at]:
                continue
            if groups[at] is None:
                rows.append(row)
                continue
            node, flag, line, offset, scope, call = row
            column = "" if offset is None else f',"column":{offset}'
            fields = f'{{"line":{line}{column},"atomGroup":{groups[at]},"atomRank":{ranks[at]}}}'
            links = f'{{"scope":{scope}}}' if call is None else f'{{"scope":{scope},"inlinedAt":{call}}}'
            self._rows.append((node, "DILocation", flag, fields, links))
        self._out.locations(rows)

    def _read_forms(self, text: str) -> list[str]:
        pieces = cut(text)
        if pieces is None:
            return text.split("\n")
        lines, numbers, strings = pieces
        unread: list[int] = []
        number_at = string_at = 0
        for position, line in enumerate(lines):
            form = form_of(line)
            if form is None:
                unread.append(position)
                number_at, string_at = number_at + line.count(NUMBER_SLOT), string_at + line.count('"')
                continue
            kind, is_distinct, number_count, string_count, fields, links, places, bears_on_code = form
            values = numbers[number_at : number_at + number_count] + strings[string_at : string_at + string_count]
            number_at, string_at = number_at + number_count, string_at + string_count
            number = int(values[0])
            if not self.numbers.add(number):
                continue
            if bears_on_code:
                plain = json.loads(fields.format(*values))
                targets = [(field, int(values[place])) for field, place in places]
                self._note(
                    number, Node(kind, {}, plain, targets) if kind == "tuple" else Node(kind, plain, [], targets)
                )
            if self.is_reported:
                self._rows.append((number, kind, is_distinct, fields.format(*values), links and links.format(*values)))
        written = text.split("\n") if unread else []
        return [written[position] for position in unread]

    def _note(self, number: int, node: Node) -> None:
        if node.kind == "tuple":
            if not node.links and node.items[:1] != [None]:
                self._leaves[number] = node.items
            self._note_old_debug_info(number, node)
        elif node.kind[2:] in DEBUG_KINDS:
            self._note_debug_info(number, node)

    def _note_debug_info(self, number: int, node: Node) -> None:
        kind, fields, links = node.kind[2:], node.fields, dict(node.links)
        if kind == "Location":
            self.debug.add_locations([[value] for value in (number, *_location(node))])
        elif kind == "File":
            self.debug.files[number] = str(fields.get("filename", ""))
        elif kind == "CompileUnit":
            self._unit_producer = self._unit_producer or _string(fields.get("producer"))
        elif kind in BLOCK_KINDS:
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


def _location(node: Node) -> Location:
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
