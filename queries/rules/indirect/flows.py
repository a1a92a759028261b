"""Follows functions' addresses from the code that names them, through arguments, to where they are stored.

This finds likely targets and proves nothing: an address that goes any other way is not seen.
"""

from collections import defaultdict, deque
from collections.abc import Callable
from typing import Final, NamedTuple

from codegendb.queries.contents.stored import Entry, File
from codegendb.queries.rules.indirect.bodies import Argument, Bodies, Handover, Source

# These keep time linear, and short for a large program. What lies beyond them is not followed.
_MOST_INSTRUCTIONS: Final = 200_000
_MOST_STEPS: Final = 200_000


class Kept(NamedTuple):
    holder: Entry  # the function that makes the store
    store: Handover
    function: Entry


class Flows:
    def __init__(self, bodies: Bodies, takers: list[Entry], by_name: Callable[[str, File], list[Entry]]) -> None:
        """`by_name` gives the functions that a name means in a file."""
        self.kept: list[Kept] = []
        # By a function's id and its argument, the functions that are passed there, by their ids.
        self.passed: defaultdict[tuple[int, Argument], dict[int, Entry]] = defaultdict(dict)
        self._bodies = bodies
        self._handovers: dict[int, dict[Source, list[Handover]]] = {}
        self._instructions = 0
        pending = deque(
            (taker, source, function)
            for taker in takers
            for source in self._of(taker)
            for function in (by_name(source, taker.file) if isinstance(source, str) else ())
        )
        steps = 0
        while pending and steps < _MOST_STEPS:
            holder, source, function = pending.popleft()
            for handover in self._of(holder).get(source, ()):
                steps += 1
                if handover.argument is None:
                    self.kept.append(Kept(holder, handover, function))
                    continue
                for callee in by_name(handover.callee, holder.file):
                    known = self.passed[callee.function_id, handover.argument]
                    if function.function_id not in known:
                        known[function.function_id] = function
                        pending.append((callee, handover.argument, function))

    def _of(self, function: Entry) -> dict[Source, list[Handover]]:
        if function.function_id not in self._handovers:
            self._instructions += function.instructions
            body = self._bodies.body(function) if self._instructions <= _MOST_INSTRUCTIONS else None
            found = self._handovers[function.function_id] = {}
            for source, handover in body.handovers() if body is not None else ():
                found.setdefault(source, []).append(handover)
        return self._handovers[function.function_id]
