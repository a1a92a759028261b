"""Reports a binary's sections, segments, sizes and reachability, once its code and data have been read."""

from hashlib import sha256
from typing import Final

from codegendb.ingest.formats.image import Image
from codegendb.ingest.readers.binary.program import Binary
from codegendb.ingest.readers.binary.sizes.atoms import Routine
from codegendb.ingest.readers.binary.sizes.graph import Graph
from codegendb.ingest.readers.binary.sizes.memory_use import memory_use
from codegendb.ingest.readers.binary.sizes.namespaces import packages_of
from codegendb.ingest.readers.binary.sizes.partition import Partition
from codegendb.ingest.readers.binary.sizes.reachability import Reachability
from codegendb.ingest.rows.output import Output
from codegendb.model.sizes import BSS, CODE, CONSTANTS, DATA, STRINGS, Size

_GO_FUNCTIONS: Final = ("runtime.main", "_runtime.main")


def account(program: Binary, routines: list[Routine] | None, out: Output) -> None:
    """`routines` is None if the code could not be read, so that who uses what is not known."""
    image = program.image
    graph = Graph(program, routines or [], out.uses)
    atoms = graph.atoms.all
    owners = graph.owners() if routines is not None else [at if each.name else -1 for at, each in enumerate(atoms)]
    sizes = Partition(program, graph.atoms, owners).sizes()
    names = {each.name for each in sizes if each.name is not None}
    packages = packages_of(names, is_go=not names.isdisjoint(_GO_FUNCTIONS))
    sizes = [each._replace(package=packages[each.name]) if each.name in packages else each for each in sizes]
    reachability = Reachability(program, graph).rows() if image.is_linked and routines is not None else []
    out.sizes([region.header for region in image.layout.regions], image.layout.segments, sizes, reachability)

    common_bytes = sum(each.memory_size for each in sizes if each.header is None and each.kind == BSS)
    flash, ram = memory_use(image, common_bytes) if image.layout.segments or not image.is_linked else (None, None)
    out.binary = (out.binary or image.facts)._replace(
        flash=flash,
        ram=ram,
        code_bytes=_total(sizes, CODE),
        constant_bytes=_total(sizes, CONSTANTS, STRINGS),
        data_bytes=_total(sizes, DATA, BSS),
        loaded_digest=_loaded_digest(image) if image.is_linked and image.facts.build_id is None else None,
        entry_point=None if image.layout.entry is None else image.shown_address(image.layout.entry),
    )


def _loaded_digest(image: Image) -> str:
    """Stripping keeps these bytes, so the digest stands in for a build id."""
    digest = sha256()
    for section in image.sections:
        if section.offset is not None:
            digest.update(image.data[section.offset : section.offset + section.end - section.address])
    return digest.hexdigest()


def _total(sizes: list[Size], *kinds: str) -> int:
    return sum(each.memory_size for each in sizes if each.kind in kinds)
