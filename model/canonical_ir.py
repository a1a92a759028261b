"""One spelling of an IR instruction or function header, whichever LLVM wrote it."""

from codegendb.model.records import Function, Shape


def instruction(shape: Shape) -> str:
    text = shape.text
    for name in shape.anonymous:
        text = text.replace(name, "?")
    return text + (shape.attributes or "")


def header(function: Function) -> str:
    return f"{function.signature} {function.attributes}"
