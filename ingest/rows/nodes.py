"""Metadata nodes as rows. What many nodes have in common is their form, which is stored once."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, Final, NamedTuple

from codegendb.ingest.rows.batch import Columns
from codegendb.ingest.rows.layouts import NODE_LINKS, NODE_VALUES
from codegendb.model.records import NODE_SLOTS

# {"name":"50%% of","line":%s}
_SLOT_OR_ESCAPE: Final = re.compile(r"%[%s]")


class NodeForm(NamedTuple):
    """`fields` and `links` are JSON with %s for each value and %% for a percent sign; either may be just %s.

    `fields` is an object, or an array for a tuple with null where it refers to a node. `links` is an object of
    field to node, in which a key may repeat, or an array for a tuple with null where it holds no reference.
    """

    kind: str
    is_distinct: int
    fields: str
    links: str | None


class NodeRows:
    """Rows of `_node`, kept apart by how many values and links they have, so that none is padded."""

    def __init__(self) -> None:
        self._groups: dict[tuple[int, int], list[list[Any]]] = {}

    def add(self, form: bytes, numbers: Sequence[Any], values: Columns, links: Columns) -> None:
        columns = [numbers, [form] * len(numbers), *values, *links]
        group = self._groups.get((len(values), len(links)))
        if group is None:
            group = self._groups[len(values), len(links)] = [[] for _ in columns]
        for stored, column in zip(group, columns, strict=True):
            stored += column

    def take(self) -> list[dict[str, list[Any]]]:
        runs: list[dict[str, list[Any]]] = []
        for (values, links), group in sorted(self._groups.items()):
            run: dict[str, list[Any]] = {name: [] for name in NODE_VALUES + NODE_LINKS}
            run.update(zip(["node", "form_id", *NODE_VALUES[:values], *NODE_LINKS[:links]], group, strict=True))
            runs.append(run)
        self._groups = {}
        return runs


def folded(template: str, columns: Columns) -> tuple[str, Columns]:
    """With more values than a row has room for, the last slot takes the rest of the template, filled in."""
    if len(columns) <= NODE_SLOTS:
        return template, columns
    head, tail = _split(template)
    rest = [tail % row for row in zip(*columns[NODE_SLOTS - 1 :], strict=True)]
    return head, [*columns[: NODE_SLOTS - 1], rest]


@lru_cache(maxsize=4096)
def _split(template: str) -> tuple[str, str]:
    at = [found.start() for found in _SLOT_OR_ESCAPE.finditer(template) if found[0] == "%s"][NODE_SLOTS - 1]
    return template[:at] + "%s", template[at:]
