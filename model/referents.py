"""What a name stands for, where its spelling is noise: the contents of `.LC3`, or the cases of `.LJTI0_1`.

Every reader makes these records through the functions here, so that one constant is spelt one way whether it was read
from assembly or from a binary.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from hashlib import blake2b
from typing import Final, NamedTuple

from codegendb.model.json_text import compact_json
from codegendb.model.symbol_names import is_by_address, is_unstable, stable

# Data, known by its contents.
STRING: Final = "string"
CONSTANT: Final = "constant"
# Code, known by the positions of instructions.
TABLE: Final = "table"
LABEL: Final = "label"
PART: Final = "part"  # a place in the function's cold part, or in its owner
BLOCK: Final = "block"  # IR's `blockaddress`
# Things known by which one they are.
SYMBOL: Final = "symbol"
FUNCTION: Final = "function"  # one that has no name
VARIABLE: Final = "variable"  # one that has no name
# An address from which other instructions count. They name what they reach, so which address it is does not matter.
BASE: Final = "base"
# What only some inputs have.
TYPE: Final = "type"
METADATA: Final = "metadata"
MACRO: Final = "macro"

# How much of a constant is kept for showing where it differs. The rest counts through the spelling's digest.
KEPT_BYTES: Final = 4096
_KEPT_POINTERS: Final = 64
# A spelling is shown beside its instruction, and so should fit a line.
_LONGEST_SPELLING: Final = 96
_LONGEST_SPELT_DATA: Final = 256
WORD_BYTES: Final = 8


class Pointer(NamedTuple):
    """An address within a constant."""

    offset: int
    target: str  # what it leads to, in words that layout does not change
    links: tuple[str, ...] = ()  # as a Referent's


@dataclass(slots=True, unsafe_hash=True)
class Referent:
    """Two are equal when their kinds and spellings are. The other fields hold the same, for code to work with."""

    kind: str
    # Neither numbering nor layout changes it. One that was cut short ends in a digest of the whole.
    spelling: str = ""
    # A string's or constant's first KEPT_BYTES, with zeros where it holds addresses.
    data: bytes = field(default=b"", compare=False, repr=False)
    pointers: tuple[Pointer, ...] = field(default=(), compare=False, repr=False)
    # For a table or label that is all in this function: its instructions' positions, not counting padding.
    places: tuple[int, ...] = field(default=(), compare=False, repr=False)
    # An IR constant as written, as far as KEPT_BYTES, if the spelling is cut.
    text: str = field(default="", compare=False, repr=False)

    # The rest may change from build to build, and is for `diff` to pair.
    # The keys of the things that the spelling does not tell apart, in order: `sub_1190`, `count.1`, `0x4010`.
    links: tuple[str, ...] = field(default=(), compare=False, repr=False)
    # What else the source may have called the same address: `_ebss`, `end of .bss`, `table+96`.
    aliases: tuple[str, ...] = field(default=(), compare=False, repr=False)
    address: int | None = field(default=None, compare=False, repr=False)  # of an unnamed table in a linked file

    def __str__(self) -> str:
        return f"{self.kind} {self.spelling}"

    def as_target(self) -> str:
        """As a pointer to it is spelt."""
        return self.spelling if self.kind == SYMBOL else str(self)

    @property
    def is_cut(self) -> bool:
        return _CUT.search(self.spelling, len(self.spelling) - _CUT_LENGTH) is not None


# string "The quick brown fox jumps over the lazy dog, an... #5f0c2b1e9d4a7c3b8e6f1a20
_CUT: Final = re.compile(r"\.\.\. #[0-9a-f]{24}\Z")
_CUT_LENGTH: Final = len("... #") + 24
# The start of the anonymous names that stand for an address which an instruction reaches by an offset, as `.LP:0` does.
# The numbers in such an instruction are noise.
PLACE_PREFIX: Final = ".LP:"
# A name that is neither defined nor declared, as after a cut.
NOT_FOUND: Final = Referent(LABEL, "outside")


def digest_text(text: str) -> str:
    return blake2b(text.encode("utf-8", "backslashreplace"), digest_size=12).hexdigest()


def spelt(kind: str, words: str) -> Referent:
    """Something that is known only by these words."""
    if len(words) > _LONGEST_SPELLING:
        words = f"{words[: _LONGEST_SPELLING // 2]}... #{digest_text(words)}"
    return Referent(kind, words)


def string(text: bytes, rest: str = "") -> Referent:
    """`text` has no final NUL. `rest` stands for any bytes beyond those given."""
    found = spelt(STRING, compact_json(text.decode("utf-8", "backslashreplace")) + rest)
    found.data = text[:KEPT_BYTES]
    return found


def constant(data: bytes, pointers: Sequence[Pointer] = (), *, is_sized: bool = False, rest: str = "") -> Referent:
    """`data` is little-endian. Zeros at its end do not count, since an object does not say which are padding."""
    if is_sized and len(data) <= WORD_BYTES and not pointers:
        return Referent(CONSTANT, f"0x{data[::-1].hex()}", data)
    found = spelt(CONSTANT, spell_data(data, pointers) + rest)
    found.data = data.rstrip(b"\0")[:KEPT_BYTES]
    found.pointers = tuple([Pointer(each.offset, each.target) for each in pointers[:_KEPT_POINTERS]])
    found.links = joined([each.links for each in pointers])
    return found


def symbol(name: str, offset: int = 0, key: str | None = None) -> Referent:
    """A place in something that has a name. `key` tells it from others of the very same name."""
    is_unnamed = is_by_address(name)
    found = spelt(
        FUNCTION if is_unnamed else SYMBOL, ("" if is_unnamed else stable(name)) + (f"{offset:+}" * bool(offset))
    )
    found.links = (key or name,) if is_unnamed or is_unstable(name) else ()
    return found


def displaced(referent: Referent, offset: int) -> Referent:
    if not offset:
        return referent
    return replace(spelt(referent.kind, f"{referent.spelling}{offset:+}"), links=referent.links)


def joined(links: Sequence[tuple[str, ...]]) -> tuple[str, ...]:
    """Constants may point to one another many times over, so a long list keeps each key only once."""
    found = [key for each in links for key in each]
    return tuple(found if len(found) <= KEPT_BYTES else dict.fromkeys(found))


def spell_data(data: bytes, pointers: Sequence[Pointer]) -> str:
    data = data.rstrip(b"\0")
    numbers = data.hex() if len(data) <= _LONGEST_SPELT_DATA else blake2b(data, digest_size=12).hexdigest()
    return "".join([f"{each.offset}:({each.target}) " for each in pointers]) + numbers


def code(kind: str, places: Sequence[int | str]) -> Referent:
    """A TABLE or LABEL. A place outside the function is given in words."""
    found = spelt(kind, " ".join([str(place) for place in places]))
    positions = [place for place in places if isinstance(place, int)]
    found.places = tuple(positions) if len(positions) == len(places) else ()
    return found
