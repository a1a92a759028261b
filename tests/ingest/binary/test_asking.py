"""Asking a binary about its addresses changes no later answer. Only its commands do."""

import mmap

from codegendb.ingest.formats.image import CONSTANTS
from codegendb.ingest.readers.binary.code_map import CodeMap
from codegendb.ingest.readers.binary.program import Binary
from codegendb.ingest.readers.binary.reader import load
from support import run_tool


def test_only_a_command_ends_a_constant(tmp_path):
    source = "static const int table[64] = { 1, 2, 3, [63] = 4 }; int f(int at) { return table[at]; }"
    run_tool("gcc", "-O2", "-shared", "-s", "-xc", "-", "-o", "a.so", input=source, cwd=tmp_path)
    with (tmp_path / "a.so").open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        image = load("elf", data)
        program = Binary(image, CodeMap(image))
        [table] = [each for each in image.sections if each.name == ".rodata" and each.holds == CONSTANTS]
        program.begin_findings()
        whole = program.describe(table.address, None)
        program.locate(table.address + 8)
        program.describe(table.address + 16, 4)
        assert program.end_of_data(table.address) == table.end and program.describe(table.address, None) == whole
        assert not any(program.starts.found)

        program.note_reference(table.address + 8)
        assert program.end_of_data(table.address) == table.address + 8
        program.note_constant(table.address, None)
        assert program.starts.found.accounted == [(table.address, table.address + 8)]
