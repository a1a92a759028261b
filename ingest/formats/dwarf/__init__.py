"""DWARF: source lines, inlined calls, variables' files and unwind tables."""
