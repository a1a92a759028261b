"""Finds the changes that are one change, seen in several files, so that a report lists it once."""

from collections import defaultdict
from collections.abc import Hashable, Iterator

from codegendb.queries.diff.identity import is_unnamed
from codegendb.queries.diff.records import Change


def gather_repeats(changes: list[Change]) -> None:
    """Gives each change to the first that it repeats: that of the file which holds its own, or an equal one."""
    listed: defaultdict[Hashable, list[Change]] = defaultdict(list)
    paths: dict[int, set[str]] = {}
    # A holder's own holders hold the copy too, so this order has each file after those that hold it.
    for change in sorted(changes, key=lambda each: len(each.entry.file.held_by)):
        keys = [key for holder in change.entry.file.held_by for key in _keys_in(holder, change)] + [_code_key(change)]
        found = (each for key in keys for each in listed.get(key, ()))
        # Two statics of one name in one file are two changes.
        first = next((each for each in found if change.path not in paths[id(each)]), change)
        paths.setdefault(id(first), set()).add(change.path)
        if first is not change:
            change.is_repeat = True
            first.repeats.append(change)
        by_name, by_size = _keys_in(change.path, change)
        for key in (by_size if is_unnamed(change.entry) else by_name, _code_key(change)):
            if not (listed[key] and listed[key][-1] is first):
                listed[key].append(first)


def _keys_in(path: str, change: Change) -> Iterator[Hashable]:
    """How the file at `path` would show this change: by its name, or if that file is stripped, by its sizes."""
    sides = change.old, change.new
    yield path, change.name, bool(change.entry.function_id), *(each is None for each in sides)
    yield path, *(each and (each.size or change.name) for each in sides)


def _code_key(change: Change) -> Hashable:
    code = [each and (each.fingerprint, each.size) for each in (change.old, change.new)]
    return change.name, change.entry.kind, change.status, *code, *change.causes
