"""Tells from a file's first code which ISA, syntax and object format it is written for."""

import re
from collections.abc import Iterator
from typing import BinaryIO, Final, NamedTuple

from codegendb.ingest import isa as isas
from codegendb.ingest.isa.base import BadInstruction, Dialect
from codegendb.ingest.isa.common.syntax import Syntax
from codegendb.ingest.machine.detect import detect
from codegendb.ingest.machine.shapes import decoder
from codegendb.ingest.readers.assembly import foreign
from codegendb.ingest.readers.assembly.lexer import ASSIGNMENT, LABEL, Lexer, single_spaced
from codegendb.ingest.readers.assembly.source import Source
from codegendb.ingest.readers.job import NotOurs, ReadError

_SAMPLED_STATEMENTS: Final = 100
_MOST_STATEMENTS: Final = 2000
_SAMPLED_OTHER_LINES: Final = 400
_SAMPLED_WIDTH: Final = 200

_PAYLOAD: Final = re.compile(
    r"\s*\.(?:byte|short|value|long|quad|[xh]?word|string|asci[iz]|zero|[us]leb128|loc)\s|\.L\w+:$"
)
_MACROS: Final = re.compile(
    r"(?m)^[ \t]*(?:#[ \t]*(?:include[ \t]*[<\"]|define |ifn?def )|\.(?:macro|include|irpc?)\s|\w+\s+\.req\s)"
)
_DEFINED: Final = re.compile(r"(?:\.macro|#[ \t]*define)[ \t]+(\w+)")
_REGISTER_NAME: Final = re.compile(
    r"(?m)^[ \t]*(?:#[ \t]*define[ \t]+)?(\w+)[ \t]+(?:\.req[ \t]+)?(%\w+|[a-z]\d+)\s*?(?:$|/|@)"
)
# What starts an instruction, and not the use of a macro.
_MNEMONIC: Final = re.compile(
    r"(?!(?:end)?func(?:tion)?\b)([a-z][a-z0-9.]*|[A-Z]{1,5}(?= \S+,))(?:,\w+)?(?: (?!\(\w*\)$)|$)"
)
_DIRECTIVE: Final = re.compile(
    r"(?m)^[ \t]*\.(?:text|data|section|globa?l|file|type|(?:p2|b)?align|cfi_startproc|byte|long|quad|word|macro)\b"
)
_ANY_DIRECTIVE: Final = re.compile(r"(?m)^[ \t]*(\.\w+)")
_FLAVOURS: Final = {
    "macho": re.compile(
        r"(?m)^[ \t]*\.(?:section\s+__[A-Z]+\s*,|build_version\s|\w+_version_min\s|subsections_via|zerofill\s)"
    ),
    "coff": re.compile(r"(?m)^[ \t]*\.(?:def\s|seh_proc\s|section\s+\.(?:rdata|drectve))"),
    "elf": re.compile(r"(?m)^[ \t]*\.(?:type\s.*[@%]|size\s|section\s+\"?\.(?:note|rodata))"),
}
_PASTED_MACHO: Final = re.compile(r"(?m)^LBB\d+_\d+:|@(?:GOT)?PAGE|^; %bb\.|:\s+; @|\.globa?l\s+_main\b")
# LLVM writes these in ELF assembly only for ISAs that are not read.
_SEMICOLON_COMMENT: Final = re.compile(r"; -- Begin function ")
_LLVM_COMMENTS: Final = re.compile(r"-- Begin function |(?:#|//|@|;) (?:%bb\.|BB#)\d")
_NO_SYNTAX: Final = Syntax(word_bytes=None)


class Conventions(NamedTuple):
    isa: str | None  # None for a file with no code and no hint
    syntax: Syntax
    dialect: Dialect
    flavour: str | None  # "elf", "macho" or "coff"; a pasted loop does not say
    comment_marks: tuple[str, ...]
    local_prefixes: tuple[str, ...]
    has_macros: bool
    tells_spills: bool

    def target(self) -> str | None:
        if self.isa is None or self.flavour is None:
            return None
        return f"{self.syntax.architectures.get(self.dialect.bits, self.isa)}-{self.flavour}"


