"""The page's plots of a series."""

import sqlite3
from typing import Final, NamedTuple

from codegendb.queries.diff.records import Diff
from codegendb.queries.sizes import LABELS, binaries_of, counted_files, total_of
from codegendb.queries.snapshots import list_snapshots
from codegendb.queries.totals import IR, MACHINE_CODE, Totals

_PLOTTED_SNAPSHOTS: Final = 120
_PLOT_AREA: Final = (64, 12, 410, 100)  # left, top, width, height
_PLOTTED_SIZES: Final = ("flash", "ram", "code_bytes", "constant_bytes", "data_bytes")


class Point(NamedTuple):
    x: float
    y: float
    snapshot: str
    value: int
    is_compared: bool


class Plot(NamedTuple):
    subject: str
    unit: str
    points: list[Point]
    least: int
    most: int


def plots_of(connection: sqlite3.Connection, diff: Diff) -> list[Plot]:
    """A snapshot whose figure is not known has no point."""
    old, new = diff.old.snapshot, diff.new.snapshot
    last = max(new.seq, old.seq if old.series == new.series else 0)
    names = [each.name for each in list_snapshots(connection, new.series) if each.seq <= last][-_PLOTTED_SNAPSHOTS:]
    if old.name not in names:
        names.insert(0, old.name)
    totals = Totals(connection)
    counts = {name: totals.of(name) for name in names}
    sizes = {name: total_of(counted_files(binaries_of(connection, name)))._asdict() for name in names}
    series = [
        (code, "instructions", {name: found[code].instructions for name, found in counts.items() if code in found})
        for code in (MACHINE_CODE, IR)
    ]
    series += [
        (LABELS[field], "bytes", {name: found[field] for name, found in sizes.items() if found[field] is not None})
        for field in _PLOTTED_SIZES
    ]
    return [_plot(*each, (old.name, new.name)) for each in series if len(each[2]) > 1]


def _plot(subject: str, unit: str, values: dict[str, int], compared: tuple[str, str]) -> Plot:
    left, top, width, height = _PLOT_AREA
    least, most = min(values.values()), max(values.values())
    points = [
        Point(
            round(left + width * position / (len(values) - 1), 1),
            round(top + height * ((most - value) / (most - least) if most > least else 0.5), 1),
            name,
            value,
            name in compared,
        )
        for position, (name, value) in enumerate(values.items())
    ]
    return Plot(subject, unit, points, least, most)
