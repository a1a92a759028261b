"""What a disassembled function refers to."""

from typing import NamedTuple

from codegendb.ingest.analysis.origins import Lead, Origins, Seed
from codegendb.ingest.isa.addresses.draft import Draft
from codegendb.model.records import Function
from codegendb.model.symbol_names import GOT_SYMBOL
from codegendb.model.uses import ADDRESS, CALL, TAIL_CALL, Use


class Indirect(NamedTuple):
    """A call through a pointer."""

    idx: int
    kind: int
    leads: list[Lead] | None


def uses_of(function: Function, draft: Draft) -> tuple[list[Use], list[Indirect]]:
    """The indirect calls come apart, since the tables that they lead to may not be known yet."""
    uses: list[Use] = []
    indirect: list[tuple[int, int]] = []
    shapes, named, program = function.shapes, draft.named, draft.program
    for idx, shape in enumerate(shapes):
        call = shape.call
        if call is not None:
            kind, target = TAIL_CALL if call.is_tail else CALL, named.get(idx)
            if call.callee is None:
                indirect.append((idx, kind))
            else:
                is_named = target is not None and target.name == call.callee
                name, address = program.identify(target) if target and is_named else (call.callee, None)
                uses.append((idx, kind, name, address, None))
    seeds = seeds_of(function, draft)
    high_halves = draft.decoder.isa.target.high_halves
    taken = [
        (idx, seed.target)
        for idx, seed in seeds.items()
        if shapes[idx].opcode not in high_halves and not shapes[idx].reaches_place
    ]
    for idx, target in taken + draft.reached:
        if target.address is None or not draft.start < target.address < draft.end:
            name, address = program.identify(target)
            uses.append((idx, ADDRESS, name, address, None))
    origins = Origins(function, draft.decoder.isa, seeds) if indirect and _may_lead_to_code(draft, seeds) else None
    return uses, [Indirect(idx, kind, None if origins is None else origins.of_call(idx)) for idx, kind in indirect]


def seeds_of(function: Function, draft: Draft) -> dict[int, Seed]:
    """The instructions that name an address for another use than to go there."""
    seeds: dict[int, Seed] = {}
    for idx, target in draft.named.items():
        shape = function.shapes[idx]
        is_thunk = shape.call is not None and shape.operands[-1].kind == "symbol"
        if is_thunk or shape.category == "return" or (shape.call is not None and shape.call.callee is not None):
            continue
        literal = None if target.address is None or target.name is not None else draft.references.get(target.address)
        seed = Seed(literal.holds, True) if literal is not None and literal.holds is not None else Seed(target)
        if seed.target.name != GOT_SYMBOL:
            seeds[idx] = seed
    return seeds


def _may_lead_to_code(draft: Draft, seeds: dict[int, Seed]) -> bool:
    """Most functions with an indirect call name nothing but strings and variables, and need no tracing."""
    return any(
        seed.target.address is None or draft.program.may_lead_to_code(seed.target.address) for seed in seeds.values()
    )
