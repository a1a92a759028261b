"""Follows a constant's pointers to any depth, and makes its referent.

Each place is read once, and the walk keeps its own stack, so time and space are linear however long a chain is.
Constants that lead to one another form a ring: a strongly connected component, found as Tarjan's algorithm does.
"""

from collections import Counter
from dataclasses import replace
from typing import Final

from codegendb.ingest.analysis.constants.memory import Contents, Memory
from codegendb.ingest.formats.place import Place
from codegendb.model.links import bounded, joined
from codegendb.model.referents import CONSTANT, Referent, as_pointee, digest_text, with_digest

_IN_RING: Final = Referent(CONSTANT, "...")


class Description:
    def __init__(self, referent: Referent) -> None:
        self.referent = referent
        self.as_pointee: Referent | None = None


# What has been described in one memory is kept by its place and by the size that was asked for.
Descriptions = dict[tuple[Place, int | None], Description]


class _Visit:
    """An object whose pointers are being followed."""

    def __init__(self, place: Place, contents: Contents, position: int) -> None:
        self.place = place
        self.contents = contents
        self.position = position  # This is its position among the objects that are not finished.
        self.lowest = position + 1  # This is the lowest such position that it is known to lead to.
        self.followed = 0  # So many of its targets have been looked at.


class Describer:
    def __init__(self, memory: Memory, known: Descriptions) -> None:
        """`known` is added to, and may be handed to the next describer of the same memory."""
        self._memory = memory
        self._known = known

    def describe(self, place: Place, size: int | None = None) -> Referent:
        known = self._known.get((place, size))
        if known is None:
            contents = self.read(place, size)
            if size is None and contents.targets:
                self._follow(place, contents)
                return self._known[place, None].referent
            known = self._known[place, size] = Description(self.complete(contents))
        return known.referent

    def complete(self, contents: Contents) -> Referent:
        """Returns the referent of an object that the caller has read."""
        return contents.referent([self.pointee(target) for target in contents.targets])

    def pointee(self, target: Referent | Place) -> Referent:
        """Returns what a pointer to the target keeps of it."""
        if isinstance(target, Referent):
            return target
        known = self._known.get((target, None))
        if known is None:
            self.describe(target)
            known = self._known[target, None]
        if known.as_pointee is None:
            known.as_pointee = as_pointee(known.referent)
        return known.as_pointee

    def read(self, place: Place, size: int | None) -> Contents:
        """This is called once for each object, before any of its pointers is followed."""
        return self._memory.contents_at(place, size)

    def _follow(self, start: Place, contents: Contents) -> None:
        first = _Visit(start, contents, 0)
        path, unfinished, visits = [first], [first], {start: first}
        while path:
            visit = path[-1]
            if visit.followed == len(visit.contents.targets):
                path.pop()
                if visit.lowest < visit.position:
                    path[-1].lowest = min(path[-1].lowest, visit.lowest)
                    continue
                if visit.lowest == visit.position:
                    self._finish_ring(unfinished[visit.position :])
                else:
                    self._known[visit.place, None] = Description(self.complete(visit.contents))
                for finished in unfinished[visit.position :]:
                    del visits[finished.place]
                del unfinished[visit.position :]
                continue
            target = visit.contents.targets[visit.followed]
            visit.followed += 1
            if isinstance(target, Referent) or (target, None) in self._known:
                continue
            if target in visits:
                visit.lowest = min(visit.lowest, visits[target].position)
            elif (found := self.read(target, None)).targets:
                visits[target] = _Visit(target, found, len(unfinished))
                path.append(visits[target])
                unfinished.append(visits[target])
            else:
                self._known[target, None] = Description(found.referent([]))

    def _finish_ring(self, members: list[_Visit]) -> None:
        """Gives each member a digest of the whole ring and of its own position there, so that a change reaches all."""
        ring = {member.place: member.contents for member in members}
        unknown = dict.fromkeys(ring, _IN_RING)
        alone = {place: self._within(contents, unknown) for place, contents in ring.items()}
        identities = {place: referent.identity() for place, referent in alone.items()}
        # The members are numbered from the one that is least like the others, since layout has no say in that.
        counts = Counter(identities.values())
        _, rarest = min([(count, identity) for identity, count in counts.items()])
        places = [place for place in ring if identities[place] == rarest][:1]
        numbers, lines = {places[0]: 0}, []
        for place in places:
            lines.append(identities[place])
            for position, target in enumerate(ring[place].targets):
                if not isinstance(target, Referent) and target in ring:
                    if target not in numbers:
                        numbers[target] = len(places)
                        places.append(target)
                    lines.append(f"{position}>{numbers[target]}")
        digest = digest_text("\n".join(lines))
        links = bounded(joined([alone[place].links for place in places]))
        # Each member shows its neighbours, so that a cause can say what changed in one of them.
        neighbours = {place: as_pointee(replace(referent, links=())) for place, referent in alone.items()}
        for place, number in numbers.items():
            referent = with_digest(self._within(ring[place], neighbours), digest_text(f"{digest} {number}"))
            referent.links = links
            self._known[place, None] = Description(referent)

    def _within(self, contents: Contents, ring: dict[Place, Referent]) -> Referent:
        return contents.referent(
            [
                target if isinstance(target, Referent) else ring.get(target) or self.pointee(target)
                for target in contents.targets
            ]
        )
