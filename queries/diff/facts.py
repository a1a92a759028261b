"""What one function does, in the terms that causes and rules speak of."""

import json
import sqlite3
from collections import Counter
from dataclasses import dataclass
from typing import Final

from codegendb.model.naming import stable
from codegendb.model.records import BRANCH, JUMP, Function, Shape

SCALABLE: Final = 1 << 20  # stands for the width of a scalable vector

_PROTECTOR_CALLS: Final = ("stack_chk_fail", "stack_smash_handler", "security_check_cookie")
_PROTECTOR_ATTRIBUTES: Final = frozenset({"ssp", "sspstrong", "sspreq"})
_LANDING_MARKS: Final = frozenset({"endbr64", "endbr32", "bti", "paciasp", "pacibsp", "pacbti", "lpad"})
_SIGNING: Final = frozenset({"paciasp", "pacibsp", "paciaz", "pacibz", "paciasppc", "pacibsppc", "pac", "pacbti"})
# Intrinsics that make no code.
_MARKERS: Final = ("llvm.lifetime.", "llvm.assume", "llvm.experimental.noalias", "llvm.invariant.", "llvm.fake.use")
# Scalar code also copies, zeroes, shuffles and masks whole vector registers.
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
    protections: frozenset[str]
    loops: int
    vector_loops: int
    vector_bits: int  # of the widest vector computation; 0 without one
    vector_instructions: int


def facts_of(connection: sqlite3.Connection, function_id: int, function: Function) -> Facts:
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
        opcodes[shape.opcode] += count
        categories[shape.category] += count
        if shape.opcode != "tzcnt":  # compilers use it for every processor, since older ones run it as `bsf`
            features.add(shape.features)
        if bits := _vector_work(shape, function.isa):
            widths[shape] = bits
            vector_instructions += count
        if shape.call is None:
            indirect_jumps += count * _is_indirect_jump(shape)
        elif shape.call.callee is None:
            indirect_calls += count
        elif not shape.call.callee.startswith(_MARKERS):
            callees[stable(shape.call.callee)] += count
            names[stable(shape.call.callee)] = shape.call.callee
    loops = _loops(connection, function_id)
    vector_loops = {header for header, start, end in loops if not widths.keys().isdisjoint(function.shapes[start:end])}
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
        len({header for header, _, _ in loops}),
        len(vector_loops),
        max(widths.values(), default=0),
        vector_instructions,
    )


def is_protector(callee: str) -> bool:
    return any(word in callee for word in _PROTECTOR_CALLS)


def width_in_words(bits: int) -> str:
    return "scalable" if bits == SCALABLE else f"{bits}-bit"


def _loops(connection: sqlite3.Connection, function_id: int) -> list[tuple[int, int, int]]:
    return connection.execute(
        """SELECT b.loop_header, b.first_idx, b.first_idx + b.n_instructions
        FROM _function f JOIN _block b ON b.body_id = f.body_id WHERE f.id = ? AND b.loop_depth > 0""",
        (function_id,),
    ).fetchall()


def _vector_work(shape: Shape, isa: str) -> int:
    extension = shape.extension or ""
    is_scalable = extension.startswith(("sve", "zv")) or extension == "v" or "<vscale" in shape.text
    bits = SCALABLE if is_scalable else shape.vector_bits or 0
    if not bits or isa == "llvm":
        return bits
    if shape.category not in _VECTOR_WORK:
        return 0
    if shape.category == "logic":
        sources = {each.register for each in shape.operands[-2:]}
        return 0 if len(sources) == 1 or shape.opcode.endswith(_SCALAR_MASKING) else bits
    return bits


def _is_indirect_jump(shape: Shape) -> bool:
    if shape.opcode == "indirectbr":
        return True
    is_jump = shape.flow in (JUMP, BRANCH) and shape.category == "branch"
    return is_jump and not any(each.kind in ("label", "symbol") for each in shape.operands)


def _protections(function: Function, opcodes: Counter[str], callees: Counter[str]) -> frozenset[str]:
    held = {
        "stack protector": any(map(is_protector, callees))
        or not _PROTECTOR_ATTRIBUTES.isdisjoint(json.loads(function.attributes or "[]")),
        "landing mark": bool(function.shapes) and function.shapes[0].opcode in _LANDING_MARKS,
        "pointer authentication": not _SIGNING.isdisjoint(opcodes),
    }
    return frozenset(name for name, is_held in held.items() if is_held)
