"""Makes a `Function` of a draft: labels, referents, blocks and frame."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace

from codegendb.ingest.analysis.addresses.places import Places
from codegendb.ingest.analysis.addresses.switches import looks_like_switch, orphans_of
from codegendb.ingest.analysis.flow import Table, connect
from codegendb.ingest.analysis.frames import measure_frame
from codegendb.ingest.formats.relocations import Target
from codegendb.ingest.isa.addresses.draft import Destination, Draft
from codegendb.ingest.isa.addresses.jump_tables import JumpTables
from codegendb.ingest.isa.addresses.program import Program
from codegendb.ingest.isa.shapes import with_anonymous
from codegendb.model import referents
from codegendb.model.canonical.fingerprint import positions_without_padding
from codegendb.model.links import joined
from codegendb.model.records import CALL, NEXT, Function
from codegendb.model.referents import Referent
from codegendb.model.symbol_names import parent_of


def finish(draft: Draft, tables: JumpTables, written_labels: Sequence[tuple[int, str]] = ()) -> Function:
    """`written_labels` are the names that the file has for addresses within the function."""
    function = Function(draft.name, draft.decoder.isa.name)
    function.parent = parent_of(draft.name)
    function.shapes, function.sizes, function.referents = draft.shapes, draft.sizes, draft.referents
    function.offsets = [address - draft.start for address in draft.addresses]

    indirect = [idx for idx, shape in enumerate(draft.shapes) if shape.flow != NEXT and shape.is_indirect_jump()]
    if indirect:
        tables.search()
    cases = {address: tables.trimmed(address) for address in tables.found}
    found = [_table(draft, tables, address, entries) for address, entries in cases.items()]
    taken = [
        idx
        for address, destination in draft.destinations.items()
        if destination.name and (idx := draft.instruction_at(address)) is not None
    ]
    _label(function, draft, written_labels, [*taken, *[idx for table in found for idx in table.targets]])
    _describe(function, draft, tables, cases)

    # A label that a table's entries count from is not itself somewhere to jump to.
    bases = {table.entry_format.base for table in tables.found.values()}
    taken = [idx for idx in taken if draft.addresses[idx] not in bases]
    for address, table in zip(cases, found, strict=True):
        if address in draft.destinations and not draft.destinations[address].name:
            taken += table.targets
    tail_calls: list[int] = []
    if indirect and not found and not taken:
        tail_calls = [idx for idx in indirect if not looks_like_switch(draft.shapes, idx, draft.decoder.semantics)]
        taken = orphans_of(draft) if len(tail_calls) < len(indirect) else []
    side_entries = draft.program.side_entries
    entries = [idx for idx, address in enumerate(draft.addresses) if address in side_entries] if side_entries else []
    connect(function, draft.decoder, found, taken, entries, tail_calls)
    if function.parent is None and not draft.program.is_part(draft.start):
        function.frame_size, function.frame_is_dynamic = measure_frame(function, draft.decoder.semantics)
    if draft.destinations or draft.program.thread_start is not None:
        Places(function, draft, tables).find()
    return function


def describe_wanted(
    program: Program,
    wanted: dict[str, tuple[int, int | None]],
    aliases: dict[str, tuple[str, ...]],
    found: dict[str, Referent],
) -> None:
    """Gives a draft's data its referents. Do it late, since a constant ends where the next is seen to begin."""
    for name, (address, size) in wanted.items():
        program.note_constant(address, size)
        referent = program.describe(address, size) or Referent(referents.VARIABLE, name)
        found[name] = replace(referent, aliases=referent.aliases + aliases[name]) if name in aliases else referent


def _table(draft: Draft, tables: JumpTables, address: int, cases: list[int]) -> Table:
    users = tables.found[address].jumps or draft.destinations[address].users
    is_helped = bool(tables.found[address].jumps) and draft.shapes[users[0]].flow == CALL
    return Table(tables.indices(cases), users, users[0] if is_helped else None)


