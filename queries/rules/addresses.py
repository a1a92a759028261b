"""Where code or data takes the address of a banned function, which lets a call that is not traced reach it."""

import sqlite3
from collections import defaultdict, deque
from collections.abc import Callable
from typing import Final, NamedTuple

from codegendb.model.spellings import is_windows
from codegendb.model.symbol_names import IMPORT_PREFIX
from codegendb.queries.contents.stored import File

# What to call a symbol of a file, if it is banned. The number is its `function_id`, if the file has its body.
BanOf = Callable[[str, int | None, File], str | None]

_USES: Final = """SELECT file_id, function_id, idx, source, source_address, target, target_address, target_id
FROM uses WHERE kind != 'call'"""
_IMPORTS_OF_FILE: Final = "SELECT name FROM symbols WHERE file_id = ? AND NOT defined"
_NAMING: Final = "SELECT path, function_id, min(idx) FROM operands WHERE symbol = ? GROUP BY function_id"
# An object does not say what kind of thing it imports, so there the other files' definitions tell.
_VARIABLES: Final = """SELECT file_id, name FROM symbols WHERE kind = 'data' OR NOT defined AND kind = 'unknown'
  AND name IN (SELECT name FROM symbols WHERE defined AND linkage != 'local' GROUP BY name HAVING min(kind = 'data'))"""


class _Data(NamedTuple):
    """A variable or constant, by its name or else its address. With no file, it is any file's of that name."""

    file_id: int | None
    place: str | int | None


class Taking(NamedTuple):
    """An instruction that takes a banned address, or that names data which leads to one."""

    idx: int
    callee: str
    table: str | None = None  # the data that holds the address


class Holding(NamedTuple):
    """Data that holds a banned address."""

    file: File
    name: str | None
    callee: str

    @property
    def title(self) -> str:
        return self.name or "data with no name"


class Addresses:
    def __init__(self, connection: sqlite3.Connection, files: list[File], ban_of: BanOf) -> None:
        self.in_code: defaultdict[int, list[Taking]] = defaultdict(list)  # by `function_id`
        self.through_data: defaultdict[int, list[Taking]] = defaultdict(list)  # likewise
        self._holdings: defaultdict[_Data, list[Holding]] = defaultdict(list)
        self._code_users: defaultdict[_Data, list[tuple[int, int]]] = defaultdict(list)
        self._data_users: defaultdict[_Data, list[_Data]] = defaultdict(list)
        self._read(connection, {file.file_id: file for file in files}, ban_of)
        self._read_import_slots(
            connection, [file for file in files if file.is_linked and is_windows(file.target)], ban_of
        )
        self.in_data = [each for holdings in self._holdings.values() for each in holdings]
        self._spread()

    def _read(self, connection: sqlite3.Connection, files: dict[int, File], ban_of: BanOf) -> None:
        imports = set(connection.execute("SELECT file_id, name FROM symbols WHERE NOT defined"))
        variables = set(connection.execute(_VARIABLES))
        for file_id, function_id, idx, source, source_address, target, address, target_id in connection.execute(_USES):
            holder = _Data(file_id, source or source_address)
            # A glob that is meant for functions may fit a variable's name too.
            is_variable = target_id is None and (file_id, target) in variables
            callee = ban_of(target, target_id, files[file_id]) if target and not is_variable else None
            if callee and function_id is None:
                self._holdings[holder].append(Holding(files[file_id], source, callee))
            elif callee and function_id != target_id:
                self.in_code[function_id].append(Taking(idx, callee))
            elif target_id is None:
                used = [_Data(file_id, target or address)]
                used += [_Data(None, target)] if (file_id, target) in imports else []
                for each in used:
                    if function_id is None:
                        self._data_users[each].append(holder)
                    else:
                        self._code_users[each].append((function_id, idx))

    def _read_import_slots(self, connection: sqlite3.Connection, files: list[File], ban_of: BanOf) -> None:
        """A PE file's code gets an import's address from its slot, which is no symbol and so has no row in `uses`."""
        banned = {
            name: callee
            for file in files
            for (name,) in connection.execute(_IMPORTS_OF_FILE, (file.file_id,))
            if (callee := ban_of(name, None, file))
        }
        paths = {file.path for file in files}
        for name, callee in banned.items():
            for path, function_id, idx in connection.execute(_NAMING, (IMPORT_PREFIX + name,)):
                if path in paths:
                    self.in_code[function_id].append(Taking(idx, callee))

    def _spread(self) -> None:
        """Backwards by breadth from all the holders at once, so that each pointer is followed once."""
        leads_to = {data: holdings[0] for data, holdings in self._holdings.items()}
        pending = deque(leads_to)
        while pending:
            data = pending.popleft()
            holdings = {each.callee: each for each in self._holdings.get(data) or [leads_to[data]]}.values()
            for function_id, idx in self._code_users.get(data, ()):
                self.through_data[function_id] += [Taking(idx, each.callee, each.title) for each in holdings]
            for user in [*self._data_users.get(data, ()), _Data(None, data.place)]:
                if user not in leads_to:
                    leads_to[user] = leads_to[data]
                    pending.append(user)
