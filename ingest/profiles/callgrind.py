"""Callgrind's output, as Valgrind's manual specifies it."""

import re
from collections.abc import Iterable
from typing import Final

from codegendb.ingest.profiles.hits import Hit, Recorded
from codegendb.model.errors import CodegendbError

# `ob=(5) /usr/bin/app`, and from then on `ob=(5)`
_NAMED: Final = re.compile(r"(c?ob|[cj]?fn)=\s*(?:\((\d+)\)(?: |$))?(.*)")
# The depth of a recursion, or the callers, after a function's name: parse'2
_CONTEXT: Final = re.compile(r"'.*")
# How a file begins.
START: Final = re.compile(r"# callgrind format|(?:version|creator|events|positions|cmd|pid): ")


def read(lines: Iterable[str]) -> Recorded:
    reader = _Reader()
    for number, line in enumerate(lines, 1):
        try:
            reader.take(line.strip())
        except (ValueError, LookupError):
            raise CodegendbError(f"line {number} is not callgrind's: {line.strip()[:60]!r}") from None
    found = reader.recorded
    if reader.is_valgrinds and found.events and found.totals()[found.events[0]] != reader.stated:
        raise CodegendbError("it is cut short or damaged: its costs do not add up to its `totals` line")
    return found


class _Reader:
    def __init__(self) -> None:
        self.recorded = Recorded()
        self.is_valgrinds = False
        self.stated = 0
        self._positions = ["line"]
        self._names: dict[tuple[str, str], str] = {}
        self._current = {"ob": "???", "fn": ""}
        self._address = 0
        self._is_transfer = False  # the next line is a call's or a jump's place; a call's costs are those of the callee

    def take(self, line: str) -> None:
        if not line or line[0] == "#":
            return
        if line[0] in "0123456789+-*":
            self._costs(line.split())
        elif found := _NAMED.fullmatch(line):
            key, number, name = found.groups()
            if number is not None:
                name = self._names.setdefault((key[-2:], number), name) if name else self._names[key[-2:], number]
            self._current[key] = name if key == "ob" else _CONTEXT.sub("", name)
        elif line.startswith(("calls=", "jump=", "jcnd=")):
            self._is_transfer = True
        else:
            self._header(*line.partition(":")[::2])

    def _header(self, key: str, value: str) -> None:
        if key == "positions":
            self._positions = value.split()
        elif key == "events":
            self.recorded.events = value.split()
        elif key == "creator":
            self.is_valgrinds = value.strip().startswith("callgrind")
        elif key == "totals":
            self.stated += int(value.split()[0])

    def _costs(self, words: list[str]) -> None:
        if self._positions[0] != "instr":
            raise CodegendbError("it has no addresses: run callgrind with --dump-instr=yes")
        address = self._address
        if words[0] != "*":
            address = int(words[0], 0) + (address if words[0][0] in "+-" else 0)
        if address >> 64:
            raise ValueError("no address")
        # Valgrind counts on from the last place that had a cost of its own, which a call that was under way has not.
        if not (self._is_transfer and self.is_valgrinds):
            self._address = address
        hit = Hit(address, symbol=self._current["fn"])
        for number, word in enumerate([] if self._is_transfer else words[len(self._positions) :]):
            self.recorded.add(self._current["ob"], hit, self.recorded.events[number], int(word))
        self._is_transfer = False
