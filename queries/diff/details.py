"""Causes that lie in the details: constants, attributes, and operands where the opcodes stay the same."""

import json
import re
import struct
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from typing import Final

from codegendb.model import referents
from codegendb.model.canonical import ir as canonical_ir
from codegendb.model.canonical.fingerprint import canonical, shapes_without_padding
from codegendb.model.records import SLOT, Function, Operand, Shape
from codegendb.model.referents import Referent
from codegendb.model.symbol_names import stable
from codegendb.model.targets import target_of
from codegendb.queries.diff.cause_kinds import CauseKind, Fact
from codegendb.queries.diff.constants import in_text, where_differs
from codegendb.queries.diff.keys import branch_targets, loose_key
from codegendb.queries.diff.records import Cause, cause_of

_KINDS: Final = {
    referents.STRING: CauseKind.STRING,
    referents.CONSTANT: CauseKind.CONSTANT,
    referents.VARIABLE: CauseKind.STATIC_VARIABLE,
    referents.SYMBOL: CauseKind.SYMBOL,
    referents.FUNCTION: CauseKind.FUNCTION,
    referents.TYPE: CauseKind.TYPE,
    referents.METADATA: CauseKind.METADATA_OPERAND,
    referents.MACRO: CauseKind.MACRO_EXPANSION,
}
_IR_NUMBERS: Final = {"getelementptr": CauseKind.OFFSET, "alloca": CauseKind.SIZE}
# align 8, "probe-stack", byval (%struct.S), nounwind
_IR_WORD: Final = re.compile(r'align \d+|"[^"]*"|(?:allocsize|allockind|byval|sret) \([^()]*\)|[^\s,()]\S*')
# -3, 0x3FF0000000000000, true
_NUMBER: Final = re.compile(r"-?\d+|0x[0-9A-F]+|true|false")
_MOST: Final = 3  # causes of this kind for one function; more would hide the weightier ones


def of_data(old: Function, new: Function) -> Iterator[Cause]:
    """The anonymous strings, constants and types that the code names."""
    before, after = _contents(old), _contents(new)
    for kind in _KINDS.values():
        gone = [each for each in before[kind] if each not in after[kind]]
        come = [each for each in after[kind] if each not in before[kind]]
        if len(gone) == len(come) == 1:
            yield where_differs(gone[0], come[0]).as_cause(kind)
        elif (gone and come) or (kind is CauseKind.STRING and (gone or come)):
            was, now = ([each.spelling or "zeros" for each in side] for side in (gone, come))
            yield Cause(kind, _exchange(None, was, now))


def of_header(old: Function, new: Function) -> Iterator[Cause]:
    if old.isa != new.isa:
        yield cause_of(CauseKind.INSTRUCTION_SET, old.isa, new.isa)
    if not (old.isa == new.isa == "llvm"):
        return
    before, after = (canonical_ir.header_essence(each).split("\n") for each in (old, new))
    for kind, was, now in zip((CauseKind.LINKAGE, CauseKind.SECTION), before, after, strict=False):
        if was != now:
            yield _replaced(kind, was or "default", now or "default")
    yield from _words(CauseKind.SIGNATURE, None, _IR_WORD.findall(before[2]), _IR_WORD.findall(after[2]))
    if old.attributes is not None and new.attributes is not None:
        yield from _words(CauseKind.ATTRIBUTES, None, _attributes(before[3:]), _attributes(after[3:]))


def of_instructions(old: Function, new: Function, is_explained: bool) -> list[Cause]:
    """For functions with the same opcodes. Not empty unless `is_explained`."""
    alike: defaultdict[Hashable, dict[Cause, None]] = defaultdict(dict)
    for pair in _replacements(old, new):
        for cause in _between(*pair, old.isa):
            # Other numbers or operands are the same news, and other words of IR are not.
            is_of_words = cause.kind is CauseKind.INSTRUCTION_WORDS
            alike[cause.kind, cause.facts[0] if is_of_words else cause.facts[0].subject][cause] = None
    causes = [first._replace(more=len(others)) for first, *others in alike.values()][:_MOST]
    if old.isa == new.isa and (arrangement := _arrangement(old, new)):
        causes.append(arrangement)
    return causes if causes or is_explained else [Cause(CauseKind.DATA_FLOW)]


