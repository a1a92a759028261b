"""PE and COFF."""
