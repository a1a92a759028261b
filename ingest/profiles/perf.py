"""The samples that `perf script` prints, and perf.data by way of that."""

import os
import shutil
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterable
from itertools import chain, pairwise
from pathlib import Path
from typing import Final

from codegendb.ingest.profiles.hits import Hit, Recorded
from codegendb.ingest.profiles.perf_lines import DELETED, Frame, Mapping, Sample, parse
from codegendb.model.errors import CodegendbError

_MAGIC: Final = (b"PERFILE2", b"2ELIFREP")


def is_data(start: bytes) -> bool:
    """The size of the header follows the magic. Text may begin with the same word, as a thread's name."""
    return start.startswith(_MAGIC) and b"\0" in start[:16]


def read_data(file: Path) -> Recorded:
    tool = shutil.which("perf")
    if tool is None:
        raise CodegendbError("perf.data needs perf: install it (the package linux-perf), or give `perf script`'s text")
    # With no symbols asked for, it opens none of the programs.
    common, env = ["--force", "--input", str(file.absolute())], {**os.environ, "DEBUGINFOD_URLS": "", "PERF_PAGER": ""}
    script = [tool, "script", *common, "--show-mmap-events", "--hide-call-graph", "--fields=pid,period,event,ip,dso"]
    with tempfile.TemporaryFile("w+", errors="replace") as said:
        with subprocess.Popen(
            script,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=said,
            env=env,
            text=True,
            errors="backslashreplace",
        ) as process:
            found = read_text(process.stdout or ())
        said.seek(0)
        if process.returncode:
            raise CodegendbError(f"perf cannot read it: {' '.join(said.read(300).split()) or 'it is damaged'}")
    listed = subprocess.run(
        [tool, "buildid-list", *common], stdin=subprocess.DEVNULL, capture_output=True, env=env, check=False
    )
    for line in listed.stdout.decode(errors="backslashreplace").splitlines():
        build_id, _, path = line.partition(" ")
        if build_id:
            found.build_ids.setdefault(path.strip().removesuffix(DELETED), build_id)
    return found


def read_text(lines: Iterable[str]) -> Recorded:
    """With a call chain, the place is on the next line that is not of an inlined call."""
    recorded, counts = Recorded(), Counter[str]()
    mappings: dict[str, list[Mapping]] = {}
    waiting: Sample | None = None  # for its call chain
    previous: Sample | None = None
    is_in_chain = False

    def add(sample: Sample, frame: Frame | None, file_offset: int | None = None) -> None:
        counts[sample.event] += 1
        path, hit = ("[unknown]", Hit()) if frame is None else (frame.path, _hit(frame, file_offset))
        recorded.add(path, hit, sample.event, 1 if sample.period is None else sample.period)

    for number, (line, following) in enumerate(pairwise(chain(lines, [""])), 1):
        match parse(line, previous):
            case Frame() as frame if is_in_chain:
                if waiting is not None and frame.path != "inlined":
                    add(waiting, frame, frame.address)
                    waiting = None
            case Sample(frame=None) if line.startswith("#") and following.startswith("#"):
                pass  # a comment, such as `# CPU cache info:`; a thread of that name would have a call chain next
            case Sample() as sample:
                if waiting is not None:  # its chain was empty
                    add(waiting, None)
                previous, is_in_chain = sample, sample.frame is None
                waiting = sample if is_in_chain else None
                if (own := sample.frame) is not None:
                    add(sample, own, _file_offset(mappings.get(own.path, []), sample.process, own.address))
            case Mapping() as mapping:
                mappings.setdefault(mapping.path, []).append(mapping)
                if mapping.build_id is not None:
                    recorded.build_ids[mapping.path] = mapping.build_id
                if mapping.inode is not None:
                    recorded.inodes.setdefault(mapping.path, set()).add(mapping.inode)
            case None if not line.strip():
                is_in_chain = waiting is not None
            case None if line.startswith("#") and not (counts or is_in_chain):
                pass  # what --header prints
            case None | Frame():
                # The frames that follow are not those of the sample before.
                is_in_chain = is_in_chain and line[0].isspace()
                recorded.unread_lines += 1
                recorded.first_unread = recorded.first_unread or f"line {number}: {line.strip()[:80]!r}"
    if waiting is not None:
        add(waiting, None)
    recorded.events = [event for event, _ in counts.most_common()]
    return recorded


def _hit(frame: Frame, file_offset: int | None) -> Hit:
    runtime_address = frame.address if file_offset is None else None
    return Hit(None, file_offset, runtime_address, frame.symbol, frame.symbol_offset)


def _file_offset(mappings: list[Mapping], process: str | None, address: int) -> int | None:
    """A forked process has its parent's mappings, and no record of its own."""
    inherited = None
    for each in reversed(mappings):
        if each.start <= address < each.end:
            if each.process == process:
                return address - each.start + each.offset
            inherited = address - each.start + each.offset if inherited is None else inherited
    return inherited
