"""Instructions that tools write in several ways, rewritten to the one way that is stored."""

import re
from collections.abc import Callable
from functools import cache
from typing import Final

from codegendb.ingest.isa.base import Dialect
from codegendb.ingest.isa.common.expression import Expression
from codegendb.ingest.isa.x86 import operands, table
from codegendb.ingest.isa.x86.categories import FLOWS
from codegendb.ingest.isa.x86.operands import Written
from codegendb.ingest.isa.x86.registers import REGISTERS
from codegendb.ingest.isa.x86.spelling import CONDITIONS


class IntelInstruction:
    """An instruction on its way to a shape. Its operands are in Intel's order."""

    def __init__(self, opcode: str, bits: int, written: list[Written], flags: list[str], dialect: Dialect) -> None:
        self.opcode = opcode
        self.bits = bits  # as a suffix states it, or 0
        self.operands = written
        self.flags = flags
        self.dialect = dialect

    def register(self, name: str) -> Written:
        return operands.register(name if self.dialect.syntax == "intel" else f"%{name}", name).seal()

    def number(self, value: int) -> Written:
        return Written(
            str(value) if self.dialect.syntax == "intel" else f"${value}", "i", Expression(None, value)
        ).seal()


Rewrite = Callable[[IntelInstruction], None]

_SEGMENTS: Final = frozenset({"cs", "ds", "es", "fs", "gs", "ss"})
_JUMPS: Final = frozenset({f"j{condition}" for condition in CONDITIONS})
_AFTER_REP: Final = {"bsf": "tzcnt", "bsr": "lzcnt", "nop": "pause"}


def prefixes(statement: IntelInstruction) -> None:
    """Gives each prefix the meaning that it has before this instruction."""
    opcode, flags = statement.opcode, []
    for flag in statement.flags:
        if flag == "rep" and opcode in _AFTER_REP:
            statement.opcode = _AFTER_REP[opcode]
        if flag in ("ds", "cs") and opcode in _JUMPS:
            flag = "pt" if flag == "ds" else "pn"
        elif flag == "ds" and opcode in ("jmp", "call"):
            flag = "notrack"
        elif flag == "repne" and (opcode in _JUMPS or opcode in ("jmp", "call", "ret")):
            flag = "bnd"
        elif flag in _SEGMENTS and _give_segment(statement, flag):
            continue
        flags.append(flag)
    if opcode == "nop":
        flags = []
    statement.flags = list(dict.fromkeys(flags))


def _give_segment(statement: IntelInstruction, segment: str) -> bool:
    for position, each in enumerate(statement.operands):
        is_target = each.is_bare and statement.opcode in FLOWS
        if each.operand_class in table.MEMORY and each.segment is None and not is_target:
            statement.operands[position] = twin = each.twin()
            twin.segment = segment
            return True
    return False


def rounding(statement: IntelInstruction) -> None:
    """Tools put the rounding mode in different places. It is stored on the destination."""
    mode = next(each.rounding for each in statement.operands if each.rounding)
    statement.operands = [each.twin() for each in statement.operands if each.operand_class != "rounding"]
    for position, each in enumerate(statement.operands):
        each.rounding = None if position else mode
        each.seal()


def _move_quadword(statement: IntelInstruction) -> None:
    """AT&T's `movq` is SSE's only with a vector register, and `movd` of a 64-bit register is `movq`."""
    classes = [each.operand_class for each in statement.operands]
    if "xmm" not in classes and "mm" not in classes:
        if statement.opcode == "movq":
            statement.opcode, statement.bits = "mov", 64
    elif "r64" in classes:
        statement.opcode = statement.opcode[:-1] + "q"


def _sign_extension(statement: IntelInstruction) -> None:
    if any(each.operand_class == "r32" or each.memory_bits == 32 for each in statement.operands[1:]):
        statement.opcode = "movsxd"


def _shift(statement: IntelInstruction) -> None:
    written = statement.operands
    if len(written) == 1 or (len(written) == 2 and written[1].operand_class != "i" and written[1].register != "cl"):
        written.append(statement.number(1))


