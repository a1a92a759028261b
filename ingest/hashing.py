"""Gives each input the key under which its result is stored: a digest of its content and of all else that matters."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import Final, NamedTuple

from codegendb.ingest.common.progress import progress
from codegendb.ingest.inputs import sources
from codegendb.ingest.inputs.sources import Source, Stamp, Unreadable
from codegendb.ingest.readers.binary.objdump import identity
from codegendb.ingest.readers.job import ReadOptions
from codegendb.ingest.rows.batch import digest, pack
from codegendb.ingest.run.task import readers_version
from codegendb.model import remarks

_MOST_THREADS: Final = 8  # beyond that the disk sets the pace
_WORTH_A_THREAD: Final = 1 << 16  # bytes


class Hashed(NamedTuple):
    source: Source
    key: bytes
    sha256: str
    stamp: Stamp
    recipe: bytes  # a digest of all that matters but the file


def hash_all(
    inputs: list[Source | Unreadable], options: ReadOptions, jobs: int, shows_progress: bool
) -> list[Hashed | Unreadable]:
    readable = [each for each in inputs if isinstance(each, Source)]
    formats = {each.format for each in readable}
    recipes = {format: digest(pack((readers_version(), format, *_what_matters(format, options)))) for format in formats}

    def hashed(source: Source) -> Hashed | Unreadable:
        try:
            before, source.size, sha256 = sources.hashed(source)
        except OSError as error:
            return _cannot_read(source, error)
        suffix = source.suffix if source.format not in ("binary", remarks.FORMAT) else ""
        key = digest(pack((sha256, suffix, source.compression, source.warnings, recipes[source.format])))
        return Hashed(source, key, sha256, before, recipes[source.format])

    results: list[Hashed | Unreadable] = [_with_sha256(each) for each in inputs if isinstance(each, Unreadable)]
    threads = ThreadPoolExecutor(min(jobs, _MOST_THREADS))
    try:
        with progress(shows_progress, "hashing", sum(each.size for each in readable)) as bar:
            futures = [threads.submit(hashed, each) if each.size >= _WORTH_A_THREAD else None for each in readable]
            for source, future in zip(readable, futures, strict=True):
                results.append(hashed(source) if future is None else future.result())
                bar.advance(source.size)
    finally:
        threads.shutdown(cancel_futures=True)
    return results


def _with_sha256(unread: Unreadable) -> Unreadable:
    """A change to a file that is not read shows only in its digest."""
    if unread.content is None:
        return unread
    try:
        _, unread.content.size, sha256 = sources.hashed(unread.content)
    except OSError as error:
        return _cannot_read(unread, error)
    return replace(unread, sha256=sha256)


def _cannot_read(file: Source | Unreadable, error: OSError) -> Unreadable:
    return Unreadable(file.path, file.format, "failed", f"cannot read the file: {error.strerror}")


def _what_matters(format: str, options: ReadOptions) -> tuple[object, ...]:
    if format in ("llvm-ir", "bitcode"):
        return (options.metadata,)
    if format == "binary":
        return (repr(replace(options, all_remarks=False)), identity(options))
    if format == remarks.FORMAT:
        return (options.all_remarks,)
    return (options.isa,)
