"""Finds, for each of some functions, the most like it among others."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from heapq import nlargest
from typing import Final, NamedTuple, Self

from codegendb.model.groups import in_groups
from codegendb.model.processes import Pool
from codegendb.queries.likeness.features import Profile, overlap, score_of
from codegendb.queries.likeness.index import Index
from codegendb.queries.likeness.profiles import Profiles

_ASKED_AT_ONCE: Final = 2000
_SEARCHED_AT_ONCE: Final = 2000
# A function's rarest features choose its candidates. So many holders are visited in all, and so many then compared.
_HOLDERS_VISITED: Final = 3000
_COMPARED: Final = 40
_FINALISTS: Final = 12  # beyond those that are wanted. Their callers and callees are compared too.
_FINALS_AT_ONCE: Final = 100


class Scored(NamedTuple):
    score: float
    of_neighbours: float  # which tells apart functions whose own code is the same
    function_id: int


class _Task(NamedTuple):
    asked: Sequence[int]
    searched: list[int]
    most: int


class Ranker:
    """Functions go by their ids. The caller holds a transaction."""

    def __init__(self, connection: sqlite3.Connection, jobs: int | None = None) -> None:
        own = _Worker(connection)
        self.profiles = own.profiles
        self._pool = Pool(connection, _Worker, jobs, own)

    def rank(self, asked: list[int], searched: Sequence[int], limit: int) -> Iterator[tuple[int, list[Scored]]]:
        """Yields the ranking of each asked function in turn, the best first. No function is compared with itself."""
        for some in in_groups(asked, _ASKED_AT_ONCE):
            yield from self._rank(some, searched, limit)

    def rank_by_one_index(
        self, asked: list[int], searched: list[int], limit: int
    ) -> Iterator[tuple[int, list[Scored]]]:
        """Works like `rank`, whose time grows with the product of the two lists. This one's grows with their sum.

        In return, its memory grows with `searched`. It is quickest if `asked` is in order of size.
        """
        if not _needs_index(len(asked), min(len(searched), _SEARCHED_AT_ONCE)):
            yield from self.rank(asked, searched, limit)
            return
        index, most = Index(), limit + _FINALISTS
        for some in in_groups(searched, _SEARCHED_AT_ONCE):
            index.add(self.profiles.of(some))
        for some in in_groups(asked, _FINALS_AT_ONCE):
            own = self.profiles.of(some)
            chosen = {each: _candidates(index, profile, most) for each, profile in own.items()}
            others = self.profiles.of(set().union(*chosen.values()))
            best = {each: _best(each, profile, chosen[each], others, most) for each, profile in own.items()}
            yield from self._finals(best, limit)

    def _rank(self, asked: list[int], searched: Sequence[int], limit: int) -> Iterator[tuple[int, list[Scored]]]:
        most = limit + _FINALISTS
        best: dict[int, list[tuple[float, int]]] = {each: [] for each in asked}
        groups = in_groups(searched, _SEARCHED_AT_ONCE)
        for found in self._pool.map(_Task(asked, group, most) for group in groups):
            for function_id, more in found.items():
                best[function_id] = nlargest(most, best[function_id] + more, key=lambda each: each[0])
        for some in in_groups(asked, _FINALS_AT_ONCE):
            yield from self._finals({each: best[each] for each in some}, limit)

    def _finals(self, best: dict[int, list[tuple[float, int]]], limit: int) -> Iterator[tuple[int, list[Scored]]]:
        best = {each: _with_a_chance(found, limit) for each, found in best.items()}
        around = self.profiles.surroundings_of({*best, *[other for each in best.values() for _, other in each]})
        for function_id, finalists in best.items():
            scored = []
            for own, other in finalists:
                of_neighbours = around[function_id].overlap(around[other])
                scored.append(Scored(round(score_of(own, of_neighbours), 6), of_neighbours, other))
            yield (
                function_id,
                sorted(scored, key=lambda each: (-each.score, -each.of_neighbours, each.function_id))[:limit],
            )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._pool.__exit__()


def _with_a_chance(best: list[tuple[float, int]], limit: int) -> list[tuple[float, int]]:
    """Leaves out the functions that not even the same callers and callees could bring among the first."""
    least = best[limit - 1][0] if len(best) >= limit else 0.0
    return [each for each in best if score_of(each[0], 1.0) >= least]


class _Worker:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self.profiles = Profiles(connection)

    def __call__(self, task: _Task) -> dict[int, list[tuple[float, int]]]:
        asked, searched = self.profiles.of(task.asked), self.profiles.of(task.searched)
        if not _needs_index(len(asked), len(searched)):
            return {each: _best(each, profile, searched, searched, task.most) for each, profile in asked.items()}
        index = Index()
        index.add(searched)
        return {
            each: _best(each, profile, _candidates(index, profile, task.most), searched, task.most)
            for each, profile in asked.items()
        }


def _needs_index(asked: int, searched: int) -> bool:
    return asked * searched > _COMPARED * _SEARCHED_AT_ONCE


def _candidates(index: Index, profile: Profile, most: int) -> list[int]:
    return index.candidates(profile, max(_COMPARED, 2 * most), _HOLDERS_VISITED)


def _best(
    function_id: int, profile: Profile, candidates: Iterable[int], profiles: dict[int, Profile], most: int
) -> list[tuple[float, int]]:
    """Returns the greatest overlaps of the function's own code with a candidate's, each with that candidate."""
    scores = [(overlap(profile, profiles[other]), other) for other in candidates if other != function_id]
    return nlargest(most, [each for each in scores if each[0]], key=lambda each: each[0])
