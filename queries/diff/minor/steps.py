"""Lowers a machine function to blocks of forms, in which private stack slots are places like registers."""

from collections.abc import Mapping
from typing import Final

from codegendb.model.canonical.fingerprint import positions_without_padding
from codegendb.model.records import BRANCH, JUMP, Function, Register, Shape
from codegendb.queries.diff.minor.conventions import Convention
from codegendb.queries.diff.minor.forms import Form, Kind, Place, form_of
from codegendb.queries.diff.minor.graph import Doubt, Graph
from codegendb.queries.diff.minor.slots import Slot, SlotFinder

SLOT_PREFIX: Final = "slot "


def lower(
    function: Function, graph: Graph, registers: Mapping[str, Register], convention: Convention
) -> list[list[Form]]:
    shapes = {shape for shape in function.shapes if shape.opcode != "nop"}
    forms = {shape: _form(shape, function.isa, registers, convention) for shape in shapes}
    slots = SlotFinder(function, forms, registers, convention).private_slots(graph)
    positions = positions_without_padding(function)

    def steps(idx: int) -> list[Form]:
        shape = function.shapes[idx]
        found = (
            _through_slot(shape, slots[idx], function.isa, registers, convention) if idx in slots else [forms[shape]]
        )
        meanings = [function.referents.get(name, name) for name in shape.anonymous]
        if (target := function.targets[idx] if function.targets else None) is not None:
            destination = function.labels[target][0]
            if destination is None:
                raise Doubt  # the other part of the function shares its registers and frame
            meanings.append(str(positions[destination]))
        return [found[0]._replace(key=f"{found[0].key} {meanings}"), *found[1:]] if meanings else found

    return [[step for idx in block for step in steps(idx)] for block in graph.blocks]


def _form(shape: Shape, isa: str, registers: Mapping[str, Register], convention: Convention) -> Form:
    if shape.flow in (BRANCH, JUMP) and shape.call is None and any(each.kind == "symbol" for each in shape.operands):
        raise Doubt  # a jump to the function's cold part
    form = form_of(shape, isa, registers)
    is_move = shape.opcode in ("mov", "mv") and [each.kind for each in shape.operands] == ["register", "register"]
    is_whole = [place.bits for place in (*form.reads, *form.writes)] == [convention.bits] * 2
    if is_move and is_whole and form.kind is Kind.PURE and form.key.count("general") == 2:
        return form._replace(kind=Kind.COPY)
    return form


def _through_slot(
    shape: Shape, slot: Slot, isa: str, registers: Mapping[str, Register], convention: Convention
) -> list[Form]:
    access = slot.access
    if not access.copied:
        if access.moves_stack_to is not None:
            raise Doubt
        return [form_of(shape, isa, registers, Place(f"{SLOT_PREFIX}{slot.offset}"))]
    held = tuple(Place(name, convention.bits) for name in access.copied)
    words = tuple(Place(f"{SLOT_PREFIX}{slot.offset + part * convention.bits // 8}") for part in range(len(held)))
    copy = Form(shape.opcode, Kind.COPY, *((held, words) if access.is_store else (words, held)))
    if access.moves_stack_to is None:
        return [copy]
    stack = Place(convention.stack_pointer)
    return [Form(f"move stack {access.moves_stack_to}", Kind.PURE, (Place(access.base),), (stack,)), copy]
