"""Reports a binary's sections, segments, sizes and reachability, once its code and data have been read."""

from hashlib import sha256
from typing import Final

from codegendb.ingest.formats.image import Image
from codegendb.ingest.readers.binary.program import Binary
from codegendb.ingest.readers.binary.sizes import memory_use
from codegendb.ingest.readers.binary.sizes.atoms import Routine
from codegendb.ingest.readers.binary.sizes.folders import with_folders
from codegendb.ingest.readers.binary.sizes.graph import Graph
from codegendb.ingest.readers.binary.sizes.link_map import link_map_of
from codegendb.ingest.readers.binary.sizes.namespaces import packages_of
from codegendb.ingest.readers.binary.sizes.partition import Partition
from codegendb.ingest.readers.binary.sizes.reachability import Reachability
from codegendb.ingest.readers.job import Job
from codegendb.ingest.rows.output import Output
from codegendb.model.sizes import BSS, CODE, CONSTANTS, DATA, STRINGS, Size

_GO_FUNCTIONS: Final = ("runtime.main", "_runtime.main")


def account(job: Job, program: Binary, routines: list[Routine] | None, out: Output) -> None:
    """`routines` is None if the code could not be read, so that who uses what is not known."""
    image = program.image
    link_map = link_map_of(image, job.others) if image.is_linked and image.container == "elf" else None
    graph = Graph(program, routines or [], out.uses)
    atoms = graph.atoms.all
    owners = graph.owners() if routines is not None else [at if each.name else -1 for at, each in enumerate(atoms)]
    sizes = Partition(program, graph.atoms, owners, link_map).sizes()
    names = {each.name for each in sizes if each.name is not None}
    packages = packages_of(names, is_go=not names.isdisjoint(_GO_FUNCTIONS))
    sizes = [each._replace(package=packages[each.name]) if each.name in packages else each for each in sizes]
    if image.is_linked:
        footprint = memory_use.of_linked(image, link_map, job.options.linker_script)
    else:
        footprint = memory_use.of_object(image, _total([each for each in sizes if each.header is None], BSS))
    reachability = Reachability(program, graph).rows() if image.is_linked and routines is not None else []
    headers = memory_use.headers_of(image, footprint)
    sizes = with_folders(image, sizes) if image.is_linked else sizes
    out.sizes(headers, image.layout.segments, sizes, reachability, footprint.regions)

    total, by_image = footprint.total, footprint.by_image
    out.binary = (out.binary or image.facts)._replace(
        flash=None if total is None else total.flash,
        ram=None if total is None else total.ram,
        image_flash=None if by_image is None else by_image.flash,
        image_ram=None if by_image is None else by_image.ram,
        is_firmware=footprint.is_firmware,
        map_file=None if link_map is None else link_map.name,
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
