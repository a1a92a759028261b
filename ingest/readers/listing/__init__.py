"""Reads what disassemblers and debuggers print."""
