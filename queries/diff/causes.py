"""Says why a function changed, from the facts of its two sides. The weightiest cause comes first."""

from collections import Counter
from collections.abc import Iterator
from typing import Final, Protocol

from codegendb.model.paths import base_name
from codegendb.model.records import Function
from codegendb.model.symbol_names import origin
from codegendb.model.targets import TARGETS
from codegendb.queries.diff import details
from codegendb.queries.diff.facts import Facts, is_protector, width_in_words
from codegendb.queries.diff.records import ALERT_KINDS, Cause
from codegendb.queries.diff.wording import code, listed, source_line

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


def alert_kind(cause: Cause) -> str | None:
    return next((kind for kind, words in ALERT_KINDS.items() if words in cause.pattern), None)


def _protections(old: Facts, new: Facts) -> Iterator[Cause]:
    for name in sorted(old.protections ^ new.protections):
        text = f"{name} {'lost' if name in old.protections else 'added'}"
        yield Cause(text, text, name in old.protections)


def _extensions(old: Facts, new: Facts) -> Iterator[Cause]:
    levels = TARGETS[new.function.isa].levels if new.function.isa in TARGETS else {}
    if new.baseline is not None:  # the file names another than its ISA's usual one
        levels = dict.fromkeys(TARGETS[new.function.isa].baseline(new.baseline).extensions, 1)
    order = {name: position for position, name in enumerate(levels)}
    for names, words in ((new.extensions - old.extensions, "now"), (old.extensions - new.extensions, "no longer")):
        # A level implies those below it, and every processor has the first.
        highest = max([2, *(levels.get(name, 0) for name in names)])
        unusual = [name for name in names if levels.get(name, highest) == highest]
        if unusual := sorted(unusual, key=lambda name: (order.get(name, len(order)), name)):
            text = f"{words} needs {listed(unusual, 5)}"
            yield Cause(text, f"{words} needs {unusual[0]}", words == "now")


