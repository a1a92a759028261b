"""The pools of what each file holds: bundles of definitions, symbols and the like, and the unit that joins them."""

from sqlalchemy import ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column

from codegendb.model.schema.tables.base import (
    CLUSTERED,
    Base,
    BundleId,
    Key,
    NameId,
    NumberOrText,
    Pooled,
    TextId,
    owner,
)


class NodeFormRow(Pooled, Base):
    """What many metadata nodes have in common. `fields` and `links` are templates for printf."""

    __tablename__ = "_node_form"
    kind: Mapped[str]
    is_distinct: Mapped[bool]
    fields: Mapped[str]
    links: Mapped[str | None]


class BundleRow(Pooled, Base):
    """All of one file's definitions, symbols, uses, sizes, remarks, types, directives or metadata."""

    __tablename__ = "_bundle"


class DefinitionRow(Base):
    __tablename__ = "_definition"
    __table_args__ = (Index(None, "bundle_id", "pos", unique=True),)
    id: Mapped[Key]
    bundle_id: Mapped[int] = owner("_bundle", primary_key=False)
    pos: Mapped[int]
    name_id: Mapped[NameId] = mapped_column(index=True)
    body_id: Mapped[int] = mapped_column(ForeignKey("_body.id"))
    label_set_id: Mapped[int | None] = mapped_column(ForeignKey("_label_set.id"))
    source_map_id: Mapped[int | None] = mapped_column(ForeignKey("_source_map.id"))
    isa: Mapped[str]
    fingerprint: Mapped[str]
    parent_id: Mapped[NameId | None]
    linkage: Mapped[str | None]
    section_id: Mapped[TextId | None]
    signature_id: Mapped[TextId | None]
    attributes_id: Mapped[TextId | None]
    referents_id: Mapped[TextId | None]
    line: Mapped[int | None]
    address: Mapped[int | None]
    size: Mapped[int | None]
    frame_size: Mapped[int | None]
    frame_is_dynamic: Mapped[bool | None]
    spills: Mapped[int | None]
    reloads: Mapped[int | None]
    source_file_id: Mapped[TextId | None]
    source_line: Mapped[int | None]
    links: Mapped[str | None]  # a JSON array: the pattern, then the keys, of canonical/fingerprint.py's Links
    has_stack_protector: Mapped[bool | None]
    unexpanded: Mapped[str | None]
    n_expanded: Mapped[int | None]
    exception_table: Mapped[str | None]
    # What the proof of its frame found. `model/stack/proofs.py` says what each is; all are NULL before format 3.
    frame_reach: Mapped[int | None]
    frame_held: Mapped[int | None]
    frame_doubt: Mapped[str | None]
    frame_doubt_idx: Mapped[int | None]
    frame_doubt_pos: Mapped[int | None]
    return_pops: Mapped[int | None]
    patch_id: Mapped[int | None] = mapped_column(ForeignKey("_body.id"))


Index(None, DefinitionRow.patch_id, sqlite_where=DefinitionRow.patch_id.is_not(None))
Index("_definition_unexpanded", DefinitionRow.bundle_id, sqlite_where=DefinitionRow.unexpanded.is_not(None))


class SymbolRow(Base):
    __tablename__ = "_symbol"
    __table_args__ = CLUSTERED
    bundle_id: Mapped[int] = owner("_bundle")
    pos: Mapped[Key]
    name_id: Mapped[NameId] = mapped_column(index=True)
    kind: Mapped[str]
    defined: Mapped[bool]
    linkage: Mapped[str | None]
    section_id: Mapped[TextId | None]
    type: Mapped[str | None]
    size: Mapped[int | None]
    value_id: Mapped[TextId | None]
    fingerprint: Mapped[str | None]
    is_anonymous: Mapped[bool]
    version: Mapped[str | None]
    contents_id: Mapped[TextId | None]
    plain_name: Mapped[str | None]
    address: Mapped[int | None]


Index(None, SymbolRow.plain_name, sqlite_where=SymbolRow.plain_name.is_not(None))


class DynamicSymbolRow(Base):
    __tablename__ = "_dynamic_symbol"
    __table_args__ = CLUSTERED
    bundle_id: Mapped[int] = owner("_bundle")
    pos: Mapped[Key]
    name_id: Mapped[NameId | None]
    is_export: Mapped[bool]
    address: Mapped[int | None]
    ordinal: Mapped[int | None]
    version: Mapped[str | None]
    is_default_version: Mapped[bool]
    is_first_version: Mapped[bool]
    library: Mapped[str | None]
    library_symbol: Mapped[str | None]
    library_ordinal: Mapped[int | None]


