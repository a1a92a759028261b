"""Reads objects, libraries and executables: their tables by itself, their code through a disassembler."""
