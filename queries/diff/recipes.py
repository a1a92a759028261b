"""Compares two things that were stored under different recipes of fingerprints, as on the night after an upgrade.

A function's fingerprint is made anew from its stored fields, so only the spellings of its referents remain as an older
reader left them. Where those differ and the bytes behind them do not, the answer is `unknown`.
"""

from codegendb.model import referents
from codegendb.model.canonical.fingerprint import Outline
from codegendb.model.records import Function
from codegendb.model.referents import Referent
from codegendb.queries.contents.stored import Entry
from codegendb.queries.diff import format_1
from codegendb.queries.diff.cause_kinds import CauseKind
from codegendb.queries.diff.records import Cause, Status, cause_of


def functions_across_recipes(
    old: Entry, new: Entry, functions: tuple[Function, Function], outlines: list[Outline]
) -> tuple[Status, list[Cause]] | None:
    """None if the two differ in something that both recipes store alike."""
    if old.file.is_of_format_1 or new.file.is_of_format_1:
        return format_1.compare_functions(*(functions if old.file.is_of_format_1 else functions[::-1]))
    if outlines[0].code != outlines[1].code or len(outlines[0].anonymous) != len(outlines[1].anonymous):
        return None
    ours, theirs = (
        [function.referents.get(name) or Referent(referents.SYMBOL, name) for name in outline.anonymous]
        for function, outline in zip(functions, outlines, strict=True)
    )
    differing = [(was, now) for was, now in zip(ours, theirs, strict=True) if was != now]
    if any(_surely_differ(was, now) for was, now in differing):
        return None
    return _spelt_otherwise("a constant") if differing else (Status.UNCHANGED, [])


def symbols_across_recipes(old: Entry, new: Entry) -> tuple[Status, list[Cause]] | None:
    """For two of one size. A symbol's fingerprint cannot be made anew, so what was stored of its value stands in."""
    if old.fingerprint == new.fingerprint:
        return Status.UNCHANGED, []
    if old.kind != new.kind:
        return None
    if old.contents and new.contents:
        if old.contents == new.contents:
            return Status.UNCHANGED, []
        return None if _surely_differ(old.contents, new.contents) else _spelt_otherwise("its value")
    if old.value != new.value and not format_1.names_something_numbered(f"{old.value} {new.value}"):
        return None
    # In IR the fingerprint also covers the declaration, of which only a part is stored.
    is_all_stored = new.file.format in ("binary", "assembly") and old.value == new.value
    return (Status.UNCHANGED, []) if is_all_stored else _spelt_otherwise("its value")


def _surely_differ(was: Referent, now: Referent) -> bool:
    if was.kind != now.kind:
        return False
    if was.kind == referents.SYMBOL:
        return True
    # Two readers may end one constant at different places.
    return was.places != now.places or not (was.data.startswith(now.data) or now.data.startswith(was.data))


def _spelt_otherwise(what: str) -> tuple[Status, list[Cause]]:
    return Status.UNKNOWN, [cause_of(CauseKind.STORED_OTHERWISE, subject=what)]