class UseRow(Base):
    """A function is given by its `pos` among the file's definitions, and anything else by its name and address."""

    __tablename__ = "_use"
    __table_args__ = CLUSTERED
    bundle_id: Mapped[int] = owner("_bundle")
    definition: Mapped[Key]  # the source; below 0 for data
    idx: Mapped[Key]
    pos: Mapped[Key]
    kind: Mapped[int]
    via: Mapped[str | None]
    target: Mapped[int | None]
    name_id: Mapped[NameId | None]
    address: Mapped[int | None]
    is_bound: Mapped[bool]  # by its name, when the file is linked or loaded
    source_name_id: Mapped[NameId | None]
    source_address: Mapped[int | None]
    dispatch_table: Mapped[int | None]  # if set, this row stands for one with each of that table's targets
    premise: Mapped[int | None]  # what the proof of the source's frame takes for granted of this call


class DispatchTargetRow(Base):
    """The targets of a call through a large table, stored once for all the calls that have the same."""

    __tablename__ = "_dispatch_target"
    __table_args__ = CLUSTERED
    bundle_id: Mapped[int] = owner("_bundle")
    dispatch_table: Mapped[Key]
    pos: Mapped[Key]
    target: Mapped[int | None]
    name_id: Mapped[NameId | None]
    address: Mapped[int | None]
    is_bound: Mapped[bool]


class SectionRow(Base):
    __tablename__ = "_section"
    __table_args__ = CLUSTERED

    bundle_id: Mapped[int] = owner("_bundle")
    pos: Mapped[Key]
    name_id: Mapped[NameId]
    size: Mapped[int]
    contents_id: Mapped[TextId | None]
    follows_code: Mapped[bool]


class SectionHeaderRow(Base):
    __tablename__ = "_section_header"
    __table_args__ = CLUSTERED
    bundle_id: Mapped[int] = owner("_bundle")
    pos: Mapped[Key]
    section_id: Mapped[TextId]
    kind: Mapped[str]
    address: Mapped[int | None]
    file_offset: Mapped[int | None]
    file_size: Mapped[int]
    memory_size: Mapped[int]
    is_in_ram: Mapped[bool | None]


class SegmentRow(Base):
    __tablename__ = "_segment"
    __table_args__ = CLUSTERED
    bundle_id: Mapped[int] = owner("_bundle")
    pos: Mapped[Key]
    address: Mapped[int]
    load_address: Mapped[int]
    file_offset: Mapped[int]
    file_size: Mapped[int]
    memory_size: Mapped[int]
    flags: Mapped[str]


class SizeRow(Base):
    __tablename__ = "_size"
    __table_args__ = CLUSTERED
    bundle_id: Mapped[int] = owner("_bundle")
    pos: Mapped[Key]
    header: Mapped[int | None]  # the `pos` of its section
    kind: Mapped[str]
    name_id: Mapped[NameId | None]
    address: Mapped[int | None]
    file_size: Mapped[int]
    memory_size: Mapped[int]
    source_file_id: Mapped[TextId | None]
    package_id: Mapped[TextId | None]
    owner_address: Mapped[int | None]
    archive_id: Mapped[TextId | None]
    object_file_id: Mapped[TextId | None]
    folder_id: Mapped[TextId | None]


class RegionRow(Base):
    __tablename__ = "_region"
    __table_args__ = CLUSTERED
    bundle_id: Mapped[int] = owner("_bundle")
    pos: Mapped[Key]
    region: Mapped[str]
    origin_address: Mapped[int]
    length: Mapped[int]
    used: Mapped[int]


class ReachRow(Base):
    __tablename__ = "_reach"
    __table_args__ = CLUSTERED
    bundle_id: Mapped[int] = owner("_bundle")
    pos: Mapped[Key]
    name_id: Mapped[NameId]
    address: Mapped[int | None]
    root: Mapped[str | None]
    caller: Mapped[int | None]
    dominator: Mapped[int | None]
    size: Mapped[int]
    retained_size: Mapped[int]
    n_dominated: Mapped[int]


class RemarkRow(Base):
    __tablename__ = "_remark"
    __table_args__ = (Index(None, "name_id", "bundle_id"), CLUSTERED)
    bundle_id: Mapped[int] = owner("_bundle")
    pos: Mapped[Key]
    name_id: Mapped[NameId | None]  # of the function
    kind: Mapped[str]
    compiler_pass: Mapped[str]
    remark: Mapped[str | None]
    message_id: Mapped[TextId]
    arguments_id: Mapped[TextId]
    source_file_id: Mapped[TextId | None]
    source_line: Mapped[int | None]
    source_column: Mapped[int | None]
    n: Mapped[int]


class TypeRow(Base):
    __tablename__ = "_type"
    __table_args__ = CLUSTERED
    bundle_id: Mapped[int] = owner("_bundle")
    pos: Mapped[Key]
    name_id: Mapped[TextId]
    definition_id: Mapped[TextId]


class DirectiveRow(Base):
    __tablename__ = "_directive"
    __table_args__ = CLUSTERED
    bundle_id: Mapped[int] = owner("_bundle")
    pos: Mapped[Key]
    line: Mapped[int | None]
    name: Mapped[str]
    arguments: Mapped[str | None]
    # If set, the row stands for several: a JSON array with each one's line from `line` on, its name and its arguments.
    run_id: Mapped[TextId | None]


