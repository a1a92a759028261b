"""What one instruction does to the addresses in registers."""

from typing import Final, NamedTuple

from codegendb.ingest.common.numbers import wrapped
from codegendb.ingest.isa.interface import Isa
from codegendb.model.cache import remember
from codegendb.model.records import CALL, Operand, Shape, bytes_accessed, listed, modifiers_of

OTHER: Final = 0
COPY: Final = 1
SUM: Final = 2  # with no terms, it loads a number
INSERT: Final = 3
THREAD_POINTER: Final = 4

# Stands among a sum's terms for the thread pointer, which a segment or a register of its own supplies.
THREAD_TERM: Final = "thread"


class Access(NamedTuple):
    """A memory operand, in register families. The address is the sum of `terms`, `displacement` and any index."""

    terms: list[str]
    scaled: str  # an index register that is scaled or subtracted, or ""
    displacement: int
    size: int | None
    writeback: str  # "pre", "post" or ""
    is_named: bool  # it holds a symbol, and so says for itself what it reaches
    is_literal: bool  # it is counted from the program counter


class Step:
    def __init__(self) -> None:
        self.kind = OTHER
        self.result = ""
        self.terms: list[str] = []  # registers that are copied or added
        self.amount = 0
        self.shift = 0  # of what is inserted
        self.is_indexed = False  # a sum has another term, of unknown value
        self.inputs: list[str] = []  # registers that are read in any other way
        self.written: list[str] = []
        self.access: Access | None = None
        self.has_numbers = False


_steps: Final[dict[Shape, Step]] = {}


def step_of(shape: Shape, isa: Isa) -> Step:
    return _steps.get(shape) or remember(_steps, shape, _make(shape, isa))


def _make(shape: Shape, isa: Isa) -> Step:
    step = Step()
    for operand in shape.operands:
        step.has_numbers = step.has_numbers or operand.kind not in ("register", "register_list")
        if operand.kind == "memory":
            step.access = _access(operand, isa)
            continue
        names = [operand.register] if operand.register else modifiers_of(operand).get("registers", [])
        families = [_family(name, isa) for name in names]
        if operand.access != "write":
            step.inputs += families
        if operand.access != "read":
            step.written += families
    step.result = step.written[0] if step.written else ""
    # An instruction that reads the flags may not run, and then its destination keeps what it held.
    reads = listed(shape.reads)
    step.inputs += reads
    step.written += [name for name in listed(shape.writes) if not _is_written_back(name, step)]
    if isa.offsets.reads_thread_pointer(shape):
        step.kind = THREAD_POINTER
        step.result = isa.target.conventions[0].results[0][0] if shape.flow == CALL else step.result
    elif step.result and "flags" not in reads and shape.call is None:
        _classify(step, shape, isa)
    return step


def _is_written_back(name: str, step: Step) -> bool:
    return step.access is not None and step.access.writeback != "" and name in step.access.terms


def _classify(step: Step, shape: Shape, isa: Isa) -> None:
    rules, operands, access = isa.offsets, shape.operands, step.access
    last = operands[-1]
    sources = list(operands[0 if operands[0].access == "readwrite" else 1 :])
    if shape.opcode in rules.inserts and isinstance(last.value, int):
        step.kind, step.terms, step.amount = INSERT, [step.result], last.value
        step.shift = int(modifiers_of(last).get("amount", rules.inserts[shape.opcode]))
    elif access is not None:
        _classify_with_memory(step, shape, isa, access)
        return
    elif shape.opcode in rules.moves and len(sources) == 1 and isinstance(last.value, int):
        shift = rules.moves[shape.opcode]
        # What is shifted is the upper part of a signed word.
        step.kind, step.amount = SUM, wrapped(last.value << shift, 32) if shift else last.value
    elif shape.opcode in rules.moves and len(sources) == 1 and last.register and not last.modifiers:
        step.terms = _terms(last.register, isa)
        step.kind = SUM if step.terms in ([], [THREAD_TERM]) else COPY
    elif shape.opcode in rules.sums or shape.opcode in rules.scaled_sums:
        _classify_sum(step, sources, rules.sums.get(shape.opcode, 0), isa)
        return
    else:
        return
    step.inputs = []


def _classify_sum(step: Step, sources: list[Operand], sign: int, isa: Isa) -> None:
    """`sign` is that of the last source, or 0 if the first is scaled."""
    step.kind, step.inputs = SUM, []
    for position, source in enumerate(sources):
        factor = sign if position == len(sources) - 1 and sign else 1
        if isinstance(source.value, int):
            step.amount += factor * (source.value << int(modifiers_of(source).get("amount", 0)))
        elif source.register is not None and (source.modifiers or factor < 0 or (position == 0 and not sign)):
            step.is_indexed = True
            step.inputs.append(_family(source.register, isa))
        elif source.register is not None:
            step.terms += _terms(source.register, isa)
        elif "pcrel_lo" not in (source.modifiers or ""):  # that is the rest of what its register was given
            step.is_indexed = True


def _classify_with_memory(step: Step, shape: Shape, isa: Isa, access: Access) -> None:
    rules = isa.offsets
    if shape.operands[-1].access is None and shape.opcode in rules.sums and not access.is_named:  # it loads an address
        step.kind, step.terms, step.amount, step.access = SUM, access.terms, access.displacement, None
        step.is_indexed, step.inputs = bool(access.scaled), [access.scaled]
        return
    # The first word at the thread pointer is the thread pointer.
    is_pointer = access.terms == [THREAD_TERM] and not (access.displacement or access.scaled or access.is_named)
    if is_pointer and (shape.opcode in rules.moves or rules.sums.get(shape.opcode) == 1):
        step.kind, step.terms, step.access, step.inputs = SUM, [THREAD_TERM, *step.inputs], None, []


def _access(operand: Operand, isa: Isa) -> Access:
    modifiers = modifiers_of(operand)
    writeback = str(modifiers.get("writeback", ""))
    terms = [] if operand.base is None else _terms(operand.base, isa)
    index = "" if operand.index_register is None else _family(operand.index_register, isa)
    if index and operand.scale == 1 and not modifiers:
        terms, index = [*terms, index], ""
    is_named = operand.symbol is not None and "pcrel_lo" not in modifiers.values()
    displacement = 0 if operand.symbol is not None else operand.displacement or 0
    if operand.segment in isa.offsets.thread_segments:
        terms.append(THREAD_TERM)
        displacement = wrapped(displacement, 32)  # disassemblers print 32-bit code's as an address
    size = bytes_accessed(operand)
    return Access(terms, index, displacement, size, writeback, is_named, operand.base in isa.target.program_counters)


def _terms(register: str, isa: Isa) -> list[str]:
    """A literal that is added to the program counter has been read as the whole address already."""
    if register == isa.offsets.thread_register:
        return [THREAD_TERM]
    return [] if register in isa.target.program_counters else [_family(register, isa)]


def _family(name: str, isa: Isa) -> str:
    register = isa.registers.get(name)
    return name if register is None else register.family
