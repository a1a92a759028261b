"""The quick way through metadata as LLVM prints it. Nodes that differ only in numbers and strings share a form."""

import re
from functools import lru_cache
from typing import Final, NamedTuple

from codegendb.model.canonical_ir import unescape
from codegendb.model.records import compact_json

# The kinds that lead to a source line, without their prefix, which was MD before it was DI.
BLOCK_KINDS: Final = ("LexicalBlock", "LexicalBlockFile", "CommonBlock")
DEBUG_KINDS: Final = frozenset({*BLOCK_KINDS, "Location", "Subprogram", "File", "CompileUnit"})

NUMBER_SLOT: Final = "\x02"  # a string leaves one quote
_N: Final = NUMBER_SLOT
_LONGEST_CACHED: Final = 1024

# Led by a digit, which the search finds quickly, and only then looking at what stands before it.
_NUMBER: Final = re.compile(r"([0-9](?<=[ !-].)(?:(?<=0)|[0-9]{0,9}+))(?![\w.])", re.ASCII)
_LINE: Final = re.compile(rf"!{_N} = (distinct )?!(?:([A-Za-z]++)\((.*)\)|\{{(.*)\}})")
_ITEM: Final = re.compile(
    rf"(?:(\w++): )?(?:(!{_N})|(!?\")|(?:i\d++ )?(-?{_N}|-?[1-9]\d{{0,19}}|true|false|null)"
    rf"|([A-Z]\w*+(?: \| \w++)*|!DIExpression\([\w, {_N}]{{0,512}}+\)))(?:, (?!\Z)|\Z)",
    re.ASCII,
)


class Form(NamedTuple):
    kind: str
    is_distinct: int
    numbers: int  # how many it takes, the node's own first
    strings: int
    # For `str.format`, which is given the numbers and then the strings.
    fields: str
    links: str | None
    link_places: list[tuple[str, int]]  # the field, and which of the numbers it holds
    bears_on_code: bool  # it may give a source line or the contents of an attachment


def cut(text: str) -> tuple[list[str], list[str], list[str]] | None:
    """The lines less their numbers and strings, the numbers, and the strings as they stand within JSON's quotes."""
    parts = text.split('"')
    strings = parts[1::2]
    joined = "".join(strings)
    if "\n" in joined or _N in text or len(parts) % 2 == 0:
        return None
    if not joined.isprintable():
        strings = [_in_json(string) for string in strings]
    elif "\\" in joined:
        strings = [_in_json(string) if "\\" in string else string for string in strings]
    parts = _NUMBER.split('"'.join(parts[::2]))
    return _N.join(parts[::2]).split("\n"), parts[1::2], strings


def _in_json(string: str) -> str:
    return compact_json(unescape(string))[1:-1]


def form_of(line: str) -> Form | None:
    """The form of a line from `cut`, or None if it needs the full grammar."""
    return _cached_form(line) if len(line) < _LONGEST_CACHED else _form(line)


@lru_cache(maxsize=8192)
def _cached_form(line: str) -> Form | None:
    return _form(line)


def _form(line: str) -> Form | None:
    match = _LINE.fullmatch(line)
    if match is None:
        return None
    is_tuple, numbers = match[2] is None, line.count(_N)
    arguments = match[4] if is_tuple else match[3]
    fields: list[str] = []
    places: list[tuple[str, int]] = []
    number, string, at = 1, numbers, 0
    while at < len(arguments):
        item = _ITEM.match(arguments, at)
        if item is None or is_tuple != (item[1] is None):
            return None
        at = item.end()
        if item[2]:
            places.append((item[1] or str(len(fields)), number))
            number += 1
            value = "null"
        elif item[3]:
            value = f'"{{{string}}}"'
            string += 1
        else:
            value = item[4] or f'"{item[5]}"'
            for _ in range(value.count(_N)):
                value = value.replace(_N, f"{{{number}}}", 1)
                number += 1
        if is_tuple or not item[2]:
            fields.append(value if is_tuple else f'"{item[1]}":{value}')
    if is_tuple:
        targets = {field: f"{{{place}}}" for field, place in places}
        links = "[" + ",".join([targets.get(str(position), "null") for position in range(len(fields))]) + "]"
    else:
        links = "{{" + ",".join([f'"{field}":{{{place}}}' for field, place in places]) + "}}"
    shown = f"[{','.join(fields)}]" if is_tuple else "{{" + ",".join(fields) + "}}"
    kind = match[2] or "tuple"
    is_declaration = "spFlags" in arguments and "DISPFlagDefinition" not in arguments
    bears = arguments[:2] not in ("!" + _N, "nu") if is_tuple else kind[2:] in DEBUG_KINDS and not is_declaration
    return Form(kind, int(bool(match[1])), numbers, string - numbers, shown, links if places else None, places, bears)
