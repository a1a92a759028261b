"""Turns a `FrameNote` into plain values for the memo of a linked file, and back."""

from collections.abc import Callable
from typing import Any

from codegendb.ingest.analysis.frames.records import Exit, FrameNote, Landing, Proof

_Move = Callable[[int], int]


def packed(note: FrameNote, move: _Move) -> tuple[Any, ...]:
    """`move` changes each address. Raises LookupError if the note holds code, which the memo does not keep."""
    if note.proof is None or note.code is not None:
        raise LookupError("the frame cannot be proved without the function's code")
    exits = [
        (each.function, each.idx, each.destination.name, _moved(each.destination.address, move), *each[3:])
        for each in note.proof.exits
    ]
    return note.bits, tuple(note.proof._replace(exits=[])), exits


def unpacked(values: tuple[Any, ...], move: _Move) -> FrameNote:
    bits, proof, exits = values
    found = [
        Exit(function, idx, Landing(name, _moved(address, move)), state, is_guess)
        for function, idx, name, address, state, is_guess in exits
    ]
    return FrameNote(bits, Proof(*proof)._replace(exits=found), None)


def _moved(address: int | None, move: _Move) -> int | None:
    return None if address is None else move(address)
