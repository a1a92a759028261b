"""The first format."""

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "_name",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("digest", sa.BLOB, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("demangled", sa.Text),
    )
    op.create_index("_name_by_digest", "_name", ["digest"], unique=True)
    op.create_index("_name_by_name", "_name", ["name"])
    op.create_table(
        "_text",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("digest", sa.BLOB, nullable=False),
        sa.Column("text", sa.Text, nullable=False),
    )
    op.create_index("_text_by_digest", "_text", ["digest"], unique=True)
    op.create_table(
        "_operation",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("digest", sa.BLOB, nullable=False),
        sa.Column("opcode", sa.Text, nullable=False),
        sa.Column("mnemonic", sa.Text, nullable=False),
        sa.Column("flags", sa.Text, nullable=False),
        sa.Column("flow", sa.Text, nullable=False),
        sa.Column("type", sa.Text),
        sa.Column("category", sa.Text),
        sa.Column("extension", sa.Text),
        sa.Column("features", sa.Text),
        sa.Column("vector_bits", sa.Integer),
        sa.Column("call_kind", sa.Text),
        sa.Column("is_tail", sa.Integer),
        sa.Column("attributes", sa.Text),
        sa.Column("reads", sa.Text),
        sa.Column("writes", sa.Text),
    )
    op.create_index("_operation_by_digest", "_operation", ["digest"], unique=True)
    op.create_index("_operation_by_opcode", "_operation", ["opcode"])
    op.create_table(
        "_operand",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("digest", sa.BLOB, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("type", sa.Text),
        sa.Column("access", sa.Text),
        sa.Column("register", sa.Text),
        sa.Column("value", sa.BLOB),
        sa.Column("symbol", sa.Text),
        sa.Column("base", sa.Text),
        sa.Column("index_register", sa.Text),
        sa.Column("scale", sa.Integer),
        sa.Column("displacement", sa.Integer),
        sa.Column("segment", sa.Text),
        sa.Column("modifiers", sa.Text),
        sa.Column("slot", sa.Integer),
    )
    op.create_index("_operand_by_digest", "_operand", ["digest"], unique=True)
    op.create_index("_operand_by_symbol", "_operand", ["symbol"], sqlite_where=sa.text("symbol IS NOT NULL"))
    op.create_table(
        "_shape",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("digest", sa.BLOB, nullable=False),
        sa.Column("operation_id", sa.Integer, sa.ForeignKey("_operation.id"), nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("callee", sa.Text),
        sa.Column("anonymous", sa.Text),
    )
    op.create_index("_shape_by_callee", "_shape", ["callee"], sqlite_where=sa.text("callee IS NOT NULL"))
    op.create_index("_shape_by_digest", "_shape", ["digest"], unique=True)
    op.create_index("_shape_by_operation_id", "_shape", ["operation_id"])
    op.create_table(
        "_shape_operand",
        sa.Column("shape_id", sa.Integer, sa.ForeignKey("_shape.id"), primary_key=True),
        sa.Column("pos", sa.Integer, primary_key=True),
        sa.Column("operand_id", sa.Integer, sa.ForeignKey("_operand.id"), nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_index("_shape_operand_by_operand_id", "_shape_operand", ["operand_id"])
    op.create_table(
        "_body",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("digest", sa.BLOB, nullable=False),
        sa.Column("n_instructions", sa.Integer, nullable=False),
        sa.Column("n_blocks", sa.Integer, nullable=False),
        sa.Column("opcode_counts", sa.Text, nullable=False),
    )
    op.create_index("_body_by_digest", "_body", ["digest"], unique=True)
    op.create_table(
        "_instruction",
        sa.Column("body_id", sa.Integer, sa.ForeignKey("_body.id"), primary_key=True),
        sa.Column("idx", sa.Integer, primary_key=True),
        sa.Column("block", sa.Integer),
        sa.Column("shape_id", sa.Integer, sa.ForeignKey("_shape.id"), nullable=False),
        sa.Column("line_offset", sa.Integer),
        sa.Column("byte_offset", sa.Integer),
        sa.Column("size", sa.Integer),
        sa.Column("comment", sa.Text),
        sa.Column("target", sa.Integer),
        sa.Column("names", sa.Text),
        sa.Column("refs", sa.Text),
        sqlite_with_rowid=False,
    )
    op.create_index("_instruction_by_shape_id", "_instruction", ["shape_id"])
    op.create_table(
        "_block",
        sa.Column("body_id", sa.Integer, sa.ForeignKey("_body.id"), primary_key=True),
        sa.Column("block", sa.Integer, primary_key=True),
        sa.Column("first_idx", sa.Integer, nullable=False),
        sa.Column("n_instructions", sa.Integer, nullable=False),
        sa.Column("label", sa.Integer),
        sa.Column("successors", sa.Text, nullable=False),
        sa.Column("loop_header", sa.Integer),
        sa.Column("loop_depth", sa.Integer, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "_label_set",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("digest", sa.BLOB, nullable=False),
    )
    op.create_index("_label_set_by_digest", "_label_set", ["digest"], unique=True)
    op.create_table(
        "_label",
        sa.Column("label_set_id", sa.Integer, sa.ForeignKey("_label_set.id"), primary_key=True),
        sa.Column("pos", sa.Integer, primary_key=True),
        sa.Column("idx", sa.Integer),
        sa.Column("name", sa.Text, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "_source_map",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("digest", sa.BLOB, nullable=False),
    )
    op.create_index("_source_map_by_digest", "_source_map", ["digest"], unique=True)
    op.create_table(
        "_source",
        sa.Column("source_map_id", sa.Integer, sa.ForeignKey("_source_map.id"), primary_key=True),
        sa.Column("idx", sa.Integer, primary_key=True),
        sa.Column("file_id", sa.Integer, sa.ForeignKey("_text.id")),
        sa.Column("line", sa.Integer),
        sa.Column("col", sa.Integer),
        sa.Column("site", sa.Integer),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "_inline_site",
        sa.Column("source_map_id", sa.Integer, sa.ForeignKey("_source_map.id"), primary_key=True),
        sa.Column("site", sa.Integer, primary_key=True),
        sa.Column("name_id", sa.Integer, sa.ForeignKey("_name.id")),
        sa.Column("file_id", sa.Integer, sa.ForeignKey("_text.id")),
        sa.Column("line", sa.Integer),
        sa.Column("chain", sa.Text, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "_node_form",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("digest", sa.BLOB, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("is_distinct", sa.Integer, nullable=False),
        sa.Column("fields", sa.Text, nullable=False),
        sa.Column("links", sa.Text),
    )
    op.create_index("_node_form_by_digest", "_node_form", ["digest"], unique=True)
    op.create_table(
        "_part",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("digest", sa.BLOB, nullable=False),
    )
    op.create_index("_part_by_digest", "_part", ["digest"], unique=True)
    op.create_table(
        "_definition",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("part_id", sa.Integer, sa.ForeignKey("_part.id"), nullable=False),
        sa.Column("pos", sa.Integer, nullable=False),
        sa.Column("name_id", sa.Integer, sa.ForeignKey("_name.id"), nullable=False),
        sa.Column("body_id", sa.Integer, sa.ForeignKey("_body.id"), nullable=False),
        sa.Column("label_set_id", sa.Integer, sa.ForeignKey("_label_set.id")),
        sa.Column("source_map_id", sa.Integer, sa.ForeignKey("_source_map.id")),
        sa.Column("isa", sa.Text, nullable=False),
        sa.Column("fingerprint", sa.Text, nullable=False),
        sa.Column("parent_id", sa.Integer, sa.ForeignKey("_name.id")),
        sa.Column("linkage", sa.Text),
        sa.Column("section_id", sa.Integer, sa.ForeignKey("_text.id")),
        sa.Column("signature_id", sa.Integer, sa.ForeignKey("_text.id")),
        sa.Column("attributes_id", sa.Integer, sa.ForeignKey("_text.id")),
        sa.Column("referents_id", sa.Integer, sa.ForeignKey("_text.id")),
        sa.Column("line", sa.Integer),
        sa.Column("address", sa.Integer),
        sa.Column("size", sa.Integer),
        sa.Column("frame_size", sa.Integer),
        sa.Column("frame_is_dynamic", sa.Integer),
        sa.Column("spills", sa.Integer),
        sa.Column("reloads", sa.Integer),
        sa.Column("source_file_id", sa.Integer, sa.ForeignKey("_text.id")),
        sa.Column("source_line", sa.Integer),
    )
    op.create_index("_definition_by_name_id", "_definition", ["name_id"])
    op.create_index("_definition_by_part_id", "_definition", ["part_id", "pos"], unique=True)
    op.create_table(
        "_symbol",
        sa.Column("part_id", sa.Integer, sa.ForeignKey("_part.id"), primary_key=True),
        sa.Column("pos", sa.Integer, primary_key=True),
        sa.Column("name_id", sa.Integer, sa.ForeignKey("_name.id"), nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("defined", sa.Integer, nullable=False),
        sa.Column("linkage", sa.Text),
        sa.Column("section_id", sa.Integer, sa.ForeignKey("_text.id")),
        sa.Column("type", sa.Text),
        sa.Column("size", sa.Integer),
        sa.Column("value_id", sa.Integer, sa.ForeignKey("_text.id")),
        sa.Column("fingerprint", sa.Text),
        sa.Column("is_anonymous", sa.Integer, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_index("_symbol_by_name_id", "_symbol", ["name_id"])
    op.create_table(
        "_type",
        sa.Column("part_id", sa.Integer, sa.ForeignKey("_part.id"), primary_key=True),
        sa.Column("pos", sa.Integer, primary_key=True),
        sa.Column("name_id", sa.Integer, sa.ForeignKey("_text.id"), nullable=False),
        sa.Column("definition_id", sa.Integer, sa.ForeignKey("_text.id"), nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "_directive",
        sa.Column("part_id", sa.Integer, sa.ForeignKey("_part.id"), primary_key=True),
        sa.Column("pos", sa.Integer, primary_key=True),
        sa.Column("line", sa.Integer),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("arguments", sa.Text),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "_node",
        sa.Column("part_id", sa.Integer, sa.ForeignKey("_part.id"), primary_key=True),
        sa.Column("node", sa.Integer, primary_key=True),
        sa.Column("form_id", sa.Integer, sa.ForeignKey("_node_form.id"), nullable=False),
        sa.Column("value0", sa.Integer),
        sa.Column("value1", sa.Integer),
        sa.Column("value2", sa.Integer),
        sa.Column("value3", sa.Integer),
        sa.Column("link0", sa.Integer),
        sa.Column("link1", sa.Integer),
        sa.Column("link2", sa.Integer),
        sa.Column("link3", sa.Integer),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "_named_node",
        sa.Column("part_id", sa.Integer, sa.ForeignKey("_part.id"), primary_key=True),
        sa.Column("pos", sa.Integer, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("nodes", sa.Text, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "_note",
        sa.Column("part_id", sa.Integer, sa.ForeignKey("_part.id"), primary_key=True),
        sa.Column("definition", sa.Integer, primary_key=True),
        sa.Column("idx", sa.Integer, primary_key=True),
        sa.Column("dbg", sa.Integer),
        sa.Column("symbol_id", sa.Integer, sa.ForeignKey("_name.id")),
        sa.Column("attachments", sa.Text),
        sa.Column("records", sa.Text),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "_unit",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("digest", sa.BLOB, nullable=False),
        sa.Column("format", sa.Text),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("isa", sa.Text),
        sa.Column("target", sa.Text),
        sa.Column("producer", sa.Text),
        sa.Column("data_layout", sa.Text),
        sa.Column("recipe", sa.Integer, nullable=False),
        sa.Column("definitions_id", sa.Integer, sa.ForeignKey("_part.id")),
        sa.Column("symbols_id", sa.Integer, sa.ForeignKey("_part.id")),
        sa.Column("types_id", sa.Integer, sa.ForeignKey("_part.id")),
        sa.Column("directives_id", sa.Integer, sa.ForeignKey("_part.id")),
        sa.Column("metadata_id", sa.Integer, sa.ForeignKey("_part.id")),
    )
    op.create_index("_unit_by_definitions_id", "_unit", ["definitions_id"])
    op.create_index("_unit_by_digest", "_unit", ["digest"], unique=True)
    op.create_index("_unit_by_symbols_id", "_unit", ["symbols_id"])
    op.create_table(
        "_diagnostic",
        sa.Column("unit_id", sa.Integer, sa.ForeignKey("_unit.id"), primary_key=True),
        sa.Column("pos", sa.Integer, primary_key=True),
        sa.Column("line", sa.Integer),
        sa.Column("severity", sa.Text, nullable=False),
        sa.Column("message", sa.Text, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "_snapshot",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("series", sa.Text, nullable=False),
        sa.Column("seq", sa.Integer, nullable=False),
        sa.Column("created_at", sa.Text, nullable=False),
        sa.Column("root", sa.Text),
        sa.Column("labels", sa.Text, nullable=False),
        sa.Column("tool_version", sa.Text, nullable=False),
        sa.Column("shards", sa.Text),
    )
    op.create_index("_snapshot_by_name", "_snapshot", ["name"], unique=True)
    op.create_index("_snapshot_by_series", "_snapshot", ["series", "seq"], unique=True)
    op.create_table(
        "_file",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("snapshot_id", sa.Integer, sa.ForeignKey("_snapshot.id"), nullable=False),
        sa.Column("path", sa.Text, nullable=False),
        sa.Column("unit_id", sa.Integer, sa.ForeignKey("_unit.id"), nullable=False),
        sa.Column("size", sa.Integer),
        sa.Column("sha256", sa.Text),
    )
    op.create_index("_file_by_snapshot_id", "_file", ["snapshot_id", "path"], unique=True)
    op.create_index("_file_by_unit_id", "_file", ["unit_id", "snapshot_id"])
    op.create_table(
        "_function",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("file_id", sa.Integer, sa.ForeignKey("_file.id"), nullable=False),
        sa.Column("snapshot_id", sa.Integer, sa.ForeignKey("_snapshot.id"), nullable=False),
        sa.Column("definition_id", sa.Integer, sa.ForeignKey("_definition.id"), nullable=False),
        sa.Column("body_id", sa.Integer, sa.ForeignKey("_body.id"), nullable=False),
    )
    op.create_index("_function_by_body_id", "_function", ["body_id", "snapshot_id"])
    op.create_index("_function_by_definition_id", "_function", ["definition_id", "snapshot_id"])
    op.create_index("_function_by_file_id", "_function", ["file_id"])
    op.create_table(
        "_register",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("isa", sa.Text, primary_key=True),
        sa.Column("family", sa.Text, nullable=False),
        sa.Column("register_class", sa.Text, nullable=False),
        sa.Column("bits", sa.Integer),
        sqlite_with_rowid=False,
    )
