"""Analyses of machine code that hold for every ISA, shared by the readers of assembly, listings and binaries."""
