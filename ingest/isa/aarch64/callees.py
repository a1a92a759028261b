"""Names the callees of calls through the GOT or an import table, which take a load and then a `blr` or `br`."""

from functools import lru_cache
from typing import Final

from codegendb.ingest.isa.aarch64.registers import REGISTERS
from codegendb.ingest.isa.common.stack import written_families
from codegendb.model.records import CALL, Call, Function, Shape, modifiers_of
from codegendb.model.symbol_names import IMPORT_PREFIX

_SPECIFIERS: Final = frozenset(["got", "got_lo12", "gotpage_lo15", "gotpageoff"])
_CALLEE_SAVED: Final = frozenset([f"x{n}" for n in range(19, 30)])

_Held = dict[str, str]  # the symbol whose address each register holds


def name_callees(function: Function) -> None:
    """For a function with its blocks. A call is direct if every way to it loads the same symbol's address."""
    shapes = function.shapes
    distinct = set(shapes)
    if not any(_is_indirect(shape) for shape in distinct) or not any(_loaded(shape) for shape in distinct):
        return
    starts = [*function.block_starts, len(shapes)]
    effects = {shape: (_loaded(shape), written_families(shape, REGISTERS)) for shape in distinct}
    on_entry: dict[int, _Held] = {0: {}}
    callees: dict[int, str | None] = {}
    pending = [0]
    while pending:  # what a block starts with only shrinks, so this ends after a few visits to each
        block = pending.pop()
        held = on_entry[block].copy()
        for idx in range(starts[block], starts[block + 1]):
            shape = shapes[idx]
            if _is_indirect(shape):
                callees[idx] = held.get(shape.operands[0].register or "")
            held = _after(shape, held, *effects[shape])
        for successor in function.successors[block]:
            before = on_entry.get(successor)
            common = (
                held if before is None else {name: before[name] for name in before if held.get(name) == before[name]}
            )
            if common != before:
                on_entry[successor] = common
                pending.append(successor)
    for idx, callee in callees.items():
        if callee is not None:
            shapes[idx] = _calling(shapes[idx], callee)


def _is_indirect(shape: Shape) -> bool:
    return shape.call is not None and shape.call.kind == "indirect"


def _loaded(shape: Shape) -> str | None:
    source = shape.operands[-1] if shape.opcode == "ldr" and shape.operands else None
    if source is None or source.symbol is None or source.kind != "memory":
        return None
    if source.symbol.startswith(IMPORT_PREFIX):
        return source.symbol.removeprefix(IMPORT_PREFIX)
    return source.symbol if modifiers_of(source).get("relocation") in _SPECIFIERS else None


def _after(shape: Shape, held: _Held, loaded: str | None, written: set[str]) -> _Held:
    if shape.flow == CALL:
        return {name: symbol for name, symbol in held.items() if name in _CALLEE_SAVED}
    if shape.opcode == "mov" and len(shape.operands) == 2:
        loaded = held.get(shape.operands[1].register or "")
    for family in written:
        held.pop(family, None)
    if loaded is not None and shape.operands[0].register is not None:
        held[shape.operands[0].register] = loaded
    return held


@lru_cache(maxsize=4096)
def _calling(shape: Shape, callee: str) -> Shape:
    variant = shape.copy()
    variant.call = Call("direct", callee, shape.flow != CALL)
    return variant
