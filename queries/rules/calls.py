"""The `forbidden_calls` rule."""

from collections import defaultdict, deque
from collections.abc import Iterator
from functools import cache

from codegendb.model.stack.graph import Call
from codegendb.model.symbol_names import stable
from codegendb.model.uses import TO_PART
from codegendb.queries.rules.findings import Breach, Outcome, breach_by
from codegendb.queries.rules.graph import Graph
from codegendb.queries.rules.parse import Rule
from codegendb.queries.rules.reach import LONGEST_CHAIN, Declared, Reach
from codegendb.queries.rules.scope import matches
from codegendb.queries.rules.subject import Subject
from codegendb.queries.rules.unread import unread_callees
from codegendb.queries.text.wording import counted


def check_forbidden_calls(subject: Subject, rule: Rule) -> Outcome:
    chosen, graph = subject.select(rule), subject.graph
    nodes, bans = graph.nodes(chosen, graph.calls), _Patterns(graph, rule.settings["callee"])
    breaches = list(_direct(graph, nodes, bans))
    if rule.settings["transitive"]:
        breaches += _through_others(subject, rule, nodes, bans)
    paths = {entry.file.path for entry in chosen} & subject.stripped.keys()
    breaches += [
        Breach(path, None, "is stripped and static, so its callees have no names: check it before stripping")
        for path in paths
        if subject.stripped[path]
    ]
    covered = counted(len(chosen), "function")
    if paths:
        covered += f"; in {counted(len(paths), 'stripped file')}, only imports and exports have names"
    return Outcome(covered, sorted({each[:3]: each for each in breaches}.values(), key=Breach.order))


class _Patterns:
    def __init__(self, graph: Graph, patterns: tuple[str, ...]) -> None:
        self._graph = graph
        self._patterns = patterns
        self._found = cache(self._find)

    def callee(self, call: Call) -> str | None:
        """What to call the callee, if it matches under any of its names."""
        if call.name is None or call.via == TO_PART or not self._patterns:
            return None
        return self._found(call.name, call.target, self._graph.function(call.caller).file.target)

    def _find(self, name: str, node: int | None, target: str | None) -> str | None:
        graph = self._graph
        shown = graph.demangled(name) or name
        spellings = graph.symbol_spellings(name, target)
        if matches(spellings, self._patterns):
            return shown
        others = sorted(graph.names(graph.function(node)) - spellings) if node is not None else []
        return next((f"{each} (as {shown})" for each in others if matches([each], self._patterns)), None)


def _direct(graph: Graph, nodes: list[int], bans: _Patterns) -> Iterator[Breach]:
    for node in nodes:
        places: defaultdict[str, set[int]] = defaultdict(set)
        for call in graph.calls.get(node, ()):
            if callee := bans.callee(call):
                places[callee].add(call.idx)
        for callee, found in places.items():
            often = f" in {len(found):,} places" if len(found) > 1 else ""
            yield breach_by(graph.function(node), f"calls {callee}{often}", stable(callee), min(found), len(found))


def _through_others(subject: Subject, rule: Rule, nodes: list[int], bans: _Patterns) -> Iterator[Breach]:
    graph = subject.graph
    trust, declared = _Patterns(graph, rule.settings["trust"]), Declared(graph, rule.settings["targets"])

    def followed(node: int) -> list[Call]:
        return [
            call for call in declared.calls(graph.calls.get(node, [])) if bans.callee(call) or not trust.callee(call)
        ]

    reach = Reach(graph, nodes, followed, lambda call: bans.callee(call) is None)
    yield from unread_callees(subject, rule, reach.functions())
    callers: defaultdict[int, list[Call]] = defaultdict(list)
    sites: defaultdict[str, list[Call]] = defaultdict(list)
    for call in (call for calls in reach.calls.values() for call in calls):
        if callee := bans.callee(call):
            sites[callee].append(call)
        elif call.target is not None:
            callers[call.target].append(call)
        elif not (call.name or "").startswith("llvm."):
            yield reach.doubt(call, "trust")
    for callee, calls in sites.items():
        # Backwards by breadth, so that each function gets its shortest chain.
        onward = {call.source: call for call in reversed(calls)}
        last, pending = set(onward), deque(onward)
        while pending:
            for call in callers.get(pending.popleft(), ()):
                if call.source not in onward:
                    onward[call.source] = call
                    pending.append(call.source)
        for node in (node for node in nodes if node in onward):
            if node in last and any(bans.callee(call) == callee for call in graph.calls.get(node, ())):
                continue
            chain = [node]
            while chain[-1] not in last and len(chain) < LONGEST_CHAIN:
                chain.append(onward[chain[-1]].target or 0)
            way = " > ".join([*map(graph.title, chain), *["..."] * (chain[-1] not in last), callee])
            yield breach_by(graph.function(node), f"reaches {callee}: {way}", stable(callee), onward[node].idx)
