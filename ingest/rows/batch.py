"""Turning records into the rows of model/schema/tables.py, in the worker, so that the one writer has little left to do.

A pool entry is its digest and its marshalled content: the head row, then each member table as its length and its
columns. Values come in the models' order, less the keys. An empty column is all NULL, and a reference is a digest.
"""

import marshal
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from hashlib import blake2b
from typing import Any, Final

from codegendb.ingest.rows.columns import transposed
from codegendb.ingest.rows.demangle import demangle
from codegendb.ingest.rows.loops import find_loops
from codegendb.model.canonical.fingerprint import fingerprint
from codegendb.model.records import Function, Shape, Symbol, compact_json
from codegendb.model.schema.packing import pack_names, pack_refs

Row = tuple[object, ...]
Entry = tuple[str, bytes, bytes]  # pool, digest, content
Columns = Sequence[Sequence[Any]]

# Later versions of the format share objects by identity, so equal content would not give equal bytes.
_REPEATABLE: Final = 2
_REMEMBERED: Final = 20_000
# A pool refers only to those before it.
_POOLS: Final = (
    "_name",
    "_text",
    "_operation",
    "_operand",
    "_shape",
    "_body",
    "_label_set",
    "_source_map",
    "_node_form",
)

_shared_entries: Final[dict[Row, Entry]] = {}


def pack(content: object) -> bytes:
    return marshal.dumps(content, _REPEATABLE)  # type: ignore[arg-type]


def digest(data: bytes) -> bytes:
    return blake2b(data, digest_size=12).digest()


def entry(content: object) -> tuple[bytes, bytes]:
    payload = pack(content)
    return digest(payload), payload


def member_table(rows: list[Any]) -> Row:
    return (len(rows), *transposed(rows))


