"""The pools that all files share: names, instructions, bodies, and where each instruction is in the source."""

from sqlalchemy import ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column

from codegendb.model.schema.tables.base import (
    CLUSTERED,
    Base,
    Key,
    NameId,
    Number,
    Pooled,
    TextId,
    owner,
)


class NameRow(Pooled, Base):
    __tablename__ = "_name"
    name: Mapped[str] = mapped_column(index=True)
    demangled: Mapped[str | None]


class TextRow(Pooled, Base):
    __tablename__ = "_text"
    text: Mapped[str]


class OperationRow(Pooled, Base):
    """What the shapes of one instruction form have in common."""

    __tablename__ = "_operation"
    opcode: Mapped[str] = mapped_column(index=True)
    mnemonic: Mapped[str]
    flags: Mapped[str]
    flow: Mapped[str]
    type: Mapped[str | None]
    category: Mapped[str | None]
    extension: Mapped[str | None]
    features: Mapped[str | None]
    vector_bits: Mapped[int | None]
    call_kind: Mapped[str | None]
    is_tail: Mapped[bool | None]
    attributes: Mapped[str | None]
    reads: Mapped[str | None]
    writes: Mapped[str | None]
    element_type: Mapped[str | None]


class OperandRow(Pooled, Base):
    __tablename__ = "_operand"
    kind: Mapped[str]
    text: Mapped[str]
    type: Mapped[str | None]
    access: Mapped[str | None]
    register: Mapped[str | None]
    value: Mapped[int | float | None] = mapped_column(Number)
    symbol: Mapped[str | None]
    base: Mapped[str | None]
    index_register: Mapped[str | None]
    scale: Mapped[int | None]
    displacement: Mapped[int | None]
    segment: Mapped[str | None]
    modifiers: Mapped[str | None]
    slot: Mapped[int | None]


class ShapeRow(Pooled, Base):
    __tablename__ = "_shape"
    operation_id: Mapped[int] = mapped_column(ForeignKey("_operation.id"), index=True)
    text: Mapped[str]
    callee: Mapped[str | None]
    anonymous: Mapped[str | None]
    is_blank: Mapped[bool | None]  # its numbered names were taken out, and the function's patch has the whole shape


class ShapeOperandRow(Base):
    __tablename__ = "_shape_operand"
    __table_args__ = CLUSTERED
    shape_id: Mapped[int] = owner("_shape")
    pos: Mapped[Key]
    operand_id: Mapped[int] = mapped_column(ForeignKey("_operand.id"), index=True)


Index(None, ShapeRow.callee, sqlite_where=ShapeRow.callee.is_not(None))
Index(None, OperandRow.symbol, sqlite_where=OperandRow.symbol.is_not(None))


class BodyRow(Pooled, Base):
    """A row is a body, or else a patch, which counts no instructions.

    It has a row in `_instruction` for each blank of a function.
    """

    __tablename__ = "_body"
    n_instructions: Mapped[int]
    n_blocks: Mapped[int]
    opcode_counts: Mapped[str]


class InstructionRow(Base):
    __tablename__ = "_instruction"
    __table_args__ = CLUSTERED
    body_id: Mapped[int] = owner("_body")
    idx: Mapped[Key]
    block: Mapped[int | None]
    shape_id: Mapped[int] = mapped_column(ForeignKey("_shape.id"), index=True)
    line_offset: Mapped[int | None]
    byte_offset: Mapped[int | None]
    size: Mapped[int | None]
    comment: Mapped[str | None]
    target: Mapped[int | None]
    names: Mapped[str | None]  # these two as in packing.py
    refs: Mapped[str | None]


class SlotRow(Base):
    """The names and references that a wide instruction's own row has no room for."""

    __tablename__ = "_slot"
    __table_args__ = CLUSTERED
    body_id: Mapped[int] = owner("_body")
    idx: Mapped[Key]
    slot: Mapped[Key]
    name: Mapped[str]
    ref: Mapped[int | None]


class BlockRow(Base):
    __tablename__ = "_block"
    __table_args__ = CLUSTERED
    body_id: Mapped[int] = owner("_body")
    block: Mapped[Key]
    first_idx: Mapped[int]
    n_instructions: Mapped[int]
    label: Mapped[int | None]
    successors: Mapped[str]
    loop_header: Mapped[int | None]
    loop_depth: Mapped[int]
    successors_of: Mapped[int | None]  # an earlier block whose `successors` are this one's too, in place of its own


class LoopRow(Base):
    """This table and the next two follow from a body's other rows, and are no part of its digest."""

    __tablename__ = "_loop"
    __table_args__ = CLUSTERED
    body_id: Mapped[int] = owner("_body")
    header: Mapped[Key]
    depth: Mapped[int]
    is_innermost: Mapped[bool]
    n_instructions: Mapped[int]
    n_calls: Mapped[int]
    vector_bits: Mapped[int | None]
    is_scalable: Mapped[bool]


class IndirectJumpRow(Base):
    __tablename__ = "_indirect_jump"
    __table_args__ = CLUSTERED
    body_id: Mapped[int] = owner("_body")
    idx: Mapped[Key]


class ProtectionRow(Base):
    __tablename__ = "_protection"
    __table_args__ = CLUSTERED
    body_id: Mapped[int] = owner("_body")
    protection: Mapped[str] = mapped_column(primary_key=True)


class LoopCostRow(Base):
    """`estimate` adds these to a body that is already stored, so they are no part of its digest."""

    __tablename__ = "_loop_cost"
    __table_args__ = {**CLUSTERED, "info": {"is_added_later": True}}  # noqa: RUF012
    body_id: Mapped[int] = owner("_body")
    cpu: Mapped[str] = mapped_column(primary_key=True)
    loop_header: Mapped[Key]
    cycles: Mapped[float | None]
    note: Mapped[str | None]
    tool_version: Mapped[str | None]


class LabelSetRow(Pooled, Base):
    __tablename__ = "_label_set"


class LabelRow(Base):
    __tablename__ = "_label"
    __table_args__ = CLUSTERED
    label_set_id: Mapped[int] = owner("_label_set")
    pos: Mapped[Key]
    idx: Mapped[int | None]
    name: Mapped[str]


class SourceMapRow(Pooled, Base):
    __tablename__ = "_source_map"


class SourceRow(Base):
    __tablename__ = "_source"
    __table_args__ = CLUSTERED
    source_map_id: Mapped[int] = owner("_source_map")
    idx: Mapped[Key]
    file_id: Mapped[TextId | None]
    line: Mapped[int | None]
    col: Mapped[int | None]
    site: Mapped[int | None]


class InlineSiteRow(Base):
    __tablename__ = "_inline_site"
    __table_args__ = CLUSTERED
    source_map_id: Mapped[int] = owner("_source_map")
    site: Mapped[Key]
    name_id: Mapped[NameId | None]
    file_id: Mapped[TextId | None]
    line: Mapped[int | None]
    chain: Mapped[str]  # this site and those around it, innermost first
