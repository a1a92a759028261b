"""x86 and x86-64, in AT&T and Intel syntax."""
