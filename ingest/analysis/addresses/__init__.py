"""Turns disassembled instructions back into symbolic assembler text, so that no address reaches a shape.

The ISA's `Rewriter` (see `isa/addresses/`) fills a `Draft` of one function, and `finish` makes the draft a `Function`.
Listings and binaries differ only in how much their `Program` knows.
"""
