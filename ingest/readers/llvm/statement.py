"""What the grammar makes of one statement in a function's body."""

from codegendb.model.records import Operand


class Statement:
    """An instruction or debug record, with its local names cut out."""

    def __init__(self) -> None:
        self.opcode = ""
        self.text = ""
        self.has_result = False
        self.flags: list[str] = []
        self.operands: list[Operand] = []
        self.type: str | None = "void"  # None if it takes the module to tell
        self.element: str | None = None  # what is allocated or indexed; a callee's type, where it is stated
        # The same two if this is older than 3.7, when a call might state a pointer to its callee and not its result.
        self.old_types: tuple[str, str] | None = None
        self.space: str | None = None  # the address space of an alloca or a callee, where it is stated
        self.attributes: list[str] = []  # of a call, groups as `#0`
        self.name_count = 0
        # Metadata numbers differ between uses of a statement, so these are positions among its numbered nodes.
        self.node_count = 0
        self.attachments: list[tuple[str, int | str]] = []  # or the text of an inline node
        self.record: tuple[str, int | None, str | None] | None = None  # kind, variable and value
        self.is_general = True  # False if a metadata number stands in the text
