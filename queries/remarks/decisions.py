"""What a compiler decided and why, from its remarks. This is where LLVM's wording and GCC's are known."""

import re
from collections.abc import Iterator
from enum import Enum
from itertools import groupby
from typing import Final, NamedTuple

from codegendb.model import remarks as passes
from codegendb.model.paths import base_name
from codegendb.model.remarks import ANALYSIS, MISSED, PASSED
from codegendb.model.symbol_names import origin
from codegendb.queries.remarks.lookup import Remark
from codegendb.queries.text.wording import counted, cut, short_name

_LONGEST_REASON: Final = 160
_SPILL_COUNTS: Final = ("NumSpills", "NumFoldedSpills")
_RELOAD_COUNTS: Final = ("NumReloads", "NumFoldedReloads")
# LLVM's names for the remark that says that a loop stays scalar. The reason is in another, or in this one's message.
_SCALAR_LOOP: Final = ("MissedDetails", "MissedExplicitlyDisabled", "VectorizationNotBeneficial", "AllDisabled")
_GCC_SCALAR_LOOP: Final = "couldn't vectorize loop"
# `loop not vectorized: ` and `not vectorized, ` before a reason; advice, or GCC's internal form of the code, after it.
_AROUND_REASON: Final = re.compile(
    r"^(?:loop )?not vectorized[:,]? *|(?:\. Use .*|: .* = .*|(?<=data-refs) .*| Analyzing loop .*|[.:]\s*)$", re.DOTALL
)
# GCC's `loop vectorized using 16 byte vectors`
_GCC_VECTORS: Final = re.compile(r"vectorized using (.+)")
_NO_DEFINITION: Final = re.compile(r"definition is unavailable|function body not available|body can be overwritten")


class Subject(Enum):
    LOOP = "loop"  # vectorising one
    BLOCK = "block"  # vectorising straight-line code
    CALL = "call"
    UNROLLING = "unrolling"
    SPILLS = "spills"  # of a whole function
    LOOP_SPILLS = "loop spills"


class Decision(NamedTuple):
    subject: Subject
    is_made: bool  # vectorised, inlined, unrolled or spilled
    why: str  # or, if it was made, how
    remarks: tuple[Remark, ...]  # the first gives its place

    @property
    def file(self) -> str:
        return base_name(self.remarks[0].source_file)

    @property
    def line(self) -> int | None:
        return self.remarks[0].source_line

    @property
    def callee(self) -> str | None:
        """LLVM gives its symbol, and GCC the name that people read."""
        return self.remarks[0].arguments.get("Callee")

    @property
    def is_for_want_of_a_body(self) -> bool:
        return self.subject is Subject.CALL and _NO_DEFINITION.search(self.why) is not None

    def is_on_call_to(self, symbol: str, readable: str) -> bool:
        """GCC writes a C++ callee as `int Parser::parse(T*) [with T = char]`. `readable` is then `Parser::parse`."""
        callee, symbol = origin(self.callee or ""), origin(symbol)
        declaration = callee.partition(" [with ")[0].replace("{anonymous}::", "")
        return callee in (symbol, symbol.removeprefix("_")) or short_name(declaration, declaration) == origin(readable)

    @property
    def spills(self) -> int:
        return _sum_of(self.remarks[0], _SPILL_COUNTS)


def decisions_of(remarks: list[Remark]) -> list[Decision]:
    found = list(_of_loops([each for each in remarks if each.compiler_pass in passes.LOOP_VECTORISING]))
    for remark in remarks:
        if remark.compiler_pass in passes.INLINING and "Callee" in remark.arguments and remark.kind != ANALYSIS:
            found.append(Decision(Subject.CALL, remark.kind == PASSED, _why_inlined_or_not(remark), (remark,)))
        elif remark.compiler_pass in passes.BLOCK_VECTORISING and remark.kind != ANALYSIS:
            found.append(Decision(Subject.BLOCK, remark.kind == PASSED, _plain(remark.message), (remark,)))
        elif remark.compiler_pass in passes.UNROLLING and remark.kind == PASSED and "unroll" in remark.message:
            found.append(Decision(Subject.UNROLLING, True, _how_unrolled(remark), (remark,)))
        elif remark.compiler_pass in passes.ALLOCATING:
            subject = Subject.LOOP_SPILLS if "Loop" in (remark.name or "") else Subject.SPILLS
            words = _how_spilled(remark)
            found.append(Decision(subject, bool(words), words, (remark,)))
    return found


