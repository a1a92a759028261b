"""Binds the names that each file of a snapshot calls to other files' functions, as a linker or loader would.

`files` reads what each file imports and defines. `linker` binds for objects, assembly and IR, and `loader` for programs
and libraries, with the order that `libraries` gives. `binder` gathers a file's results, which
`model/store/derived.py` stores.
"""
