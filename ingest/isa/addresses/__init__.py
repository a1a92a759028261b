"""What an ISA's `addresses.py` implements, and the objects that it works on.

It subclasses `Symbolizer` and `AddressWalk`, which give the `Disassembly` of one function its references, and ask a
`Program` what lies at each address. The readers implement `Program`, and `analysis/addresses/` makes the `Function`.
"""
