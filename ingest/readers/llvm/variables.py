"""Global variables, aliases and ifuncs."""

from typing import Final, NamedTuple

from codegendb.ingest.limits import VALUE_CHARACTERS
from codegendb.ingest.readers.llvm import types, values
from codegendb.ingest.readers.llvm.headers import LINKAGES, trailing_attribute
from codegendb.ingest.readers.llvm.lexer import Cursor
from codegendb.ingest.readers.llvm.referents import Skeleton, outline
from codegendb.model import referents
from codegendb.model.ir_tokens import bare, spelled, unescape, word_set
from codegendb.model.records import Symbol
from codegendb.model.symbol_names import is_compilers_constant, stable

_KINDS: Final = {"global": "data", "constant": "data", "alias": "alias", "ifunc": "ifunc"}
_CONTENTS: Final = {"global": referents.VARIABLE, "constant": referents.CONSTANT}
# Inferred, or the default.
_UNCOUNTED: Final = word_set("unnamed_addr local_unnamed_addr dso_preemptable default")


class Variable(NamedTuple):
    name: str  # with its sigil
    symbol: Symbol  # still without size and fingerprint
    contents: Skeleton | None  # what code that names an anonymous constant sees of it
    placement: str  # what else counts for the symbol itself
    groups: list[str]
    attachments: list[tuple[str, str]]
    line: int
    is_constant: bool  # and no other file may replace it


def read_variable(cursor: Cursor) -> Variable:
    """name '=' attribute* ('global' | 'constant' | 'alias' | 'ifunc') type [constant] (',' option)* attribute*"""
    line, name = cursor.line(), spelled(cursor.take())
    cursor.expect("=")
    before: list[str] = []
    while cursor.peek() not in _KINDS:
        if not values.starts_attribute(cursor.peek()):
            raise cursor.expected("'global', 'constant', 'alias' or 'ifunc'")
        before.append(values.read_attribute(cursor))
    word = cursor.take()
    if cursor.peek() in LINKAGES:  # where an alias had it before 3.6
        before.append(cursor.take())
    linkage = next((attribute for attribute in before if attribute in LINKAGES), "external")
    type: str | None
    value: str | None = None
    if _KINDS[word] != "data":
        type, value = _target(cursor)
    else:
        type = types.read_type(cursor)
        is_import = linkage == "external" and ("external" in before or "dllimport" in before)
        if not is_import and linkage != "extern_weak":
            value = _constant(cursor)
    options, attachments = _options(cursor)
    section = next((unescape(option[9:-1]) for option in options if option.startswith("section ")), None)
    plain = bare(name)
    is_anonymous = _KINDS[word] == "data" and value is not None
    # Link-time optimisation exports constants that were private.
    is_anonymous &= "private" in linkage or is_compilers_constant(plain)
    shown = value and (bare(value) if _KINDS[word] != "data" and value[0] == "@" else value[:VALUE_CHARACTERS])
    symbol = Symbol(plain, _KINDS[word], value is not None, linkage, section, type, None, shown, None, is_anonymous)

    counted = [option for option in options if option[0] != "#" and not option.startswith("comdat")]
    counted += [attribute for attribute in before if attribute.startswith(("thread_local", "addrspace"))]
    if word == "global" and is_anonymous and not plain.isdecimal():
        counted.append(f'"{stable(plain).replace(chr(34), "")}"')  # two variables may start alike and still be two
    contents = None if value is None else _contents(word, type, value, counted)
    placement = " ".join([linkage, *[each for each in before if each not in _UNCOUNTED and each not in LINKAGES]])
    groups = [option for option in options if option[0] == "#"]
    is_constant = word == "constant" and linkage not in ("weak", "linkonce")
    return Variable(name, symbol, contents, placement, groups, attachments, line, is_constant)


def _constant(cursor: Cursor) -> str:
    start = cursor.at
    values.skip_constant(cursor)
    return cursor.text(start)


def _target(cursor: Cursor) -> tuple[str | None, str]:
    """[type ','] (type constant | expression); before 3.8 the alias had no type of its own."""
    if not types.starts_type(cursor):
        return None, _constant(cursor)
    type = types.read_type(cursor)
    if not cursor.accept(","):
        pointer = types.pointee_and_space(type)
        return pointer[0] if pointer else None, _constant(cursor)
    if types.starts_type(cursor):
        types.read_type(cursor)
    return type, _constant(cursor)


def _options(cursor: Cursor) -> tuple[list[str], list[tuple[str, str]]]:
    options: list[str] = []
    attachments: list[tuple[str, str]] = []
    while True:
        has_comma = cursor.accept(",")
        if has_comma and values.starts_attachment(cursor):
            attachments.append(values.read_attachment(cursor))
        elif (option := trailing_attribute(cursor)) is not None:
            options.append(option)
        elif has_comma:
            raise cursor.expected("a property of the symbol")
        else:
            return options, attachments


def _contents(word: str, type: str | None, value: str, options: list[str]) -> Skeleton:
    if word == "constant" and value[0] == "c" and value.endswith('\\00"'):
        options = [option for option in options if option != "align 1"]
        return outline(referents.STRING, ", ".join([value[1:-4] + '"', *options]))
    return outline(_CONTENTS.get(word, referents.SYMBOL), ", ".join([f"{type or ''} {value}", *options]))
