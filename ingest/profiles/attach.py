"""One `profile`: reads the file, matches it with a snapshot, and stores its samples."""

import io
import os
import stat
from collections import Counter
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import chain
from pathlib import Path
from typing import IO, Final

from codegendb.ingest.common.encodings import encoding_of
from codegendb.ingest.inputs.discovery import STANDARD_INPUT
from codegendb.ingest.profiles import callgrind, perf, perf_lines
from codegendb.ingest.profiles.events import main_event
from codegendb.ingest.profiles.hits import Recorded
from codegendb.ingest.profiles.placing import OtherBuild, Placed, Placer
from codegendb.model.errors import CodegendbError
from codegendb.model.paths import storable
from codegendb.model.schema.driver import driver
from codegendb.model.store.profile_rows import Event, Sample, add_events, remove_profiles
from codegendb.model.store.writing import Notify, transaction

_LARGEST_WEIGHT: Final = (1 << 63) - 1


@dataclass(frozen=True)
class ProfileSummary:
    """The weights are of the main event."""

    profile: str
    snapshot: str
    event: str
    total: int
    placed: dict[str, int]  # by the path in the snapshot
    unplaced: dict[str, int]  # by the path in the profile
    other_builds: list[str]  # the snapshot's files that have a name in the profile, and are not what ran
    unproven: list[str]  # the files that the samples fit, with nothing to prove that they are what ran


def attach(
    file: Path, db: Path, snapshot: str, name: str | None, wanted: str | None, notify: Notify | None, timeout: float
) -> ProfileSummary:
    """`wanted` names the main event."""
    name = storable(file.name if name is None else name)
    if not name:
        raise CodegendbError("a profile needs a name that is not empty")
    recorded, event = _read(file, wanted)
    if recorded.unread_lines and notify is not None:
        notify(
            f"{storable(str(file))}: warning: left out {recorded.unread_lines:,} of its lines, which could not be read "
            f"as samples; the first is {recorded.first_unread}"
        )
    totals = recorded.totals()
    if len(totals) > 1 and not recorded.events and wanted is None and notify is not None:
        notify(
            f"{storable(str(file))} does not say which event was recorded first, so {event} is taken for the main one; "
            "choose with --event, or print with `perf script --header`"
        )
    with transaction(db, notify, timeout) as connection:
        rows = driver(connection)
        placer = Placer(rows, snapshot)
        placer.find_files(recorded)
        found: list[Placed] = []
        evidence: dict[str, str] = {}
        placed, unplaced, stale = Counter[str](), Counter[str](), Counter[str]()
        for path, weights in recorded.weights.items():
            unplaced[path] = sum(weight for (_, each), weight in weights.items() if each == event)
            try:
                if (result := placer.place(recorded, path)) is not None:
                    found.append(result)
                    weight = sum(weight for key, weight in result.weights.items() if key[0] == event)
                    placed[result.path] += weight
                    unplaced[path] -= weight
            except OtherBuild as other:
                stale[other.path] += unplaced[path]
                evidence[other.path] = other.evidence
        if stale.total() > placed.total() or not placed.total():
            raise CodegendbError(_refusal(file, snapshot, stale, evidence, unplaced, bool(found)))
        [(key,)] = rows.execute("SELECT id FROM _snapshot WHERE name = ?", (snapshot,))
        remove_profiles(connection, key, name)
        now = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%S.%fZ")
        add_events(
            connection,
            key,
            [Event(name, each, each == event, total, now, _samples(found, each)) for each, total in totals.items()],
        )
    by_weight = (dict((+each).most_common()) for each in (placed, unplaced))
    unproven = sorted({each.path for each in found if each.weights and not each.is_proven})
    return ProfileSummary(name, snapshot, event, totals[event], next(by_weight), next(by_weight), list(stale), unproven)


def _read(file: Path, wanted: str | None) -> tuple[Recorded, str]:
    """Returns the main event too."""
    try:
        opened = file / perf.HEADER_IN_FOLDER if (file / perf.HEADER_IN_FOLDER).is_file() else file
        with open(0 if str(file) == STANDARD_INPUT else opened, "rb") as stream:
            status = os.fstat(stream.fileno())
            is_data = perf.is_data(stream.peek(16))
            if is_data and not opened.is_file():
                raise CodegendbError("perf.data must be a file; pipe `perf script --show-mmap-events` instead")
            recorded = perf.read_data(file) if is_data else _read_text(stream, encoding_of(stream.peek(2)))
            recorded.written_ns = status.st_mtime_ns if stat.S_ISREG(status.st_mode) else None
        if not (totals := recorded.totals()):
            raise CodegendbError(
                "it holds no samples; give perf.data, the text of `perf script`, or callgrind's output"
            )
        if max(totals.values()) > _LARGEST_WEIGHT or any(min(each.values()) < 0 for each in recorded.weights.values()):
            raise CodegendbError("it is damaged: its weights are impossible")
        return recorded, main_event(list(totals), recorded.events, wanted)
    except OSError as error:
        raise CodegendbError(f"cannot read {storable(str(file))}: {error.strerror}") from None
    except CodegendbError as error:
        raise CodegendbError(f"{storable(str(file))}: {error}") from None


def _read_text(stream: IO[bytes], encoding: str) -> Recorded:
    lines = io.TextIOWrapper(stream, encoding, "backslashreplace")
    opening = []
    for line in lines:
        opening.append(line)
        if line.strip():
            break
    first = "".join(opening[-1:])
    # A thread may be called `cmd: ls`.
    is_callgrind = callgrind.START.match(first) and not perf_lines.is_perfs(first)
    return (callgrind.read if is_callgrind else perf.read_text)(chain(opening, lines))


def _samples(found: list[Placed], event: str) -> list[Sample]:
    """A file may have run under two paths."""
    weights = Counter[tuple[str, int, int]]()
    for placed in found:
        for (each, function, idx), weight in placed.weights.items():
            weights[placed.path, function, idx] += weight if each == event else 0
    return [Sample(*place, weight) for place, weight in weights.items() if weight]


def _refusal(
    file: Path, snapshot: str, stale: Counter[str], evidence: dict[str, str], unplaced: Counter[str], has_file: bool
) -> str:
    if stale:
        [(path, _)] = stale.most_common(1)
        return f"{storable(str(file))} is of another build of {path} than snapshot {snapshot} has: {evidence[path]}"
    if has_file:
        return f"no sample of {storable(str(file))} could be placed; print text with `perf script --show-mmap-events`"
    ran = ", ".join(path for path, _ in unplaced.most_common(3))
    return f"{storable(str(file))} is of no program or library in snapshot {snapshot}; it is of {ran}"
