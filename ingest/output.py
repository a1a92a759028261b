"""Where a reader reports what it finds."""

from codegendb.model.records import Function, Symbol

# (node, kind, is_distinct, fields, links). `fields` is a JSON object, or an array for a tuple with null where it
# refers to a node. `links` is a JSON object of field to node, in which a key may repeat, or an array for a tuple
# with null where it holds no reference; None if there are no links.
NodeRow = tuple[int, str, int, str, str | None]
# (node, is_distinct, line, column, scope, inlined_at): a DILocation with no other fields. A number may be its
# digits; an absent field is None.
LocationRow = tuple[int | str, int, int | str | None, int | str | None, int | str | None, int | str | None]
# (idx, attachments, debug records), at most one an idx. idx is None for the function's own attachments.
# Attachments are a JSON object of kind to node; records a JSON array of [kind, variable's node, value].
NoteRow = tuple[int | None, str | None, str | None]
# (line, name, arguments)
DirectiveRow = tuple[int, str, str]


class Output:
    def __init__(self) -> None:
        self.isa: str | None = None
        self.target: str | None = None
        self.producer: str | None = None
        self.data_layout: str | None = None

    def function(self, function: Function, notes: list[NoteRow] | None = None) -> None: ...
    def symbol(self, symbol: Symbol) -> None: ...
    def named_type(self, name: str, definition: str) -> None: ...
    def directives(self, rows: list[DirectiveRow]) -> None: ...
    def nodes(self, rows: list[NodeRow]) -> None: ...
    def locations(self, rows: list[LocationRow]) -> None: ...
    def named_metadata(self, name: str, nodes: list[int | None]) -> None: ...
    def symbol_attachments(self, symbol: str, attachments: str) -> None: ...

    def error(self, line: int | None, message: str) -> None:
        """Something could not be read: the file is `partial`, or `failed` if nothing else was."""

    def warning(self, line: int | None, message: str) -> None:
        """Worth knowing, but the file is still `ok`."""
