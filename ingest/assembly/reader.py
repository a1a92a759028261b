"""Reads one file of assembly text."""

from contextlib import closing

from codegendb.ingest.assembly.functions import functions_of
from codegendb.ingest.assembly.layout import Layout
from codegendb.ingest.assembly.parser import Parser
from codegendb.ingest.assembly.referents import Referents
from codegendb.ingest.assembly.sniff import sniff
from codegendb.ingest.assembly.source import CHUNK_BYTES, Source
from codegendb.ingest.assembly.spool import RESIDENT_INSTRUCTIONS, Spool
from codegendb.ingest.assembly.symbols import is_defined, symbols_of
from codegendb.ingest.assembly.unit import Unit
from codegendb.ingest.job import Job, NotOurs, ReadError
from codegendb.ingest.output import Output


def read(job: Job, out: Output, *, chunk_bytes: int = CHUNK_BYTES, resident: int = RESIDENT_INSTRUCTIONS) -> None:
    """Neither the size of a chunk nor the number of instructions held in memory changes what is reported."""
    with job.file.open("rb") as file, closing(Spool(job.scratch, resident)) as spool:
        conventions = sniff(file, job.suffix, job.options.isa)
        out.isa, out.target = conventions.isa, conventions.target()
        unit = Unit(conventions, spool)
        try:
            Parser(unit, out).parse(Source(file, chunk_bytes))
        except ReadError:
            _report(unit, out)
            raise
        if "__gnu_lto_slim" in unit.data:
            raise NotOurs("it holds only GCC's LTO bytecode; build with -ffat-lto-objects or without -flto for code")
        _report(unit, out)


def _report(unit: Unit, out: Output) -> None:
    layout = Layout(unit)
    referents = Referents(unit, layout)
    for function in functions_of(unit, layout, referents):
        out.function(function)
    for symbol in symbols_of(unit, layout, referents):
        out.symbol(symbol)
    if unit.is_compiled and out.producer is None:
        _check_whole(unit, layout, out)


def _check_whole(unit: Unit, layout: Layout, out: Output) -> None:
    """A compiler defines every local label that it uses, so a missing one shows that the file was cut."""
    for name, line in unit.used.items():
        if name.startswith(".L") and unit.is_local(name) and name not in layout.places and not is_defined(unit, name):
            out.error(line, f"{name} is never defined, so the file is not whole")
            return
