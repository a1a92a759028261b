"""One statement to its shape. Mnemonics, operands and plans are each worked out once and then looked up."""

import re
from typing import Final, NamedTuple

from codegendb.ingest.isa.base import BadInstruction, Dialect
from codegendb.ingest.isa.common.expression import split_operands
from codegendb.ingest.isa.x86 import aliases, att, intel, operands, plans, spelling
from codegendb.ingest.isa.x86.aliases import IntelInstruction, Rewrite
from codegendb.ingest.isa.x86.operands import Written
from codegendb.ingest.isa.x86.plans import Plan
from codegendb.ingest.isa.x86.registers import REGISTERS
from codegendb.model.cache import remember
from codegendb.model.json_text import compact_json
from codegendb.model.records import BRANCH, CALL, JUMP, Call, Operand, Shape, listed
from codegendb.model.specifiers import call_through

# `vaddps`, `xcrypt-ecb`
_MNEMONIC: Final = re.compile(r"[a-z][a-z0-9_.-]{0,39}")
# The first word of `lock; xaddl` or `{evex} vpaddd`.
_WORD: Final = re.compile(r"(\{[^{}]{1,20}\}|[^ ;/*$%({\[\"]+)[ ;/]*")
# APX's `{dfv=of,zf}`
_DEFAULT_FLAGS: Final = re.compile(r"\{(dfv=[a-z, ]*)\} ?")
# The last comma of `8(%rax,%rbx,4), %ecx`.
_COMMA: Final = re.compile(r", ?(?![^()]*\))")
_LONGEST_PLAIN: Final = 200  # past this, _COMMA's look ahead could go quadratic
_MOST_OPERANDS: Final = 6  # the five of `vpermil2ps`, and one to spare


class Mnemonic(NamedTuple):
    name: str
    opcode: str
    bits: int
    rewrite: Rewrite | None