class Batch:
    """One file's pool entries. Each is taken no later than the first rows that refer to it."""

    def __init__(self) -> None:
        self._pools: dict[str, dict[bytes, bytes]] = {pool: {} for pool in _POOLS}
        self._names: dict[str, bytes] = {}
        self._texts: dict[str, bytes] = {}
        self._shapes: set[Shape] = set()

    def take(self) -> dict[str, dict[bytes, bytes]]:
        pools, self._pools = self._pools, {pool: {} for pool in _POOLS}
        # What was taken is remembered only to save sending it again.
        if len(self._shapes) + len(self._names) + len(self._texts) > _REMEMBERED:
            self._names, self._texts, self._shapes = {}, {}, set()
        return pools

    def name(self, name: str | None) -> bytes | None:
        if name is None:
            return None
        key = self._names.get(name)
        if key is None:
            key, payload = _name_entry(name)
            self._names[name] = key
            self._pools["_name"][key] = payload
        return key

    def text(self, text: str | None) -> bytes | None:
        if text is None:
            return None
        key = self._texts.get(text)
        if key is None:
            key = self._texts[text] = self.add("_text", ((text,),))
        return key

    def symbol(self, pos: int, symbol: Symbol) -> Row:
        return (
            pos,
            self.name(symbol.name),
            symbol.kind,
            int(symbol.defined),
            symbol.linkage,
            self.text(symbol.section),
            symbol.type,
            symbol.size,
            self.text(symbol.value),
            symbol.fingerprint,
            int(symbol.is_anonymous),
        )

    def definition(self, pos: int, function: Function) -> Row:
        labels, dynamic = function.labels, function.frame_is_dynamic
        return (
            pos,
            self.name(function.name),
            self._body(function),
            self.add("_label_set", ((), member_table(labels))) if labels else None,
            self._source_map(function),
            function.isa,
            fingerprint(function),
            self.name(function.parent),
            function.linkage,
            self.text(function.section),
            self.text(function.signature),
            self.text(function.attributes),
            self.text(compact_json(function.referents)) if function.referents else None,
            function.line,
            _signed(function.address),
            function.size,
            function.frame_size,
            None if dynamic is None else int(dynamic),
            function.spills,
            function.reloads,
            self.text(function.source_file),
            function.source_line,
        )

    def add(self, pool: str, content: object) -> bytes:
        key, payload = entry(content)
        self._pools[pool][key] = payload
        return key

    def _body(self, function: Function) -> bytes:
        shapes, starts = function.shapes, function.block_starts
        self._add_shapes(shapes)
        lengths = [end - start for start, end in zip(starts, [*starts[1:], len(shapes)], strict=False)]
        block_of: list[int] = []
        for block, length in enumerate(lengths):
            block_of += [block] * length
        label_at: dict[int | None, int] = {}
        for pos, (idx, _) in enumerate(function.labels):
            label_at.setdefault(idx, pos)
        headers, depths = find_loops(function.successors)
        histogram = compact_json(Counter([shape.opcode for shape in shapes]))
        instructions = (
            *(len(shapes), block_of, [shape.digest for shape in shapes]),
            *(function.line_offsets, function.offsets, function.sizes, function.comments, function.targets),
            *(pack_names(function.names), pack_refs(function.refs)),
        )
        blocks = (
            *(len(starts), starts, lengths, [label_at.get(start) for start in starts]),
            *([str(targets).replace(" ", "") for targets in function.successors], headers, depths),
        )
        return self.add("_body", ((len(shapes), len(starts), histogram), instructions, blocks))

    def _add_shapes(self, shapes: list[Shape]) -> None:
        pools = self._pools
        for shape in shapes:
            if shape not in self._shapes:
                self._shapes.add(shape)
                for pool, key, payload in shape.entries or _shape_entries(shape):
                    pools[pool][key] = payload

    def _source_map(self, function: Function) -> bytes | None:
        if not any(function.sources):
            return None
        files: list[bytes | None] = []
        lines: list[int | None] = []
        columns: list[int | None] = []
        sites: list[int | None] = []
        for source in function.sources:
            file, line, column, site = source or (None, None, None, None)
            files.append(self.text(file))
            lines.append(line)
            columns.append(column)
            sites.append(site)
        sources = (len(files), files, lines, columns, sites)
        chains: list[str] = []
        inlined: list[Row] = []
        for at, (name, file, line, enclosing) in enumerate(function.inline_sites):
            chains.append(f"[{at}]" if enclosing is None else f"[{at},{chains[enclosing][1:]}")
            inlined.append((self.name(name), self.text(file), line, chains[at]))
        return self.add("_source_map", ((), sources, member_table(inlined)))


@lru_cache(maxsize=20_000)
def _name_entry(name: str) -> tuple[bytes, bytes]:
    # The digest leaves out the demangled name, so that a name has one row whichever demangler met it.
    return digest(pack(name)), pack(((name, demangle(name)),))


def _shape_entries(shape: Shape) -> list[Entry]:
    """The entries of the shape, its operation and its operands, which the shape then keeps."""
    call = shape.call
    operation: Row = (
        shape.opcode,
        shape.mnemonic,
        shape.flags,
        shape.flow,
        shape.type,
        shape.category,
        shape.extension,
        shape.features,
        shape.vector_bits,
        None if call is None else call.kind,
        None if call is None else int(call.is_tail),
        shape.attributes,
        shape.reads,
        shape.writes,
    )
    entries = [_shared_entry("_operand", operand) for operand in shape.operands]
    operands = (len(entries), [each[1] for each in entries])
    entries.append(_shared_entry("_operation", operation))
    anonymous = compact_json(shape.anonymous) if shape.anonymous else None
    shape.digest, payload = entry(((entries[-1][1], shape.text, call and call.callee, anonymous), operands))
    entries.append(("_shape", shape.digest, payload))
    shape.entries = entries
    return entries


def _shared_entry(pool: str, row: Row) -> Entry:
    found = _shared_entries.get(row)
    if found is None:
        if len(_shared_entries) > _REMEMBERED:
            _shared_entries.clear()
        key, payload = entry((list(row),))
        found = _shared_entries[row] = pool, key, payload
    return found


def _signed(address: int | None) -> int | None:
    """SQLite's integers are signed, and a kernel's addresses have the top bit set."""
    return address - (1 << 64) if address is not None and address >= 1 << 63 else address
