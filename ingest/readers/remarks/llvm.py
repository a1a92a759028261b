"""LLVM's remarks: a stream of YAML documents. Most are of no interest, so each is chosen before it is parsed."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import IO, Final

import yaml

from codegendb.ingest import limits
from codegendb.ingest.common.errors import NotOurs, ReadError
from codegendb.model.json_text import compact_json
from codegendb.model.remarks import ANALYSIS, MISSED, PASSED, USUAL_PASSES, RemarkRow

_CHUNK_BYTES: Final = 1 << 20
_END: Final = b"\n...\n"
# --- !Missed
# Pass:            inline
_HEAD: Final = re.compile(rb"\s*--- !(Passed|Missed|Failure|Analysis\w*) *\nPass: +'?([^\s']*)")
# Where a callee is defined is not kept, and is half of a remark: `    DebugLoc: { File: a.c, Line: 3, Column: 0 }`
_PLACE_OF_ARGUMENT: Final = re.compile(rb"\n    DebugLoc: +\{ File: [^{}]*\}(?=\n|\Z)")
_KINDS: Final = {b"Passed": PASSED, b"Missed": MISSED, b"Failure": MISSED}
_USUAL: Final = frozenset(name.encode() for name in USUAL_PASSES)
_LARGEST_NUMBER: Final = 1 << 32
_SHALLOW_CHARACTERS: Final = 4096  # a remark this short cannot nest deeply enough to do harm


def remarks(stream: IO[bytes], keeps_all: bool) -> Iterator[RemarkRow]:
    line, rest = 1, b""
    while True:
        chunk = stream.read(max(_CHUNK_BYTES, len(rest)))
        *documents, rest = (rest + (chunk or b"\n")).split(_END)
        text = _END.join(documents)
        for document, count in Counter(documents).items():
            head = _HEAD.match(document)
            try:
                if head is None or head[2].isdigit():
                    raise ValueError("it is not a remark")
                if keeps_all or head[2] in _USUAL:
                    yield _remark(_KINDS.get(head[1], ANALYSIS), document, count)
            except (yaml.YAMLError, LookupError, TypeError, ValueError, AttributeError) as error:
                at = line + text.count(b"\n", 0, text.index(document))
                if at == 1 and head is None:
                    raise NotOurs("not an optimisation record") from None
                problem = f"a remark has no {error}" if isinstance(error, KeyError) else getattr(error, "problem", None)
                raise ReadError(f"the record is damaged: {problem or error}", at) from None
        line += text.count(b"\n") + 2 * bool(documents)
        if rest.strip() and line == 1 and len(rest) > len(b"--- !") and not rest.lstrip().startswith(b"--- !"):
            raise NotOurs("not an optimisation record")
        if len(rest) > limits.LINE_BYTES:
            raise ReadError(f"a remark is longer than the limit of {limits.LINE_BYTES:,} bytes", line)
        if not chunk:
            break
    if rest.strip():
        raise ReadError("the record is cut short", line)


def _remark(kind: str, document: bytes, count: int) -> RemarkRow:
    # Nodes, and not Python objects: making those would take most of the time.
    text = _PLACE_OF_ARGUMENT.sub(b"", document).decode("utf-8", "backslashreplace")
    if len(text) > _SHALLOW_CHARACTERS:
        _refuse_deep_nesting(text)
    fields = _pairs(yaml.compose(text, yaml.CBaseLoader))
    parts = [
        (key, _text(value)) for each in _items(fields.get("Args")) for key, value in list(_pairs(each).items())[:1]
    ]
    arguments = {key: value for key, value in reversed(parts) if key != "String"}
    if "Hotness" in fields:
        arguments["Hotness"] = _text(fields["Hotness"])
    place = {key: _text(value) for key, value in _pairs(fields["DebugLoc"]).items()} if "DebugLoc" in fields else {}
    return RemarkRow(
        _text(fields["Function"]).removeprefix("\x01") or None,
        kind,
        _text(fields["Pass"]),
        _text(fields["Name"]),
        "".join([value for _, value in parts]).strip(),
        compact_json(dict(reversed(arguments.items()))),
        place.get("File") or None,
        int(place.get("Line", 0)) % _LARGEST_NUMBER or None,
        int(place.get("Column", 0)) % _LARGEST_NUMBER or None,
        count,
    )


def _refuse_deep_nesting(text: str) -> None:
    """libyaml composes by recursion in C, with no limit of its own."""
    depth = 0
    for event in yaml.parse(text, yaml.CBaseLoader):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if depth > limits.NESTING:
            raise ValueError("it nests too deeply")


def _pairs(node: yaml.Node | None) -> dict[str, yaml.Node]:
    return {} if node is None else {key.value: value for key, value in node.value}


def _items(node: yaml.Node | None) -> list[yaml.Node]:
    return [] if node is None else list(node.value)


def _text(node: yaml.Node) -> str:
    if not isinstance(node.value, str):
        raise TypeError("a value is not text")
    return node.value