def _label(function: Function, draft: Draft, written: Sequence[tuple[int, str]], reached: list[int]) -> None:
    names = {draft.index_of(address): name for address, name in written}
    number_of: dict[int, int] = {}
    for number, idx in enumerate(sorted({*draft.branches.values(), *reached, *names})):
        number_of[idx] = number
        function.labels.append((idx, names.get(idx) or f".L{number}"))
    if not draft.branches and not draft.departures:
        return
    function.targets = [None] * len(draft.shapes)
    for idx, destination in draft.branches.items():
        function.targets[idx] = number_of[destination]
    outside: dict[str, int] = {}
    for idx, target in sorted(draft.departures.items()):
        name = f"{target.name}+{target.offset}" if target.offset else f"{target.name}"
        if name not in outside:
            outside[name] = len(function.labels)
            function.labels.append((None, name))
            function.referents[name] = replace(_named(draft, target), kind=referents.PART)
        function.targets[idx] = outside[name]


def _describe(function: Function, draft: Draft, tables: JumpTables, cases: dict[int, list[int]]) -> None:
    positions = positions_without_padding(function) if draft.destinations or cases else []

    pool = sorted(draft.destinations)

    def place(address: int) -> int | str:
        if draft.start <= address <= draft.end:
            return positions[max(draft.index_of(address), 0)]
        return _named(draft, draft.follow(address)).spelling

    for address, entries in cases.items():
        meaning = referents.code(referents.TABLE, [place(case) for case in entries])
        outside = [case for case in entries if not draft.start <= case <= draft.end]
        meaning.links = joined([_named(draft, draft.follow(case)).links for case in outside])
        draft.program.note_read(address, len(entries) * tables.found[address].entry_format.width)
        destination = draft.destinations.get(address)
        if destination is None:  # the table follows its jump, which has no operand to name it
            _name_inline_table(function, draft, address, meaning)
        elif destination.name:
            function.referents[(destination.literal or destination).name] = meaning
    for address, destination in draft.destinations.items():
        if destination.holds is not None:
            draft.program.note_read(address, draft.program.pointer_bytes)
        if destination.name and destination.literal is None and destination.name not in function.referents:
            if draft.instruction_at(address) is None:
                _describe_data(draft, address, destination, pool)
            else:
                function.referents[destination.name] = referents.code(referents.LABEL, [place(address)])


def _named(draft: Draft, target: Target) -> Referent:
    return referents.symbol(target.name or "", target.offset, draft.program.key_of(target))


def _name_inline_table(function: Function, draft: Draft, address: int, meaning: Referent) -> None:
    jump = draft.index_of(address - 1)
    name = f".LJT{jump}"
    function.referents[name] = meaning
    function.shapes[jump] = with_anonymous(function.shapes[jump], (name,))


def _pooled_size(draft: Draft, address: int, pool: list[int]) -> int | None:
    """A literal among the instructions ends at the next literal or instruction."""
    if not draft.start < address < draft.end:
        return None
    idx, position = draft.index_of(address) + 1, bisect_right(pool, address)
    return min([draft.end, *draft.addresses[idx : idx + 1], *pool[position : position + 1]]) - address


def _describe_data(draft: Draft, address: int, destination: Destination, pool: list[int]) -> None:
    target, name = destination.holds, destination.name
    if target is not None and target.name is not None:
        draft.referents[name] = _named(draft, target)
    elif target is not None and target.address is not None:
        draft.wanted[name] = target.address, None
    else:
        is_loaded = destination.loaded_bytes and not destination.is_taken
        size = destination.loaded_bytes if is_loaded else _pooled_size(draft, address, pool)
        # The size of a frame may be a literal, so those are needed at once.
        if draft.start <= address < draft.end:
            draft.program.note_constant(address, size)
            draft.referents[name] = draft.program.describe(address, size) or Referent(referents.VARIABLE, name)
        else:
            draft.wanted[name] = address, size
