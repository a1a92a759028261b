"""What is known of each instruction set. It is stored as rows, so that a new one needs no migration."""

from typing import Final

from sqlalchemy import Column, Integer, Table, Text
from sqlalchemy.orm import Mapped, mapped_column

from codegendb.model.schema.tables.base import CLUSTERED, Base


class RegisterRow(Base):
    __tablename__ = "_register"
    __table_args__ = CLUSTERED
    name: Mapped[str] = mapped_column(primary_key=True)
    isa: Mapped[str] = mapped_column(primary_key=True)
    family: Mapped[str]
    register_class: Mapped[str]
    bits: Mapped[int | None]


def _table(name: str, **columns: type[Text | Integer]) -> Table:
    keys = Column("isa", Text, primary_key=True), Column("pos", Integer, primary_key=True)
    return Table(name, Base.metadata, *keys, *map(Column, columns, columns.values()), sqlite_with_rowid=False)


# These hold the data of `model/targets`. Each has a view of the same name, which says what its columns mean.
REGISTER_ROLE: Final = _table("_register_role", convention=Text, register=Text, role=Text)
BASELINE: Final = _table("_baseline", baseline=Text, level=Integer, extension=Text)
BASELINE_OPCODE: Final = _table("_baseline_opcode", baseline=Text, opcode=Text)
ENCODING: Final = _table("_encoding", extension=Text, size=Integer, opcode=Text, register=Text, bits=Integer)
COMPATIBLE_OPCODE: Final = _table("_compatible_opcode", opcode=Text)
PROCESSOR_CHECK: Final = _table("_processor_check", opcode=Text, beside=Text)
HARDENING_MARK: Final = _table("_hardening_mark", protection=Text, mark=Text)
