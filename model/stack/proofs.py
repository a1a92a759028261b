"""The words in which the proof of a function's frame is stored.

| Column of `_definition` | Meaning |
|---|---|
| `frame_reach` | the most bytes that it is seen to use, with the worst case of realignment and with any red zone |
| `frame_doubt` | why that is no bound: one of `DOUBTS` |
| `frame_doubt_idx`, `frame_doubt_pos` | the instruction to blame, and its function if that is another of the file |
| `return_pops` | the bytes of arguments that it pops as it returns, or `OTHER_LINK`; NULL if it has no return |

`frame_reach` is NULL for a part that runs on its owner's frame, and before format 3.
"""

from typing import Final

GROWS: Final = "grows"
UNKNOWN_WRITE: Final = "unknown write"
UNKNOWN_INSTRUCTION: Final = "unknown instruction"
UNBALANCED: Final = "unbalanced"
FALLS_OFF: Final = "falls off"
OTHER_CODE: Final = "other code"
TOO_COMPLEX: Final = "too complex"
DOUBTS: Final = {
    GROWS: "its frame grows at run time",
    UNKNOWN_WRITE: "it sets the stack pointer to a value that is not known",
    UNKNOWN_INSTRUCTION: "it has an instruction whose effects are not known",
    UNBALANCED: "it does not leave the stack pointer as it found it",
    FALLS_OFF: "it runs on past its end",
    OTHER_CODE: "it jumps into code that is not known to suit its frame",
    TOO_COMPLEX: "its paths are too many to follow",
}

# A call's `premise` is what its caller's proof takes for granted. NULL stands for an ordinary call or tail call, and a
# number from 0 for a call that returns and pops so many bytes. With a premise, a jump is a call: the frame stays.
NEVER_RETURNS: Final = -1
OTHER_LINK: Final = -2  # it returns through another register than the link register
ANY_RETURN: Final = -3  # the caller has started a stack of its own, and so has no caller to return to
SHARES_FRAME: Final = -4  # the target's code is counted in the source's frame, and its calls are made from there
UNKNOWN_ENTRY: Final = -5  # it enters its target after the start, where that one's proof does not hold for it
IS_RETURN: Final = -6  # the jump is the function's return. Such a use is not stored.
