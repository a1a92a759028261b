"""Proves how much stack a function uses. What is not proved is a doubt, which names an instruction.

`steps.py` and `states.py` say what one instruction does to the stack pointer and the return address. `walk.py` follows
them along every path of a function, and `proving.py` makes a `Proof` of that. `joining.py` goes on, once a whole file
has been read, where functions share code. docs/stack.md lists what the proof takes for granted.
"""
