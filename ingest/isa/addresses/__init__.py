"""What an ISA's `addresses.py` implements, and the objects that it works on.

It subclasses `Rewriter` and `Walk`, which fill a `Draft` of one function and ask a `Program` what lies at each address.
The readers implement `Program`, and `analysis/addresses/` makes the draft a `Function`.
"""
