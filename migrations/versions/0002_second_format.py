"""The second format."""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"

_SLOTS_IN_ROW = 32


def upgrade() -> None:
    _rename_parts_to_bundles()
    _split_wide_instructions()
    op.add_column("_unit", sa.Column("other_files", sa.Text))
    _add_what_diff_pairs()
    _add_uses()
    _add_binaries()
    _add_sizes()
    _add_remarks()
    _add_profiles_and_costs()
    _add_memos()


def _add_uses() -> None:
    op.execute("ALTER TABLE _unit ADD uses_id INTEGER REFERENCES _bundle (id)")
    op.execute("ALTER TABLE _symbol ADD plain_name TEXT")
    op.create_index("_symbol_by_plain_name", "_symbol", ["plain_name"], sqlite_where=sa.text("plain_name IS NOT NULL"))
    op.create_table(
        "_use",
        sa.Column("bundle_id", sa.Integer, sa.ForeignKey("_bundle.id"), primary_key=True),
        *(sa.Column(name, sa.Integer, primary_key=True) for name in ("definition", "idx", "pos")),
        sa.Column("kind", sa.Integer, nullable=False),
        sa.Column("via", sa.Text),
        sa.Column("target", sa.Integer),
        sa.Column("name_id", sa.Integer, sa.ForeignKey("_name.id")),
        sa.Column("address", sa.Integer),
        sa.Column("is_bound", sa.Integer, nullable=False),
        sa.Column("source_name_id", sa.Integer, sa.ForeignKey("_name.id")),
        sa.Column("source_address", sa.Integer),
        sqlite_with_rowid=False,
    )


def _add_binaries() -> None:
    op.execute("ALTER TABLE _unit ADD baseline TEXT")
    op.execute("ALTER TABLE _definition ADD has_stack_protector INTEGER")
    op.create_table(
        "_binary",
        sa.Column("unit_id", sa.Integer, sa.ForeignKey("_unit.id"), primary_key=True),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("build_id", sa.Text),
        sa.Column("soname", sa.Text),
        sa.Column("needed", sa.Text, nullable=False),
        sa.Column("is_stripped", sa.Integer),
        sa.Column("is_pie", sa.Integer),
        sa.Column("relro", sa.Text),
        sa.Column("is_nx", sa.Integer),
        sa.Column("is_fortified", sa.Integer),
        sa.Column("debug_file", sa.Text),
        *(sa.Column(name, sa.Integer) for name in ("flash", "ram", "code_bytes", "constant_bytes", "data_bytes")),
        sqlite_with_rowid=False,
    )


