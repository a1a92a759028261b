"""Finds the stack protector in a file that names neither its guard nor the function that reports a smashed stack."""

from collections.abc import Iterator
from typing import Final

from codegendb.ingest.machine.addresses.draft import Draft
from codegendb.ingest.machine.addresses.uses import seeds_of
from codegendb.ingest.machine.origins import Origins
from codegendb.model.records import BRANCH, CALL, RETURN, Function
from codegendb.model.symbol_names import is_by_address

_CHECK_REACH: Final = 12  # instructions before the branch; a scheduler may mix the epilogue in


class Canaries:
    """A check compares a global with its copy in the frame, and branches to a call that does not return.

    In a large frame the copy is hard to follow. So one such check shows which the guard and the callee are, and any
    function that names the one and branches to a call of the other is protected.
    """

    def __init__(self) -> None:
        self._checks: set[tuple[int, str]] = set()  # the guard's address, and the callee
        self._suspects: list[tuple[int, set[int | None], set[str]]] = []
        self._returning: set[str] = set()

    def note(self, function: Function, draft: Draft, pos: int) -> None:
        if any(shape.flow == RETURN or (shape.call is not None and shape.call.is_tail) for shape in function.shapes):
            self._returning.add(function.name)
        exits = [] if function.has_stack_protector else list(_branches_to_calls(function))
        if not exits or not (seeds := seeds_of(function, draft)):
            return
        self._suspects.append((pos, {seed.target.address for seed in seeds.values()}, {name for _, name in exits}))
        origins = None
        for block, callee in exits:
            loads = [idx for idx in block[-_CHECK_REACH:] if _reads_memory(function, idx)]
            if len(loads) > 1:
                origins = origins or Origins(function, draft.decoder.isa, seeds, trusts_frame=True)
                self._checks.update((guard, callee) for guard in _compared_globals(origins, loads, draft))

    def protected(self) -> Iterator[int]:
        """The positions of the functions."""
        checks = [(guard, callee) for guard, callee in self._checks if callee not in self._returning]
        for pos, named, called in self._suspects:
            if any(guard in named and callee in called for guard, callee in checks):
                yield pos


def _branches_to_calls(function: Function) -> Iterator[tuple[range, str]]:
    """Each block that may branch straight to a call of an unnamed function, which thus gets no arguments."""
    starts = [*function.block_starts, len(function.shapes)]
    for block, successors in enumerate(function.successors):
        if function.shapes[starts[block + 1] - 1].flow == BRANCH:
            for first in [function.shapes[starts[each]] for each in successors]:
                if first.flow == CALL and first.call is not None and is_by_address(first.call.callee or ""):
                    yield range(starts[block], starts[block + 1]), first.call.callee or ""


def _reads_memory(function: Function, idx: int) -> bool:
    return any(each.kind == "memory" and each.access == "read" for each in function.shapes[idx].operands)


def _compared_globals(origins: Origins, loads: list[int], draft: Draft) -> set[int]:
    """Those that are loaded both from their own address and from a copy in the frame."""
    sides: tuple[set[int], set[int]] = set(), set()
    for idx in sorted(loads, key=lambda each: not origins.is_in_frame(each)):
        is_copy = origins.is_in_frame(idx)
        for lead in (origins.read_by(idx) if is_copy or sides[True] else None) or []:
            if (address := lead.root.address) is None:
                continue
            # In a small image, a literal may not be known for an address. It then stands for the guard.
            if len(lead.hops) == 2 + (lead.root.through_got or draft.start <= address < draft.end):
                sides[is_copy].add(address)
    return sides[0] & sides[1]
