"""What changed between two snapshots.

`inventory` lists both sides, `pairing` finds each function's partner, `minor` tries to prove a changed pair the same
computation, `causes` says why it changed, and `compare` puts these together. `align` lines up one pair's instructions.
"""
