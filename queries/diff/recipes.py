"""Compares two things that were stored under different recipes of fingerprints, as on the night after an upgrade.

Two recipes may digest one referent differently, so both sides' referents are compared by their spellings, and each
function's fingerprint is made anew from those. Where the spellings differ and the bytes behind them may not, the answer
is `unknown`.
"""

from codegendb.model import referents
from codegendb.model.canonical.fingerprint import Outline, canonical, outline_of, seal, shapes_without_padding
from codegendb.model.records import Function, Shape
from codegendb.model.referent_spellings import by_spelling
from codegendb.model.referents import Referent
from codegendb.queries.contents.loader import Loader
from codegendb.queries.contents.stored import Entry, File
from codegendb.queries.diff import format_1
from codegendb.queries.diff.cause_kinds import CauseKind
from codegendb.queries.diff.records import Cause, Status, cause_of


def for_any_recipe(entry: Entry, loader: Loader) -> Entry:
    """Returns the entry with a fingerprint that can be compared with one of another recipe, where one can be made."""
    if entry.function_id:
        function = load_for_any_recipe(entry, loader)
        fingerprint, links = seal(outline_of(function), function.referents)
        return entry._replace(fingerprint=fingerprint, links=links)
    # In IR a symbol's fingerprint also covers its declaration, of which only a part is stored.
    if entry.file.is_of_format_1 or entry.file.format not in ("binary", "assembly") or not entry.fingerprint:
        return entry
    contents = by_spelling(entry.contents or referents.ZEROS)
    size = entry.size if entry.kind == "data" and _states_sizes(entry.file) else None
    return entry._replace(contents=contents, fingerprint=referents.digest_text(f"{size} {contents.identity()}"))


def load_for_any_recipe(entry: Entry, loader: Loader) -> Function:
    function = loader.function(entry.function_id)
    function.referents = {name: by_spelling(each) for name, each in function.referents.items()}
    return function


def functions_across_recipes(
    old: Entry, new: Entry, functions: tuple[Function, Function], outlines: list[Outline]
) -> tuple[Status, list[Cause]] | None:
    """Returns None if the two differ in something that both recipes store alike."""
    if old.file.is_of_format_1 or new.file.is_of_format_1:
        return format_1.compare_functions(*(functions if old.file.is_of_format_1 else functions[::-1]))
    if outlines[0].code != outlines[1].code or len(outlines[0].anonymous) != len(outlines[1].anonymous):
        return _spelt_otherwise("an address") if _differ_only_in_places(*functions) else None
    ours, theirs = (
        [each for shape in shapes_without_padding(side) for each in _referents(side, shape)] for side in functions
    )
    differing = [(was, now) for was, now in zip(ours, theirs, strict=True) if was != now]
    if any(_surely_differ(was, now) for was, now in differing):
        return None
    return _spelt_otherwise("a constant") if differing else (Status.UNCHANGED, [])


def symbols_across_recipes(old: Entry, new: Entry, has_one_size: bool) -> tuple[Status, list[Cause]] | None:
    """Returns None if the two surely differ. Both have been through `for_any_recipe`."""
    if old.file.is_of_format_1 != new.file.is_of_format_1:
        return format_1.compare_symbols(*((old, new) if old.file.is_of_format_1 else (new, old)))
    if not has_one_size:
        return None
    if old.fingerprint == new.fingerprint or not (old.fingerprint and new.fingerprint):
        return Status.UNCHANGED, []
    if old.kind != new.kind or (old.size != new.size and _states_sizes(new.file)):
        return None
    if old.contents and new.contents and new.file.format in ("binary", "assembly"):
        return None if _surely_differ(old.contents, new.contents) else _spelt_otherwise("its value")
    is_other_value = old.value != new.value and not format_1.names_something_numbered(f"{old.value} {new.value}")
    return None if is_other_value else _spelt_otherwise("its value")


def _differ_only_in_places(old: Function, new: Function) -> bool:
    """Returns whether one reader followed addresses further than the other, and the two agree on all that both
    followed.
    """
    ours, theirs = shapes_without_padding(old), shapes_without_padding(new)
    if len(ours) != len(theirs):
        return False
    is_followed_otherwise = False
    for one, other in zip(ours, theirs, strict=True):
        if one.reaches_place != other.reaches_place:
            one, other, is_followed_otherwise = _as_place(one), _as_place(other), True
        elif len(one.anonymous) != len(other.anonymous):
            is_followed_otherwise = True
        elif any(map(_surely_differ, _referents(old, one), _referents(new, other))):
            return False
        if canonical(one, old.isa) != canonical(other, new.isa):
            return False
    return is_followed_otherwise


def _as_place(shape: Shape) -> Shape:
    variant = shape.copy()
    variant.reaches_place = True
    return variant


def _referents(function: Function, shape: Shape) -> list[Referent]:
    return [function.referents.get(name) or Referent(referents.SYMBOL, name) for name in shape.anonymous]


def _states_sizes(file: File) -> bool:
    """Mach-O and COFF give no sizes, so a variable there takes in the padding after it."""
    return file.format != "binary" or (file.target or "").startswith("elf")


def _surely_differ(was: Referent, now: Referent) -> bool:
    if was.kind != now.kind or was.byte_order != now.byte_order:
        return False
    if was.kind == referents.SYMBOL:  # An expression has no name, and may hold a constant.
        return bool(was.name and now.name) and was != now
    targets = {each.offset: each.target for each in was.pointers}
    if any(each.offset in targets and _surely_differ(targets[each.offset], each.target) for each in now.pointers):
        return True
    if was.kind == referents.STRING and not (was.data or now.data):  # Of a long one, only the digest was kept.
        return was != now
    # Two readers may end one constant at different places.
    return was.places != now.places or not (was.data.startswith(now.data) or now.data.startswith(was.data))


def _spelt_otherwise(what: str) -> tuple[Status, list[Cause]]:
    return Status.UNKNOWN, [cause_of(CauseKind.STORED_OTHERWISE, subject=what)]
