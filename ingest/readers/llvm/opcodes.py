"""What is known of each opcode."""

from typing import Final, NamedTuple

from codegendb.model.ir_tokens import word_set
from codegendb.model.records import BRANCH, CALL, JUMP, NEXT, RETURN, STOP


class Opcode(NamedTuple):
    grammar: str
    category: str | None
    flow: str


OPCODES: Final = {
    name: Opcode(grammar, category, flow)
    for names, grammar, category, flow in (
        ("add sub mul fadd fsub fmul", "binary", "arithmetic", NEXT),
        ("udiv sdiv urem srem fdiv frem", "binary", "divide", NEXT),
        ("shl lshr ashr and or xor", "binary", "logic", NEXT),
        ("icmp fcmp", "compare", "compare", NEXT),
        ("fneg", "list", "arithmetic", NEXT),
        ("trunc zext sext fptrunc fpext fptoui fptosi uitofp sitofp", "cast", "convert", NEXT),
        ("ptrtoint ptrtoaddr inttoptr bitcast addrspacecast", "cast", "convert", NEXT),
        ("select freeze", "list", "move", NEXT),
        ("phi", "phi", "move", NEXT),
        ("extractelement insertelement shufflevector extractvalue insertvalue", "list", "shuffle", NEXT),
        ("alloca", "alloca", "stack", NEXT),
        ("getelementptr", "address", "arithmetic", NEXT),
        ("load", "address", "load", NEXT),
        ("store", "list", "store", NEXT),
        ("va_arg", "va_arg", "load", NEXT),
        ("cmpxchg atomicrmw", "list", "atomic", NEXT),
        ("fence", "fence", "atomic", NEXT),
        ("call invoke callbr", "call", "call", CALL),
        ("ret", "ret", "return", RETURN),
        ("resume", "list", "return", RETURN),
        ("unwind", "bare", "return", RETURN),
        ("unreachable", "bare", "system", STOP),
        ("br", "list", "branch", JUMP),
        ("switch", "switch", "branch", BRANCH),
        ("indirectbr", "switch", "branch", JUMP),
        ("landingpad", "landingpad", "system", NEXT),
        ("catchpad cleanuppad", "pad", "system", NEXT),
        ("catchswitch", "pad", "branch", BRANCH),
        ("catchret", "funclet_return", "branch", JUMP),
        ("cleanupret", "funclet_return", "return", RETURN),
    )
    for name in names.split()
}
UNKNOWN: Final = Opcode("unknown", None, NEXT)

TERMINATORS: Final = word_set(
    "ret resume unwind unreachable br switch indirectbr invoke callbr catchswitch catchret cleanupret"
)
TAIL_MARKERS: Final = word_set("tail musttail notail")
ORDERINGS: Final = word_set("unordered monotonic acquire release acq_rel seq_cst syncscope singlethread")
FAST_MATH: Final = word_set("fast nnan ninf nsz arcp contract afn reassoc")

# opcode -> the position of the pointer through which it reaches memory, and what it does there
MEMORY_ACCESS: Final = {
    "load": (0, "read"),
    "store": (1, "write"),
    "cmpxchg": (0, "readwrite"),
    "atomicrmw": (0, "readwrite"),
    "va_arg": (0, "readwrite"),
}
# opcode -> the least number of operands, and the one whose type the result has (None: it is worked out, or void)
LISTS: Final[dict[str, tuple[int, int | None]]] = {
    "fneg": (1, 0),
    "freeze": (1, 0),
    "select": (3, 1),
    "extractelement": (2, None),
    "insertelement": (3, 0),
    "shufflevector": (3, None),
    "extractvalue": (2, None),
    "insertvalue": (3, 0),
    "store": (2, None),
    "cmpxchg": (3, None),
    "atomicrmw": (2, 1),
    "resume": (1, None),
    "br": (1, None),
}