def _add_sizes() -> None:
    def create(table: str, *columns: sa.Column[Any]) -> None:
        bundle = sa.Column("bundle_id", sa.Integer, sa.ForeignKey("_bundle.id"), primary_key=True)
        op.create_table(
            table, bundle, sa.Column("pos", sa.Integer, primary_key=True), *columns, sqlite_with_rowid=False
        )

    def numbers(*names: str, nullable: bool = False) -> list[sa.Column[int]]:
        return [sa.Column(name, sa.Integer, nullable=nullable) for name in names]

    op.execute("ALTER TABLE _unit ADD sizes_id INTEGER REFERENCES _bundle (id)")
    op.execute("ALTER TABLE _symbol ADD address INTEGER")
    create(
        "_section_header",
        sa.Column("section_id", sa.Integer, sa.ForeignKey("_text.id"), nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        *numbers("address", "file_offset", nullable=True),
        *numbers("file_size", "memory_size"),
    )
    create(
        "_segment",
        *numbers("address", "load_address", "file_offset", "file_size", "memory_size"),
        sa.Column("flags", sa.Text, nullable=False),
    )
    create(
        "_size",
        sa.Column("header", sa.Integer),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("name_id", sa.Integer, sa.ForeignKey("_name.id")),
        sa.Column("address", sa.Integer),
        *numbers("file_size", "memory_size"),
        sa.Column("source_file_id", sa.Integer, sa.ForeignKey("_text.id")),
        sa.Column("package_id", sa.Integer, sa.ForeignKey("_text.id")),
        sa.Column("owner_address", sa.Integer),
    )
    create(
        "_reach",
        sa.Column("name_id", sa.Integer, sa.ForeignKey("_name.id"), nullable=False),
        sa.Column("address", sa.Integer),
        sa.Column("root", sa.Text),
        *numbers("caller", "dominator", nullable=True),
        *numbers("size", "retained_size", "n_dominated"),
    )


def _add_remarks() -> None:
    op.execute("ALTER TABLE _unit ADD remarks_id INTEGER REFERENCES _bundle (id)")
    op.create_index("_unit_by_remarks_id", "_unit", ["remarks_id"])
    op.create_table(
        "_remark",
        sa.Column("bundle_id", sa.Integer, sa.ForeignKey("_bundle.id"), primary_key=True),
        sa.Column("pos", sa.Integer, primary_key=True),
        sa.Column("name_id", sa.Integer, sa.ForeignKey("_name.id")),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("compiler_pass", sa.Text, nullable=False),
        sa.Column("remark", sa.Text),
        sa.Column("message_id", sa.Integer, sa.ForeignKey("_text.id"), nullable=False),
        sa.Column("arguments_id", sa.Integer, sa.ForeignKey("_text.id"), nullable=False),
        sa.Column("source_file_id", sa.Integer, sa.ForeignKey("_text.id")),
        sa.Column("source_line", sa.Integer),
        sa.Column("source_column", sa.Integer),
        sa.Column("n", sa.Integer, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_index("_remark_by_name_id", "_remark", ["name_id", "bundle_id"])


def _add_profiles_and_costs() -> None:
    op.create_table(
        "_profile",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("snapshot_id", sa.Integer, sa.ForeignKey("_snapshot.id"), nullable=False),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("name", "event")),
        *(sa.Column(name, sa.Integer, nullable=False) for name in ("is_main", "total", "placed")),
        sa.Column("created_at", sa.Text, nullable=False),
    )
    op.create_index("_profile_by_snapshot_id", "_profile", ["snapshot_id", "name", "event"], unique=True)
    op.create_table(
        "_sample",
        sa.Column("function_id", sa.Integer, sa.ForeignKey("_function.id"), primary_key=True),
        sa.Column("idx", sa.Integer, primary_key=True),
        sa.Column("profile_id", sa.Integer, sa.ForeignKey("_profile.id"), primary_key=True),
        sa.Column("weight", sa.Integer, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_index("_sample_by_profile_id", "_sample", ["profile_id"])
    op.create_table(
        "_loop_cost",
        sa.Column("body_id", sa.Integer, sa.ForeignKey("_body.id"), primary_key=True),
        sa.Column("cpu", sa.Text, primary_key=True),
        sa.Column("loop_header", sa.Integer, primary_key=True),
        sa.Column("cycles", sa.Float),
        sa.Column("note", sa.Text),
        sqlite_with_rowid=False,
    )


def _add_memos() -> None:
    op.create_table(
        "_memo",
        sa.Column("unit_id", sa.Integer, sa.ForeignKey("_unit.id"), primary_key=True),
        sa.Column("recipe", sa.LargeBinary, nullable=False),
        sa.Column("content", sa.LargeBinary, nullable=False),
    )


def _add_what_diff_pairs() -> None:
    op.execute("ALTER TABLE _definition ADD links TEXT")
    op.execute("ALTER TABLE _symbol ADD version TEXT")
    op.execute("ALTER TABLE _symbol ADD contents_id INTEGER REFERENCES _text (id)")
    op.create_table(
        "_section",
        sa.Column("bundle_id", sa.Integer, sa.ForeignKey("_bundle.id"), primary_key=True),
        sa.Column("pos", sa.Integer, primary_key=True),
        sa.Column("name_id", sa.Integer, sa.ForeignKey("_name.id"), nullable=False),
        sa.Column("size", sa.Integer, nullable=False),
        sa.Column("contents_id", sa.Integer, sa.ForeignKey("_text.id")),
        sa.Column("follows_code", sa.Integer, nullable=False),
        sqlite_with_rowid=False,
    )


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


def _split_wide_instructions() -> None:
    op.create_table(
        "_slot",
        sa.Column("body_id", sa.Integer, sa.ForeignKey("_body.id"), primary_key=True),
        sa.Column("idx", sa.Integer, primary_key=True),
        sa.Column("slot", sa.Integer, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("ref", sa.Integer),
        sqlite_with_rowid=False,
    )
    run = op.get_bind().exec_driver_sql
    commas = "length(refs) - length(replace(refs, ',', ''))"
    wide = f"SELECT body_id, idx FROM _instruction WHERE length(refs) > {_SLOTS_IN_ROW} AND {commas} >= {_SLOTS_IN_ROW}"
    for key in map(tuple, run(wide).all()):
        # Names are `a,7`, or `["%a","%7"]`. References are `3,null`.
        names, refs = run("SELECT names, refs FROM _instruction WHERE body_id = ? AND idx = ?", key).one()
        names = json.loads(names) if names.startswith("[") else [f"%{name}" for name in names.split(",")]
        refs = json.loads(f"[{refs}]")
        slots = [(*key, slot, name, ref) for slot, (name, ref) in enumerate(zip(names, refs, strict=True))]
        run("INSERT INTO _slot (body_id, idx, slot, name, ref) VALUES (?, ?, ?, ?, ?)", slots[_SLOTS_IN_ROW:])
        names, refs = (
            json.dumps(each[:_SLOTS_IN_ROW], separators=(",", ":"), ensure_ascii=False) for each in (names, refs)
        )
        run("UPDATE _instruction SET names = ?, refs = ? WHERE body_id = ? AND idx = ?", (names, refs[1:-1], *key))
