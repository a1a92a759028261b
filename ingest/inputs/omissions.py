"""What an ingest passes over and must tell the user of."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from codegendb.ingest.inputs.sources import Source, Unreadable


class Omissions:
    def __init__(self) -> None:
        self.unopened: list[str] = []  # packages
        self.leftovers: defaultdict[str, list[str]] = defaultdict(list)  # by build tool
        self._named: dict[str, str | None] = {}  # each file on the command line, with the reason if it has no row

    def expect(self, path: str) -> None:
        self._named.setdefault(path, None)

    def explain(self, path: str, reason: str) -> None:
        """Only a named file needs a reason, and the first one stands."""
        if path in self._named and self._named[path] is None:
            self._named[path] = reason

    def explain_missing(self, kept: Iterable[Source | Unreadable], reason: str) -> None:
        """Gives the reason to each named file that is not among `kept`, either itself or by a member."""
        if self._named:
            present = {each.path[: end.start()] for each in kept for end in re.finditer(r"\(|\Z", each.path)}
            self._named = {path: None if path in present else said or reason for path, said in self._named.items()}

    def messages(self) -> list[str]:
        by_reason = defaultdict(list)
        for path, reason in self._named.items():
            if reason is not None:
                by_reason[reason].append(path)
        lines = [f"left out {_some(paths)}: {reason}" for reason, paths in by_reason.items()]
        if paths := [path for paths in self.leftovers.values() for path in paths]:
            count = f"{len(paths):,} scratch {'file' if len(paths) == 1 else 'files'}"
            tools = " and ".join(sorted(self.leftovers))
            lines.append(f"left out {count} of {tools}, such as {paths[0]}: to read one, name it or its scratch folder")
        if self.unopened:
            lines.append(f"--packages would open {_some(self.unopened)}")
        return lines


def _some(paths: Sequence[str]) -> str:
    return paths[0] if len(paths) == 1 else f"{paths[0]} and {len(paths) - 1:,} more"
