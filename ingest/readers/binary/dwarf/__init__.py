"""DWARF: source lines and inlined calls."""
