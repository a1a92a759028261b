"""One name for each source file of a binary, whose units may reach it from several folders and in several ways."""

from collections import defaultdict
from collections.abc import Iterable

from codegendb.ingest.common.source_paths import is_absolute, source_path, whole_path


class FileNames:
    """A file keeps its name relative to the build folder, unless that would give it two names or two files one."""

    def __init__(self, listed: Iterable[tuple[str, str | None]]) -> None:
        """`listed` has each name as a line table has it, with the folder in which the compiler ran."""
        spellings: defaultdict[str, set[tuple[str, str | None]]] = defaultdict(set)
        meanings: defaultdict[str, set[str]] = defaultdict(set)
        for written, folder in set(listed):
            name = source_path(written, None, folder)
            whole = whole_path(name, folder)
            spellings[whole].add((name, folder))
            meanings[name].add(whole)
        self._chosen: dict[str, str] = {}
        for whole, found in spellings.items():
            names = {name for name, _ in found}
            if len({folder for _, folder in found}) == 1:
                names = {min(names, key=lambda name: (is_absolute(name), len(name), name))}
            name = names.pop()
            self._chosen[whole] = whole if names or len(meanings[name]) > 1 else name
        self._known: dict[tuple[str, str | None], str] = {}

    def name(self, written: str, folder: str | None) -> str:
        if (written, folder) not in self._known:
            name = source_path(written, None, folder)
            self._known[written, folder] = self._chosen.get(whole_path(name, folder), name)
        return self._known[written, folder]
