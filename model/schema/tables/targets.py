"""What is known of each instruction set."""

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
