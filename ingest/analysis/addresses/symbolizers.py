"""The symbolizer for each ISA. They live across files, as their caches do."""

from functools import cache

from codegendb.ingest.isa.addresses.symbolizer import Symbolizer
from codegendb.ingest.isa.base import Dialect
from codegendb.ingest.isa.shapes import decoder


@cache
def symbolizer(isa: str, bits: int, syntax: str, is_fixed: bool, is_low: bool) -> Symbolizer:
    decoding = decoder(isa, Dialect(bits, syntax, True))
    return (decoding.isa.addresses or Symbolizer)(decoding, is_fixed, is_low)
