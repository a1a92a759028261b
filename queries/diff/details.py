"""Causes that lie in the details: constants, attributes, and operands where the opcodes stay the same."""

import json
import re
import struct
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Final

from codegendb.model import referents
from codegendb.model.canonical import ir as canonical_ir
from codegendb.model.canonical.fingerprint import canonical, shapes_without_padding
from codegendb.model.records import SLOT, Function, Operand, Shape
from codegendb.model.referents import Referent
from codegendb.model.symbol_names import stable
from codegendb.model.targets import target_of
from codegendb.queries.diff.constants import in_text, where_differs
from codegendb.queries.diff.keys import branch_targets, loose_key
from codegendb.queries.diff.records import SAME_INSTRUCTIONS, Cause
from codegendb.queries.diff.wording import code, listed

_NOUNS: Final = {
    referents.STRING: "string",
    referents.CONSTANT: "constant",
    referents.VARIABLE: "static variable",
    referents.SYMBOL: "symbol",
    referents.FUNCTION: "function",
    referents.TYPE: "type",
    referents.METADATA: "metadata operand",
    referents.MACRO: "macro expansion",
}
# align 8, "probe-stack", byval (%struct.S), nounwind
_IR_WORD: Final = re.compile(r'align \d+|"[^"]*"|(?:allocsize|allockind|byval|sret) \([^()]*\)|[^\s,()]\S*')
# -3, 0x3FF0000000000000, true
_NUMBER: Final = re.compile(r"-?\d+|0x[0-9A-F]+|true|false")
_MOST: Final = 3  # causes of this kind for one function; more would hide the weightier ones


def of_data(old: Function, new: Function) -> Iterator[Cause]:
    """The anonymous strings, constants and types that the code names."""
    before, after = _contents(old), _contents(new)
    for noun in dict.fromkeys(_NOUNS.values()):
        gone = [each for each in before[noun] if each not in after[noun]]
        come = [each for each in after[noun] if each not in before[noun]]
        if len(gone) == len(come) == 1:
            yield _changed(noun, before[noun][gone[0]], after[noun][come[0]])
        elif gone and come:
            yield Cause(f"{noun}s changed ({len(gone)} gone, {len(come)} new)", f"{noun} changed")
        elif noun == "string" and (gone or come):
            words = "new string" if come else "no longer uses the string"
            yield Cause(f"{words} {listed([code(each, 40) for each in come or gone], 1)}", words.replace("the", "a"))


def of_header(old: Function, new: Function) -> Iterator[Cause]:
    if old.isa != new.isa:
        yield Cause(f"instruction set {old.isa} -> {new.isa}", "another instruction set")
    if not (old.isa == new.isa == "llvm"):
        return
    before, after = (canonical_ir.header_essence(each).split("\n") for each in (old, new))
    for noun, was, now in zip(("linkage", "section"), before, after, strict=False):
        if was != now:
            yield _replaced(noun, was or "default", now or "default")
    yield from _words("signature", _IR_WORD.findall(before[2]), _IR_WORD.findall(after[2]))
    if old.attributes is not None and new.attributes is not None:
        yield from _words("attributes", _attributes(before[3:]), _attributes(after[3:]))


def of_instructions(old: Function, new: Function, is_explained: bool) -> list[Cause]:
    """For functions with the same opcodes. Not empty unless `is_explained`."""
    found = list(dict.fromkeys(cause for pair in _replacements(old, new) for cause in _between(*pair, old.isa)))
    patterns = Counter(cause.pattern for cause in found)
    firsts = {cause.pattern: cause for cause in reversed(found)}
    causes = [
        firsts[pattern]._replace(text=firsts[pattern].text + (f", and {count - 1} more" if count > 1 else ""))
        for pattern, count in patterns.items()
    ][:_MOST]
    if old.isa == new.isa and (text := _arrangement(old, new)):
        causes.append(Cause(text, text))
    if not (causes or is_explained):
        text = f"{SAME_INSTRUCTIONS}, but the data flow may differ"
        causes.append(Cause(text, text))
    return causes


def of_lone_numbers(old: Function, new: Function) -> list[Cause]:
    """Where opcodes differ too, a changed number is sure only if one instruction of its opcode went and one came."""
    gone, come = _surplus(old, new)
    lone = [(shapes[0], come[opcode][0]) for opcode, shapes in gone.items() if len(shapes) == len(come[opcode]) == 1]
    found = [cause for both in lone for cause in _between(*both, old.isa)] if len(lone) == 1 else []
    return found if [cause.pattern for cause in found] in (["constant changed"], ["offset changed"]) else []


def of_minor(old: Function, new: Function) -> list[Cause]:
    """What differs between two functions that are the same computation."""
    before, after = (shapes_without_padding(each) for each in (old, new))
    texts = []
    if old.isa == "llvm":
        spelled = [Counter(canonical(shape, "llvm") for shape in shapes) for shapes in (before, after)]
        if spelled[0] != spelled[1] or canonical_ir.header(old) != canonical_ir.header(new):
            texts.append("only inferred flags or attributes differ")
        if not texts or [each.opcode for each in before] != [each.opcode for each in after]:
            texts.append("instructions or commutative operands reordered")
    else:
        spelled = [Counter(canonical(shape, old.isa) for shape in shapes) for shapes in (before, after)]
        if spelled[0] != spelled[1]:
            texts.append("registers or stack slots renamed")
        if not texts or [each.opcode for each in before] != [each.opcode for each in after]:
            texts.append("independent instructions reordered")
    return [Cause(text, text) for text in texts]


