"""Turns disassembled instructions back into symbolic assembler text, so that no address reaches a shape.

The ISA's `Symbolizer` (see `isa/addresses/`) fills the `Disassembly` of one function, and `finish` makes that a
`Function`. Listings and binaries differ only in how much their `Program` knows.
"""