def _double_shift(statement: IntelInstruction) -> None:
    if len(statement.operands) == 2:
        statement.operands.append(statement.register("cl"))


def _multiply(statement: IntelInstruction) -> None:
    if len(statement.operands) == 2 and statement.operands[1].operand_class == "i":
        statement.operands.insert(0, statement.operands[0])


def _memory_first(statement: IntelInstruction) -> None:
    if len(statement.operands) == 2 and statement.operands[1].operand_class == "m":
        statement.operands.reverse()


def _exchange(statement: IntelInstruction) -> None:
    """Tools disagree on the order of two registers, which means nothing."""
    names = [each.register or "" for each in statement.operands]
    if names == ["ax", "ax"] or names == ["rax", "rax"] or (names == ["eax", "eax"] and statement.dialect.bits == 32):
        statement.opcode, statement.operands = "nop", []
    elif all(names):
        statement.operands.sort(key=lambda each: (each.register not in ("ax", "eax", "rax"), each.register))
    else:
        _memory_first(statement)


def _padding(statement: IntelInstruction) -> None:
    """The GNU assembler pads 32-bit code with `lea esi, [esi]`."""
    if statement.dialect.disassembled and statement.dialect.bits == 32 and len(statement.operands) == 2:
        target, source = statement.operands
        is_whole = target.operand_class == "r32"
        if is_whole and source.base == target.register and not source.index and source.expression == operands.NOTHING:
            statement.opcode, statement.operands, statement.flags = "nop", [], []


def _branch(statement: IntelInstruction) -> None:
    """A name like a register that cannot hold the target is a symbol: `call si`."""
    if statement.dialect.syntax == "intel" and len(statement.operands) == 1:
        target = statement.operands[0]
        can_be_indirect = statement.opcode in ("call", "jmp") and (
            target.operand_class == f"r{statement.dialect.bits}" or statement.dialect.disassembled
        )
        if target.register and not can_be_indirect and target.text[0] != "%":
            statement.operands[0] = symbol = Written(target.text, "m", Expression(target.text, 0))
            symbol.is_bare = True
            symbol.seal()
        elif target.memory_bits == 48:
            statement.opcode = f"l{statement.opcode}"


def _flags_word(statement: IntelInstruction) -> None:
    """`pushf`, `popf` and `iret` without a width."""
    if statement.bits != 16:
        statement.opcode += "q" if statement.dialect.bits == 64 and statement.opcode != "iret" else "d"


def _interrupt(statement: IntelInstruction) -> None:
    if [each.expression for each in statement.operands] == [Expression(None, 3)]:
        statement.opcode, statement.operands = "int3", []


def _no_operands(statement: IntelInstruction) -> None:
    statement.operands = []


def _implicit_xmm0(statement: IntelInstruction) -> None:
    if len(statement.operands) == 2:
        statement.operands.append(statement.register("xmm0"))


def _status_word(statement: IntelInstruction) -> None:
    if not statement.operands:
        statement.operands = [statement.register("ax")]


def _port(statement: IntelInstruction) -> None:
    statement.operands = [statement.register("dx") if each.base == "dx" else each for each in statement.operands]


def _same_order(statement: IntelInstruction) -> None:
    """AT&T keeps Intel's order for these."""
    if statement.dialect.syntax != "intel":
        statement.operands.reverse()


_STRING_OPERANDS: Final = {
    "movs": ("di", "si"), "cmps": ("si", "di"), "stos": ("di", "a"), "lods": ("a", "si"), "scas": ("a", "di"),
    "ins": ("di", "dx"), "outs": ("dx", "si"),
}  # fmt: skip
_STRING_BITS: Final = {"b": 8, "w": 16, "d": 32, "q": 64}
_ACCUMULATORS: Final = {8: "al", 16: "ax", 32: "eax", 64: "rax"}


