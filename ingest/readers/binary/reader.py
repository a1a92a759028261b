"""Reads one object, library or executable."""

import mmap
import struct
from contextlib import ExitStack, closing
from typing import Final

from codegendb.ingest.inputs import magic
from codegendb.ingest.readers.binary import split
from codegendb.ingest.readers.binary.code_map import CodeMap
from codegendb.ingest.readers.binary.coff import loader as coff
from codegendb.ingest.readers.binary.contents import Binary
from codegendb.ingest.readers.binary.disassembler import disassemble
from codegendb.ingest.readers.binary.dwarf.inlines import Symbolizer
from codegendb.ingest.readers.binary.dwarf.lines import LineTables
from codegendb.ingest.readers.binary.elf import loader as elf
from codegendb.ingest.readers.binary.functions import Functions
from codegendb.ingest.readers.binary.image import Image
from codegendb.ingest.readers.binary.macho import loader as macho
from codegendb.ingest.readers.binary.symbols import symbols_of
from codegendb.ingest.readers.job import Job, NotOurs, ReadError
from codegendb.ingest.rows.output import Output

_LOADERS: Final = {"elf": elf.load, "mach-o": macho.load, "coff": coff.load}
# What reading a table whose counts or offsets are wrong ends in.
_DAMAGE: Final = (struct.error, LookupError, ValueError, ArithmeticError)


def read(job: Job, out: Output) -> None:
    with job.file.open("rb") as stream:
        container = magic.container(stream.read(4096))
        if container is None:
            raise NotOurs("not an ELF, Mach-O, PE or COFF file")
        with mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ) as data:
            try:
                image = _LOADERS[container](data)
            except _DAMAGE as error:
                raise ReadError(f"the file is damaged: its tables contradict each other ({error})") from None
            _read_image(job, image, out)


def _read_image(job: Job, image: Image, out: Output) -> None:
    out.isa, out.target, out.producer = image.isa.name, image.target, image.producer
    for problem in image.problems:
        out.error(None, problem)
    program = Binary(image, CodeMap(image))
    try:
        _read_code(job, program, out)
    finally:
        for symbol in symbols_of(program):
            out.symbol(symbol)


def _read_code(job: Job, program: Binary, out: Output) -> None:
    image, code_map = program.image, program.code_map
    extents = [
        each for each in code_map.extents if each.is_known or not split.is_fill(program, each, each.start, each.end)
    ]
    if not extents:
        return
    with ExitStack() as stack:
        symbolizer = None
        if job.options.inlines and "info" in image.debug:
            symbolizer = stack.enter_context(closing(Symbolizer(job, image)))
        functions = Functions(program, _line_tables(image, out), symbolizer, out)
        try:
            for extent, printed in stack.enter_context(closing(disassemble(job, image, code_map, extents))):
                functions.add(extent, printed)
        except ReadError:
            functions.flush()
            raise
        functions.flush()
        functions.report_data()


def _line_tables(image: Image, out: Output) -> LineTables | None:
    try:
        return LineTables(image) if "line" in image.debug else None
    except (ReadError, *_DAMAGE) as error:
        out.error(None, f"the source lines could not be read: the DWARF line table is damaged ({error})")
        return None
