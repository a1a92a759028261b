"""What one function does, in the terms that causes and rules speak of."""

import json
import re
import sqlite3
from collections import Counter
from dataclasses import dataclass
from typing import Final

from codegendb.model.paths import base_name
from codegendb.model.records import Function, Shape
from codegendb.model.symbol_names import stable
from codegendb.model.targets import STACK_PROTECTOR_CALLS, TARGETS
from codegendb.queries.contents import stored
from codegendb.queries.diff.cause_kinds import SCALABLE, CauseKind
from codegendb.queries.diff.conversions import conversion_by

_PROTECTOR_ATTRIBUTES: Final = frozenset({"ssp", "sspstrong", "sspreq"})
_INTRINSIC_TYPES: Final = re.compile(r"\.(nxv|v|i|f|bf|p)\d.*")
# Scalar code also copies, zeroes, shuffles, compares and masks whole vector registers.
_VECTOR_WORK: Final = frozenset({"arithmetic", "divide", "compare", "convert", "crypto", "logic"})
_SCALAR_MASKING: Final = ("ps", "pd", "bsl", "bit", "bif")


@dataclass(frozen=True)
class Facts:
    function: Function
    opcodes: Counter[str]
    categories: Counter[str | None]
    callees: Counter[str]  # by stable name
    callee_names: dict[str, str]  # as written, by stable name
    indirect_calls: int
    indirect_jumps: int
    extensions: frozenset[str]
    protections: frozenset[CauseKind]
    loops: int
    vector_loops: int
    vector_bits: int  # of the widest vector computation; 0 without one
    vector_instructions: int
    conversions: frozenset[str]
    unlooped_vector_instructions: int  # outside every loop, stores included
    # For each line that a loop starts on, by its file and its distance from the function's: whether it is vectorised.
    loop_lines: dict[tuple[str | None, int], bool]
    stores_vectors: bool  # in any loop, which may be no more than copying a structure
    loop_widths: dict[int, int]  # the bits of each vector loop, by its header
    looped_stack_accesses: int
    baseline: str | None = None  # as in `files`


def facts_of(connection: sqlite3.Connection, function_id: int, function: Function) -> Facts:
    target = TARGETS.get(function.isa)  # IR has none
    opcodes: Counter[str] = Counter()
    categories: Counter[str | None] = Counter()
    callees: Counter[str] = Counter()
    names: dict[str, str] = {}
    features: set[str | None] = set()
    widths: dict[Shape, int] = {}
    indirect_calls = indirect_jumps = vector_instructions = 0
    for shape, count in Counter(function.shapes).items():
        if shape.opcode == "nop":
            continue
        callee = _without_types(shape.call.callee) if shape.call and shape.call.callee else ""
        is_operation = callee.startswith("llvm.") and not callee.startswith("llvm.mem")
        opcodes[callee if is_operation else shape.opcode] += count
        categories[shape.category] += count
        if target is None or shape.opcode not in target.compatible_opcodes:
            features.add(shape.features)
        if bits := vector_work(shape, function.isa):
            widths[shape] = bits
            vector_instructions += count
        if shape.call is None:
            indirect_jumps += count * shape.is_indirect_jump()
        elif shape.call.callee is None:
            indirect_calls += count
        elif not is_operation:
            callees[stable(callee)] += count
            names[stable(callee)] = callee
    loops = _loops(connection, function_id)
    vector_loops = {header: bits for header, blocks in loops.items() if (bits := _loop_width(function, blocks, widths))}
    return Facts(
        function,
        opcodes,
        categories,
        callees,
        names,
        indirect_calls,
        indirect_jumps,
        frozenset(name for listed in features if listed for name in json.loads(listed)),
        _protections(function, opcodes, callees),
        len(loops),
        len(vector_loops),
        max((*widths.values(), *vector_loops.values()), default=0),
        vector_instructions,
        frozenset(filter(None, (conversion_by(shape, function.isa) for shape in set(function.shapes)))),
        _unlooped_vectors(function, loops, widths),
        _loop_lines(function, loops, vector_loops),
        any(
            _vector_store(shape, function.isa)
            for blocks in loops.values()
            for block in blocks
            for shape in function.shapes[block]
        ),
        vector_loops,
        sum(
            uses_stack(shape, function.isa)
            for blocks in loops.values()
            for block in blocks
            for shape in function.shapes[block]
        ),
        stored.baseline_of(connection, function_id),
    )


