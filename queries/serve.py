"""Browsing a database with Datasette: read-only, and on loopback."""

import socket
import sqlite3
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any, Final

from codegendb.model.errors import CodegendbError, MissingExtra
from codegendb.model.schema.views import VIEWS
from codegendb.queries.named import catalogue
from codegendb.queries.snapshots import narrow

HOST: Final = "127.0.0.1"
# Datasette's own limit of one second is too short for a scan of `instructions`, as suggesting facets would need.
_SETTINGS: Final = {"sql_time_limit_ms": 60_000, "suggest_facets": False, "allow_download": False}


def serve(
    path: Path,
    tables: list[str],
    snapshots: list[str] | None,
    port: int,
    on_ready: Callable[[str], None],
    check: Callable[[], None],
) -> None:
    """Serve until stopped, with the views narrowed to `snapshots`. The private `tables` are hidden.

    `check` is called before each request, and its error is shown in place of the page.
    """
    try:
        import uvicorn
        from datasette import hookimpl
        from datasette.app import Datasette
        from datasette.plugins import pm
    except ImportError:
        raise MissingExtra("serve", "serve", "datasette") from None

    def prepare_connection(conn: sqlite3.Connection, database: str) -> None:
        if database == path.stem:
            narrow(conn, snapshots)

    plugin = ModuleType("codegendb")
    vars(plugin)["prepare_connection"] = hookimpl(prepare_connection)
    shown = "All snapshots" if snapshots is None else f"Snapshot {', '.join(snapshots)}"
    metadata = {"title": f"codegendb: {path.name}", "databases": {path.stem: _described(shown, tables)}}
    site = Datasette([str(path)], metadata=metadata, settings=_SETTINGS)
    try:
        listener = socket.create_server((HOST, port))
    except (OSError, OverflowError) as error:
        raise CodegendbError(f"cannot listen on port {port}, so choose another with --port: {error}") from None
    pm.register(plugin)
    try:
        on_ready(f"http://{HOST}:{listener.getsockname()[1]}{site.urls.database(path.stem)}")
        uvicorn.Server(uvicorn.Config(_guarded(site.app(), check), log_level="warning")).run([listener])
    finally:
        listener.close()
        pm.unregister(plugin)
        # Datasette leaves its connections open, which would keep the file in WAL mode.
        site.executor.shutdown(cancel_futures=True)
        for database in site.databases.values():
            database.close()


def _described(shown: str, tables: list[str]) -> dict[str, object]:
    views = {
        name: {"description": view.meaning, "columns": {column.name: column.meaning for column in view.columns}}
        for name, view in VIEWS.items()
    }
    queries = {
        name: {"sql": query.sql_for_forms(), "title": f"{name}: {query.summary}", "description": query.details}
        for name, query in catalogue().items()
    }
    return {"description": shown, "tables": {name: {"hidden": True} for name in tables} | views, "queries": queries}


def _guarded(app: Any, check: Callable[[], None]) -> Any:
    def refusal(host: str) -> tuple[int, str] | None:
        # A web page could otherwise read the database, by pointing a name of its own at this machine.
        if host not in (HOST, "localhost"):
            return 403, "use 127.0.0.1 or localhost"
        try:
            check()
        except CodegendbError as error:
            return 410, str(error)
        return None

    async def guarded(scope: dict[str, Any], receive: Any, send: Any) -> None:
        host = dict(scope.get("headers", ())).get(b"host", b"").decode("latin-1").partition(":")[0]
        if scope["type"] == "lifespan" or (refused := refusal(host)) is None:
            await app(scope, receive, send)
        else:
            status, reason = refused
            headers = [(b"content-type", b"text/plain; charset=utf-8")]
            await send({"type": "http.response.start", "status": status, "headers": headers})
            await send({"type": "http.response.body", "body": f"{reason}\n".encode()})

    return guarded
