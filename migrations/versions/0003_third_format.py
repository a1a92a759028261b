"""The third format."""

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "2"

# The reasons for which the earlier formats skipped a file that holds no code.
_NO_CODE = (
    "this is a lex or flex scanner, not LLVM IR",
    "this is not LLVM IR: no line starts a definition or declaration",
    "a listing without instructions; objdump prints them when given -d",
    "it is not a regular file",
    "it is a link that leads nowhere",
    "a debug file, which is read with its program",
    "a thin archive, whose members are not in it",
)


def upgrade() -> None:
    op.add_column("_snapshot", sa.Column("is_pinned", sa.Integer, nullable=False, server_default="0"))
    op.add_column("_file", sa.Column("held_by", sa.Text))
    op.add_column("_loop_cost", sa.Column("tool_version", sa.Text))
    op.add_column("_definition", sa.Column("unexpanded", sa.Text))
    op.add_column("_definition", sa.Column("n_expanded", sa.Integer))
    op.create_index(
        "_definition_unexpanded", "_definition", ["bundle_id"], sqlite_where=sa.text("unexpanded IS NOT NULL")
    )
    op.add_column("_unit", sa.Column("unexpanded", sa.Text))
    op.add_column("_unit", sa.Column("has_no_code", sa.Integer))
    _mark_files_with_no_code()
    _mark_unexpanded_assembly()


def _mark_files_with_no_code() -> None:
    marking = sa.text(
        """UPDATE _unit SET has_no_code = 1
        WHERE status = 'skipped' AND id IN (SELECT unit_id FROM _diagnostic WHERE message IN :messages)"""
    )
    op.execute(marking.bindparams(sa.bindparam("messages", _NO_CODE, expanding=True)))


def _mark_unexpanded_assembly() -> None:
    """The earlier formats expanded nothing. Functions are not marked, since a later reading may share their rows."""
    op.execute(
        """UPDATE _unit SET unexpanded = 'a macro, repetition, condition or include that an earlier release read'
        WHERE format = 'assembly' AND (
          EXISTS (SELECT 1 FROM _diagnostic WHERE unit_id = _unit.id AND (message GLOB 'included files are not read*'
            OR message GLOB 'conditions are not evaluated*' OR message GLOB '*macros are not expanded'))
          OR EXISTS (SELECT 1 FROM _directive WHERE bundle_id = _unit.directives_id
            AND name IN ('.rept', '.rep', '.irp', '.irep', '.irpc', '.irepc')))"""
    )
