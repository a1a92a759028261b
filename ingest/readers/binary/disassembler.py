"""Chooses a disassembler and streams the instructions that it prints."""

import os
import re
import shutil
import subprocess
from bisect import bisect_left
from collections.abc import Generator, Iterator
from functools import cache
from pathlib import Path
from typing import IO, Final

from codegendb.ingest import isa as isas
from codegendb.ingest.machine.addresses.draft import Printed
from codegendb.ingest.readers import tools
from codegendb.ingest.readers.binary.code_map import CodeMap, Extent
from codegendb.ingest.readers.binary.elf import scratch as scratch_elf
from codegendb.ingest.readers.binary.image import Image
from codegendb.ingest.readers.job import Job, ReadOptions, ToolFailure

# How much code one run of the disassembler is given, which bounds its memory.
_BATCH_BYTES: Final = 4 << 20
_BATCH_SECTIONS: Final = 500
_BLOCK_BYTES: Final = 1 << 18
_LAST_LINE_BYTES: Final = 32  # twice the longest instruction, as the last may be cut short

# `    1139:      	callq	0x1030 <s>`
_LINE: Final = re.compile(r"\n *+([0-9a-f]++):[ \t]++([^<\n]*+)")


def identity(options: ReadOptions) -> str:
    """Changes when a tool that reads binaries does."""
    return _identity(options.objdump, options.inlines, os.environ.get("PATH", ""))


@cache
def _identity(chosen: str | None, inlines: bool, _search_path: str) -> str:
    paths = {_find(chosen, isa) for isa in isas.NAMES} | {tools.newest("llvm-symbolizer") if inlines else None}
    stats = [(os.path.realpath(path), os.stat(path)) for path in sorted(filter(None, paths))]
    return " ".join([f"{path}:{stat.st_size}:{stat.st_mtime_ns}" for path, stat in stats])


def _find(chosen: str | None, isa: str) -> str | None:
    if chosen is not None:
        return shutil.which(chosen)
    if llvm := tools.newest("llvm-objdump"):
        return llvm
    names = [f"{prefix}objdump" for prefix in (*isas.load(isa).binary.gnu_prefixes, "", "g")]
    return next(filter(None, map(shutil.which, names)), None)


@cache
def _is_llvm(tool: str) -> bool:
    if Path(os.path.realpath(tool)).name.startswith("llvm-objdump"):
        return True
    return b"LLVM" in subprocess.run([tool, "--version"], stdin=subprocess.DEVNULL, capture_output=True).stdout


def _advice(isa: str) -> str:
    triples = [prefix.removesuffix("-").replace("_", "-") for prefix in isas.load(isa).binary.gnu_prefixes]
    package = "-".join(["binutils", *triples[:1]])
    return f"install LLVM (the package llvm) or GNU binutils for {isa} ({package}), or name an objdump with --objdump"


def _features(image: Image) -> list[str]:
    names = image.isa.binary.llvm_features(image)
    return ["--mattr=+" + ",+".join(names.split())] if names else []


def disassemble(
    job: Job, image: Image, code_map: CodeMap, extents: list[Extent]
) -> Generator[tuple[Extent, Printed], None, None]:
    """Each extent with its instructions, less the data among them. Closing the generator ends the disassembler."""
    tool = _find(job.options.objdump, image.isa.name)
    if tool is None and job.options.objdump is not None:
        raise ToolFailure(f"the disassembler {job.options.objdump} was not found")
    if tool is None:
        raise ToolFailure(f"no disassembler was found: {_advice(image.isa.name)}")
    file, messages = job.scratch.resolve() / "code.elf", job.scratch / "objdump.log"
    for batch in _batches(extents):
        scratch_elf.write_code(file, image, code_map, batch)
        try:
            command = [tool, "-d", "-z", "--no-show-raw-insn", *(_features(image) if _is_llvm(tool) else []), str(file)]
            with messages.open("wb") as log:
                process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=log)
        except OSError as error:
            raise ToolFailure(f"{tool} could not be started: {error.strerror}") from None
        with process:
            try:
                assert process.stdout is not None
                lines = _Lines(process.stdout)
                for extent in batch:
                    printed = lines.take(extent, is_last=extent is batch[-1])
                    if lines.has_ended and (process.wait() or not lines.covers(extent)):
                        raise ToolFailure(_failure(tool, process.wait(), messages, image.isa.name))
                    yield extent, without(printed, code_map.holes(extent.start, extent.end))
            finally:
                process.kill()