def _string(statement: IntelInstruction) -> None:
    """Spells out the width and both operands, as in `stosd dword ptr es:[rdi], eax`."""
    written, stem = statement.operands, statement.opcode
    if any(each.operand_class == "xmm" for each in written):
        if stem == "cmpsd":
            _comparison(statement)
        return
    bits = 0
    if stem not in _STRING_OPERANDS:
        stem, bits = stem[:-1], _STRING_BITS[stem[-1]]
    if stem == "movs" and written and written[0].register:
        statement.opcode, statement.bits = "movsx" if bits < 32 else "movsxd", bits
        return
    for each in written:
        bits = (
            bits or each.memory_bits or (each.register != "dx" and each.register and REGISTERS[each.register].bits) or 0
        )
    if bits in _ACCUMULATORS:
        statement.opcode = stem + next(letter for letter, width in _STRING_BITS.items() if width == bits)
        statement.operands = [_string_operand(statement, name, bits) for name in _STRING_OPERANDS[stem]]


def _string_operand(statement: IntelInstruction, name: str, bits: int) -> Written:
    if name in ("a", "dx"):
        return statement.register(_ACCUMULATORS[bits] if name == "a" else name)
    base = ("r" if statement.dialect.bits == 64 and "addr32" not in statement.flags else "e") + name
    segment = "es" if name == "di" else None
    for each in statement.operands:
        if each.base and each.base.endswith(name):
            base, segment = each.base, segment if each.segment in (None, "ds") else each.segment
    if statement.dialect.syntax == "intel":
        written = Written(f"{segment}:[{base}]" if segment else f"[{base}]", "m")
    else:
        written = Written(f"%{segment}:(%{base})" if segment else f"(%{base})", "m")
    written.base, written.segment = base, segment
    return written.seal()


_X87_REVERSED: Final = {"fsub": "fsubr", "fsubr": "fsub", "fdiv": "fdivr", "fdivr": "fdiv"}


def _x87_arithmetic(statement: IntelInstruction) -> None:
    """Names both registers. AT&T swaps `fsub` with `fsubr` and `fdiv` with `fdivr` unless st(0) gets the result."""
    written, top = statement.operands, statement.register("st(0)")
    if any(each.operand_class != "st" for each in written):
        return
    stem, pops = statement.opcode.removesuffix("p"), statement.opcode.endswith("p") or not written
    if len(written) < 2:
        other = written[0] if written else statement.register("st(1)")
        statement.operands = [other, top] if pops else [top, other]
    if statement.dialect.syntax != "intel" and (pops or statement.operands[0].register != "st(0)"):
        stem = _X87_REVERSED.get(stem, stem)
    statement.opcode = stem + "p" if pops else stem


def _x87_one_register(statement: IntelInstruction) -> None:
    written = statement.operands or [statement.register("st(1)")]
    statement.operands = [written[-1] if written[0].register == "st(0)" else written[0]]


def _x87_top_and_register(statement: IntelInstruction) -> None:
    _x87_one_register(statement)
    statement.operands.insert(0, statement.register("st(0)"))


_FLOAT_PREDICATES: Final = (
    "eq", "lt", "le", "unord", "neq", "nlt", "nle", "ord", "eq_uq", "nge", "ngt", "false", "neq_oq", "ge", "gt", "true",
    "eq_os", "lt_oq", "le_oq", "unord_s", "neq_us", "nlt_uq", "nle_uq", "ord_s",
    "eq_us", "nge_uq", "ngt_uq", "false_os", "neq_os", "ge_oq", "gt_oq", "true_us",
)  # fmt: skip
_LONG_PREDICATES: Final = {
    "eq_oq": "eq", "lt_os": "lt", "le_os": "le", "unord_q": "unord", "neq_uq": "neq", "nlt_us": "nlt", "nle_us": "nle",
    "ord_q": "ord", "nge_us": "nge", "ngt_us": "ngt", "false_oq": "false", "ge_os": "ge", "gt_os": "gt",
    "true_uq": "true",
}  # fmt: skip
_PREDICATES: Final[dict[str, tuple[str, ...]]] = {
    "cmp": _FLOAT_PREDICATES[:8],
    "vcmp": _FLOAT_PREDICATES,
    "vpcmp": ("eq", "lt", "le", "", "neq", "nlt", "nle"),
    "vpcom": ("lt", "le", "gt", "ge", "eq", "neq", "false", "true"),
}
_COMPARISON: Final = re.compile(r"(v?cmp)([a-z_]*)([ps][sdh]|bf16)|(vpcmp|vpcom)([a-z]*?)(u?[bwdq])")
_CARRYLESS: Final = re.compile(r"(v?pclmul)([lh])q([lh])qdq")


