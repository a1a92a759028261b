"""Where the indirect calls lead that ingest could not trace. This is worked out only for those that a rule reaches.

`bodies.py` reads a call's form from its function, and `holdings.py` finds where functions' addresses are kept.
`virtual.py` resolves virtual calls from those, `stale.py` checks a declared list, and `stubs.py` suggests one.
"""
