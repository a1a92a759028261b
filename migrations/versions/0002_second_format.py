"""The second format."""

from alembic import op

revision = "2"
down_revision = "1"


def upgrade() -> None:
    _rename_parts_to_bundles()


def _rename_parts_to_bundles() -> None:
    # ALTER TABLE refuses a schema with a broken view. A user's view of ours is one, until ours are made anew.
    op.execute("PRAGMA writable_schema = ON")
    op.rename_table("_part", "_bundle")
    for table in ("_definition", "_symbol", "_type", "_directive", "_node", "_named_node", "_note"):
        op.execute(f"ALTER TABLE {table} RENAME part_id TO bundle_id")
    op.execute("PRAGMA writable_schema = OFF")
    op.drop_index("_part_by_digest")
    op.create_index("_bundle_by_digest", "_bundle", ["digest"], unique=True)
    op.drop_index("_definition_by_part_id")
    op.create_index("_definition_by_bundle_id", "_definition", ["bundle_id", "pos"], unique=True)
