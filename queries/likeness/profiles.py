"""Loads the profiles of stored functions, and of their callers and callees."""

import sqlite3
from collections import Counter
from collections.abc import Collection
from itertools import chain
from typing import Final, NamedTuple

from codegendb.model.cache import make_room
from codegendb.model.flow.code import Reader
from codegendb.model.groups import in_groups
from codegendb.model.referent_json import from_json
from codegendb.model.spellings import source_names
from codegendb.queries.contents import indexes
from codegendb.queries.likeness.features import (
    IMPORT,
    Feature,
    Profile,
    ShapeFeatures,
    features_of_referents,
    overlap,
    profile_of,
    union_of,
)

_CACHED_PROFILES: Final = 10_000  # about 100 MB
_LOADED_AT_ONCE: Final = 2000
_CACHED_SURROUNDINGS: Final = 2000
# What more functions call, or what calls more, is not told from others by that.
_MOST_NEIGHBOURS: Final = 32


class Surroundings(NamedTuple):
    callees: Profile
    callers: Profile

    def overlap(self, other: "Surroundings") -> float:
        return (overlap(self.callees, other.callees) + overlap(self.callers, other.callers)) / 2


class Profiles:
    """Functions go by their ids."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._reader = Reader(connection)
        self._extractors: dict[str, ShapeFeatures] = {}
        self._of_shapes: dict[str, dict[int, list[Feature]]] = {}  # by the ISA, and then by the shape's id
        self._profiles: dict[int, Profile] = {}
        self._surroundings: dict[int, Surroundings] = {}

    def of(self, functions: Collection[int]) -> dict[int, Profile]:
        make_room(self._profiles, _CACHED_PROFILES)
        holdings = indexes.holdings_of(self._connection, [each for each in functions if each not in self._profiles])
        codes = {code.body_id: code for code in self._reader.codes(list({each.body_id for each in holdings}))}
        for isa in {each.isa for each in holdings}:
            self._learn(isa, set().union(*[codes[each.body_id].shape_ids for each in holdings if each.isa == isa]))
        for each in holdings:
            counts = Counter(
                chain.from_iterable(map(self._of_shapes[each.isa].__getitem__, codes[each.body_id].shape_ids))
            )
            counts.update(features_of_referents(from_json(each.referents).values()))
            counts.update([(IMPORT, (name, *source_names(name, each.file_target))[-1]) for name in each.imports])
            self._profiles[each.function_id] = profile_of(counts)
        return {each: self._profiles[each] for each in functions}

    def totals_of(self, functions: list[int]) -> dict[int, float]:
        """Returns the whole weight of each one's profile, without holding all the profiles at once."""
        groups = in_groups(functions, _LOADED_AT_ONCE)
        return {each: profile.total for group in groups for each, profile in self.of(group).items()}

    def _learn(self, isa: str, shape_ids: set[int]) -> None:
        if isa not in self._extractors:
            self._extractors[isa], self._of_shapes[isa] = ShapeFeatures(isa, self._reader.registers(isa)), {}
        known = self._of_shapes[isa]
        make_room(known)
        new = list(shape_ids.difference(known))
        known.update(zip(new, map(self._extractors[isa].of, self._reader.shapes.of(new)), strict=True))

    def surroundings_of(self, functions: Collection[int]) -> dict[int, Surroundings]:
        make_room(self._surroundings, _CACHED_SURROUNDINGS)
        new = [each for each in functions if each not in self._surroundings]
        lists = {
            function_id: [each if len(each) <= _MOST_NEIGHBOURS else [] for each in neighbours]
            for function_id, neighbours in indexes.neighbours_of(self._connection, new).items()
        }
        profiles = self.of({other for both in lists.values() for each in both for other in each})
        for function_id, both in lists.items():
            self._surroundings[function_id] = Surroundings(
                *[union_of([profiles[other] for other in each]) for each in both]
            )
        return {each: self._surroundings[each] for each in functions}
