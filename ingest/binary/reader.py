"""Reads one object, library or executable."""

import mmap
import struct
from contextlib import ExitStack, closing
from typing import Final

from codegendb.ingest.binary import coff, elf, macho, magic, split
from codegendb.ingest.binary.contents import Binary
from codegendb.ingest.binary.disassembler import disassemble
from codegendb.ingest.binary.functions import Functions
from codegendb.ingest.binary.image import Image
from codegendb.ingest.binary.inlines import Symbolizer
from codegendb.ingest.binary.layout import Layout
from codegendb.ingest.binary.lines import LineTables
from codegendb.ingest.binary.symbols import symbols_of
from codegendb.ingest.job import Job, NotOurs, ReadError
from codegendb.ingest.output import Output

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
    out.isa, out.target, out.producer = image.isa, image.target, image.producer
    for problem in image.problems:
        out.error(None, problem)
    program = Binary(image, Layout(image))
    try:
        _read_code(job, program, out)
    finally:
        for symbol in symbols_of(program):
            out.symbol(symbol)


def _read_code(job: Job, program: Binary, out: Output) -> None:
    image, layout = program.image, program.layout
    extents = [
        each for each in layout.extents if each.is_known or not split.is_fill(program, each, each.start, each.end)
    ]
    if not extents:
        return
    with ExitStack() as stack:
        symbolizer = None
        if job.options.inlines and "info" in image.debug:
            symbolizer = stack.enter_context(closing(Symbolizer(job, image)))
        functions = Functions(program, _line_tables(image, out), symbolizer, out)
        try:
            for extent, printed in stack.enter_context(closing(disassemble(job, image, layout, extents))):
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