def sniff(file: BinaryIO, suffix: str, forced: str | None) -> Conventions:
    """Raises NotOurs for another ISA or assembler, and ReadError for what is not assembly."""
    head, statements = _sample(file)
    language = foreign.declared(head)
    if language is not None and forced is None:
        raise NotOurs(f"{language} assembly is not supported")
    has_macros = _MACROS.search(head) is not None
    isa, dialect = _instruction_set(head, statements, forced, has_macros)
    syntax = _NO_SYNTAX if isa is None else isas.load(isa).syntax
    directives = set(_ANY_DIRECTIVE.findall(head))
    flavour = _flavour(head, directives, syntax)
    is_apple = flavour == "macho" or (flavour is None and _PASTED_MACHO.search(head) is not None)
    if flavour == "elf" and forced is None and _SEMICOLON_COMMENT.search(head):
        raise _unknown_isa()
    marks = ("//", *syntax.comment_marks, *(syntax.macho_comment_marks if is_apple else ()))
    if _DIRECTIVE.search(head) is None:
        marks += syntax.excerpt_comment_marks.get(dialect.syntax, ())
    if any(syntax.syntax_directives.get(each) == dialect.syntax for each in directives):
        dialect = dialect._replace(syntax=syntax.first_syntax)  # until the directive comes
    prefixes: tuple[str, ...] = (".L", "..")  # the second is Intel's compiler's
    if is_apple:
        prefixes += ("L", "l")
    elif flavour == "coff":
        prefixes += ("$", *syntax.coff_local_prefixes.get(dialect.bits, ()))
    tells_spills = _LLVM_COMMENTS.search(head) is not None
    has_macros = has_macros or suffix in (".S", ".sx")
    return Conventions(isa, syntax, dialect, flavour, marks, prefixes, has_macros, tells_spills)


def _sample(file: BinaryIO) -> tuple[str, list[str]]:
    """The first lines that are not data, and the distinct statements among them that may be instructions."""
    lexer = Lexer(("//", "# ", "##", "@ ", ";"))
    head: list[str] = []
    statements: dict[str, None] = {}
    is_continued, seen = False, 0
    for line in _outside_debug_sections(Source(file, 1 << 14)):
        if len(head) > 20 and _PAYLOAD.match(line) and "/*" not in line and not lexer.in_comment:
            continue
        is_hidden, is_continued = lexer.in_comment or is_continued, line.endswith("\\")
        found = [text for each in lexer.split(line)[0] if (text := _instruction(each[:_SAMPLED_WIDTH]))]
        if is_hidden:
            continue
        statements.update(dict.fromkeys(found[:_SAMPLED_STATEMENTS]))
        seen += len(found)
        if found or len(head) < _SAMPLED_OTHER_LINES + seen or _DIRECTIVE.match(line):
            head.append(line[:_SAMPLED_WIDTH])
        if len(statements) >= _SAMPLED_STATEMENTS or seen >= _MOST_STATEMENTS:
            break
        if len(head) > 8 * _SAMPLED_OTHER_LINES:
            del head[2 * _SAMPLED_OTHER_LINES : -2 * _SAMPLED_OTHER_LINES]
    file.seek(0)
    return "\n".join(head), list(statements)


def _outside_debug_sections(source: Source) -> Iterator[str]:
    in_debug = False
    while (batch := source.after_payload() if in_debug else source.batch()) is not None:
        yield from batch[1]
        last = batch[1][-1].lstrip()
        if last.startswith((".section", ".text", ".data", ".p")):
            in_debug = ".debug" in last or "__DWARF" in last


def _instruction(statement: str) -> str:
    while (label := LABEL.match(statement)) is not None:
        statement = statement[label.end() :]
    if statement.startswith((".", "@", "/")) or statement.endswith(":") or ASSIGNMENT.match(statement):
        return statement if re.match(r"[rwp]\d+ = ", statement) else ""
    return single_spaced(statement)


