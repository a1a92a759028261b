"""Finds each function's or symbol's partner in the other snapshot, from the surest likeness to the loosest."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache
from typing import Final, NamedTuple

from codegendb.model.symbol_names import is_by_address, origin, stable
from codegendb.queries.diff.records import Entry, File, Side

_PATH_NOISE: Final = (
    (re.compile(r"-[0-9a-f]{16}(?![0-9a-z])"), ""),  # Cargo's hash
    (re.compile(r"\.[\w.-]{1,200}\.rcgu\.(?=\w+\)?$)"), ".rcgu."),  # rustc shares a crate out among units at will
    (re.compile(r"\.so(\.\d+)+$"), ".so"),
    (re.compile(r"\.(gz|xz|zst|bz2)$"), ""),
)
_LOCAL_LINKAGES: Final = frozenset({"local", "internal", "private"})
# Shorter bodies are alike by chance.
_TELLING_INSTRUCTIONS: Final = 8
_LARGEST_WEIGHED_GROUP: Final = 10_000

Pair = tuple[Entry, Entry]
Key = Callable[[Entry], Hashable | None]


class Pairing(NamedTuple):
    pairs: list[Pair]
    removed: list[Entry]
    added: list[Entry]
    # Those with no partner whose file did not read on the other side.
    unknown_old: list[Entry]
    unknown_new: list[Entry]


@lru_cache(maxsize=1 << 16)
def stable_path(path: str) -> str:
    for pattern, replacement in _PATH_NOISE:
        path = pattern.sub(replacement, path)
    return path


def is_unnamed(entry: Entry) -> bool:
    """Called only by its address, as in a stripped file, or by its number, as IR allows."""
    if entry.kind == "llvm":
        return entry.name.isdigit()
    return entry.file.format != "assembly" and is_by_address(entry.name)


def is_same_name(old: Entry, new: Entry) -> bool:
    return stable(old.name) == stable(new.name) or (is_unnamed(old) and is_unnamed(new))


def is_same_file(old: Entry, new: Entry) -> bool:
    return stable_path(old.file.path) == stable_path(new.file.path)


# Bodies come before names, because clones swap their numbers and statics share their names.
_WITHIN_FILE: Final[tuple[Key, ...]] = (
    lambda each: (each.file.path, each.name, each.fingerprint),
    lambda each: (stable_path(each.file.path), stable(each.name), each.fingerprint),
    lambda each: (each.file.path, each.name, each.source_file and each.source_file.rpartition("/")[2]),
    lambda each: (stable_path(each.file.path), each.name),
    lambda each: (stable_path(each.file.path), stable(each.name)),
    lambda each: (stable_path(each.file.path), origin(each.name), each.fingerprint),
    lambda each: (stable_path(each.file.path), origin(each.name)),
)


class Coverage:
    """Whether a snapshot can be trusted to hold all of a file."""

    def __init__(self, files: Iterable[File], is_shard: bool = False) -> None:
        self._is_shard = is_shard
        self._paths: set[str] = set()
        self._unread: set[str] = set()
        for file in files:
            self._paths.add(stable_path(file.path))
            if file.status != "ok":
                self._unread.add(stable_path(file.path))

    def has(self, path: str) -> bool:
        return stable_path(path) in self._paths

    def is_unread(self, path: str) -> bool:
        path = stable_path(path)
        if path in self._paths:
            return path in self._unread
        # The archive or folder that held it may not have opened.
        holders = (path[: found.start()] for found in re.finditer(r"[(/]", path))
        return self._is_shard or any(holder in self._unread for holder in holders)


def coverage_of(side: Side) -> Coverage:
    return Coverage(side.files, side.shards is not None)


def pair(old: list[Entry], new: list[Entry], before: Coverage, after: Coverage) -> Pairing:
    matcher = _Matcher(*([each for each in side if not is_unnamed(each)] for side in (old, new)))
    for key in _WITHIN_FILE:
        matcher.match(key)
    _match_unnamed(matcher, old, new)
    unknown_old, matcher.old = _split(matcher.old, after)
    unknown_new, matcher.new = _split(matcher.new, before)

    def is_in_lone_file(entry: Entry) -> bool:
        return not (before.has(entry.file.path) and after.has(entry.file.path))

    def moved_and_changed(entry: Entry) -> Hashable | None:
        # Two statics of one name in two files that both stay are strangers.
        is_stranger = entry.linkage in _LOCAL_LINKAGES and not is_in_lone_file(entry)
        return None if is_stranger or is_unnamed(entry) else (entry.file.format, entry.kind, origin(entry.name))

    matcher.match(lambda each: not is_unnamed(each) and (each.file.format, stable(each.name), each.fingerprint))
    matcher.match(lambda each: each.instructions and (stable_path(each.file.path), each.fingerprint), lone=True)
    matcher.match(lambda each: _is_telling(each) and (stable_path(each.file.path), each.fingerprint))
    matcher.match(moved_and_changed, lone=True)
    matcher.match(lambda each: _is_telling(each) and (each.file.format, each.fingerprint), lone=True)
    return Pairing(matcher.pairs, matcher.old, matcher.new, unknown_old, unknown_new)


def _match_unnamed(matcher: "_Matcher", old: list[Entry], new: list[Entry]) -> None:
    """By body; then by place, which is the function that they follow; then by size."""
    unnamed = _Matcher(*([each for each in side if is_unnamed(each)] for side in (old, new)))
    if not (unnamed.old or unnamed.new):
        return
    unnamed.match(lambda each: (stable_path(each.file.path), each.fingerprint), lone=True)
    landmarks = {id(entry): number for number, both in enumerate(matcher.pairs + unnamed.pairs) for entry in both}
    places = {}
    for side in (old, new):
        file, landmark = None, None
        for entry in side:
            landmark = landmarks.get(id(entry), landmark if entry.file is file else None)
            file = entry.file
            places[id(entry)] = (stable_path(file.path), landmark)
    unnamed.match(lambda each: (places[id(each)], each.fingerprint))
    unnamed.match(lambda each: (stable_path(each.file.path), each.fingerprint))
    unnamed.match(lambda each: places[id(each)])
    unnamed.match(lambda each: (stable_path(each.file.path), each.instructions, each.size), lone=True)
    matcher.pairs += unnamed.pairs
    matcher.old += unnamed.old
    matcher.new += unnamed.new


def _is_telling(entry: Entry) -> bool:
    return entry.instructions >= _TELLING_INSTRUCTIONS


def _split(entries: list[Entry], other: Coverage) -> tuple[list[Entry], list[Entry]]:
    unread = {path for path in {each.file.path for each in entries} if other.is_unread(path)}
    return [each for each in entries if each.file.path in unread], [
        each for each in entries if each.file.path not in unread
    ]


class _Matcher:
    """Holds the entries that have no partner yet."""

    def __init__(self, old: list[Entry], new: list[Entry]) -> None:
        self.old = old
        self.new = new
        self.pairs: list[Pair] = []

    def match(self, key: Key, lone: bool = False) -> None:
        """Pair entries of the same key, unless it is false. With `lone`, only if each side has just one."""
        if not (self.old and self.new):
            return
        candidates = _grouped(self.new, key)
        found: list[Pair] = []
        for likeness, group in _grouped(self.old, key).items():
            others = candidates.get(likeness) if likeness else None
            if others and len(group) == len(others) == 1:
                found.append((group[0], others[0]))
            elif others and not lone:
                found.extend(_nearest(group, others))
        self.pairs += found
        paired = {id(entry) for both in found for entry in both}
        self.old = [entry for entry in self.old if id(entry) not in paired]
        self.new = [entry for entry in self.new if id(entry) not in paired]


def _grouped(entries: list[Entry], key: Key) -> dict[Hashable, list[Entry]]:
    groups = defaultdict(list)
    for entry in entries:
        groups[key(entry)].append(entry)
    return groups


def _nearest(old: list[Entry], new: list[Entry]) -> list[Pair]:
    """Pair by size, and by order where sizes tie."""

    def size(entry: Entry) -> int:
        return entry.instructions or entry.size or 0

    if len(old) * len(new) > _LARGEST_WEIGHED_GROUP:
        return list(zip(sorted(old, key=size), sorted(new, key=size), strict=False))
    distances = sorted(
        (abs(size(one) - size(other)), abs(left - right), left, right)
        for left, one in enumerate(old)
        for right, other in enumerate(new)
    )
    partners: dict[int, int] = {}
    taken: set[int] = set()
    for _, _, left, right in distances:
        if left not in partners and right not in taken:
            partners[left] = right
            taken.add(right)
    return [(old[left], new[right]) for left, right in partners.items()]
