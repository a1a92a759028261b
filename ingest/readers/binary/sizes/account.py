"""Reports a binary's sections, segments, sizes and reachability, once its code and data have been read."""

from collections import Counter, defaultdict
from hashlib import sha256
from typing import Final

from codegendb.ingest.formats.image import Image
from codegendb.ingest.readers.binary.program import Binary
from codegendb.ingest.readers.binary.sizes import memory_use
from codegendb.ingest.readers.binary.sizes.atoms import Routine
from codegendb.ingest.readers.binary.sizes.graph import Graph
from codegendb.ingest.readers.binary.sizes.link_map import link_map_of
from codegendb.ingest.readers.binary.sizes.namespaces import packages_of
from codegendb.ingest.readers.binary.sizes.partition import Partition
from codegendb.ingest.readers.binary.sizes.reachability import Reachability
from codegendb.ingest.readers.job import Job
from codegendb.ingest.rows.output import Output
from codegendb.model.paths import folder_of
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
    headers = [placement.header for placement in image.layout.placements]
    sizes = sizes if link_map is None else _with_folders(sizes)
    out.sizes(headers, image.layout.segments, sizes, reachability, footprint.regions)

    (flash, ram), (image_flash, image_ram) = footprint.total or (None, None), footprint.by_image or (None, None)
    out.binary = (out.binary or image.facts)._replace(
        flash=flash,
        ram=ram,
        image_flash=image_flash,
        image_ram=image_ram,
        is_firmware=footprint.is_firmware,
        map_file=None if link_map is None else link_map.name,
        code_bytes=_total(sizes, CODE),
        constant_bytes=_total(sizes, CONSTANTS, STRINGS),
        data_bytes=_total(sizes, DATA, BSS),
        loaded_digest=_loaded_digest(image) if image.is_linked and image.facts.build_id is None else None,
        entry_point=None if image.layout.entry is None else image.shown_address(image.layout.entry),
    )


def _with_folders(sizes: list[Size]) -> list[Size]:
    """What has no source file counts for the folder that most of its object's bytes are from, or else for its own."""
    votes: defaultdict[tuple[str | None, str | None], Counter[str]] = defaultdict(Counter)
    for each in sizes:
        if each.object_file is not None and each.source_file is not None:
            votes[each.archive, each.object_file][folder_of(each.source_file)] += each.memory_size
    folders = {key: counts.most_common(1)[0][0] for key, counts in votes.items()}
    return [
        each
        if each.object_file is None or each.source_file is not None
        else each._replace(
            folder=folders.get((each.archive, each.object_file)) or folder_of(each.archive or each.object_file)
        )
        for each in sizes
    ]


def _loaded_digest(image: Image) -> str:
    """Stripping keeps these bytes, so the digest stands in for a build id."""
    digest = sha256()
    for section in image.sections:
        if section.offset is not None:
            digest.update(image.data[section.offset : section.offset + section.end - section.address])
    return digest.hexdigest()


def _total(sizes: list[Size], *kinds: str) -> int:
    return sum(each.memory_size for each in sizes if each.kind in kinds)
