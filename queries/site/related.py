"""What has to do with a function: its callers and callees, its namesakes, and itself in other snapshots."""

import sqlite3
from collections import Counter
from typing import Final, NamedTuple

from codegendb.model.symbol_names import is_by_address
from codegendb.queries import named, stored
from codegendb.queries.diff.wording import counted, title_of
from codegendb.queries.site.lookup import Located, chosen, exactly, located, relatives
from codegendb.queries.site.panels import Made, NotThere, Scene, rendered
from codegendb.queries.snapshots import Snapshot, list_snapshots, narrow
from codegendb.queries.stored import Entry, User
from codegendb.queries.trails import Tracker

LISTED: Final = 200
# A function's history takes in so many snapshots at most, and pairs so many functions: about half a minute's work.
_MOST_SNAPSHOTS: Final = 30
_MOST_PAIRED: Final = 200_000


class Neighbour(NamedTuple):
    title: str
    href: str | None
    notes: list[str]


def neighbours(connection: sqlite3.Connection, scene: Scene, path: str, name: str, nth: int) -> Made:
    function = exactly(connection, scene.snapshot.name, path, name, nth)
    query = named.parse("callers", "-- include _callers_elsewhere")
    rows = query.run(connection, {"function": name, "function_id": function.function_id, "file_id": function.file_id})
    users = stored.users_of_function(connection, function.function_id)
    users += [User(caller, None, True, count) for caller, count in rows]
    return rendered(
        "neighbours",
        scene,
        function=function,
        callers=listed_users(connection, scene, path, users, is_code=True),
        n_callers=len(users),
        callees=_callees(connection, scene, function),
        namesakes=_namesakes(connection, scene, function),
    )


def listed_users(
    connection: sqlite3.Connection, scene: Scene, path: str, users: list[User], is_code: bool
) -> list[Neighbour]:
    """Those that call come first."""
    users = sorted(users, key=lambda each: (not each.is_call, -each.times))[:LISTED]
    functions = {each.function_id: each for each in located(connection, {each.function_id or 0 for each in users})}
    found = []
    for user in users:
        if (function := functions.get(user.function_id or 0)) is not None:
            notes = [counted(user.times, "call")] * (user.times > 1) if user.is_call else ["by address"] * is_code
            found.append(
                Neighbour(function.title, function.address(scene.to), notes + [function.path] * (function.path != path))
            )
        elif user.name is not None:
            title = title_of(user.name, stored.demangled(connection, user.name))
            found.append(Neighbour(title, scene.to.symbol(path, user.name), ["a pointer in data"]))
        else:
            found.append(Neighbour("data with no name", None, [counted(user.times, "pointer")]))
    return found


def _callees(connection: sqlite3.Connection, scene: Scene, function: Located) -> list[Neighbour]:
    query = "SELECT callee, callee_id FROM calls WHERE function_id = ? ORDER BY idx"
    calls = Counter(connection.execute(query, (function.function_id,)))
    bodies = {each.function_id: each for each in located(connection, {callee_id or 0 for _, callee_id in calls})}
    found = []
    for (name, callee_id), count in sorted(calls.items(), key=lambda each: each[0] == (None, None)):
        notes = [counted(count, "call")] * (count > 1)
        if callee_id is not None:
            callee = bodies[callee_id]
            found.append(
                Neighbour(callee.title, callee.address(scene.to), notes + ["through a pointer"] * (name is None))
            )
        elif name is not None:
            found.append(
                Neighbour(
                    title_of(name, stored.demangled(connection, name)), scene.to.symbol(function.path, name), notes
                )
            )
        else:
            found.append(Neighbour("through a pointer", None, [counted(count, "call")]))
    return found


