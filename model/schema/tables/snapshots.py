"""The thin rows that make a snapshot, and its profiles."""

from sqlalchemy import ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column, relationship

from codegendb.model.schema.tables.base import CLUSTERED, Base, Key
from codegendb.model.schema.tables.bundles import UnitRow


class SnapshotRow(Base):
    __tablename__ = "_snapshot"
    __table_args__ = (Index(None, "series", "seq", unique=True),)
    id: Mapped[Key]
    name: Mapped[str] = mapped_column(index=True, unique=True)
    series: Mapped[str]
    seq: Mapped[int]
    created_at: Mapped[str]
    root: Mapped[str | None]
    labels: Mapped[str]
    tool_version: Mapped[str]
    shards: Mapped[str | None]  # those it holds, as ["3/8"]; NULL once it is whole
    is_pinned: Mapped[bool] = mapped_column(server_default="0")

    files: Mapped[list["FileRow"]] = relationship(viewonly=True)


class FileRow(Base):
    __tablename__ = "_file"
    __table_args__ = (Index(None, "snapshot_id", "path", unique=True), Index(None, "unit_id", "snapshot_id"))
    id: Mapped[Key]
    snapshot_id: Mapped[int] = mapped_column(ForeignKey("_snapshot.id"))
    path: Mapped[str]
    unit_id: Mapped[int] = mapped_column(ForeignKey("_unit.id"))
    size: Mapped[int | None]
    sha256: Mapped[str | None]
    held_by: Mapped[str | None]  # of a copy, a JSON array of paths, the first of which is no copy
    binding_set_id: Mapped[int | None] = mapped_column(ForeignKey("_binding_set.id"))
    depth_set_id: Mapped[int | None] = mapped_column(ForeignKey("_depth_set.id"))

    unit: Mapped[UnitRow] = relationship(viewonly=True)


class FunctionRow(Base):
    """A definition's place in one snapshot. It repeats the snapshot and body so that searches skip old snapshots."""

    __tablename__ = "_function"
    __table_args__ = (Index(None, "body_id", "snapshot_id"), Index(None, "definition_id", "snapshot_id"))
    id: Mapped[Key]
    file_id: Mapped[int] = mapped_column(ForeignKey("_file.id"), index=True)
    snapshot_id: Mapped[int] = mapped_column(ForeignKey("_snapshot.id"))
    definition_id: Mapped[int] = mapped_column(ForeignKey("_definition.id"))
    body_id: Mapped[int] = mapped_column(ForeignKey("_body.id"))
    flow_id: Mapped[int | None] = mapped_column(ForeignKey("_flow.id"))  # NULL until its snapshot is analysed


class ProfileRow(Base):
    """One event of a profile."""

    __tablename__ = "_profile"
    __table_args__ = (Index(None, "snapshot_id", "name", "event", unique=True),)
    id: Mapped[Key]
    snapshot_id: Mapped[int] = mapped_column(ForeignKey("_snapshot.id"))
    name: Mapped[str]
    event: Mapped[str]
    is_main: Mapped[bool]
    total: Mapped[int]
    placed: Mapped[int]
    created_at: Mapped[str]


class SampleRow(Base):
    __tablename__ = "_sample"
    __table_args__ = CLUSTERED
    function_id: Mapped[int] = mapped_column(ForeignKey("_function.id"), primary_key=True)
    idx: Mapped[Key]
    profile_id: Mapped[int] = mapped_column(ForeignKey("_profile.id"), primary_key=True, index=True)
    weight: Mapped[int]
