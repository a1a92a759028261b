"""Works out flash and RAM anew for the binaries that format 2 stored, so that later nights compare with them."""

from typing import Final

from sqlalchemy import Connection, update

from codegendb.model.memory.occupancy import Segments, is_laid_out_for_paging, needs_a_system
from codegendb.model.memory.totals import of_firmware, of_hosted
from codegendb.model.schema.driver import driver
from codegendb.model.schema.pools import TABLES
from codegendb.model.sizes import SectionHeader, Segment

_LINKED: Final = """SELECT unit_id, sizes_id, coalesce(target, ''), kind, needed
FROM _binary JOIN _unit ON id = unit_id WHERE kind != 'object' AND flash NOT NULL"""
_SECTIONS: Final = """SELECT (SELECT text FROM _text WHERE id = section_id), kind, address, file_offset, file_size,
  memory_size FROM _section_header WHERE bundle_id = ? AND address NOT NULL"""
_SEGMENTS: Final = f"SELECT {', '.join(Segment._fields)} FROM _segment WHERE bundle_id = ?"


def add_memory_of_old_binaries(connection: Connection) -> None:
    """The figures that the `binaries` view shows stay as they were stored."""
    database, table = driver(connection), TABLES["_binary"]
    for unit_id, bundle, target, kind, needed in database.execute(_LINKED).fetchall():
        segments = [Segment(*row) for row in database.execute(_SEGMENTS, (bundle,))]
        headers, placed = [SectionHeader(*row) for row in database.execute(_SECTIONS, (bundle,))], Segments(segments)
        occupants = [placed.occupant(each, 1, each.section.endswith("tbss")) for each in headers]
        is_firmware = not (needs_a_system(target, kind, needed, occupants) or is_laid_out_for_paging(segments))
        use = (of_firmware if is_firmware else of_hosted)(occupants)
        values = {"is_firmware": is_firmware, "image_flash": use.flash, "image_ram": use.ram}
        connection.execute(update(table).where(table.c.unit_id == unit_id), values)
