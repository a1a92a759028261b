"""ORM classes mapped on the public views, to walk from a snapshot down to operands and metadata.

They are read-only. Load collections in bulk with `selectinload`: `joinedload` makes SQLite copy a whole view.
"""

import sqlite3
from collections.abc import Callable
from typing import Any

from sqlalchemy import JSON, Boolean, create_engine
from sqlalchemy.orm import DeclarativeBase, Mapped, Relationship, Session, mapped_column, relationship
from sqlalchemy.pool import NullPool

from codegendb.model.schema.tables import Number


class View(DeclarativeBase):
    type_annotation_map = {Any: JSON, bool: Boolean}  # noqa: RUF012

    def __repr__(self) -> str:
        keys = ", ".join(f"{column.name}={getattr(self, column.name)!r}" for column in self.__mapper__.primary_key)
        return f"{type(self).__name__}({keys})"


def session(connect: Callable[[], sqlite3.Connection]) -> Session:
    return Session(create_engine("sqlite://", creator=connect, poolclass=NullPool))


def _many(owner: str, member: str, *keys: str, order: str) -> Relationship[Any]:
    join = ", ".join(f"{owner}.{key} == foreign({member}.{key})" for key in keys)
    return relationship(primaryjoin=f"and_({join})", order_by=f"{member}.{order}", viewonly=True)


def _one(member: str, owner: str, *keys: str) -> Relationship[Any]:
    """A key is a column that both have, or `ours=theirs`."""
    join = ", ".join(f"foreign({member}.{key.split('=')[0]}) == {owner}.{key.split('=')[-1]}" for key in keys)
    return relationship(primaryjoin=f"and_({join})", viewonly=True)


class Snapshot(View):
    __tablename__ = "snapshots"
    snapshot: Mapped[str] = mapped_column(primary_key=True)
    series: Mapped[str]
    seq: Mapped[int]
    is_latest: Mapped[bool]
    created_at: Mapped[str]
    root: Mapped[str | None]
    labels: Mapped[Any]
    tool_version: Mapped[str]
    shards: Mapped[Any]

    files: Mapped[list["File"]] = _many("Snapshot", "File", "snapshot", order="path")


class File(View):
    __tablename__ = "files"
    file_id: Mapped[int] = mapped_column(primary_key=True)
    snapshot: Mapped[str]
    path: Mapped[str]
    format: Mapped[str | None]
    isa: Mapped[str | None]
    target: Mapped[str | None]
    producer: Mapped[str | None]
    size: Mapped[int | None]
    sha256: Mapped[str | None]
    status: Mapped[str]
    data_layout: Mapped[str | None]

    owner: Mapped[Snapshot] = _one("File", "Snapshot", "snapshot")
    functions: Mapped[list["Function"]] = _many("File", "Function", "file_id", order="function_id")
    symbols: Mapped[list["Symbol"]] = _many("File", "Symbol", "file_id", order="name")
    nodes: Mapped[list["Node"]] = _many("File", "Node", "file_id", order="node")


class Symbol(View):
    __tablename__ = "symbols"
    file_id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str] = mapped_column(primary_key=True)
    demangled: Mapped[str | None]
    kind: Mapped[str] = mapped_column(primary_key=True)
    defined: Mapped[bool]
    linkage: Mapped[str | None]
    section: Mapped[str | None]
    type: Mapped[str | None]
    size: Mapped[int | None]
    value: Mapped[str | None]
    fingerprint: Mapped[str | None]
    is_anonymous: Mapped[bool]
    snapshot: Mapped[str]
    path: Mapped[str]

    file: Mapped[File] = _one("Symbol", "File", "file_id")


class Function(View):
    __tablename__ = "functions"
    function_id: Mapped[int] = mapped_column(primary_key=True)
    file_id: Mapped[int]
    isa: Mapped[str | None]
    name: Mapped[str]
    demangled: Mapped[str | None]
    parent: Mapped[str | None]
    linkage: Mapped[str | None]
    section: Mapped[str | None]
    signature: Mapped[str | None]
    attributes: Mapped[Any]
    line: Mapped[int | None]
    address: Mapped[int | None]
    size: Mapped[int | None]
    n_instructions: Mapped[int]
    n_blocks: Mapped[int]
    frame_size: Mapped[int | None]
    source_file: Mapped[str | None]
    source_line: Mapped[int | None]
    fingerprint: Mapped[str]
    frame_is_dynamic: Mapped[bool | None]
    spills: Mapped[int | None]
    reloads: Mapped[int | None]
    snapshot: Mapped[str]
    path: Mapped[str]

    file: Mapped[File] = _one("Function", "File", "file_id")
    blocks: Mapped[list["Block"]] = _many("Function", "Block", "function_id", order="block")
    instructions: Mapped[list["Instruction"]] = _many("Function", "Instruction", "function_id", order="idx")
    calls: Mapped[list["Call"]] = _many("Function", "Call", "function_id", order="idx")


