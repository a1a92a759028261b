"""Keeps what is known at the start of each block, and the paths that are still to be followed."""

from bisect import bisect_right
from typing import Final

from codegendb.ingest.analysis.frames.records import FrameCode
from codegendb.ingest.analysis.frames.states import Knowledge

# In place of the idx of the call after which a path may not go on.
NO_CALL: Final = -1
TRAP: Final = -2


class WalkedCode:
    """One function's code, as far as it has been followed."""

    def __init__(self, number: int, code: FrameCode) -> None:
        self.number = number
        self.code = code
        self.ends = [*code.starts[1:], len(code.shapes)]
        self.states: list[Knowledge | None] = [None] * len(code.starts)
        # The further states of a block that is reached with several depths of stack, or from several local calls.
        self.versions: dict[int, list[Knowledge]] = {}
        self.rounds = [0] * len(code.starts)  # the round in which each block was first reached
        self.before: list[Knowledge | None] = [None] * len(code.shapes)  # the last state at each instruction
        self.forked: list[int] = []  # the blocks in which `before` is only one of several states
        self.followed: set[tuple[int, Knowledge]] = set()  # long lists of successors, by id, that many jumps share

    def block_of(self, idx: int) -> int:
        return bisect_right(self.code.starts, idx) - 1

    def all_states(self, block: int) -> list[Knowledge]:
        first = self.states[block]
        return [] if first is None else [first, *self.versions.get(block, [])]

    def replace(self, block: int, position: int, state: Knowledge) -> None:
        if position:
            self.versions[block][position - 1] = state
        else:
            self.states[block] = state

    def is_padding(self, block: int) -> bool:
        return all(each.category == "nop" for each in self.code.shapes[self.code.starts[block] : self.ends[block]])


class Trace:
    def __init__(self, body: WalkedCode, block: int, idx: int, state: Knowledge) -> None:
        self.body = body
        self.block = block
        self.idx = idx
        self.state = state
        self.condition = ""  # one that is known to hold, after a predicated instruction moved the stack pointer
        self.call = NO_CALL  # the last call in this block
        self.may_stop = False  # that call is not known to return
        self.is_last_turn = False  # of the loop that the block is
        self.mover = -1  # the idx of the last instruction on the path that lowered the stack pointer
