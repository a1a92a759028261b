"""Macros and the preprocessor. Neither is expanded: the file is read as written, and what they hide is reported."""

import re
from typing import Final

from codegendb.ingest import isa as isas
from codegendb.ingest.readers.assembly.builder import Builder
from codegendb.ingest.rows.output import Output

# # define SIZE 16
_PREPROCESSOR: Final = re.compile(
    r"\s*#\s*(define|undef|include|if|ifdef|ifndef|elif|else|endif|error|pragma)\b\s*(.*)"
)
# What follows `#define`: `L(name) .L##name`
_DEFINITION: Final = re.compile(r"(\w+)(.*)")
# ENTRY (memcpy)
_CALL: Final = re.compile(r"([A-Za-z_]\w*)\s?\(\s*([\w.$]*).*\)")
# The names that the C libraries, kernels and runtimes give to the macros that open a function: `ENTRY_P2ALIGN`.
_OPENERS: Final = re.compile(
    r"(?:\w*_)?(?:ALT)?ENTRY[A-Z0-9_]*|LEAF|NESTED|PSEUDO|SYM_(?:TYPED_)?(?:FUNC|CODE)_START\w*"
    r"|DEFINE_COMPILERRT_\w*FUNCTION|DEFINE_LIBUNWIND_FUNCTION|FUNC(?:TION)?(?:_START|_BEGIN)?|function|func"
)
# `END`, `SYM_FUNC_END`
_CLOSERS: Final = re.compile(r"(?:PSEUDO_)?END(?:PROC|_\w*FUNC\w*)?|SYM_(?:FUNC|CODE)_END|FUNC(?:TION)?_END|endfunc")
# /* as in C */
_COMMENT: Final = re.compile(r"/\*.*?(?:\*/|$)")
# The `add` and `len` of `add len, %rax`.
_WORD: Final = re.compile(r"(?<![\w.$%])[A-Za-z_]\w*")
# glibc's `L(loop)`
_LOCAL_LABEL: Final = re.compile(r"\bL\((\w+)\)")
_WARNINGS: Final = {
    "include": "included files are not read, so the code and macros in them are missing",
    "if": "conditions are not evaluated, so the code of every branch is stored",
}


class Macros:
    def __init__(self, builder: Builder, out: Output) -> None:
        self.are_used = builder.unit.conventions.has_macros
        self.registers: dict[str, str] = {}  # from `#define name register` and `name .req register`
        self._builder = builder
        self._isa = builder.unit.conventions.isa
        self._bodies = builder.unit.macros
        self._out = out
        self._warned: set[str] = set()
        self._name = ""
        self._body: list[str] = []
        self._depth = 0
        self._is_continued = False
        self._function = ""

    def is_defining(self) -> bool:
        return self._depth > 0 or self._is_continued

    def preprocess(self, line: str, number: int) -> bool:
        """Takes the line if it is the preprocessor's."""
        if not self._is_continued:
            found = _PREPROCESSOR.match(line)
            if found is None or self._depth:
                return False
            line = found[2]
            definition = _DEFINITION.match(line) if found[1] == "define" else None
            self._name, line = ("", "") if definition is None else (definition[1], definition[2])
            self._is_continued = found[2].endswith("\\")
            if found[1] == "include" or found[1].startswith("if"):
                self.note(found[1], number)
        else:
            self._is_continued = line.rstrip().endswith("\\")
        self._body.append(line.rstrip("\\ \t"))
        if not self._is_continued:
            self._define()
        return True

    def open(self, arguments: str) -> None:
        """.macro name [parameters]"""
        self._name = re.split(r"[\s,]", arguments, maxsplit=1)[0]
        self._depth = 1
        self._body.append(arguments)
        self.are_used = True

    def record(self, statement: str) -> None:
        """Takes a statement between `.macro` and `.endm`."""
        word = statement.split(None, 1)[0].lower()
        self._depth += (word == ".macro") - (word in (".endm", ".endmacro") or statement.endswith(" .endm"))
        self._body.append(statement)
        if not self._depth:
            self._define()

    def _define(self) -> None:
        if self._name:
            body = " ".join(_COMMENT.sub(" ", " ".join(self._body)).split())
            body = self.registers.get(body, body)
            if self._isa is not None and body.removeprefix("%") in isas.load(self._isa).registers:
                self.registers[self._name] = body
            self._bodies[self._name] = body
        self._body = []

    def note(self, keyword: str, line: int) -> None:
        """An inclusion or a condition, the assembler's or the preprocessor's."""
        self.are_used = True
        self._warn_once(_WARNINGS["if" if keyword.startswith("if") else "include"], line)

    def note_hidden(self, name: str, line: int) -> None:
        self._warn_once(f"`{name[:60]}` may hide code, since macros are not expanded", line)

    def _warn_once(self, message: str, line: int) -> None:
        if message not in self._warned:
            self._warned.add(message)
            self._out.warning(line, message)

    def bounds_function(self, statement: str, line: int) -> bool:
        """Takes a well-known macro that opens or closes a function, or that stands for an unwind directive."""
        call = _CALL.fullmatch(statement)
        if call is not None:
            macro, name = call[1], call[2]
        else:
            macro, _, rest = statement.partition(" ")
            name = re.split(r"[ ,]", rest, maxsplit=1)[0]
        if name and _OPENERS.fullmatch(macro):
            self._function = name
            declaration = self._builder.unit.declare(name)
            declaration.kind = "function"
            if "LOCAL" not in macro and macro.isupper():
                declaration.linkage = "weak" if "WEAK" in macro else "global"
            self._builder.label(name, line)
        elif _CLOSERS.fullmatch(macro):
            self._builder.end_function(name or self._function, line)
        elif not macro.lower().startswith("cfi_"):
            return False
        self._warn_once(f"`{macro}` is taken by its name to hold no code: macros are not expanded", line)
        return True

    def is_use(self, statement: str) -> bool:
        word = _WORD.match(statement)
        return word is not None and (word[0] in self._bodies or statement[word.end() : word.end() + 1] == "(")

    def respell(self, statement: str) -> str:
        """The statement with its registers' own names, and with glibc's `L(name)` as the label that it stands for."""
        if "L(" in statement:
            statement = _LOCAL_LABEL.sub(r".L\1", statement)
        if self.registers:
            mnemonic, space, operands = statement.partition(" ")
            statement = mnemonic + space + _WORD.sub(lambda word: self.registers.get(word[0], word[0]), operands)
        return statement

    def names_in(self, statement: str) -> tuple[str, ...]:
        """The macros whose bodies count with the statement."""
        words = dict.fromkeys(_WORD.findall(statement))
        return tuple([word for word in words if word in self._bodies and word not in self.registers])
