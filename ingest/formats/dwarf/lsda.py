"""Reads a function's exception table: the language-specific data area (LSDA) that GCC and LLVM write."""

from typing import Final

from codegendb.ingest.formats.architecture import ExceptionTable
from codegendb.ingest.formats.cursor import Cursor
from codegendb.ingest.formats.dwarf.encodings import (
    DW_EH_PE_indirect,
    DW_EH_PE_omit,
    DW_EH_PE_pcrel,
    DW_EH_PE_signed,
    DW_EH_PE_udata4,
    read_address,
    read_number,
    read_optional_address,
    width_of,
)
from codegendb.ingest.formats.image import Image

_SHORTEST_CALL_SITE: Final = 4  # bytes. Fewer are padding.
_LONGEST_LIST: Final = 1000  # of actions and their types together. A damaged table may hold a cycle.
# Arm's ABI gives a type by R_ARM_TARGET2, whatever encoding the table states. That counts from the field itself.
_EHABI_TYPES: Final = DW_EH_PE_pcrel | DW_EH_PE_signed | DW_EH_PE_udata4


class CallSite:
    """What happens when some code throws. The three offsets count from the function's start."""

    def __init__(self, start: int, end: int, landing_pad: int | None, action: int) -> None:
        self.start = start
        self.end = end
        self.landing_pad = landing_pad
        self.action = action  # for `Lsda.actions`; 0 if the pad only cleans up


class TypeEntry:
    def __init__(self, field: int, address: int | None, is_indirect: bool) -> None:
        self.field = field  # its own address, where a relocation may name the type
        self.address = address  # as the field has it; None stands for `catch (...)`, unless it is relocated
        self.is_indirect = is_indirect


class Action:
    """A `catch` has a selector above 0 and one type, a clean-up 0, and a `throw()` specification less."""

    def __init__(self, selector: int, types: list[TypeEntry]) -> None:
        self.selector = selector
        self.types = types


class Lsda:
    """Raises IndexError where the table is damaged."""

    def __init__(self, image: Image, data: bytes, base: int, table: ExceptionTable) -> None:
        """`data` is the section at `base` that holds the table, relocated."""
        self._image = image
        self._data = data
        self._base = base
        self._is_ehabi = table.is_ehabi
        cursor = self._cursor(table.address - base)
        pads_encoding = cursor.byte()
        self._pads = None if pads_encoding == DW_EH_PE_omit else read_address(image, cursor, pads_encoding, base)
        stated = cursor.byte()
        distance = None if stated == DW_EH_PE_omit else cursor.unsigned()
        self._types = None if distance is None else cursor.at + distance  # they are numbered backwards from here
        self._type_encoding = _EHABI_TYPES if table.is_ehabi else stated
        self._site_encoding = cursor.byte()
        length = cursor.unsigned()
        self._sites = cursor.at
        self._actions = cursor.at + length

    def call_sites(self, start: int, end: int, next_table: int | None) -> list[CallSite]:
        """The function runs from `start` to `end`.

        Where LLVM splits a function, a part's stated length takes in the later parts' tables, so the next one ends it.
        """
        image, encoding, cursor = self._image, self._site_encoding, self._cursor(self._sites)
        stop = self._actions if next_table is None else min(self._actions, next_table - self._base)
        pads = 0 if self._pads is None else self._pads - start
        found: list[CallSite] = []
        while cursor.at + _SHORTEST_CALL_SITE <= stop:
            if len(found) > end - start:
                raise IndexError("it has more call sites than its function has bytes")
            first, size = read_number(image, cursor, encoding), read_number(image, cursor, encoding)
            pad, action = read_number(image, cursor, encoding), cursor.unsigned()
            found.append(CallSite(first, first + size, pads + pad if pad else None, action))
        return found

    def actions(self, action: int) -> list[Action]:
        """Returns them in the order in which they are tried."""
        found: list[Action] = []
        at, entries, is_last = self._actions + action - 1, 0, action == 0
        while not is_last:
            if entries > _LONGEST_LIST:
                raise IndexError("its actions do not end")
            cursor = self._cursor(at)
            selector = cursor.signed()
            found.append(Action(selector, self._types_of(selector)))
            entries += 1 + len(found[-1].types)
            link = cursor.at
            distance = cursor.signed()
            at, is_last = link + distance, distance == 0
        return found

    def _types_of(self, selector: int) -> list[TypeEntry]:
        if selector == 0:
            return []
        if self._types is None:
            raise IndexError("it names a type, and has no table of types")
        width = width_of(self._image, self._type_encoding)
        if selector > 0:
            return [self._type_at(self._types - selector * width)]
        # The list of a specification follows the types. Arm's holds entries, and the others their numbers.
        cursor = self._cursor(self._types + (-selector - 1) * (width if self._is_ehabi else 1))
        found: list[TypeEntry] = []
        while number := cursor.fixed(width) if self._is_ehabi else cursor.unsigned():
            if len(found) == _LONGEST_LIST:
                raise IndexError("its types do not end")
            found.append(self._type_at(cursor.at - width if self._is_ehabi else self._types - number * width))
        return found

    def _type_at(self, at: int) -> TypeEntry:
        address = read_optional_address(self._image, self._cursor(at), self._type_encoding, self._base)
        return TypeEntry(self._base + at, address, bool(self._type_encoding & DW_EH_PE_indirect))

    def _cursor(self, at: int) -> Cursor:
        if not 0 <= at <= len(self._data):
            raise IndexError("it leads out of its section")
        return Cursor(self._data, self._image.byte_order, at)
