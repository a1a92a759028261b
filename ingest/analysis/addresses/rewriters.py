"""The rewriter for each ISA. They live across files, as their caches do."""

from functools import cache

from codegendb.ingest.isa.addresses.rewriter import Rewriter
from codegendb.ingest.isa.base import Dialect
from codegendb.ingest.isa.shapes import decoder


@cache
def rewriter(isa: str, bits: int, syntax: str, is_fixed: bool, is_low: bool) -> Rewriter:
    decoding = decoder(isa, Dialect(bits, syntax, True))
    return (decoding.isa.addresses or Rewriter)(decoding, is_fixed, is_low)
