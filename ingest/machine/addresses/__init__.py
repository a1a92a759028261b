"""Turns disassembled instructions back into symbolic assembler text, so that no address reaches a shape.

A `Rewriter` for the ISA fills a `Draft` of one function, asking a `Program` what lies at each address, and `finish`
makes the draft a `Function`. Listings and binaries differ only in how much their `Program` knows.
"""
