"""What the reader of listings asks of an ISA."""


class ListingRules:
    pass
