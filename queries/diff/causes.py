"""Says why a function changed, from the facts of its two sides. The weightiest cause comes first."""

from collections import Counter
from collections.abc import Iterator
from typing import Final, Protocol

from codegendb.model.paths import base_name
from codegendb.model.records import Function
from codegendb.model.symbol_names import origin
from codegendb.model.targets import TARGETS
from codegendb.queries.diff import details
from codegendb.queries.diff.cause_kinds import CauseKind, Fact
from codegendb.queries.diff.facts import Facts, is_protector
from codegendb.queries.diff.records import Cause, cause_of
from codegendb.queries.text.wording import source_line

_FEW_OPCODES: Final = 4  # two instructions replaced; past that, it is a guess which number became which
_FEW_VECTOR_OPERATIONS: Final = 8  # as come and go with instruction selection alone
_ALARMING_FRAME_GROWTH: Final = 1024  # a buffer, and not a few more spills
_ALARMING_SPILL_GROWTH: Final = 8  # so that 1 -> 2 is no alert
# A body's other instructions melt into its caller.
_SURVIVING_INLINING: Final = ("arithmetic", "divide", "logic", "compare", "convert", "shuffle", "crypto", "atomic")


class Surroundings(Protocol):
    """What the snapshots know of the functions that the two sides call."""

    def shown(self, name: str) -> str: ...
    def body(self, callee: str, is_new: bool) -> Facts | None: ...


def causes_of(old: Facts, new: Facts, around: Surroundings, doubts: list[Cause]) -> list[Cause]:
    """Never empty. `doubts` say why the two were not proved equal, and are told if nothing else is found."""
    sweeping = [*_vectors(old, new), *_calls(old, new, around)]
    found = [
        *_protections(old, new),
        *_extensions(old, new),
        *sweeping,
        *_conversions(old, new),
        *_counts(old, new),
        *details.of_data(old.function, new.function),
    ]
    header = list(details.of_header(old.function, new.function))
    if old.opcodes == new.opcodes:
        found += details.of_instructions(old.function, new.function, is_explained=bool(found or header or doubts))
        found = found or doubts
    else:
        if ((old.opcodes - new.opcodes) + (new.opcodes - old.opcodes)).total() <= _FEW_OPCODES:
            found += details.of_lone_numbers(old.function, new.function)
        if not sweeping:
            found.append(_opcodes(old, new))
    return sorted(dict.fromkeys(found + header), key=lambda cause: not cause.is_alert)


def _protections(old: Facts, new: Facts) -> Iterator[Cause]:
    for kind in sorted(old.protections ^ new.protections):
        is_lost = kind in old.protections
        yield cause_of(kind, is_lost, not is_lost, is_alert=is_lost)


def _extensions(old: Facts, new: Facts) -> Iterator[Cause]:
    levels = TARGETS[new.function.isa].levels if new.function.isa in TARGETS else {}
    if new.baseline is not None:  # the file names another than its ISA's usual one
        levels = dict.fromkeys(TARGETS[new.function.isa].baseline(new.baseline).extensions, 1)
    order = {name: position for position, name in enumerate(levels)}
    for names, is_new in ((new.extensions - old.extensions, True), (old.extensions - new.extensions, False)):
        # A level implies those below it, and every processor has the first.
        highest = max([2, *(levels.get(name, 0) for name in names)])
        unusual = [name for name in names if levels.get(name, highest) == highest]
        if unusual := sorted(unusual, key=lambda name: (order.get(name, len(order)), name)):
            yield Cause(CauseKind.EXTENSION, tuple(Fact(name, not is_new, is_new) for name in unusual), is_new)