class Block(View):
    __tablename__ = "blocks"
    function_id: Mapped[int] = mapped_column(primary_key=True)
    block: Mapped[int] = mapped_column(primary_key=True)
    label: Mapped[str | None]
    first_idx: Mapped[int]
    n_instructions: Mapped[int]
    loop_header: Mapped[int | None]
    loop_depth: Mapped[int]
    snapshot: Mapped[str]
    path: Mapped[str]
    function: Mapped[str]

    owner: Mapped[Function] = _one("Block", "Function", "function_id")
    instructions: Mapped[list["Instruction"]] = _many("Block", "Instruction", "function_id", "block", order="idx")


class Instruction(View):
    __tablename__ = "instructions"
    function_id: Mapped[int] = mapped_column(primary_key=True)
    idx: Mapped[int] = mapped_column(primary_key=True)
    block: Mapped[int]
    line: Mapped[int | None]
    address: Mapped[int | None]
    size: Mapped[int | None]
    text: Mapped[str]
    comment: Mapped[str | None]
    opcode: Mapped[str]
    mnemonic: Mapped[str]
    flags: Mapped[Any]
    type: Mapped[str | None]
    category: Mapped[str | None]
    extension: Mapped[str | None]
    features: Mapped[Any]
    vector_bits: Mapped[int | None]
    source_file: Mapped[str | None]
    source_line: Mapped[int | None]
    source_column: Mapped[int | None]
    attributes: Mapped[Any]
    snapshot: Mapped[str]
    path: Mapped[str]
    function: Mapped[str]

    owner: Mapped[Function] = _one("Instruction", "Function", "function_id")
    operands: Mapped[list["Operand"]] = _many("Instruction", "Operand", "function_id", "idx", order="pos")
    attachments: Mapped[list["Attachment"]] = _many("Instruction", "Attachment", "function_id", "idx", order="kind")


class Operand(View):
    __tablename__ = "operands"
    function_id: Mapped[int] = mapped_column(primary_key=True)
    idx: Mapped[int] = mapped_column(primary_key=True)
    opcode: Mapped[str]
    pos: Mapped[int] = mapped_column(primary_key=True)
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
    modifiers: Mapped[Any]
    def_idx: Mapped[int | None]
    snapshot: Mapped[str]
    path: Mapped[str]
    function: Mapped[str]

    instruction: Mapped[Instruction] = _one("Operand", "Instruction", "function_id", "idx")
    definition: Mapped[Instruction | None] = _one("Operand", "Instruction", "function_id", "def_idx=idx")


class Call(View):
    __tablename__ = "calls"
    function_id: Mapped[int] = mapped_column(primary_key=True)
    idx: Mapped[int] = mapped_column(primary_key=True)
    callee: Mapped[str | None]
    kind: Mapped[str]
    is_tail: Mapped[bool]
    snapshot: Mapped[str]
    path: Mapped[str]
    function: Mapped[str]

    instruction: Mapped[Instruction] = _one("Call", "Instruction", "function_id", "idx")


class Node(View):
    __tablename__ = "metadata"
    file_id: Mapped[int] = mapped_column(primary_key=True)
    node: Mapped[int] = mapped_column(primary_key=True)
    kind: Mapped[str]
    is_distinct: Mapped[bool]
    fields: Mapped[Any]
    snapshot: Mapped[str]
    path: Mapped[str]

    file: Mapped[File] = _one("Node", "File", "file_id")
    links: Mapped[list["Link"]] = _many("Node", "Link", "file_id", "node", order="field")


class Link(View):
    __tablename__ = "metadata_links"
    file_id: Mapped[int] = mapped_column(primary_key=True)
    node: Mapped[int] = mapped_column(primary_key=True)
    field: Mapped[int | str] = mapped_column(Number, primary_key=True)
    target: Mapped[int] = mapped_column(primary_key=True)
    snapshot: Mapped[str]
    path: Mapped[str]

    target_node: Mapped[Node] = _one("Link", "Node", "file_id", "target=node")


class Attachment(View):
    __tablename__ = "attachments"
    file_id: Mapped[int] = mapped_column(primary_key=True)
    function_id: Mapped[int | None] = mapped_column(primary_key=True)
    idx: Mapped[int | None] = mapped_column(primary_key=True)
    symbol: Mapped[str | None] = mapped_column(primary_key=True)
    kind: Mapped[str] = mapped_column(primary_key=True)
    node: Mapped[int] = mapped_column(primary_key=True)
    snapshot: Mapped[str]
    path: Mapped[str]
    function: Mapped[str | None]

    target_node: Mapped[Node] = _one("Attachment", "Node", "file_id", "node")
