"""Names and lines from `.gopclntab`, which a Go program keeps for its tracebacks even when it is stripped.

The layout is that of `pcHeader` and `_func` in Go's runtime, from Go 1.16 on.
"""

import re
from functools import partial
from typing import Final, NamedTuple

from codegendb.ingest.common.errors import ReadError
from codegendb.ingest.formats.cursor import Cursor
from codegendb.ingest.formats.function_lines import Covered, FunctionLines, Rows
from codegendb.ingest.formats.image import CODE, DAMAGE, DATA, FUNCTION, Image, Name, Section, text_at
from codegendb.ingest.formats.structs import U32

# A magic number, two zeros, the size of an instruction's smallest step, and that of a pointer.
_HEADER: Final = re.compile(rb"[\xfa\xf0\xf1]\xff\xff\xff\0\0[\x01\x02\x04][\x04\x08]")
_GO_1_16: Final = 0xFA
_GO_SECTIONS: Final = ("gopclntab", "go.buildinfo", "go_buildinfo", "note.go.buildid")
_GO_CODE: Final = b"\xff Go build ID: "  # where there is no note, the code begins with this
# The linker lists these among the functions: go:buildid, _go:textfipsstart
_NO_CODE: Final = re.compile(r"_?go[:.](?:buildid|textfips(?:start|end))")
_CGO_ENTRIES: Final = ("crosscall2", "_crosscall2")
_TEXT_IN_MODULE: Final = 22  # words into `moduledata`, which begins with the addresses of the table and of its names


class _Func(NamedTuple):
    """These are the fields of Go's `_func` that follow its entry address."""

    name_off: U32
    args: U32
    deferreturn: U32
    pcsp: U32
    pcfile: U32
    pcln: U32
    npcdata: U32
    cu_offset: U32


def use_go_table(image: Image) -> None:
    """Takes from Go's table what the image lacks: names, lines or both."""
    image.is_go = image.is_linked and _is_go(image)
    if image.is_go:
        if "line" not in image.debug or image.lacks_names:
            _read_table(image)
        image.names = [_as_data(image, name) if _NO_CODE.fullmatch(name.name) else name for name in image.names]
        has_c = any(name.name in _CGO_ENTRIES for name in image.names)
        image.has_relative_code = image.pointer_bytes == 8 and not has_c
        if not image.knows_modes:
            _mark_data(image)


def _mark_data(image: Image) -> None:
    for name in [each for each in image.names if each.kind == FUNCTION and each.section is not None]:
        code = image.stored(name.address, name.size or 0)
        if found := image.isa.binary.go_data(code):
            image.data_in_code.append((name.address + found.start, name.address + found.stop))


def _as_data(image: Image, name: Name) -> Name:
    following = [each.address for each in image.names if each.section is name.section and each.address > name.address]
    return name._replace(kind=DATA, size=name.size or min(following, default=name.address) - name.address or None)


def _read_table(image: Image) -> None:
    fault = "it is missing, or older than Go 1.16"
    for section in sorted(image.sections, key=lambda each: not each.name.endswith("gopclntab")):
        size = section.end - section.address if section.holds != CODE or image.mixes_stubs else 0
        data = image.stored(section.address, size)
        for found in _HEADER.finditer(data):
            try:
                _Table(image, section.address + found.start(), data[found.start() :]).read()
            except (ReadError, *DAMAGE) as error:
                fault = f"it is damaged ({error})"
            else:
                return
    image.warnings.append(f"Go's table of names and lines was not read: {fault}")


def _is_go(image: Image) -> bool:
    return any(
        each.name.endswith(_GO_SECTIONS) or (each.holds == CODE and image.stored(each.address, 16).startswith(_GO_CODE))
        for each in image.sections
    )


class _Table:
    def __init__(self, image: Image, address: int, data: bytes) -> None:
        self._image = image
        self._data = data
        self._step, width = data[6], data[7]
        header = image.relocated(data[: 8 + 8 * width], address, image.relocations(address, address + 8 + 8 * width))
        self._count, _, *words = image.structs.numbers("N", header[8:])
        self._is_old = data[0] == _GO_1_16  # its entries are whole addresses, and not offsets from the code's start
        self._text = 0 if self._is_old else words.pop(0) or self._text_of_module(address, address + words[0])
        self._names, self._units, self._files, self._values, self._functions = words[:5]
        self._address = address

    def read(self) -> None:
        image, code = self._image, "N" if self._is_old else "I"
        width, first = image.structs.layout(code).size, self._functions
        table = self._data[first : first + (2 * self._count + 1) * width]
        address = self._address + first
        numbers = image.structs.numbers(
            code, image.relocated(table, address, image.relocations(address, address + len(table)))
        )
        names: list[Name] = []
        lines: list[Covered] = []
        for number in range(self._count):
            start, at, limit = numbers[2 * number : 2 * number + 3]
            func = image.structs.read(_Func, self._data, first + at + width, "a function")
            length = min(max([end for end, _ in self._run(func.pcsp)], default=limit - start), limit - start)
            start += self._text
            names.append(
                Name(
                    text_at(self._data, self._names + func.name_off),
                    FUNCTION,
                    "global",
                    self._home(start),
                    start,
                    length,
                )
            )
            lines.append((start, start + length, partial(self._rows, func, start)))
        if not names:
            raise ValueError("it has no functions")
        named = {name.address for name in image.names if name.kind == FUNCTION and name.section is not None}
        image.names += [name for name in names if name.address not in named and name.size]
        image.lines = FunctionLines(lines)

    def _home(self, address: int) -> Section:
        section = self._image.section_at(address)
        if section is None or section.holds != CODE:
            raise ValueError(f"it has a function at {address:#x}, where there is no code")
        return section

    def _text_of_module(self, *first_words: int) -> int:
        """From Go 1.26 on, only `moduledata` says where the code starts."""
        image, width = self._image, self._image.pointer_bytes
        for section in [each for each in image.sections if each.holds != CODE]:
            data = image.relocated_contents(section)
            if (at := data.find(b"".join([word.to_bytes(width, image.byte_order) for word in first_words]))) >= 0:
                return Cursor(data, image.byte_order, at + _TEXT_IN_MODULE * width).fixed(width)
        raise ValueError("nothing says where the code starts")

    def _run(self, offset: int) -> list[tuple[int, int]]:
        """Returns a table of values: each one, after the offset in the function at which it ends."""
        cursor, found = Cursor(self._data, self._image.byte_order, self._values + offset), list[tuple[int, int]]()
        end, value = 0, -1
        while offset and ((change := cursor.unsigned()) or not found):
            value += ~(change >> 1) if change & 1 else change >> 1
            end += cursor.unsigned() * self._step
            found.append((end, value))
        return found

    def _rows(self, func: _Func, start: int) -> Rows:
        rows: Rows = []
        try:
            files = [(end, self._file(func.cu_offset + number)) for end, number in reversed(self._run(func.pcfile))]
            reached = 0
            for end, line in self._run(func.pcln):
                while reached < end and files:
                    rows.append((start + reached, (files[-1][1], line if 0 < line < 1 << 31 else None, None, None)))
                    reached = min(end, files.pop()[0] if files[-1][0] <= end else end)
        except DAMAGE:
            self._image.warnings.append(f"the function at {start:#x} has no lines: Go's table is damaged")
            return []
        return rows

    def _file(self, number: int) -> str | None:
        offset = Cursor(self._data, self._image.byte_order, self._units + 4 * number).fixed(4, is_signed=True)
        return None if offset < 0 else text_at(self._data, self._files + offset)
