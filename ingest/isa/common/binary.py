"""What the reader of binaries asks of an ISA."""


class BinaryRules:
    pass