def _vectors(old: Facts, new: Facts) -> Iterator[Cause]:
    only_copy = not (old.vector_instructions or new.vector_instructions) and old.stores_vectors and new.stores_vectors
    if only_copy and not (old.vector_bits and new.vector_bits):
        return  # the same copies, in a loop of another shape
    was, now = width_in_words(old.vector_bits), width_in_words(new.vector_bits)
    gained = new.vector_instructions - old.vector_instructions
    is_unrolled = gained >= 0 and new.unlooped_vector_instructions > old.unlooped_vector_instructions
    if old.vector_bits and not new.vector_bits:
        if not is_unrolled:
            yield Cause(f"no longer vectorised (was {was})", "no longer vectorised", old.vector_loops > 0)
        return
    if new.vector_bits and not old.vector_bits:
        yield Cause(f"now vectorised ({now})", "now vectorised")
        return
    if was != now:
        is_narrower = new.vector_bits < old.vector_bits
        yield Cause(f"vectors {was} -> {now}", f"{'narrower' if is_narrower else 'wider'} vectors", is_narrower)
    if new.vector_loops < old.vector_loops and not is_unrolled:
        yield _count("vector loops", old.vector_loops, new.vector_loops, is_alert=True)
    elif lost := _lost_vector_loops(old, new):
        yield Cause(f"the loop at {listed(lost)} is no longer vectorised", "a loop no longer vectorised", True)
    elif was == now and new.vector_loops > old.vector_loops and gained > 0:
        yield _count("vector loops", old.vector_loops, new.vector_loops)
    elif was == now and abs(gained) > max(old.vector_instructions // 4, _FEW_VECTOR_OPERATIONS):
        yield _count("vector operations", old.vector_instructions, new.vector_instructions)


def _lost_vector_loops(old: Facts, new: Facts) -> list[str]:
    """A count misses one loop lost and another gained. Lines tell, if the loops are on the same ones."""
    if old.loop_lines.keys() != new.loop_lines.keys():
        return []
    lost = [key for key, is_vector in old.loop_lines.items() if is_vector and not new.loop_lines[key]]
    return [code(source_line(file, line + (new.function.source_line or 0))) for file, line in lost]


def _conversions(old: Facts, new: Facts) -> Iterator[Cause]:
    for words in sorted(old.conversions ^ new.conversions):
        text = f"{'now' if words in new.conversions else 'no longer'} converts {words}"
        yield Cause(text, text)


def _calls(old: Facts, new: Facts, around: Surroundings) -> Iterator[Cause]:
    fewer = [name for name in old.callees - new.callees if not is_protector(name)]
    more = [name for name in new.callees - old.callees if not is_protector(name)]

    def shown(name: str) -> str:
        return code(around.shown(new.callee_names.get(name) or old.callee_names[name]))

    def sentence(form: str, names: list[str]) -> Iterator[Cause]:
        if texts := list(dict.fromkeys(map(shown, names))):
            yield Cause(form.format(listed(texts)), form.format(texts[0]))

    inlined = {name: body for name in fewer if (body := _inlined(name, old, new, around, into_new=True))}
    outlined = {name: body for name in more if (body := _inlined(name, new, old, around, into_new=False))}
    yield from sentence("{} now inlined", [name for name in inlined if name not in new.callees])
    yield from sentence("{} no longer inlined", [name for name in outlined if name not in old.callees])
    yield from sentence("{} inlined more often", [name for name in inlined if name in new.callees])
    yield from sentence("{} inlined less often", [name for name in outlined if name in old.callees])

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
    yield from sentence("calls another variant of {}", [name for name in gained if shown(name) in kin])
    yield from sentence("new call to {}", [name for name in gained if shown(name) not in kin])
    yield from sentence("no longer calls {}", [name for name in lost if shown(name) not in kin])
    repeated = [name for name in (*more, *fewer) if name in old.callees and name in new.callees]
    for name in sorted(repeated, key=lambda name: -abs(new.callees[name] - old.callees[name]))[:2]:
        yield _count(f"calls to {shown(name)}", old.callees[name], new.callees[name])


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
        grown = after.frame_size - before.frame_size
        text = f"frame {before.frame_size:,} -> {after.frame_size:,} bytes"
        yield Cause(text, f"{'larger' if grown > 0 else 'smaller'} frame", grown >= _ALARMING_FRAME_GROWTH)
    if {before.frame_is_dynamic, after.frame_is_dynamic} == {True, False}:
        text = f"frame {'now' if after.frame_is_dynamic else 'no longer'} grows at run time"
        yield Cause(text, text, bool(after.frame_is_dynamic))
    if before.spills is not None and after.spills is not None and before.spills != after.spills:
        yield spills_cause(before.spills, after.spills)
    elif after.spills is None and spills_cause(old.looped_stack_accesses, new.looped_stack_accesses).is_alert:
        yield _count("stack accesses in loops", old.looped_stack_accesses, new.looped_stack_accesses)
    for noun, was, now in (
        ("loops", old.loops, new.loops),
        ("indirect jumps", old.indirect_jumps, new.indirect_jumps),
        ("indirect calls", old.indirect_calls, new.indirect_calls),
        ("divisions", old.categories["divide"], new.categories["divide"]),
        ("atomic operations", old.categories["atomic"], new.categories["atomic"]),
    ):
        if was != now:
            yield _count(noun, was, now)


def spills_cause(was: int, now: int) -> Cause:
    return _count("spills", was, now, now >= max(2 * was, was + _ALARMING_SPILL_GROWTH))


def _count(noun: str, was: int, now: int, is_alert: bool = False) -> Cause:
    return Cause(f"{noun} {was:,} -> {now:,}", f"{'more' if now > was else 'fewer'} {noun}", is_alert)


def _opcodes(old: Facts, new: Facts) -> Cause:
    texts, patterns = [], []
    for word, opcodes in (("gained", new.opcodes - old.opcodes), ("lost", old.opcodes - new.opcodes)):
        ranked = sorted(opcodes, key=lambda opcode: (-opcodes[opcode], opcode))
        if ranked:
            texts.append(f"{word} {listed([f'{opcodes[opcode]:,} {code(opcode)}' for opcode in ranked])}")
            # Moves come and go with everything else, so they make no pattern.
            patterns.append(f"{word} {code(next((each for each in ranked if each not in ('mov', 'mv')), ranked[0]))}")
    return Cause("; ".join(texts), "; ".join(patterns))
