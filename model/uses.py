"""What refers to what: the rows of the `uses` view, from which the call graph is made."""

from typing import Final

# The kinds, as they are stored.
CALL: Final = 0
TAIL_CALL: Final = 1
ADDRESS: Final = 2  # code names it
POINTER: Final = 3  # data holds its address

# How a call gets there, where the instruction does not simply name its callee.
THROUGH_POINTER: Final = "pointer"
THROUGH_VENEER: Final = "veneer"
INSIDE: Final = "inside"
TO_PART: Final = "part"
RUNS_ON: Final = "fall-through"
CHOSEN: Final = "ifunc"
TO_HELPER: Final = "helper"
UNKNOWN_JUMP: Final = "jump"
WAYS: Final = {
    THROUGH_POINTER: "an indirect call, traced to a constant or a constant table",
    THROUGH_VENEER: "past a linker's veneer",
    INSIDE: "to a label within the target",
    TO_PART: "from a function to its cold part",
    RUNS_ON: "off the end of one function into the next",
    CHOSEN: "from a resolver to an implementation",
    TO_HELPER: "to a routine that builds or checks the caller's own frame",
    UNKNOWN_JUMP: "a return, or a jump beside a table, that is not known to lead where those do",
}

# The idx of the instruction or the offset in the data, the kind, the target's name and address, and the way.
# A target with no address is found by its name. A call with neither has a target that is not known.
Use = tuple[int, int, str | None, int | None, str | None]
