"""GCC's optimisation record: one JSON array of the compiler's description, its tree of passes, and the records."""

import io
import re
from collections.abc import Iterator
from typing import IO, Any, Final

from codegendb.ingest.common.errors import NotOurs, ReadError
from codegendb.ingest.readers.remarks.json_items import flattened
from codegendb.ingest.rows.output import Output
from codegendb.model.json_text import compact_json
from codegendb.model.remarks import ANALYSIS, BLOCK_VECTORISING, INLINING, MISSED, PASSED, USUAL_PASSES, RemarkRow

_KINDS: Final = {"success": PASSED, "failure": MISSED, "note": ANALYSIS}  # a `scope` is only a heading
# A function in the call graph, with its number there: parse/15
_NODE_NUMBER: Final = re.compile(r"/\d+$")
_RECORDS_PER_SIGN: Final = 50_000  # of progress
_LARGEST_NUMBER: Final = 1 << 32


def remarks(stream: IO[bytes], keeps_all: bool, symbols: dict[str, str], out: Output) -> Iterator[RemarkRow]:
    """The inliner gives a function only the name that people read. `symbols` is filled with what those stand for."""
    passes: dict[str, str] = {}
    try:
        items = flattened(io.TextIOWrapper(stream, "utf-8", "replace"))
        description = next(items, None)
        if not isinstance(description, dict) or not isinstance(generator := description.get("generator"), dict):
            raise NotOurs("not an optimisation record")
        out.producer = _text(f"{generator.get('name')} {generator.get('version')}")
        for number, top in enumerate(items, 1):
            if not number % _RECORDS_PER_SIGN:
                out.progress()
            if "kind" not in top:
                passes.update({each["id"]: each["name"] for each in _with_children(top)})
                continue
            if "function" in top and top.get("inlining_chain"):
                symbols.setdefault(top["inlining_chain"][-1]["fndecl"], _text(top["function"]).removeprefix("*"))
            compiler_pass = passes.get(top.get("pass"), "")
            if keeps_all or (compiler_pass and compiler_pass in USUAL_PASSES):
                for record in _with_children(top):
                    kind = _KINDS.get(record["kind"])
                    if kind is not None and (keeps_all or kind != ANALYSIS):
                        remark = _remark(record, kind, compiler_pass)
                        if keeps_all or _is_usual(remark):
                            yield remark
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError) as error:
        raise ReadError(f"the record is cut short or damaged: {str(error).strip().splitlines()[0]}") from None


def _with_children(top: Any) -> Iterator[Any]:
    pending = [top]
    while pending:
        entry = pending.pop()
        yield entry
        if "children" in entry:
            pending += reversed(entry["children"])


def _is_usual(remark: RemarkRow) -> bool:
    """Nearly every basic block gives several reasons why it is no vector."""
    return bool(remark.message) and (remark.kind == PASSED or remark.compiler_pass not in BLOCK_VECTORISING)


def _remark(record: Any, kind: str, compiler_pass: str) -> RemarkRow:
    parts, nodes, after_nodes = [], [], 0
    for part in record["message"]:
        if isinstance(part, str):
            parts.append(part)
        elif "symtab_node" in part:
            nodes.append(_NODE_NUMBER.sub("", part["symtab_node"]))
            parts.append(nodes[-1])
            after_nodes = len(parts) if len(nodes) == 2 else after_nodes
        else:
            parts.append(part.get("expr") or part.get("stmt") or "")
    function, arguments = record.get("function"), {}
    if compiler_pass in INLINING and len(nodes) >= 2:
        # `not inlinable: caller -> callee`, and `Inlined callee into caller`
        has_arrow = any(isinstance(part, str) and part.strip() == "->" for part in record["message"])
        caller, callee = nodes[:2] if has_arrow else nodes[1::-1]
        function, arguments = function or caller, {"Callee": callee, "Caller": caller}
        # The next line is of something else.
        if kind == MISSED and (reason := "".join(parts[after_nodes:]).partition("\n")[0].strip(", ")):
            arguments["Reason"] = reason
    place, origin = record.get("location", {}), record.get("impl_location", {}).get("function")
    return RemarkRow(
        function and _text(function).removeprefix("*"),
        kind,
        _text(compiler_pass),
        origin and _text(origin),
        _text(" ".join("".join(parts).split())),
        compact_json(arguments),
        _text(place["file"]) if "file" in place else None,
        int(place.get("line", 0)) % _LARGEST_NUMBER or None,
        int(place.get("column", 0)) % _LARGEST_NUMBER or None,
    )


def _text(value: str) -> str:
    """Raises for what is no string, and for half of a surrogate pair, which JSON allows and a database does not."""
    return value.encode().decode()
