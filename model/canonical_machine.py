"""One spelling of a machine instruction, whichever syntax or tool wrote it."""

from codegendb.model.records import Operand, Shape


def instruction(shape: Shape) -> str:
    return " ".join([shape.opcode, shape.flags, *[operand(each, shape.anonymous) for each in shape.operands]])


def operand(each: Operand, anonymous: tuple[str, ...]) -> str:
    symbol = "?" if each.symbol in anonymous else each.symbol
    if each.kind == "register":
        body = each.register or each.text
    elif each.kind == "memory":
        body = f"{each.type}[{each.segment}:{each.base}+{each.index_register}*{each.scale}+{symbol}+{each.displacement}]"
    elif symbol is not None:
        body = f"{symbol}+{each.displacement or 0}"
    elif each.value is not None:
        body = str(each.value)
    else:
        body = "" if each.kind == "register_list" else each.text
    return body + each.modifiers if each.modifiers else body
