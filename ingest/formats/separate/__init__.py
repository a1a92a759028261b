"""Names and lines from outside a binary's own symbol table and DWARF."""