def _instruction_set(
    head: str, statements: list[str], forced: str | None, has_macros: bool
) -> tuple[str | None, Dialect]:
    hint = forced or _hinted(head)
    if has_macros:
        statements = _less_macros(head, statements)
    found = detect(statements, forced)
    if found is not None and hint is not None and hint != found.isa and found.share < 0.5:
        found = detect(statements, hint) or found
    isa = hint if found is None else found.isa
    if isa is None and statements and ("function" in head if has_macros else _DIRECTIVE.search(head)):
        isa = _weakly_hinted(head)  # there are only statements such as `ret`
    dialect = _dialect(isa, None if found is None else found.dialect, head, statements)
    if forced is not None or not statements:
        return isa, dialect

    known = 0 if isa is None else sum([_is_known(isa, dialect, each) for each in statements]) / len(statements)
    evidence = 0 if found is None else found.share
    if known < 0.9 or evidence < 0.2:
        name, share = foreign.likeliest(statements)
        if share > evidence / 2 and share >= 0.05:
            raise NotOurs(f"{name} assembly is not supported")
    if isa is not None and (
        isa == hint or known >= 0.9 or (evidence and known + evidence >= (0.7 if has_macros else 0.9))
    ):
        return isa, dialect
    if has_macros and evidence < 0.1 and len(statements) < 3:
        return None, dialect
    if has_macros or _DIRECTIVE.search(head):
        raise _unknown_isa()
    raise ReadError("this does not look like assembly; if it is, name the instruction set with --isa", 1)


def _less_macros(head: str, statements: list[str]) -> list[str]:
    """The statements that are no macros, with the names that stand for registers replaced and other names as 0."""
    defined = dict.fromkeys(_DEFINED.findall(head), "0")
    defined.update(_REGISTER_NAME.findall(head))

    def value(word: re.Match[str]) -> str:
        return defined.get(word[0], "0" if "_" in word[0] and word[0].isupper() else word[0])

    kept = [each for each in statements if (word := _MNEMONIC.match(each)) and word[1] not in defined]
    return [
        re.sub(r"L\((\w+)\)", r".L\1", re.sub(r"\b[A-Za-z_]\w*", value, each)) for each in kept if ".req" not in each
    ]


def _unknown_isa() -> NotOurs:
    return NotOurs(f"the instruction set seems to be none of {', '.join(isas.NAMES)}; --isa overrides this")


def _hinted(head: str) -> str | None:
    """The rarest ISA is asked first, since its files also hold what commoner ones take for their own."""
    hints = {name: isas.load(name).syntax.hint for name in reversed(isas.NAMES)}
    return next((name for name, hint in hints.items() if hint is not None and hint.search(head)), None)


def _weakly_hinted(head: str) -> str | None:
    syntaxes = {name: isas.load(name).syntax for name in isas.NAMES}
    names = [name for name, each in syntaxes.items() if each.weak_hint is not None and each.weak_hint.search(head)]
    return next(iter(names or [name for name, each in syntaxes.items() if each.may_lack_hints]), None)


def _dialect(name: str | None, seen: Dialect | None, head: str, statements: list[str]) -> Dialect:
    if name is None:
        return Dialect()
    isa = isas.load(name)
    bits = isa.target.bits if isa.syntax.bits_of is None else isa.syntax.bits_of(head, statements)
    return Dialect(bits, ("" if seen is None else seen.syntax) or isa.syntax.first_syntax)


def _flavour(head: str, directives: set[str], syntax: Syntax) -> str | None:
    told = {syntax.format_directives.get(each) for each in directives}
    return next((name for name, pattern in _FLAVOURS.items() if name in told or pattern.search(head)), None)


def _is_known(isa: str, dialect: Dialect, statement: str) -> bool:
    decoding = decoder(isa, dialect)
    if statement.lower() in decoding.isa.syntax.prefixes:
        return True
    for mark in decoding.isa.syntax.comment_marks:
        statement = statement.partition(mark)[0].strip() or statement
    try:
        return decoding.decode(statement).category is not None
    except BadInstruction:
        return False
