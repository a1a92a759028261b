"""Which names mean something, and names for what has none."""

import re
from typing import Final

from codegendb.ingest.machine.addresses.program import Target
from codegendb.model.symbol_names import stable

TOPLEVEL: Final = "<toplevel>"

_BY_ADDRESS: Final = re.compile(r"sub_[0-9a-f]+")
_MADE_UP: Final = re.compile(
    r"\.L|\$(?:LN|SG|[adtx](?:$|\.|rv))|GCC_except_table|__unnamed_\d|\._anon_\d"
    r"|_?(?:CSWTCH|C|constinit|ref\.tmp|__compound_literal|anon|str|vtable|)\.[\w.]*\d$|_?\.str$"
)


def is_made_up(name: str) -> bool:
    """Whether a compiler numbered the name, so that only what it names means anything."""
    return not name or _MADE_UP.match(name) is not None


def unnamed(address: int) -> str:
    """The name of a function that has none."""
    return f"sub_{address:x}"


def is_unnamed(name: str) -> bool:
    return _BY_ADDRESS.fullmatch(name) is not None


def steady_name(target: Target) -> str:
    """A named target, less what numbering and layout change."""
    name = target.name or ""
    name = "sub" if is_unnamed(name) else stable(name)
    return f"{name}{target.offset:+}" if target.offset else name
