"""What reading a function gave, packed into plain values in which each address is one of `StableAddresses`."""

import marshal
from collections.abc import Callable
from functools import lru_cache
from typing import Any, Final

from codegendb.ingest.analysis.addresses.uses import Indirect
from codegendb.ingest.analysis.frames import packing
from codegendb.ingest.analysis.origins import Hop, Lead
from codegendb.ingest.formats.relocations import Target
from codegendb.ingest.readers.binary.canaries import CanaryNote
from codegendb.ingest.readers.binary.readings import Notes
from codegendb.ingest.readers.binary.recognition.stable_addresses import StableAddresses
from codegendb.ingest.rows.batch import pack
from codegendb.ingest.rows.blanks import numbered_names
from codegendb.ingest.rows.output import Output, StoredCode
from codegendb.model.canonical.fingerprint import Outline
from codegendb.model.records import Function, Shape, shape_from_row
from codegendb.model.referent_json import from_row, to_row
from codegendb.model.symbol_names import with_other_addresses
from codegendb.model.uses import Use

_Move = Callable[[int], int]
_CACHED_SHAPES: Final = 4096


def packed(function: Function, stored: StoredCode, notes: Notes, points: StableAddresses) -> tuple[Any, ...]:
    """Raises LookupError if it holds an address that was not met."""
    move, canary = points.point, notes.canary
    # The labels are stored again only if they name other code, whose name may be another by then.
    labels = function.labels if points.names and any(idx is None for idx, _ in function.labels) else []
    return (
        (function.parent, function.has_stack_protector),
        {name: to_row(each) for name, each in function.referents.items()},
        _moved_uses(function.uses, move),
        (stored.body, stored.label_set, labels, tuple(stored.outline), stored.instructions),
        [(idx, _packed_shape(shape)) for idx, shape in stored.patch.items()],
        notes.block_offsets,
        {name: (move(address), size) for name, (address, size) in notes.wanted.items()},
        [(move(address), size) for address, size in notes.tables],
        notes.aliases,
        [(call.idx, call.kind, [_packed_lead(lead, move) for lead in call.leads or []]) for call in notes.traced],
        packing.packed(notes.frame, move),
        None if canary is None else tuple(_moved_canary(canary, move))[1:],
        notes.transfers,
    )


def renamed(values: tuple[Any, ...], names: dict[str, str]) -> tuple[Any, ...]:
    """`names` has the new name of each function that is named for its address. Raises LookupError if it lacks one."""
    if all(old == new for old, new in names.items()):
        return values
    found: tuple[Any, ...] = _renamed(values, names)
    return found


def unpacked(
    values: tuple[Any, ...], function: Function, points: StableAddresses, out: Output
) -> tuple[StoredCode, Notes]:
    """Fills in the function, which has its name and gets no instructions."""
    facts, referents, uses, stored, patch = values[:5]
    block_offsets, wanted, tables, aliases, traced, frame, canary, transfers = values[5:]
    move = points.address
    function.parent, function.has_stack_protector = facts
    function.referents = {name: from_row(row) for name, row in referents.items()}
    function.uses = _moved_uses(uses, move)
    notes = Notes(
        block_offsets,
        {name: (move(point), size) for name, (point, size) in wanted.items()},
        [(move(point), size) for point, size in tables],
        aliases,
        [Indirect(idx, kind, [_lead(lead, move) for lead in leads]) for idx, kind, leads in traced],
        packing.unpacked(frame, move),
        None if canary is None else _moved_canary(CanaryNote(function.name, *canary), move),
        transfers,
    )
    body, label_set, function.labels, outline, instructions = stored
    shapes = {idx: _shape(*shape) for idx, shape in patch}
    return StoredCode(body, shapes, out.store_labels(function) or label_set, Outline(*outline), instructions), notes


def _renamed(value: Any, names: dict[str, str]) -> Any:
    if isinstance(value, str):
        return with_other_addresses(value, names)
    if isinstance(value, tuple):
        return tuple([_renamed(each, names) for each in value])
    if isinstance(value, list):
        return [_renamed(each, names) for each in value]
    if isinstance(value, dict):
        return {_renamed(key, names): _renamed(each, names) for key, each in value.items()}
    return {_renamed(each, names) for each in value} if isinstance(value, set) else value


@lru_cache(maxsize=_CACHED_SHAPES)
def _packed_shape(shape: Shape) -> tuple[tuple[str, ...], tuple[bytes, ...], bytes]:
    """Returns the shape's numbered names, those names once more, and the shape.

    `renamed` leaves bytes alone, so the old names stay known.
    """
    names = numbered_names(shape, is_disassembled=True)
    return tuple(names), tuple([name.encode() for name in names]), pack(shape.to_row())


@lru_cache(maxsize=_CACHED_SHAPES)
def _shape(names: tuple[str, ...], old_names: tuple[bytes, ...], packed_shape: bytes) -> Shape:
    changes = {old.decode(): new for old, new in zip(old_names, names, strict=True)}
    return shape_from_row(_renamed(marshal.loads(packed_shape), changes))


def _moved_uses(uses: list[Use], move: _Move) -> list[Use]:
    return [(idx, kind, name, None if at is None else move(at), via) for idx, kind, name, at, via in uses]


def _moved_canary(note: CanaryNote, move: _Move) -> CanaryNote:
    named = {None if address is None else move(address) for address in note.named}
    return note._replace(named=named, checks={(move(guard), callee) for guard, callee in note.checks})


def _moved_target(target: Target, move: _Move) -> Target:
    return target if target.address is None else target._replace(address=move(target.address))


def _packed_lead(lead: Lead, move: _Move) -> object:
    return tuple(_moved_target(lead.root, move)), [tuple(hop) for hop in lead.hops]


def _lead(values: Any, move: _Move) -> Lead:
    return Lead(_moved_target(Target(*values[0]), move), tuple([Hop(*hop) for hop in values[1]]))