class Decoder:
    """The caches of one dialect."""

    def __init__(self, dialect: Dialect) -> None:
        self.dialect = dialect
        self.is_intel = dialect.syntax == "intel"
        self.mnemonics: dict[str, Mnemonic] = {}
        self.operands: dict[str, Written] = {}
        self.plans: dict[str, Plan] = {}

    def decode(self, text: str) -> Shape:
        head, _, rest = text.partition(" ")
        flags: list[str] = []
        mnemonic = self.mnemonics.get(head)
        if mnemonic is None or rest.startswith("{dfv"):
            mnemonic, rest = self._mnemonic(text, flags)
        name, opcode, bits, rewrite = mnemonic
        written = self._operands(rest) if rest else []
        is_rounded = "{" in rest and any(each.rounding for each in written)
        if rewrite is not None or flags or is_rounded:
            instruction = IntelInstruction(opcode, bits, written, flags, self.dialect)
            if is_rounded:
                aliases.rounding(instruction)
            if rewrite is not None:
                rewrite(instruction)
            if flags:
                aliases.prefixes(instruction)
            opcode, bits, written, flags = instruction.opcode, instruction.bits, instruction.operands, instruction.flags

        key = f"{opcode} {bits} {flags}" if flags else f"{opcode} {bits}"
        for each in written:
            key = f"{key} {each.signature}"
        plan = self.plans.get(key)
        if plan is None:
            plan = remember(self.plans, key, plans.make(opcode, bits, written, flags, self.dialect.bits))
        roles = plan.roles
        rows: tuple[Operand, ...]
        if len(written) == 2:  # most instructions
            rows = (written[0].row(roles[0]), written[1].row(roles[1]))
        else:
            rows = tuple([each.row(role) for each, role in zip(written, roles, strict=True)])
        shape = Shape(text, opcode, name, rows)
        shape.flags, shape.category, shape.flow = plan.flags, plan.category, plan.flow
        shape.extension, shape.features, shape.vector_bits = plan.extension, plan.features, plan.vector_bits
        shape.reads, shape.writes = plan.reads, plan.writes
        if plan.has_operand_effects:
            _add_operand_effects(shape, written)
        if plan.flow in (CALL, JUMP, BRANCH) and rows:
            shape.call = _call(plan.flow, rows[0])
            if shape.call is not None:
                shape.category = "call"
        return shape

    def _mnemonic(self, text: str, flags: list[str]) -> tuple[Mnemonic, str]:
        """statement = { prefix } mnemonic [ ",pt" | ",pn" ] operands. Adds to `flags` and returns the operands."""
        word, end = "", 0
        while found := _WORD.match(text, end):
            word, end = found[1].lower(), found.end()
            if word.startswith("{rex2"):
                word = "{rex2}"
            if word not in spelling.PREFIXES or end == len(text):
                break
            flags.append(spelling.PREFIXES[word])
        if word.endswith((",pt", ",pn")):
            word, hint = word.rsplit(",", 1)
            flags.append(hint)
        if default_flags := _DEFAULT_FLAGS.match(text, end):
            flags.append(default_flags[1].replace(" ", ""))
            end = default_flags.end()
        mnemonic = self.mnemonics.get(word)
        if mnemonic is None:
            if found is None or not _MNEMONIC.fullmatch(word):
                raise BadInstruction(f"`{text[:40]}` does not start with a mnemonic")
            opcode, bits = spelling.resolve(word)
            mnemonic = Mnemonic(word, opcode, bits, aliases.rewrite_for(opcode))
            if word not in spelling.PREFIXES:
                remember(self.mnemonics, word, mnemonic)
        return mnemonic, text[end:]

    def _operands(self, text: str) -> list[Written]:
        pieces: list[str] | None
        if "," not in text:
            pieces = [text]
        elif len(text) > _LONGEST_PLAIN or '"' in text or "'" in text:
            pieces = split_operands(text)
        else:
            pieces = _COMMA.split(text)
        if pieces is None:
            raise BadInstruction("brackets do not balance")
        if len(pieces) > _MOST_OPERANDS:
            raise BadInstruction("too many operands")
        if len(pieces) == 2 and pieces[0].startswith("{k"):
            pieces = [f"{pieces[1]} {pieces[0]}"]  # llvm-objdump's `vgatherpf0dps {k1}, [rax + zmm0]`
        known = self.operands
        written = [known.get(piece) or self._operand(piece) for piece in pieces]
        if not self.is_intel:
            written.reverse()
        return written

    def _operand(self, piece: str) -> Written:
        text = body = piece.strip()
        decorations: list[str] = []
        if text.endswith("}"):
            body, decorations = operands.undecorated(text)
        if body:
            written = intel.operand(text, body) if self.is_intel else att.operand(text, body)
        else:
            written = Written(text, "rounding")
        if decorations:
            operands.decorate(written, decorations)
        if not body and not written.rounding:
            raise BadInstruction("an operand is missing")
        return remember(self.operands, piece, written.seal())


def _add_operand_effects(shape: Shape, written: list[Written]) -> None:
    reads = list(listed(shape.reads))
    for each, row in zip(written, shape.operands, strict=True):
        if each.mask:
            reads.append(each.mask)
            if "gather" in shape.opcode or "scatter" in shape.opcode:
                shape.writes = compact_json([*listed(shape.writes), each.mask])
        elif each.register and row.access == "write" and each.operand_class in ("r8", "r16"):
            reads.append(REGISTERS[each.register].family)
    if len(reads) > len(listed(shape.reads)):
        shape.reads = compact_json(sorted(set(reads)))


def _call(flow: str, target: Operand) -> Call | None:
    is_tail = flow != CALL
    if target.slot is not None:
        return None if is_tail else Call("direct", None, False)
    if target.kind in ("symbol", "label"):
        return Call("direct", target.symbol, is_tail)
    return call_through(target, is_tail)


_DECODERS: Final[dict[Dialect, Decoder]] = {}


def decode(text: str, dialect: Dialect) -> Shape:
    decoder = _DECODERS.get(dialect)
    if decoder is None:
        decoder = _DECODERS[dialect] = Decoder(dialect)
    return decoder.decode(text)
