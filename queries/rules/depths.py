"""The most stack that each function of a call graph can use."""

from collections import defaultdict, deque
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from codegendb.queries.rules.graph import Call


class Depth(NamedTuple):
    bytes: int
    call: Call | None  # the next on the deepest chain


def depths_of(
    calls: Mapping[int, list[Call]], frames: Mapping[int, int], assumed: Mapping[Call, int]
) -> tuple[dict[int, Depth], list[Call]]:
    """By node, and a call from each ring that recurses. `assumed` has the bytes of calls that are not followed.

    A ring of tail calls is a loop, and uses no more than its deepest member. Recursion counts as far as that too.
    """
    onward = {
        node: [call.target for call in each if call.target is not None and call not in assumed]
        for node, each in calls.items()
    }
    depths: dict[int, Depth] = {}
    recursive = []
    for ring in _components(onward):
        members, callers = set(ring), defaultdict(list)
        for node in ring:
            best = Depth(frames[node], None)
            for call in calls[node]:
                if call not in assumed and call.target in members:
                    callers[call.target].append(call)
                elif call in assumed or call.target is not None:
                    below = assumed[call] if call in assumed else depths[call.target or 0].bytes
                    total = below if call.is_tail else frames[node] + below
                    best = Depth(total, call) if total > best.bytes else best
            depths[node] = best
        recursive += [call for each in callers.values() for call in each if not call.is_tail][:1]
        top = max(ring, key=lambda node: depths[node].bytes)
        pending, seen = deque([top]), {top}
        while pending:
            for call in callers[pending.popleft()]:
                if call.source not in seen:
                    below = depths[call.target or 0].bytes
                    depths[call.source] = Depth(below if call.is_tail else frames[call.source] + below, call)
                    seen.add(call.source)
                    pending.append(call.source)
    return depths, recursive


def _components(onward: Mapping[int, list[int]]) -> Iterator[list[int]]:
    """Tarjan's strongly connected components, callees first. A loop stands in for recursion, as chains can be long."""
    number: dict[int, int] = {}
    low: dict[int, int] = {}  # only while a node is on the stack
    stack: list[int] = []
    for root in (node for node in onward if node not in number):
        path = [(root, iter(onward[root]))]
        while path:
            node, rest = path[-1]
            if node not in number:
                number[node] = low[node] = len(number)
                stack.append(node)
            for target in rest:
                if target not in number:
                    path.append((target, iter(onward[target])))
                    break
                low[node] = min(low[node], low.get(target, low[node]))
            else:
                path.pop()
                if path:
                    low[path[-1][0]] = min(low[path[-1][0]], low[node])
                if low[node] == number[node]:
                    ring: list[int] = []
                    while node in low:
                        ring.append(stack.pop())
                        del low[ring[-1]]
                    yield ring