def _changed(noun: str, was: Referent, now: Referent) -> Cause:
    difference = where_differs(was, now)
    return Cause(f"{noun} changed{' ' if difference.startswith('at ') else ': '}{difference}", f"{noun} changed")


def _replaced(noun: str, was: str, now: str) -> Cause:
    return Cause(f"{noun} changed: {in_text(_readable(was), _readable(now), '')}", f"{noun} changed")


def _readable(text: str) -> str:
    """Eight bytes that spell a short decimal are a double."""
    if re.fullmatch(r"0x[0-9A-Fa-f]{16}", text):
        number = repr(struct.unpack(">d", bytes.fromhex(text[2:]))[0])
        return number if len(number) <= 12 and "e" not in number and "n" not in number else text
    return text


def _contents(function: Function) -> defaultdict[str, dict[str, Referent]]:
    found: defaultdict[str, dict[str, Referent]] = defaultdict(dict)
    for shape in dict.fromkeys(function.shapes):
        for name in shape.anonymous:
            referent = function.referents.get(name)
            is_callee = referent is not None and referent.kind == referents.FUNCTION and shape.call is not None
            if referent is not None and referent.kind in _NOUNS and not is_callee:  # calls have causes of their own
                found[_NOUNS[referent.kind]][referent.spelling or "zeros"] = referent
    return found


def _attributes(attributes: list[str]) -> list[str]:
    """Each target feature counts as an attribute of its own."""
    found = []
    for attribute in attributes:
        name, _, value = attribute.partition(" = ")
        found += value.strip('"').split(",") if name == '"target-features"' else [attribute.replace(" ", "")]
    return found


def _words(subject: str, before: list[str], after: list[str]) -> Iterator[Cause]:
    gone, come = list(Counter(before) - Counter(after)), list(Counter(after) - Counter(before))
    if not set("[]<>{}").isdisjoint(gone + come):
        yield Cause(f"{subject}: types changed", f"{subject}: types changed")
    elif gone and come:
        text = f"{subject}: {listed([code(each) for each in gone])} -> {listed([code(each) for each in come])}"
        yield Cause(text, f"{subject}: {code(gone[0])} -> {code(come[0])}")
    elif gone or come:
        word = "gained" if come else "lost"
        texts = [code(each) for each in come or gone]
        yield Cause(f"{subject} {word} {listed(texts)}", f"{subject} {word} {texts[0]}")
    elif before != after and subject != "attributes":
        yield Cause(f"{subject}: order changed", f"{subject}: order changed")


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
            noun = "offset" if old.opcode == "getelementptr" else "size" if old.opcode == "alloca" else "constant"
            yield from (_replaced(noun, was, now) for was, now in changed)
        else:
            yield from _words(code(old.opcode), before, after)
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
    texts = [code(shape.text.replace(SLOT, "...")) for shape in (old, new)]
    return Cause(f"{texts[0]} -> {texts[1]}", f"another form of {code(old.opcode)}")


def _operand(was: Operand, now: Operand, old: Shape, new: Shape, isa: str) -> Cause | None:
    if old.reaches_place and new.reaches_place and was.kind == now.kind == "memory":
        return None  # its referent has a cause of its own
    stack_pointers = target_of(isa).stack_pointers
    symbols = [
        "a constant" if each.symbol in shape.anonymous else each.symbol and stable(each.symbol)
        for each, shape in ((was, old), (now, new))
    ]
    if symbols[0] != symbols[1]:
        return _replaced("symbol", symbols[0] or "none", symbols[1] or "none")
    if was.value != now.value and was.value is not None and now.value is not None:
        is_frame = old.operands[0].register in stack_pointers
        return _replaced("stack adjustment" if is_frame else "constant", str(was.value), str(now.value))
    if was.displacement != now.displacement and was.displacement is not None and now.displacement is not None:
        if was.base in stack_pointers or now.base in stack_pointers:
            return Cause("stack slots moved", "stack slots moved")
        noun = "constant" if old.opcode == "lea" else "offset"
        return _replaced(noun, str(was.displacement), str(now.displacement))
    return None


def _arrangement(old: Function, new: Function) -> str | None:
    """What can be said of how the same instructions are put together."""
    before, after = (shapes_without_padding(each) for each in (old, new))
    calls = [[stable(each.call.callee or "") for each in shapes if each.call] for shapes in (before, after)]
    if calls[0] != calls[1] and sorted(calls[0]) == sorted(calls[1]):
        return "calls in another order"
    if [each.opcode for each in before] != [each.opcode for each in after]:
        return "blocks arranged differently" if _outline(old) != _outline(new) else None
    tables = [
        [table.spelling for table in each.referents.values() if table.kind == referents.TABLE] for each in (old, new)
    ]
    if sorted(tables[0]) != sorted(tables[1]):
        return "jump table changed"
    if branch_targets(old) != branch_targets(new):
        return "branch targets changed"
    differing = [both for both in zip(_inputs(old), _inputs(new), strict=True) if both[0] != both[1]]
    if len(differing) == 1 and differing[0][0][1] == differing[0][1][1][::-1]:
        return f"operands of {code(differing[0][0][0])} swapped"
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
