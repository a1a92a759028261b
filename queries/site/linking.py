"""Makes links of the labels and symbols in a function's instructions."""

import re
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Final, NamedTuple

from codegendb.model.referents import CONSTANT, STRING
from codegendb.model.symbol_names import is_label
from codegendb.queries.contents import stored
from codegendb.queries.listing.blocks import Listing
from codegendb.queries.site.addresses import Addresses
from codegendb.queries.site.lookup import Located, chosen, located, relatives

# What may stand in a name, and so not beside one: `.L1` is not in `.L12`.
_IN_NAME: Final = re.compile(r"[\w.]")
# parse.cold+12
_PLACE: Final = re.compile(r"(.+)\+([0-9]{1,18})")


class Piece(NamedTuple):
    text: str
    href: str | None


class Links:
    def __init__(
        self,
        connection: sqlite3.Connection,
        to: Addresses,
        function: Located,
        listing: Listing,
        shown: range,
        address_of: Callable[[int], str],
    ) -> None:
        """For the instructions that are `shown`. `address_of` takes the idx of any of the function's."""
        self.contents: dict[int, str] = {}  # of the string or constant that an instruction names
        self._links: dict[int, dict[str, str]] = defaultdict(dict)
        within = (function.function_id, shown.start, shown.stop - 1)
        rows = "WHERE function_id = ? AND idx BETWEEN ? AND ?"
        called = dict(connection.execute(f"SELECT idx, callee_id FROM calls {rows} AND callee_id NOT NULL", within))
        callees = {each.function_id: each for each in located(connection, set(called.values()))}
        places = {name: idx for idx, names in listing.labels.items() for name in names}
        referents = stored.referents_of(connection, function.function_id)
        elsewhere = cache(partial(_in_other_part, connection, to, function))
        query = f"SELECT idx, text, symbol FROM operands {rows} AND (kind = 'label' OR symbol NOT NULL)"
        for idx, text, symbol in connection.execute(query, within):
            name = symbol or text.removeprefix("%" * (function.isa == "llvm")).strip('"')
            referent = referents.get(name) or referents.get(f"@{name}")
            if referent is not None and referent.kind in (STRING, CONSTANT):
                self.contents[idx] = referent.spelling if referent.kind == STRING else str(referent)
            elif name in places and (symbol is None or function.isa != "llvm"):
                self._links[idx][name] = address_of(places[name])
            elif symbol is None:
                if href := elsewhere(text):
                    self._links[idx][text] = href
            elif idx in called and callees[called[idx]].name == name:
                self._links[idx][name] = callees[called[idx]].address(to)
            elif not is_label(name):
                self._links[idx][name] = to.symbol(function.path, name)

    def pieces(self, idx: int, text: str) -> list[Piece]:
        links = self._links.get(idx, {})
        spans = sorted((start, -len(name), name) for name in links for start in _places(name, text))
        pieces, end = [], 0
        for start, _, name in spans:
            if start >= end:
                pieces += [Piece(text[end:start], None), Piece(name, links[name])]
                end = start + len(name)
        return [*pieces, Piece(text[end:], None)]


def _in_other_part(connection: sqlite3.Connection, to: Addresses, function: Located, label: str) -> str | None:
    """Where a jump to the function's cold part or owner leads: `f.cold+5` in a binary, and `.L7` in assembly."""
    name, offset = found.groups("0") if (found := _PLACE.fullmatch(label)) else (label, "0")
    for part in chosen(connection, "file_id = ? AND name = ?", function.file_id, name):
        query = """SELECT i.idx FROM functions f CROSS JOIN instructions i USING (function_id)
          WHERE function_id = ? AND i.address = f.address + ?"""
        return part.address_of(to, (connection.execute(query, (part.function_id, int(offset))).fetchone() or [0])[0])
    for part in relatives(connection, function):
        query = "SELECT idx FROM labels WHERE function_id = ? AND name = ?"
        for (idx,) in connection.execute(query, (part.function_id, label)):
            return part.address_of(to, idx)
    return None


def _places(name: str, text: str) -> Iterator[int]:
    """A label of digits is looked for only after a sigil or at the end, where it cannot be a number."""
    start = text.find(name, text.find(" ") + 1) if name else -1
    while start >= 0:
        end = start + len(name)
        is_whole = not (_IN_NAME.match(text[start - 1 : start]) or _IN_NAME.match(text, end))
        if is_whole and (not name.isdecimal() or text[start - 1] in "%@" or end == len(text)):
            yield start
        start = text.find(name, end)
