"""What reading a function gave, packed into plain values in which each address is one of `StableAddresses`."""

from collections.abc import Callable
from typing import Any

from codegendb.ingest.analysis.addresses.uses import Indirect
from codegendb.ingest.analysis.frames import packing
from codegendb.ingest.analysis.origins import Hop, Lead
from codegendb.ingest.formats.relocations import Target
from codegendb.ingest.readers.binary.canaries import CanaryNote
from codegendb.ingest.readers.binary.readings import Notes
from codegendb.ingest.readers.binary.recognition.stable_addresses import StableAddresses
from codegendb.ingest.rows.output import StoredCode
from codegendb.model.canonical.fingerprint import Outline
from codegendb.model.records import Function
from codegendb.model.referent_json import from_row, to_row
from codegendb.model.uses import Use

_Move = Callable[[int], int]


def packed(function: Function, stored: StoredCode, notes: Notes, points: StableAddresses) -> tuple[Any, ...]:
    """Raises LookupError if it holds an address that was not met."""
    move, canary = points.point, notes.canary
    return (
        (function.parent, function.has_stack_protector),
        {name: to_row(each) for name, each in function.referents.items()},
        _moved_uses(function.uses, move),
        (stored.body, stored.label_set, tuple(stored.outline), stored.instructions),
        notes.block_offsets,
        {name: (move(address), size) for name, (address, size) in notes.wanted.items()},
        [(move(address), size) for address, size in notes.tables],
        notes.aliases,
        [(call.idx, call.kind, [_packed_lead(lead, move) for lead in call.leads or []]) for call in notes.traced],
        packing.packed(notes.frame, move),
        None if canary is None else tuple(_moved_canary(canary, move))[1:],
    )


def unpacked(values: tuple[Any, ...], function: Function, points: StableAddresses) -> tuple[StoredCode, Notes]:
    """Fills in the function, which has its name and gets no instructions."""
    facts, referents, uses, stored, block_offsets, wanted, tables, aliases, traced, frame, canary = values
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
    )
    return StoredCode(stored[0], stored[1], Outline(*stored[2]), stored[3]), notes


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
