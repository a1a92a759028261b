"""The pools of what is worked out from a whole snapshot, once all its files are there."""

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from codegendb.model.schema.tables.base import CLUSTERED, DERIVED, Base, Key, NameId, PathId, Pooled, owner


class PathRow(Pooled, Base):
    __tablename__ = "_path"
    __table_args__ = DERIVED
    path: Mapped[str]


class BindingSetRow(Pooled, Base):
    """How one file is bound to the rest of its snapshot. It gives other files by path, so that nights can share it."""

    __tablename__ = "_binding_set"
    __table_args__ = DERIVED


class BindingRow(Base):
    """A row with no `provider_id` leaves the call with the target that its use has, if any."""

    __tablename__ = "_binding"
    __table_args__ = CLUSTERED | DERIVED
    binding_set_id: Mapped[int] = owner("_binding_set")
    name_id: Mapped[int] = mapped_column(ForeignKey("_name.id"), primary_key=True)
    pos: Mapped[Key]
    provider_id: Mapped[PathId | None]
    target: Mapped[int | None]  # the function's `pos` among the provider's definitions
    program_id: Mapped[PathId | None]


class LoadedLibraryRow(Base):
    __tablename__ = "_loaded_library"
    __table_args__ = CLUSTERED | DERIVED
    binding_set_id: Mapped[int] = owner("_binding_set")
    pos: Mapped[Key]
    library_id: Mapped[int] = mapped_column(ForeignKey("_path.id"), primary_key=True)


class UnresolvedRow(Base):
    __tablename__ = "_unresolved"
    __table_args__ = CLUSTERED | DERIVED
    binding_set_id: Mapped[int] = owner("_binding_set")
    symbol: Mapped[Key]  # its `pos` among the file's symbols


class NamedCallRow(Base):
    """A call, or the way to a cold part, in a file of format 1, which stored no uses."""

    __tablename__ = "_named_call"
    __table_args__ = CLUSTERED | DERIVED
    binding_set_id: Mapped[int] = owner("_binding_set")
    definition: Mapped[Key]
    pos: Mapped[Key]
    idx: Mapped[int]
    is_tail: Mapped[bool]
    callee: Mapped[str | None]
    name_id: Mapped[NameId | None]  # of the callee, if any file has a symbol of that name
    part: Mapped[int | None]  # the cold part's `pos`


class DepthSetRow(Pooled, Base):
    """The stack that one file's functions can use, with the rest of its snapshot."""

    __tablename__ = "_depth_set"
    __table_args__ = DERIVED


class StackDepthRow(Base):
    """Functions are given by their `pos` among their files' definitions."""

    __tablename__ = "_stack_depth"
    __table_args__ = CLUSTERED | DERIVED
    depth_set_id: Mapped[int] = owner("_depth_set")
    definition: Mapped[Key]
    pos: Mapped[Key]
    program_id: Mapped[PathId | None]
    stack_bytes: Mapped[int]
    doubts: Mapped[int]  # the bits of model/stack/doubts.py
    next_path_id: Mapped[PathId | None]  # NULL if the next function is in the same file
    next_definition: Mapped[int | None]
    next_program_id: Mapped[PathId | None]