def _failure(tool: str, status: int, messages: Path, isa: str) -> str:
    with messages.open(errors="replace") as log:
        said = [line.strip() for line in log.read(1 << 14).splitlines() if line.strip() and "feature" not in line]
    ending = (
        f"was ended by signal {-status}" if status < 0 else f"ended with status {status}" if status else "stopped early"
    )
    reason = f": {said[0][:300].replace(str(messages.resolve().parent), '')}" if said else ""
    return f"{Path(tool).name} {ending}{reason}" + (f"; {_advice(isa)}" if "architecture" in reason else "")


def _batches(extents: list[Extent]) -> Iterator[list[Extent]]:
    batch: list[Extent] = []
    size = sections = 0
    for extent in extents:
        if size >= _BATCH_BYTES or sections >= _BATCH_SECTIONS:
            yield batch
            batch, size, sections = [], 0, 0
        sections += bool(batch) and extent.start - batch[-1].end > scratch_elf.WIDEST_GAP
        size += extent.end - extent.start
        batch.append(extent)
    if batch:
        yield batch


def without(printed: Printed, holes: list[tuple[int, int]]) -> Printed:
    """Less the lines within `holes`, which are in order."""
    if not holes:
        return printed
    kept, reached = Printed([], [], []), 0
    for low, high in [*holes, (1 << 64, 0)]:
        stop = max(bisect_left(printed.addresses, low), reached)
        kept.addresses.extend(printed.addresses[reached:stop])
        kept.sizes.extend(printed.sizes[reached:stop])
        kept.texts.extend(printed.texts[reached:stop])
        reached = max(bisect_left(printed.addresses, high), stop)
    return kept


class _Lines:
    """The addressed lines of a disassembler's output, read as far as they are needed."""

    def __init__(self, stream: IO[bytes]) -> None:
        self.has_ended = False
        self._stream = stream
        self._unfinished = ""
        self._addresses: list[int] = []
        self._texts: list[str] = []
        self._last = -1

    def covers(self, extent: Extent) -> bool:
        """Whether the output got as far as the extent's last instruction could be."""
        return self._last >= max(extent.start, extent.end - _LAST_LINE_BYTES)

    def take(self, extent: Extent, is_last: bool) -> Printed:
        while not self.has_ended and (is_last or self._last < extent.end):
            self._read(extent.start)
        start, stop = bisect_left(self._addresses, extent.start), bisect_left(self._addresses, extent.end)
        addresses = self._addresses[start:stop]
        sizes: list[int | None] = [end - at for at, end in zip(addresses, [*addresses[1:], extent.end], strict=False)]
        return Printed(addresses, sizes, self._texts[start:stop])

    def _read(self, needed_from: int) -> None:
        used = bisect_left(self._addresses, needed_from)
        del self._addresses[:used], self._texts[:used]
        block = self._stream.read(_BLOCK_BYTES)
        text = self._unfinished + block.decode("latin-1")
        end = max(text.rfind("\n"), 0)
        self._unfinished, self.has_ended = text[end:][:_BLOCK_BYTES], not block
        found: list[tuple[str, str]] = _LINE.findall(text, 0, end)
        self._addresses += [int(address, 16) for address, _ in found]
        self._texts += [statement for _, statement in found]
        self._last = self._addresses[-1] if found else self._last