def _namesakes(connection: sqlite3.Connection, scene: Scene, function: Located) -> list[Neighbour]:
    name, is_ir = function.name, function.isa == "llvm"
    # A name that is only an address says nothing of another file.
    found = [] if is_by_address(name) and not is_ir else chosen(connection, "name = ?", name)
    if is_ir or name.startswith("_"):  # Mach-O and 32-bit COFF put an underscore before IR's name
        files, spelt = (
            {each.file_id for each in found},
            chosen(connection, "name = ?", "_" + name if is_ir else name[1:]),
        )
        found += [each for each in spelt if (each.isa == "llvm") != is_ir and each.file_id not in files]
    found += relatives(connection, function)
    return [
        Neighbour(
            each.path if each.file_id != function.file_id else each.title,
            each.address(scene.to),
            ["IR" if each.isa == "llvm" else each.isa, counted(each.instructions, "instruction")],
        )
        for each in sorted(found, key=lambda each: ((each.isa == "llvm") == is_ir, each.path, each.name))
        if each != function
    ]


def history(connection: sqlite3.Connection, scene: Scene, path: str, name: str, nth: int) -> Made:
    function = exactly(connection, scene.snapshot.name, path, name, nth)
    series = list_snapshots(connection, scene.snapshot.series)
    snapshots = _window(connection, series, function)
    narrow(connection, [each.name for each in snapshots])
    tracker, positions = Tracker(connection, snapshots, [name]), {each.name: at for at, each in enumerate(snapshots)}
    trail = tracker.trail(positions[scene.snapshot.name], _entry(tracker, positions[scene.snapshot.name], function))
    pages = {
        each.snapshot: each.address(scene.to)
        for each in located(connection, [each.function_id for each in trail.values()])
    }
    return rendered(
        "history",
        scene,
        states=list(tracker.states(trail)),
        pages=pages,
        current=scene.snapshot.name,
        left_out=len(series) - len(snapshots),
    )


def _window(connection: sqlite3.Connection, series: list[Snapshot], function: Located) -> list[Snapshot]:
    """The nearest snapshots, as many as can be paired soon. Each other version of the file costs all its functions."""
    here = [each.name for each in series].index(function.snapshot)
    versions = dict(connection.execute("SELECT snapshot, sha256 FROM main.files WHERE path = ?", (function.path,)))
    [(functions,)] = connection.execute("SELECT count(*) FROM functions WHERE file_id = ?", (function.file_id,))
    near, seen = [], set()
    for position in sorted(range(len(series)), key=lambda each: abs(each - here))[:_MOST_SNAPSHOTS]:
        seen.add(versions.get(series[position].name))
        if len(seen) > 2 and (len(seen) - 1) * functions > _MOST_PAIRED:
            break
        near.append(position)
    return series[min(near) : max(near) + 1]


def partner(connection: sqlite3.Connection, scene: Scene, path: str, name: str, nth: int, source: Snapshot) -> Made:
    """Leads on to the function that `diff` pairs with this one of another snapshot."""
    function = exactly(connection, source.name, path, name, nth)
    if source.name == scene.snapshot.name:
        return Made(redirect=function.address(scene.to))
    snapshots = sorted([source, scene.snapshot], key=lambda each: each.created_at)
    narrow(connection, [each.name for each in snapshots])
    tracker, here = Tracker(connection, snapshots, [name]), snapshots.index(source)
    if (entry := tracker.partner(_entry(tracker, here, function), here, 1 - here)) is not None:
        return Made(redirect=located(connection, [entry.function_id])[0].address(scene.to))
    if tracker.coverage(1 - here).is_unread(path):
        raise NotThere(
            f"{path} did not read in full in snapshot {scene.snapshot.name}, so {function.title} may be there or not"
        )
    raise NotThere(f"{function.title} of snapshot {source.name} is not in snapshot {scene.snapshot.name}")


def _entry(tracker: Tracker, position: int, function: Located) -> Entry:
    entries = tracker.named(tracker.files(position)[function.path], function.name)
    return next(each for each in entries if each.function_id == function.function_id)