def _vectors(old: Facts, new: Facts) -> Iterator[Cause]:
    only_copy = not (old.vector_instructions or new.vector_instructions) and old.stores_vectors and new.stores_vectors
    if only_copy and not (old.vector_bits and new.vector_bits):
        return  # the same copies, in a loop of another shape
    was, now = old.vector_bits, new.vector_bits
    gained = new.vector_instructions - old.vector_instructions
    is_unrolled = gained >= 0 and new.unlooped_vector_instructions > old.unlooped_vector_instructions
    if was and not now:
        if not is_unrolled:
            yield cause_of(CauseKind.VECTOR_WIDTH, was, now, is_alert=old.vector_loops > 0)
        return
    if was != now:
        yield cause_of(CauseKind.VECTOR_WIDTH, was, now, is_alert=now < was)
        if not was:
            return
    if new.vector_loops < old.vector_loops and not is_unrolled:
        yield cause_of(CauseKind.VECTOR_LOOPS, old.vector_loops, new.vector_loops, is_alert=True)
    elif lost := _lost_vector_loops(old, new):
        yield Cause(CauseKind.VECTORISED_LOOP, tuple(Fact(place, True, False) for place in lost), is_alert=True)
    elif was == now and new.vector_loops > old.vector_loops and gained > 0:
        yield cause_of(CauseKind.VECTOR_LOOPS, old.vector_loops, new.vector_loops)
    elif was == now and abs(gained) > max(old.vector_instructions // 4, _FEW_VECTOR_OPERATIONS):
        yield cause_of(CauseKind.VECTOR_OPERATIONS, old.vector_instructions, new.vector_instructions)


def _lost_vector_loops(old: Facts, new: Facts) -> list[str]:
    """A count misses one loop lost and another gained. Lines tell, if the loops are on the same ones."""
    if old.loop_lines.keys() != new.loop_lines.keys():
        return []
    lost = [key for key, is_vector in old.loop_lines.items() if is_vector and not new.loop_lines[key]]
    return [source_line(file, line + (new.function.source_line or 0)) for file, line in lost]


def _conversions(old: Facts, new: Facts) -> Iterator[Cause]:
    for each in sorted(old.conversions ^ new.conversions):
        yield cause_of(CauseKind.CONVERSION, each in old.conversions, each in new.conversions, subject=each)


def _calls(old: Facts, new: Facts, around: Surroundings) -> Iterator[Cause]:
    fewer = [name for name in old.callees - new.callees if not is_protector(name)]
    more = [name for name in new.callees - old.callees if not is_protector(name)]

    def shown(name: str) -> str:
        return around.shown(new.callee_names.get(name) or old.callee_names[name])

    def of_callees(kind: CauseKind, names: list[str]) -> Iterator[Cause]:
        if names:
            yield Cause(kind, tuple(Fact(shown(name), old.callees[name], new.callees[name]) for name in names))

    inlined = {name: body for name in fewer if (body := _inlined(name, old, new, around, into_new=True))}
    outlined = {name: body for name in more if (body := _inlined(name, new, old, around, into_new=False))}
    yield from of_callees(CauseKind.INLINED, [name for name in inlined if name not in new.callees])
    yield from of_callees(CauseKind.NO_LONGER_INLINED, [name for name in outlined if name not in old.callees])
    yield from of_callees(CauseKind.INLINED_MORE, [name for name in inlined if name in new.callees])
    yield from of_callees(CauseKind.INLINED_LESS, [name for name in outlined if name in old.callees])

    # Calls that came or went with an inlined body are no news.
    more = [
        name for name in more if name not in outlined and not any(name in each.callees for each in inlined.values())
    ]
    fewer = [
        name for name in fewer if name not in inlined and not any(name in each.callees for each in outlined.values())
    ]
    gained, lost = (
        [name for name in more if name not in old.callees],
        [name for name in fewer if name not in new.callees],
    )
    # An overload, a clone or an instance of the same template would read as the same name on both sides.
    kin = {shown(name) for name in gained} & {shown(name) for name in lost}
    yield from of_callees(CauseKind.CALLEE_VARIANT, [name for name in gained if shown(name) in kin])
    yield from of_callees(CauseKind.NEW_CALL, [name for name in gained if shown(name) not in kin])
    yield from of_callees(CauseKind.LOST_CALL, [name for name in lost if shown(name) not in kin])
    repeated = [name for name in (*more, *fewer) if name in old.callees and name in new.callees]
    for name in sorted(repeated, key=lambda name: -abs(new.callees[name] - old.callees[name]))[:2]:
        yield from of_callees(CauseKind.CALLS, [name])


def _inlined(callee: str, caller: Facts, host: Facts, around: Surroundings, into_new: bool) -> Facts | None:
    """The callee's facts, if there is evidence that `host` holds its body where `caller` calls it."""
    body = around.body(callee, not into_new) or around.body(callee, into_new)
    if host.function.inline_sites:
        is_there = _times_inlined(callee, host.function) > _times_inlined(callee, caller.function)
        return (body or _nothing_more(host)) if is_there else None
    if body is None or body.function.name == host.function.name:
        return None
    if any(origin(name) == origin(callee) for name in host.callees - caller.callees):
        return None  # the call went to a clone
    if (lines := _source_lines(body.function)) and host.function.sources:
        arrived = lines & _source_lines(host.function)
        if callee not in host.callees:
            return body if (arrived - _source_lines(caller.function)) and len(arrived) * 3 >= len(lines) else None
    return body if _gained_work_of(body, caller, host) else None


def _nothing_more(facts: Facts) -> Facts:
    return Facts(**{**vars(facts), "callees": Counter()})


def _times_inlined(callee: str, function: Function) -> int:
    return sum(origin(name) == origin(callee) for name, _, _, _ in function.inline_sites if name)


def _source_lines(function: Function) -> set[tuple[str, int]]:
    return {(base_name(each[0]), each[1]) for each in function.sources if each and each[0] and each[1]}


def _gained_work_of(body: Facts, caller: Facts, host: Facts) -> bool:
    """Whether `host` has gained most of the body's calls and computations."""

    def work(facts: Facts) -> Counter[str]:
        shapes = facts.function.shapes
        kept = [each.opcode for each in shapes if each.category in (*_SURVIVING_INLINING, "branch", "load", "store")]
        return Counter(kept) + Counter({f"call {name}": 4 * count for name, count in facts.callees.items()})

    wanted = work(body)
    return 0 < wanted.total() <= 2 * (wanted & (work(host) - work(caller))).total()


def _counts(old: Facts, new: Facts) -> Iterator[Cause]:
    before, after = old.function, new.function
    if before.frame_size is not None and after.frame_size is not None and before.frame_size != after.frame_size:
        is_alert = after.frame_size - before.frame_size >= _ALARMING_FRAME_GROWTH
        yield cause_of(CauseKind.FRAME, before.frame_size, after.frame_size, is_alert=is_alert)
    if {before.frame_is_dynamic, after.frame_is_dynamic} == {True, False}:
        is_dynamic = bool(after.frame_is_dynamic)
        yield cause_of(CauseKind.DYNAMIC_FRAME, not is_dynamic, is_dynamic, is_alert=is_dynamic)
    if before.spills is not None and after.spills is not None and before.spills != after.spills:
        yield spills_cause(before.spills, after.spills)
    elif after.spills is None and spills_cause(old.looped_stack_accesses, new.looped_stack_accesses).is_alert:
        yield cause_of(CauseKind.STACK_ACCESSES_IN_LOOPS, old.looped_stack_accesses, new.looped_stack_accesses)
    for kind, was, now in (
        (CauseKind.LOOPS, old.loops, new.loops),
        (CauseKind.INDIRECT_JUMPS, old.indirect_jumps, new.indirect_jumps),
        (CauseKind.INDIRECT_CALLS, old.indirect_calls, new.indirect_calls),
        (CauseKind.DIVISIONS, old.categories["divide"], new.categories["divide"]),
        (CauseKind.ATOMIC_OPERATIONS, old.categories["atomic"], new.categories["atomic"]),
    ):
        if was != now:
            yield cause_of(kind, was, now)


def spills_cause(was: int, now: int) -> Cause:
    return cause_of(CauseKind.SPILLS, was, now, is_alert=now >= max(2 * was, was + _ALARMING_SPILL_GROWTH))


def _opcodes(old: Facts, new: Facts) -> Cause:
    counts = [Fact(opcode, old.opcodes[opcode], new.opcodes[opcode]) for opcode in sorted(old.opcodes | new.opcodes)]
    return Cause(CauseKind.OPCODES, tuple(each for each in counts if each.old != each.new))
