"""What a rule's functions can reach, with the targets that it declares for indirect calls."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping
from typing import Final

from codegendb.model.stack.graph import Call
from codegendb.model.symbol_names import stable
from codegendb.model.uses import THROUGH_POINTER
from codegendb.queries.contents.stored import Entry
from codegendb.queries.rules.findings import Breach, breach_by
from codegendb.queries.rules.graph import Graph
from codegendb.queries.rules.scope import matches

LONGEST_CHAIN: Final = 50  # functions that a message names


class Declared:
    def __init__(self, graph: Graph, targets: Mapping[str, tuple[str, ...]]) -> None:
        self._graph = graph
        self._targets = targets

    def calls(self, calls: list[Call]) -> list[Call]:
        return [each for call in calls for each in ([call] if call.name else self._in_place_of(call))]

    def _in_place_of(self, call: Call) -> list[Call]:
        graph = self._graph
        caller = graph.owners.get(call.caller) or graph.function(call.caller)
        keys = [key for key in self._targets if matches(graph.names(caller), [key])]
        if not keys:
            return [call]
        found = []
        for pattern in (pattern for key in keys for pattern in self._targets[key]):
            callees = graph.matching(pattern, caller)
            found += [call._replace(target=each.function_id, name=each.name, via=THROUGH_POINTER) for each in callees]
            if not callees:
                found.append(call._replace(name=pattern, via=THROUGH_POINTER))
        return found


class Reach:
    """A search by breadth. `calls` holds those of each node that it met."""

    def __init__(
        self,
        graph: Graph,
        starts: Iterable[int],
        calls_of: Callable[[int], list[Call]],
        is_followed: Callable[[Call], bool],
    ) -> None:
        self._graph = graph
        self._before: dict[int, int | None] = dict.fromkeys(starts)
        self.calls: dict[int, list[Call]] = {}
        pending = deque(self._before)
        while pending:
            node = pending.popleft()
            self.calls[node] = calls_of(node)
            for call in self.calls[node]:
                if call.target is not None and call.target not in self._before and is_followed(call):
                    self._before[call.target] = node
                    pending.append(call.target)

    def functions(self) -> list[Entry]:
        """All that it met, each once."""
        return list({entry.function_id: entry for entry in map(self._graph.function, self.calls)}.values())

    def way_to(self, node: int) -> str:
        """To follow a message: nothing for a start."""
        chain = [node]
        while (before := self._before[chain[-1]]) is not None and len(chain) < LONGEST_CHAIN:
            chain.append(before)
        names = [*["..."] * (before is not None), *map(self._graph.title, reversed(chain))]
        return f" ({' > '.join(names)})" if len(chain) > 1 else ""

    def doubt(self, call: Call, remedy: str) -> Breach:
        """For a call that leads to no function. `remedy` is the key that answers for a callee with no body."""
        graph, way = self._graph, self.way_to(call.source)
        if call.name is None:
            text, about = f"makes an indirect call with unknown targets{way}: declare them in `targets`", "indirect"
        else:
            callee = graph.demangled(call.name) or call.name
            text, about = f"calls {callee}, whose body is in no file{way}: name it in `{remedy}`", stable(call.name)
        return breach_by(graph.function(call.caller), text, about, call.idx)