def of_lone_numbers(old: Function, new: Function) -> list[Cause]:
    """Where opcodes differ too, a changed number is sure only if one instruction of its opcode went and one came."""
    gone, come = _surplus(old, new)
    lone = [(shapes[0], come[opcode][0]) for opcode, shapes in gone.items() if len(shapes) == len(come[opcode]) == 1]
    found = [cause for both in lone for cause in _between(*both, old.isa)] if len(lone) == 1 else []
    return found if [cause.kind for cause in found] in ([CauseKind.CONSTANT], [CauseKind.OFFSET]) else []


def of_minor(old: Function, new: Function) -> list[Cause]:
    """What differs between two functions that are the same computation."""
    before, after = (shapes_without_padding(each) for each in (old, new))
    kinds = []
    if old.isa == "llvm":
        spelled = [Counter(canonical(shape, "llvm") for shape in shapes) for shapes in (before, after)]
        if spelled[0] != spelled[1] or canonical_ir.header(old) != canonical_ir.header(new):
            kinds.append(CauseKind.INFERRED_FLAGS)
        if not kinds or [each.opcode for each in before] != [each.opcode for each in after]:
            kinds.append(CauseKind.OPERAND_ORDER)
    else:
        spelled = [Counter(canonical(shape, old.isa) for shape in shapes) for shapes in (before, after)]
        if spelled[0] != spelled[1]:
            kinds.append(CauseKind.REGISTERS)
        if not kinds or [each.opcode for each in before] != [each.opcode for each in after]:
            kinds.append(CauseKind.INSTRUCTION_ORDER)
    return list(map(Cause, kinds))


def _replaced(kind: CauseKind, was: str, now: str) -> Cause:
    return in_text(_readable(was), _readable(now)).as_cause(kind)


def _exchange(subject: str | None, gone: list[str], come: list[str]) -> tuple[Fact, ...]:
    return (*(Fact(subject, old=each) for each in gone), *(Fact(subject, new=each) for each in come))


def _readable(text: str) -> str:
    """Eight bytes that spell a short decimal are a double."""
    if re.fullmatch(r"0x[0-9A-Fa-f]{16}", text):
        number = repr(struct.unpack(">d", bytes.fromhex(text[2:]))[0])
        return number if len(number) <= 12 and "e" not in number and "n" not in number else text
    return text


def _contents(function: Function) -> defaultdict[CauseKind, dict[Referent, None]]:
    found: defaultdict[CauseKind, dict[Referent, None]] = defaultdict(dict)
    for shape in dict.fromkeys(function.shapes):
        for name in shape.anonymous:
            referent = function.referents.get(name)
            is_callee = referent is not None and referent.kind == referents.FUNCTION and shape.call is not None
            if referent is not None and referent.kind in _KINDS and not is_callee:  # calls have causes of their own
                found[_KINDS[referent.kind]][referent] = None
    return found


def _attributes(attributes: list[str]) -> list[str]:
    """Each target feature counts as an attribute of its own."""
    found = []
    for attribute in attributes:
        name, _, value = attribute.partition(" = ")
        found += value.strip('"').split(",") if name == '"target-features"' else [attribute.replace(" ", "")]
    return found


def _words(kind: CauseKind, opcode: str | None, before: list[str], after: list[str]) -> Iterator[Cause]:
    gone, come = list(Counter(before) - Counter(after)), list(Counter(after) - Counter(before))
    if gone or come:
        yield Cause(kind, _exchange(opcode, gone, come))
    elif before != after and kind is not CauseKind.ATTRIBUTES:  # only their order differs
        yield cause_of(kind, subject=opcode)


def _replacements(old: Function, new: Function) -> Iterator[tuple[Shape, Shape]]:
    """The instructions that differ in more than their registers, paired by opcode and order."""
    gone, come = _surplus(old, new)
    for opcode, shapes in gone.items():
        yield from dict.fromkeys(zip(shapes, come[opcode], strict=False))


def _surplus(old: Function, new: Function) -> list[defaultdict[str, list[Shape]]]:
    """For each side, by opcode, the instructions that the other side lacks."""
    keys = [{shape: loose_key(shape, each.isa) for shape in set(each.shapes)} for each in (old, new)]
    counts = [Counter(map(key.get, each.shapes)) for key, each in zip(keys, (old, new), strict=True)]
    sides: list[defaultdict[str, list[Shape]]] = []
    for side, function in enumerate((old, new)):
        surplus = counts[side] - counts[1 - side]
        sides.append(defaultdict(list))
        for shape in function.shapes:
            if surplus[keys[side][shape]] > 0 and shape.opcode != "nop":
                surplus[keys[side][shape]] -= 1
                sides[side][shape.opcode].append(shape)
    return sides