def _of_loops(remarks: list[Remark]) -> Iterator[Decision]:
    for _, of_function in groupby(remarks, lambda each: each.function):
        own, start = list(of_function), 0
        for position, remark in enumerate(own):
            vectors = _GCC_VECTORS.search(remark.message)
            if remark.kind == PASSED and remark.name == "Interleaved":
                yield Decision(Subject.UNROLLING, True, f"by {remark.arguments.get('InterleaveCount')}", (remark,))
            elif remark.kind == PASSED and (vectors or remark.name == "Vectorized"):
                yield Decision(Subject.LOOP, True, vectors[1] if vectors else _how_vectorised(remark), (remark,))
            elif remark.kind == MISSED and (remark.name in _SCALAR_LOOP or remark.message.startswith(_GCC_SCALAR_LOOP)):
                reason = _reason_for(remark, own[start:position], own[position + 1 : position + 2])
                why = _plain(_AROUND_REASON.sub("", (reason or remark).message)) or "the record gives no reason"
                yield Decision(Subject.LOOP, False, why, (remark, reason) if reason else (remark,))
            else:
                continue
            start = position + 1


def _reason_for(headline: Remark, before: list[Remark], after: list[Remark]) -> Remark | None:
    if not headline.message.startswith(_GCC_SCALAR_LOOP):
        return next((each for each in before if each.kind == ANALYSIS), None)
    # GCC repeats its last failure after the headline. Equal remarks are stored once, so it may stand only before.
    failures = [each for each in before if each.kind == MISSED]
    repeated = [each for each in after if each.kind == MISSED and each.message.startswith("not vectorized")]
    stated = [each for each in failures if each.message.startswith("not vectorized")]
    # It tries ever narrower vectors, and the last may fail only for being too narrow.
    telling = [each for each in stated if "no vectype" not in each.message]
    summaries = [each for each in failures if each.message.startswith("bad ") and "references" not in each.message]
    return next(iter(telling or summaries or stated or repeated or failures[::-1]), None)


def _how_vectorised(remark: Remark) -> str:
    width, count = (remark.arguments.get(name, "1") for name in ("VectorizationFactor", "InterleaveCount"))
    return _plain(f"{width} lanes" + (f", interleaved by {count}" if count != "1" else ""))


def _why_inlined_or_not(remark: Remark) -> str:
    cost, threshold, reason = (remark.arguments.get(name) for name in ("Cost", "Threshold", "Reason"))
    if cost and threshold:
        return _plain(f"cost {cost} {'within' if remark.kind == PASSED else 'over'} {threshold}")
    if remark.name == "NoDefinition":
        return "its definition is unavailable"
    return _plain(reason or ("" if remark.kind == PASSED else remark.message))


def _how_unrolled(remark: Remark) -> str:
    # GCC's `loop unrolled 3 times` counts the copies that it added.
    added = re.search(r"unrolled (\d+) times", remark.message)
    if "completely" in remark.message:
        return "completely"
    return _plain(f"by {int(added[1]) + 1 if added else remark.arguments.get('UnrollCount', '?')}")


def _how_spilled(remark: Remark) -> str:
    counts = {"spill": _sum_of(remark, _SPILL_COUNTS), "reload": _sum_of(remark, _RELOAD_COUNTS)}
    return " and ".join(counted(n, noun) for noun, n in counts.items() if n)


def _sum_of(remark: Remark, arguments: tuple[str, ...]) -> int:
    return sum(int(text) for name in arguments if (text := remark.arguments.get(name, "")).isdecimal())


def _plain(text: str) -> str:
    """Backticks mark our own quotations."""
    return cut(" ".join(text.replace("`", "'").split()), _LONGEST_REASON)
