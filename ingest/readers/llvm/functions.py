"""The second pass: makes a function's record from its header and the templates of its body."""

import re
from itertools import repeat
from typing import Final

from codegendb.ingest.readers.llvm.bodies import Body
from codegendb.ingest.readers.llvm.headers import Header
from codegendb.ingest.readers.llvm.lexer import Malformed
from codegendb.ingest.readers.llvm.module import Module
from codegendb.ingest.readers.llvm.referents import is_name
from codegendb.ingest.readers.llvm.sources import NONE, Sources
from codegendb.ingest.readers.llvm.templates import INSTRUCTION, LABEL, RECORD, Template, variant
from codegendb.ingest.rows.output import NoteRow
from codegendb.model.canonical.ir import words
from codegendb.model.ir_tokens import bare, spelled
from codegendb.model.json_text import compact_json
from codegendb.model.records import Function

TOP_LEVEL: Final = '@"<toplevel>"'
_COLD_PART: Final = re.compile(r"(.+)\.cold(?:\.\d+)?")
_UNDEFINED: Final = "null"
_DEEPEST_INLINING: Final = 2048  # twice what compilers allow a recursive template by default


class FunctionBuilder:
    def __init__(self, module: Module, header: Header, body: Body, line: int) -> None:
        self.function = Function(bare(header.name), "llvm")
        self.notes: list[NoteRow] = []
        self.blocks: dict[str, int] = {}
        self._module = module
        self._header = header
        self._body = body
        self._line = line
        self._meanings: dict[str, str] = {}  # every local name's reference, in order of definition
        self._exits: list[tuple[Template, int] | None] = []  # each block's terminator, and where its names start
        self._sources = Sources(module.metadata.debug)
        self._names = body.names
        if '"' in (joined := "".join(body.names)) or "\\" in joined:
            self._names = [spelled(name) for name in body.names]
            self._quoted = [compact_json(name)[1:-1] for name in body.names]
        else:
            self._quoted = body.names

    def build(self, body_line: int) -> Function:
        for position, name in enumerate(self._header.parameters):
            self._define(spelled(name) if name else self._next_number(), -1 - position, self._line)
        self._walk(body_line)
        self._link()
        self._describe()
        return self.function

    def _next_number(self) -> str:
        last = next((name for name in reversed(self._meanings) if name[1:].isdecimal() and len(name) < 20), "%-1")
        return f"%{int(last[1:]) + 1}"

    def _define(self, name: str, meaning: int, line: int) -> None:
        if name in self._meanings:
            raise Malformed(f"{name} is defined twice", line)
        self._meanings[name] = str(meaning)

    def _open_block(self, name: str, line: int) -> None:
        function = self.function
        block = self.blocks[name] = len(function.block_starts)
        self._define(name, block, line)
        function.block_starts.append(len(function.shapes))
        function.labels.append((len(function.shapes), bare(name)))

    def _walk(self, line: int) -> None:
        function, body = self.function, self._body
        shapes, offsets, names, nodes = function.shapes, function.line_offsets, self._names, body.nodes
        first_line, lines, labels = self._line, body.lines, iter(body.labels)
        notes, is_reported = self.notes, self._module.metadata.is_reported
        locations: list[int] = []
        records: list[str] = []
        name_at = node_at = 0
        is_open = False
        for position, template in enumerate(body.templates):
            if lines:
                line = lines[position]
            kind = template.kind
            name_end, node_end = name_at + template.name_count, node_at + template.node_count
            if kind == INSTRUCTION:
                idx = len(shapes)
                if not is_open:
                    self._open_block(self._next_number(), line)
                if template.names_result:
                    self._define(names[name_at], idx, line)
                elif template.numbers_result:
                    self._define(self._next_number(), idx, line)
                if template.facts:
                    shapes.append(
                        variant(template, self._module, tuple([nodes[node_at + n] for _, n in template.facts]))
                    )
                else:
                    shapes.append(template.shape)
                offsets.append(line - first_line)
                location = None if template.location_at == NONE else int(nodes[node_at + template.location_at])
                locations.append(template.location if location is None else location)
                if template.note or records or (location is not None and is_reported):
                    attached = template.note % tuple(nodes[node_at:node_end]) if template.note else None
                    notes.append((idx, location, attached, f"[{','.join(records)}]" if records else None))
                    records.clear()
                is_open = not template.ends_block
                if not is_open:
                    self._exits.append((template, name_at))
            elif kind == RECORD:
                if template.note:
                    records.append(template.note % (*nodes[node_at:node_end], *self._quoted[name_at:name_end]))
            elif kind == LABEL:
                if is_open:
                    self._end_unfinished_block(line)
                self._open_block(spelled("%" + next(labels)), line)
                is_open = True
            name_at, node_at = name_end, node_end
            line += template.lines
        if is_open or not shapes:
            self._end_unfinished_block(line - 1)
        if locations.count(NONE) < len(locations):
            function.sources = [self._sources.of(location) for location in locations]
            self._module.note_node(max(locations), self._line)
        elif nodes:
            self._module.note_node(max(map(int, nodes)), self._line)
        if self._sources.deepest > _DEEPEST_INLINING:
            raise Malformed(f"calls are inlined more than {_DEEPEST_INLINING:,} deep", self._line)

    def _end_unfinished_block(self, line: int) -> None:
        """Only pasted code, or an opcode that is not known, may end a block without a terminator."""
        function = self.function
        is_empty = not function.shapes or function.block_starts[-1] == len(function.shapes)
        if is_empty or (self._header.name != TOP_LEVEL and function.shapes[-1].category is not None):
            raise Malformed("a block ends without a terminator", line)
        self._exits.append(None)

    def _link(self) -> None:
        function, body, names, blocks = self.function, self._body, self._names, self.blocks
        # One format for the whole function fills every instruction's slots in a single call.
        refs = tuple(map(self._meanings.get, names, repeat(_UNDEFINED)))
        function.refs = _rows("".join([template.slots for template in body.templates]) % refs)
        function.names = _rows("".join([template.quoted_slots for template in body.templates]) % tuple(self._quoted))
        if _UNDEFINED in refs and self._header.name != TOP_LEVEL:
            undefined = names[refs.index(_UNDEFINED)]
            self._module.error(self._line, f"{undefined} is used in {self._header.name} and never defined")
        for ending in self._exits:
            targets = [names[ending[1] + slot] for slot in ending[0].targets] if ending else []
            function.successors.append([blocks[name] for name in dict.fromkeys(targets) if name in blocks])

    def _describe(self) -> None:
        function, header, module = self.function, self._header, self._module
        function.line, function.linkage, function.section = self._line, header.linkage, header.section
        function.signature = header.signature
        if part := _COLD_PART.fullmatch(function.name):
            function.parent = part[1]
        if self._body.comments:
            comments = [self._body.comments.get(self._line + offset) or None for offset in function.line_offsets]
            function.comments = comments if any(comments) else []
        if not module.has_lines:
            function.line, function.line_offsets = None, []
        function.attributes = module.attributes(header.attributes, self._line)
        if attached := module.attachments(header.attachments, self._line):
            self.notes.insert(0, (-1, None, attached, None))

        debug = module.metadata.debug
        stated = [int(node[1:]) for kind, node in header.attachments if kind == "dbg" and node[1:].isdecimal()]
        if subprogram := debug.subprogram(stated[0] if stated else self._sources.outermost_scope):
            function.source_file, function.source_line = debug.files.get(subprogram.file), subprogram.line
        function.inline_sites = self._sources.sites

        named = [name for shape in dict.fromkeys(function.shapes) for name in shape.anonymous]
        for text in (header.signature, *header.attributes):
            if "%" in text or "@" in text:
                named += filter(is_name, words(text))
        for name in dict.fromkeys(named):
            meaning = module.metadata.contents(int(name[1:])) if name[0] == "!" else module.referents.meanings.get(name)
            if meaning is not None:
                function.referents[name] = meaning


def _rows(text: str) -> list[str | None]:
    return [row or None for row in text.split("\n")[:-1]]
