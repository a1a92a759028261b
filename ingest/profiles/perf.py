"""The samples that `perf script` prints, and perf.data by way of that."""

import os
import re
import shutil
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Final, NamedTuple

from codegendb.ingest.profiles.hits import Hit, Recorded
from codegendb.model.errors import CodegendbError

MAGIC: Final = (b"PERFILE2", b"2ELIFREP")
# PERF_RECORD_MMAP2 41/41: [0x55c36ba73000(0x1000) @ 0x1000 fe:00 2375686 302]: r-xp /usr/bin/app
# With --buildid-mmap, `<a185349b…>` stands after the offset.
_MAPPING: Final = re.compile(
    r"PERF_RECORD_MMAP2? (-?\d+)/-?\d+: \[(\w+)\((\w+)\) @ (\w+)(?: <(\w+)>)?[^\]]*\]: \S+ (.*)"
)
# 55c36ba731e3 hot+0x23 (/usr/bin/app)
_FRAME: Final = re.compile(r"\s*([0-9a-f]+) (?:(.*?)(?:\+0x([0-9a-f]+))? )?\(((?:/|\[|inlined).*)\)")
# The period, if it is printed, and the event: `app 41 3694.82: 1000000 cpu-clock:u: `
_EVENT: Final = re.compile(r"(?:^|\s)(?:(\d+) +)?([A-Za-z]\S*):(?: +(?=[0-9a-f]+ )|\s*$)")
_PROCESS: Final = re.compile(r"(?:^|\s)(\d+)[\s/]")
_LONGEST_LINE: Final = 20_000  # a long symbol; the patterns are not tried on more
_DELETED: Final = " (deleted)"


class _Mapping(NamedTuple):
    process: str
    start: int
    end: int
    offset: int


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
            found.build_ids.setdefault(path.strip().removesuffix(_DELETED), build_id)
    return found


def read_text(lines: Iterable[str]) -> Recorded:
    """With a call chain, the place is on the next line that is not of an inlined call."""
    recorded, counts = Recorded(), Counter[str]()
    mappings: dict[str, list[_Mapping]] = {}
    waiting: tuple[str, int] | None = None
    for whole in lines:
        line = whole[:_LONGEST_LINE].rstrip()
        if line.startswith("\t"):
            frame = _FRAME.fullmatch(line)
            if waiting is not None and frame is not None and frame[4] != "inlined":
                recorded.add(frame[4].removesuffix(_DELETED), _hit(frame, int(frame[1], 16)), *waiting)
                waiting = None
        elif "PERF_RECORD_" in line:
            if found := _MAPPING.search(line):
                start, size, offset = (int(found[each], 16) for each in (2, 3, 4))
                path = found[6].removesuffix(_DELETED)
                mappings.setdefault(path, []).append(_Mapping(found[1], start, start + size, offset))
                recorded.build_ids.update({path: found[5]} if found[5] else {})
        elif not line.startswith("#") and (event := _EVENT.search(line)):
            if waiting is not None:  # its chain was empty
                recorded.add("[unknown]", Hit(), *waiting)
            waiting = event[2], int(event[1] or 1)
            counts[event[2]] += 1
            if frame := _FRAME.fullmatch(line, event.end()):
                path, process = frame[4].removesuffix(_DELETED), _PROCESS.search(line)
                offset_in_file = _file_offset(mappings.get(path, []), process[1] if process else "", int(frame[1], 16))
                recorded.add(path, _hit(frame, offset_in_file), *waiting)
                waiting = None
    recorded.events = [event for event, _ in counts.most_common()]
    return recorded


def _hit(frame: re.Match[str], file_offset: int | None) -> Hit:
    symbol = None if frame[2] in (None, "[unknown]") else frame[2]
    runtime_address = int(frame[1], 16) if file_offset is None else None
    return Hit(None, file_offset, runtime_address, symbol, None if frame[3] is None else int(frame[3], 16))


def _file_offset(mappings: list[_Mapping], process: str, address: int) -> int | None:
    """A forked process has its parent's mappings, and no record of its own."""
    inherited = None
    for each in reversed(mappings):
        if each.start <= address < each.end:
            if each.process == process:
                return address - each.start + each.offset
            inherited = address - each.start + each.offset if inherited is None else inherited
    return inherited