class NodeRow(Base):
    """A metadata node. Its values and links fill its form's templates; what is not a number is kept as text."""

    __tablename__ = "_node"
    __table_args__ = CLUSTERED
    bundle_id: Mapped[int] = owner("_bundle")
    node: Mapped[Key]
    form_id: Mapped[int] = mapped_column(ForeignKey("_node_form.id"))
    value0: Mapped[NumberOrText | None]
    value1: Mapped[NumberOrText | None]
    value2: Mapped[NumberOrText | None]
    value3: Mapped[NumberOrText | None]
    link0: Mapped[NumberOrText | None]
    link1: Mapped[NumberOrText | None]
    link2: Mapped[NumberOrText | None]
    link3: Mapped[NumberOrText | None]


class NamedNodeRow(Base):
    __tablename__ = "_named_node"
    __table_args__ = CLUSTERED
    bundle_id: Mapped[int] = owner("_bundle")
    pos: Mapped[Key]
    name: Mapped[str]
    nodes: Mapped[str]


class NoteRow(Base):
    """The attachments and debug records of one instruction, function or global."""

    __tablename__ = "_note"
    __table_args__ = CLUSTERED
    bundle_id: Mapped[int] = owner("_bundle")
    definition: Mapped[Key]  # the function's `pos` in its file; below 0 for a global
    idx: Mapped[Key]  # -1 unless on an instruction
    dbg: Mapped[int | None]
    symbol_id: Mapped[NameId | None]
    attachments: Mapped[str | None]
    records: Mapped[str | None]


class UnitRow(Pooled, Base):
    """What was read from one content; the digest also covers the readers' code and options."""

    __tablename__ = "_unit"
    format: Mapped[str | None]
    status: Mapped[str]
    isa: Mapped[str | None]
    target: Mapped[str | None]
    producer: Mapped[str | None]
    data_layout: Mapped[str | None]
    recipe: Mapped[int]
    definitions_id: Mapped[BundleId | None] = mapped_column(index=True)
    symbols_id: Mapped[BundleId | None] = mapped_column(index=True)
    types_id: Mapped[BundleId | None]
    directives_id: Mapped[BundleId | None]
    metadata_id: Mapped[BundleId | None]
    # A JSON array of the names of other files that the reading used or looked for. The digest then goes on with theirs.
    other_files: Mapped[str | None]
    uses_id: Mapped[BundleId | None]
    baseline: Mapped[str | None]
    sizes_id: Mapped[BundleId | None]
    remarks_id: Mapped[BundleId | None] = mapped_column(index=True)
    unexpanded: Mapped[str | None]
    has_no_code: Mapped[bool | None]  # true only of a skipped file, when that is known of it
    build_folder: Mapped[str | None]  # where the compiler ran, if the file is text; `_binary` has a binary's
    source_checksums: Mapped[str | None]  # a JSON object: the debug information's, in hexadecimal, by source file


class BinaryRow(Base):
    __tablename__ = "_binary"
    __table_args__ = CLUSTERED
    unit_id: Mapped[int] = owner("_unit")
    kind: Mapped[str]
    build_id: Mapped[str | None]
    soname: Mapped[str | None]
    needed: Mapped[str]
    is_stripped: Mapped[bool | None]
    is_pie: Mapped[bool | None]
    relro: Mapped[str | None]
    is_nx: Mapped[bool | None]
    is_fortified: Mapped[bool | None]
    debug_file: Mapped[str | None]
    flash: Mapped[int | None]
    ram: Mapped[int | None]
    code_bytes: Mapped[int | None]
    constant_bytes: Mapped[int | None]
    data_bytes: Mapped[int | None]
    runpath: Mapped[str | None]
    passes_runpath_on: Mapped[bool | None]
    loaded_digest: Mapped[str | None]
    entry_point: Mapped[int | None]
    properties: Mapped[str | None]
    has_wx_segment: Mapped[bool | None]
    has_text_relocations: Mapped[bool | None]
    needed_versions: Mapped[str | None]
    build_folders: Mapped[str | None]
    is_firmware: Mapped[bool | None]
    map_file: Mapped[str | None]
    image_flash: Mapped[int | None]
    image_ram: Mapped[int | None]


class MemoRow(Base):
    """What lets the next build's functions be recognised. Only the latest files of each series keep theirs."""

    __tablename__ = "_memo"
    __table_args__ = {"info": {"is_added_later": True, "is_cache": True}}  # noqa: RUF012
    unit_id: Mapped[int] = owner("_unit")
    recipe: Mapped[bytes]  # a digest of the readers' code and options
    content: Mapped[bytes]


class DiagnosticRow(Base):
    __tablename__ = "_diagnostic"
    __table_args__ = CLUSTERED
    unit_id: Mapped[int] = owner("_unit")
    pos: Mapped[Key]
    line: Mapped[int | None]
    severity: Mapped[str]
    message: Mapped[str]