def _comparison_parts(opcode: str) -> tuple[str, str, str] | None:
    """`vcmpltps` is ("vcmp", "lt", "ps")."""
    found = _COMPARISON.fullmatch(opcode)
    if found is None:
        return None
    stem, predicate, elements = found.group(1, 2, 3) if found[1] else found.group(4, 5, 6)
    predicate = _LONG_PREDICATES.get(predicate, predicate)
    return (stem, predicate, elements) if not predicate or predicate in _PREDICATES[stem] else None


def without_predicate(opcode: str) -> str | None:
    """`cmpps` for `cmpltps`: the opcode under which the table has it, with one more operand."""
    parts = _comparison_parts(opcode)
    return parts[0] + parts[2] if parts and parts[1] else None


def _comparison(statement: IntelInstruction) -> None:
    """Moves the predicate from the last operand into the opcode."""
    parts = _comparison_parts(statement.opcode)
    if parts is None:
        return
    stem, predicate, elements = parts
    if not predicate and statement.operands and statement.operands[-1].operand_class == "i":
        number, names = statement.operands[-1].expression, _PREDICATES[stem]
        if number.symbol is None and number.addend is not None and 0 <= number.addend < len(names):
            predicate = names[number.addend]
        if predicate:
            statement.operands.pop()
    statement.opcode = stem + predicate + elements


def _carryless(statement: IntelInstruction) -> None:
    if found := _CARRYLESS.fullmatch(statement.opcode):
        statement.opcode = f"{found[1]}qdq"
        statement.operands.append(statement.number((found[2] == "h") + 16 * (found[3] == "h")))


@cache
def _rewrites() -> dict[str, Rewrite]:
    groups: list[tuple[str, Rewrite]] = [
        ("movq movd vmovd", _move_quadword),
        ("movsx", _sign_extension),
        ("shl shr sar rol ror rcl rcr", _shift),
        ("shld shrd", _double_shift),
        ("imul", _multiply),
        ("test", _memory_first),
        ("xchg", _exchange),
        ("lea", _padding),
        (" ".join(["call jmp", *_JUMPS]), _branch),
        ("pushf popf iret", _flags_word),
        ("int", _interrupt),
        ("xlatb monitor monitorx mwait mwaitx clzero vmrun vmload vmsave invlpga skinit", _no_operands),
        ("blendvps blendvpd pblendvb sha256rnds2", _implicit_xmm0),
        ("fnstsw fstsw", _status_word),
        ("in out", _port),
        ("enter bound", _same_order),
        (" ".join([stem + letter for stem in _STRING_OPERANDS for letter in ("", *_STRING_BITS)]), _string),
        ("fadd faddp fmul fmulp fsub fsubp fsubr fsubrp fdiv fdivp fdivr fdivrp", _x87_arithmetic),
        ("fxch fcom fcomp fucom fucomp", _x87_one_register),
        ("fcomi fcompi fucomi fucompi", _x87_top_and_register),
        ("fcmovb fcmovbe fcmove fcmovu fcmovnb fcmovnbe fcmovne fcmovnu", _x87_top_and_register),
    ]
    return {opcode: rewrite for opcodes, rewrite in groups for opcode in opcodes.split()}


def rewrite_for(opcode: str) -> Rewrite | None:
    found = _rewrites().get(opcode)
    if found is None and _comparison_parts(opcode):
        return _comparison
    return _carryless if _CARRYLESS.fullmatch(opcode) else found
