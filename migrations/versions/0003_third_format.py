"""The third format."""

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "2"


def upgrade() -> None:
    op.add_column("_snapshot", sa.Column("is_pinned", sa.Integer, nullable=False, server_default="0"))
    op.add_column("_file", sa.Column("held_by", sa.Text))
    op.add_column("_loop_cost", sa.Column("tool_version", sa.Text))
    op.add_column("_definition", sa.Column("unexpanded", sa.Text))
    op.create_index(
        "_definition_unexpanded", "_definition", ["bundle_id"], sqlite_where=sa.text("unexpanded IS NOT NULL")
    )
    op.add_column("_unit", sa.Column("unexpanded", sa.Text))
    op.add_column("_unit", sa.Column("has_no_code", sa.Integer))
