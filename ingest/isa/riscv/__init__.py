"""RISC-V, 32 and 64 bits, with vectors."""
