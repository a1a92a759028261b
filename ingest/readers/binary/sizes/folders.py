"""The source folder that each part of a linked file counts for."""

import posixpath
from bisect import bisect_right
from collections import Counter, defaultdict
from functools import cache

from codegendb.ingest.common.source_paths import whole_path
from codegendb.ingest.formats.image import Image
from codegendb.model.sizes import Size


def with_folders(image: Image, sizes: list[Size]) -> list[Size]:
    """What has no source file counts for the folder that most of its object's bytes are from, or else for its own."""
    starts = [address for address, _ in image.build_folders]
    of_variables = {image.shown_address(address): each for address, each in image.variable_build_folders.items()}
    resolved = cache(_folder)

    def of_source(size: Size, source_file: str) -> str:
        address = size.address if size.owner_address is None else size.owner_address
        if address in of_variables or not starts:
            return resolved(source_file, of_variables.get(address or 0))
        return resolved(source_file, image.build_folders[max(bisect_right(starts, address or 0) - 1, 0)][1])

    folders = [each.source_file and of_source(each, each.source_file) for each in sizes]
    votes: defaultdict[tuple[str | None, str], Counter[str]] = defaultdict(Counter)
    for each, folder in zip(sizes, folders, strict=True):
        if each.object_file is not None and folder:
            votes[each.archive, each.object_file][folder] += each.memory_size
    of_objects = {key: counts.most_common(1)[0][0] for key, counts in votes.items()}
    found = []
    for each, folder in zip(sizes, folders, strict=True):
        if not folder and each.object_file is not None:
            folder = of_objects.get((each.archive, each.object_file)) or resolved(
                each.archive or each.object_file, None
            )
        found.append(each._replace(folder=folder) if folder else each)
    return found


def _folder(file: str, build_folder: str | None) -> str:
    """Under a recursive make, every file is `main.c` in the folder where its compiler ran."""
    return posixpath.normpath(posixpath.dirname(whole_path(file, build_folder).replace("\\", "/")))
