"""The views of the instruction sets: their registers, and the data of `model/targets`."""

from collections.abc import Iterable, Iterator
from typing import Final

from codegendb.model.schema.describing import View, integer, text
from codegendb.model.targets import STACK_PROTECTOR_CALLS, TARGETS

_ISA: Final = text("isa", "column1", "as in `functions`")


def _values(rows: Iterable[tuple[str | int | None, ...]]) -> str:
    def literal(value: str | int | None) -> str:
        return "NULL" if value is None else f"'{value}'" if isinstance(value, str) else str(value)

    return "FROM (VALUES " + ", ".join(f"({', '.join(map(literal, row))})" for row in rows) + ")"


def _register_roles() -> Iterator[tuple[str, str | None, str, str]]:
    for isa, target in TARGETS.items():
        for role, names in (
            ("stack_pointer", target.stack_pointers),
            ("frame_pointer", target.frame_pointers),
            ("program_counter", target.program_counters),
            ("link", filter(None, [target.link_register])),
        ):
            yield from ((isa, None, name, role) for name in names)
        for each in target.conventions:
            for role, runs in (("argument", each.arguments), ("result", each.results), ("saved", (each.saved,))):
                yield from ((isa, each.name, name, role) for run in runs for name in run)


def _hardening_marks() -> Iterator[tuple[str, str, str]]:
    for isa, target in TARGETS.items():
        yield from ((isa, "stack_protector", name) for name in STACK_PROTECTOR_CALLS)
        yield from ((isa, "landing_mark", name) for name in target.landing_marks)
        yield from ((isa, "pointer_authentication", name) for name in target.return_signing)


REGISTERS: Final = View(
    "registers",
    "The registers of each ISA. Registers that overlap share a family.",
    "FROM _register r",
    (
        text("isa", "r.isa", "as in `functions`"),
        text("name", "r.name", "as in `operands`"),
        text("family", "r.family", "`eax` and `al` are of `rax`; `w3` is of `x3`"),
        text(
            "class", "r.register_class", "`general`, `vector`, `float`, `mask`, `segment`, `tile`, `flags` or `system`"
        ),
        integer("bits", "r.bits", "its width; NULL if scalable"),
    ),
)

REGISTER_ROLES: Final = View(
    "register_roles",
    "What an ISA, or one of its calling conventions, uses a register for.",
    _values(_register_roles()),
    (
        _ISA,
        text("convention", "column2", "such as `sysv` or `aapcs64`; NULL for a role that holds in all"),
        text("register", "column3", "a name in `registers`; in a convention, a family"),
        text(
            "role",
            "column4",
            "`stack_pointer`, `frame_pointer`, `program_counter` or `link`; "
            "in a convention, `argument`, `result` or `saved`",
        ),
    ),
)

BASELINES: Final = View(
    "baselines",
    "An extension that a class of processors has.",
    _values(
        (isa, each.name, each.level, extension)
        for isa, target in TARGETS.items()
        for each in target.baselines
        for extension in each.extensions
    ),
    (
        _ISA,
        text("baseline", "column2", "the name that `-march` gives it"),
        integer("level", "column3", "1 for the ISA's usual baseline, and up to 4 for x86-64's; else NULL"),
        text("extension", "column4", "as in `instructions` or `encodings`"),
    ),
)

ENCODINGS: Final = View(
    "encodings",
    "An extension that `features` does not show, since an instruction's text is the same with and without it.",
    _values(
        (isa, each.extension, *sign)
        for isa, target in TARGETS.items()
        for each in target.encodings
        for sign in [(each.size, None), *((None, opcode) for opcode in each.opcodes)]
    ),
    (
        _ISA,
        text("extension", "column2", "as in `baselines`"),
        integer("size", "column3", "instructions of this size need it"),
        text("opcode", "column4", "or those of this opcode"),
    ),
)

BASELINE_OPCODES: Final = View(
    "baseline_opcodes",
    "An opcode that a baseline has in every size, though it lacks the extension in `encodings`.",
    _values(
        (isa, each.name, opcode)
        for isa, target in TARGETS.items()
        for each in target.baselines
        for opcode in each.opcodes
    ),
    (_ISA, text("baseline", "column2", "as in `baselines`"), text("opcode", "column3", "as in `instructions`")),
)

# Release 0.1 had this view of one ISA's baselines.
X86_LEVELS: Final = View(
    "x86_levels",
    "The first x86-64 level that has an extension.",
    _values(TARGETS["x86"].levels.items()),
    (text("extension", "column1", "as in `instructions`"), integer("level", "column2", "1 to 4")),
)

COMPATIBLE_OPCODES: Final = View(
    "compatible_opcodes",
    "An opcode of an extension that is safe in baseline code, since older processors take it for something harmless.",
    _values((isa, opcode) for isa, target in TARGETS.items() for opcode in target.compatible_opcodes),
    (_ISA, text("opcode", "column2", "as in `instructions`")),
)

HARDENING_MARKS: Final = View(
    "hardening_marks",
    "What shows that a function has a protection.",
    _values(_hardening_marks()),
    (
        _ISA,
        text("protection", "column2", "`stack_protector`, `landing_mark` or `pointer_authentication`"),
        text("mark", "column3", "a callee for the first, the opening opcode for the second, any opcode for the third"),
    ),
)
