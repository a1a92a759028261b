"""The rules on stack: `frame` for one function, and `stack` for all that it calls."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import Final

from codegendb.model.errors import CodegendbError
from codegendb.model.stack.depths import depths_of, doubt_of_call, doubt_of_frame
from codegendb.model.stack.doubts import DYNAMIC_FRAME, UNKNOWN_FRAME
from codegendb.model.stack.graph import Call, Frame
from codegendb.model.targets import TARGETS
from codegendb.queries.contents.stored import Entry
from codegendb.queries.rules.findings import Breach, Outcome, breach_by
from codegendb.queries.rules.parse import Rule
from codegendb.queries.rules.reach import LONGEST_CHAIN, Declared, Reach
from codegendb.queries.rules.scope import NoMatch, matches
from codegendb.queries.rules.subject import Subject
from codegendb.queries.rules.unread import unread_callees
from codegendb.queries.text.wording import counted

_OF_FRAMES: Final = {DYNAMIC_FRAME: "its frame grows at run time", UNKNOWN_FRAME: "the size of its frame is not known"}


def check_frame(subject: Subject, rule: Rule) -> Outcome:
    rows = subject.connection.execute("SELECT function_id, frame_size, frame_is_dynamic FROM functions")
    frames = {function_id: Frame(size, is_dynamic) for function_id, size, is_dynamic in rows}
    chosen, limit = subject.machine_code(rule), rule.settings["max_bytes"]
    sizes = [size for entry in chosen if (size := frames[entry.function_id].size) is not None]
    if not sizes:
        raise NoMatch("none of these functions has a known frame size")
    breaches = []
    for entry in chosen:
        size, is_dynamic = frames[entry.function_id]
        if size is not None and size > limit:
            breaches.append(breach_by(entry, f"frame of {size:,} bytes, over {limit:,}", "size", amount=size))
        if is_dynamic and not rule.settings["allow_dynamic"]:
            breaches.append(breach_by(entry, _OF_FRAMES[DYNAMIC_FRAME], "dynamic"))
        elif size is None and entry.parent is None and entry.function_id not in subject.graph.owners:
            breaches.append(breach_by(entry, _OF_FRAMES[UNKNOWN_FRAME], "unknown"))
    return Outcome(f"{counted(len(sizes), 'frame')}, the largest of {max(sizes):,} bytes", breaches)


def check_stack(subject: Subject, rule: Rule) -> Outcome:
    graph, limit = subject.graph, rule.settings["max_bytes"]
    entries = [each for each in subject.machine_code(rule) if each.function_id not in graph.owners]
    _require_uses(subject, entries)
    levels = {file: _handlers(subject, rule, entry) for file, entry in {each.file: each for each in entries}.items()}
    handlers = [handler for each in levels.values() for level in each for handler in level]
    walk = _Walk(subject, rule, [*entries, *handlers])
    breaches = list({each[:3]: each for each in walk.doubts()}.values())
    breaches += unread_callees(subject, rule, walk.reach.functions())
    least, deepest = "at least " * bool(breaches), (-1, "")
    frames = {file: _interrupt_frame(subject, rule, each[0][0]) for file, each in levels.items() if each}
    for entry in entries:
        total, chain = walk.deepest([entry])
        for level in levels[entry.file]:
            pushed = frames[entry.file]
            used, way = walk.deepest(level)
            total, chain = total + pushed + used, f"{chain}, then an interrupt ({pushed:,}) > {way}"
        deepest = max(deepest, (total, chain))
        if total > limit:
            text = f"needs {least}{total:,} bytes of stack, over {limit:,}: {chain}"
            breaches.append(breach_by(entry, text, "size", amount=total))
    return Outcome(f"at most {deepest[0]:,} bytes: {deepest[1]}", breaches)


class _Walk:
    def __init__(self, subject: Subject, rule: Rule, starts: list[Entry]) -> None:
        self._graph = graph = subject.graph
        self._assume: dict[str, int] = rule.settings["assume"]
        self._frames = subject.stack_graph.frames
        self._by_name = cache(self._assumed_by_name)
        self._nodes: defaultdict[int, list[int]] = defaultdict(list)
        for node in graph.nodes(starts, subject.stack_graph.calls):
            self._nodes[graph.function(node).function_id].append(node)
        declared = Declared(graph, rule.settings["targets"])
        self._given = {entry.function_id: size for entry in starts if (size := self._assumed_of(entry)) is not None}
        self.reach = Reach(
            graph,
            [node for function_id, nodes in self._nodes.items() if function_id not in self._given for node in nodes],
            lambda node: declared.calls(subject.stack_graph.through_tables(node)),
            lambda call: self._assumed(call) is None,
        )
        calls = self.reach.calls
        self._known = {
            call: size for each in calls.values() for call in each if (size := self._assumed(call)) is not None
        }
        self._depths, self._recursive = depths_of(calls, self._frames, self._known)

    def doubts(self) -> Iterator[Breach]:
        graph, reach = self._graph, self.reach
        for node, calls in reach.calls.items():
            if doubt := doubt_of_frame(self._frames[node]):
                text = _OF_FRAMES[doubt]
                yield breach_by(graph.function(node), f"{text}{reach.way_to(node)}: name it in `assume`", text)
            yield from (
                reach.doubt(call, "assume") for call in calls if doubt_of_call(call) and call not in self._known
            )
        for call in self._recursive:
            callee = "itself" if call.target == call.source else f"{graph.title(call.target or 0)}, which leads back"
            text = f"recursion: calls {callee}{reach.way_to(call.source)}: name it in `assume`"
            yield breach_by(graph.function(call.caller), text, "recursion", call.idx)

    def deepest(self, entries: list[Entry]) -> tuple[int, str]:
        """The bytes and the chain, of the one that needs most."""
        return max(self._chain(node) for entry in entries for node in self._nodes[entry.function_id])

    def _chain(self, node: int) -> tuple[int, str]:
        graph = self._graph
        if (given := self._given.get(graph.function(node).function_id)) is not None:
            return given, f"{graph.title(node)} ({given:,} assumed)"
        total, steps = self._depths[node].bytes, list[str]()
        while len(steps) < LONGEST_CHAIN:
            call = self._depths[node].call
            held = "tail call" if call and call.is_tail else f"{self._frames[node].size or 0:,}"
            steps.append(f"{graph.title(node)} ({held})")
            if call is None:
                return total, " > ".join(steps)
            if call in self._known:
                return total, " > ".join([*steps, f"{call.name} ({self._known[call]:,} assumed)"])
            node = call.target or 0
        return total, " > ".join([*steps, "..."])

    def _assumed(self, call: Call) -> int | None:
        if call.name is None or not self._assume:
            return None
        return self._by_name(call.name, call.target, self._graph.function(call.caller).file.target)

    def _assumed_by_name(self, name: str, node: int | None, target: str | None) -> int | None:
        """A glob answers only for callees with no body, so that `*` cannot hide what can be measured."""
        names = self._graph.symbol_spellings(name, target)
        if node is not None:
            names = names | self._graph.names(self._graph.function(node))
        exact = [size for key, size in self._assume.items() if key in names]
        globbed = [size for key, size in self._assume.items() if node is None and matches(names, [key])]
        return max(exact or globbed, default=None)

    def _assumed_of(self, entry: Entry) -> int | None:
        return self._by_name(entry.name, entry.function_id, entry.file.target)


def _require_uses(subject: Subject, entries: list[Entry]) -> None:
    """Calls that go by their names alone can miss a table, a veneer or an override."""
    query = """SELECT NOT EXISTS (SELECT 1 FROM uses WHERE file_id = :file)
      AND EXISTS (SELECT 1 FROM functions CROSS JOIN calls USING (function_id) WHERE file_id = :file)"""
    for file in {entry.file for entry in entries}:
        if subject.connection.execute(query, {"file": file.file_id}).fetchone()[0]:
            raise CodegendbError(f"the call graph of {file.path} was not stored: ingest it again")


def _handlers(subject: Subject, rule: Rule, entry: Entry) -> list[list[Entry]]:
    """By priority. Each of those can interrupt the ones below, and a handler listed by itself has one of its own."""
    levels = []
    for level in rule.settings["interrupts"] or ():
        found = []
        for pattern in [level] if isinstance(level, str) else level:
            if not (matching := subject.graph.matching(pattern, entry)) and not subject.is_base:
                raise CodegendbError(f"no function beside {entry.name} in {entry.file.path} matches {pattern!r}")
            found += matching
        if isinstance(level, str):
            # A weak default and its override, or a source in two forms, are one handler.
            levels += [
                [each for each in found if each.name == name] for name in dict.fromkeys(each.name for each in found)
            ]
        elif found:
            levels.append(found)
    return levels


def _interrupt_frame(subject: Subject, rule: Rule, entry: Entry) -> int:
    if (given := rule.settings["interrupt_frame"]) is not None:
        return int(given)
    [name] = subject.connection.execute(
        "SELECT baseline FROM files WHERE file_id = ?", (entry.file.file_id,)
    ).fetchone()
    frames = TARGETS[entry.kind].baseline(name).interrupt_frames
    return max((size for extension, size in frames if _uses(subject, entry, extension)), default=0)


def _uses(subject: Subject, entry: Entry, extension: str) -> bool:
    files = [each.file_id for each in subject.side.files if subject.graph.meet(entry.file, each)]
    query = """SELECT EXISTS (SELECT 1 FROM json_each(?) j CROSS JOIN functions f ON f.file_id = j.value
      CROSS JOIN instructions i USING (function_id) WHERE instr(i.features, json_quote(?)))"""
    return bool(subject.connection.execute(query, (str(files), extension)).fetchone()[0])