def _between(old: Shape, new: Shape, isa: str) -> Iterator[Cause]:
    if old.call and new.call and old.call.callee != new.call.callee and not _is_intrinsic(old):
        return  # the calls have a cause of their own
    if isa == "llvm":
        before, after = (_IR_WORD.findall(canonical_ir.essence(each)) for each in (old, new))
        changed = [(was, now) for was, now in zip(before, after, strict=False) if was != now]
        if len(before) == len(after) and all(_NUMBER.fullmatch(word) for both in changed for word in both):
            kind = _IR_NUMBERS.get(old.opcode, CauseKind.CONSTANT)
            yield from (_replaced(kind, was, now) for was, now in changed)
        else:
            yield from _words(CauseKind.INSTRUCTION_WORDS, old.opcode, before, after)
    elif old.flags != new.flags or [each.kind for each in old.operands] != [each.kind for each in new.operands]:
        yield _other_form(old, new)
    else:
        found = [
            cause for both in zip(old.operands, new.operands, strict=True) if (cause := _operand(*both, old, new, isa))
        ]
        yield from found or [_other_form(old, new)]


def _is_intrinsic(shape: Shape) -> bool:
    return shape.call is not None and (shape.call.callee or "").startswith("llvm.")


def _other_form(old: Shape, new: Shape) -> Cause:
    was, now = (shape.text.replace(SLOT, "...") for shape in (old, new))
    return cause_of(CauseKind.INSTRUCTION_FORM, was, now, subject=old.opcode)


def _operand(was: Operand, now: Operand, old: Shape, new: Shape, isa: str) -> Cause | None:
    if old.reaches_place and new.reaches_place and was.kind == now.kind == "memory":
        return None  # its referent has a cause of its own
    target = target_of(isa)
    stack_pointers = target.stack_pointers
    symbols = [
        "a constant" if each.symbol in shape.anonymous else each.symbol and stable(each.symbol)
        for each, shape in ((was, old), (now, new))
    ]
    if symbols[0] != symbols[1]:
        return _replaced(CauseKind.SYMBOL, symbols[0] or "none", symbols[1] or "none")
    if was.value != now.value and was.value is not None and now.value is not None:
        is_frame = old.operands[0].register in stack_pointers
        return cause_of(CauseKind.STACK_ADJUSTMENT if is_frame else CauseKind.CONSTANT, was.value, now.value)
    if was.displacement != now.displacement and was.displacement is not None and now.displacement is not None:
        if was.base in stack_pointers or now.base in stack_pointers:
            return Cause(CauseKind.STACK_SLOTS)
        kind = CauseKind.CONSTANT if old.opcode == target.load_address else CauseKind.OFFSET
        return cause_of(kind, was.displacement, now.displacement)
    return None


def _arrangement(old: Function, new: Function) -> Cause | None:
    """What can be said of how the same instructions are put together."""
    before, after = (shapes_without_padding(each) for each in (old, new))
    calls = [[stable(each.call.callee or "") for each in shapes if each.call] for shapes in (before, after)]
    if calls[0] != calls[1] and sorted(calls[0]) == sorted(calls[1]):
        return Cause(CauseKind.CALL_ORDER)
    if [each.opcode for each in before] != [each.opcode for each in after]:
        return Cause(CauseKind.BLOCK_ORDER) if _outline(old) != _outline(new) else None
    tables = [
        [table.identity() for table in each.referents.values() if table.kind == referents.TABLE] for each in (old, new)
    ]
    if sorted(tables[0]) != sorted(tables[1]):
        return Cause(CauseKind.JUMP_TABLE)
    if branch_targets(old) != branch_targets(new):
        return Cause(CauseKind.BRANCH_TARGETS)
    differing = [both for both in zip(_inputs(old), _inputs(new), strict=True) if both[0] != both[1]]
    if len(differing) == 1 and differing[0][0][1] == differing[0][1][1][::-1]:
        return cause_of(CauseKind.SWAPPED_OPERANDS, subject=differing[0][0][0])
    return None


def _inputs(function: Function) -> Iterator[tuple[str, list[object]]]:
    """Each instruction's opcode, and the last two registers or values that it names."""
    for idx, shape in enumerate(function.shapes):
        if function.refs:
            yield shape.opcode, json.loads(function.refs[idx] or "[]")[-2:]
        elif shape.opcode != "nop":
            yield shape.opcode, [each.register for each in shape.operands[-2:]]


def _outline(function: Function) -> list[list[int]] | None:
    """None with padding, which makes blocks of its own."""
    return None if any(shape.opcode == "nop" for shape in function.shapes) else function.successors