def is_protector(callee: str) -> bool:
    return callee in STACK_PROTECTOR_CALLS


def uses_stack(shape: Shape, isa: str) -> bool:
    pointers = TARGETS[isa].stack_pointers if isa in TARGETS else ()
    return any(each.base in pointers and each.access for each in shape.operands)


def _without_types(callee: str) -> str:
    """`llvm.floor` for `llvm.floor.v2f32`."""
    return _INTRINSIC_TYPES.sub("", callee) if callee.startswith("llvm.") else callee


def _loops(connection: sqlite3.Connection, function_id: int) -> dict[int, list[slice]]:
    """Each loop's own blocks, by its header."""
    loops: dict[int, list[slice]] = {}
    for header, first, count in stored.loop_blocks(connection, function_id):
        loops.setdefault(header, []).append(slice(first, first + count))
    return loops


def _loop_width(function: Function, blocks: list[slice], widths: dict[Shape, int]) -> int:
    """A loop that only copies or fills computes nothing. It is a vector loop if it is one block that stores vectors."""
    shapes = [shape for block in blocks for shape in function.shapes[block]]
    is_plain = len(blocks) == 1 and not any(shape.call for shape in shapes)
    return max((widths.get(shape) or is_plain * _vector_store(shape, function.isa) for shape in shapes), default=0)


def _unlooped_vectors(function: Function, loops: dict[int, list[slice]], widths: dict[Shape, int]) -> int:
    looped = Counter(shape for blocks in loops.values() for block in blocks for shape in function.shapes[block])
    outside = Counter(function.shapes) - looped
    return sum(count for shape, count in outside.items() if shape in widths or _vector_store(shape, function.isa))


def _loop_lines(
    function: Function, loops: dict[int, list[slice]], vector_loops: dict[int, int]
) -> dict[tuple[str | None, int], bool]:
    found: dict[tuple[str | None, int], bool] = {}
    for header, blocks in loops.items():
        lines = [(each[1], each[0] or "") for block in blocks for each in function.sources[block] if each and each[1]]
        if lines and function.source_line:
            line, file = min(lines)
            key = (base_name(file), line - function.source_line)
            found[key] = found.get(key, False) or header in vector_loops
    return found


def _vector_store(shape: Shape, isa: str) -> int:
    frame = TARGETS[isa].stack_registers if isa in TARGETS else ()
    if shape.category != "store" or any(each.base in frame and not each.index_register for each in shape.operands):
        return 0
    return shape.vector_bits or 0


def vector_work(shape: Shape, isa: str) -> int:
    extension = shape.extension or ""
    is_scalable = extension.startswith(("sve", "zv")) or extension == "v" or "<vscale" in shape.text
    bits = SCALABLE if is_scalable else shape.vector_bits or 0
    if not bits or isa == "llvm":
        return bits
    if shape.category not in _VECTOR_WORK:
        return 0
    if shape.category in ("logic", "compare"):
        sources = {each.register for each in shape.operands[-2:]}  # twins make a constant
        return 0 if len(sources) == 1 or shape.opcode.endswith(_SCALAR_MASKING) else bits
    return bits


def _protections(function: Function, opcodes: Counter[str], callees: Counter[str]) -> frozenset[CauseKind]:
    target = TARGETS.get(function.isa)
    marks, signing = (target.landing_marks, target.return_signing) if target else ((), ())
    held = {
        CauseKind.STACK_PROTECTOR: any(map(is_protector, callees))
        or bool(function.has_stack_protector)
        or not _PROTECTOR_ATTRIBUTES.isdisjoint(json.loads(function.attributes or "[]")),
        CauseKind.LANDING_MARK: bool(function.shapes) and function.shapes[0].opcode in marks,
        CauseKind.POINTER_AUTHENTICATION: any(opcode in opcodes for opcode in signing),
    }
    return frozenset(name for name, is_held in held.items() if is_held)
