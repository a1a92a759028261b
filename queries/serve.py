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
    path: Path, tables: list[str], snapshots: list[str] | None, port: int, on_ready: Callable[[str], None]
) -> None:
    """Serve until stopped, with the views narrowed to `snapshots`. The private `tables` are hidden."""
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
    pm.register(plugin)
    shown = "All snapshots" if snapshots is None else f"Snapshot {', '.join(snapshots)}"
    metadata = {"title": f"codegendb: {path.name}", "databases": {path.stem: _described(shown, tables)}}
    site = Datasette([str(path)], metadata=metadata, settings=_SETTINGS)
    try:
        listener = socket.create_server((HOST, port))
    except (OSError, OverflowError) as error:
        raise CodegendbError(f"cannot listen on port {port}, so choose another with --port: {error}") from None
    with listener:
        on_ready(f"http://{HOST}:{listener.getsockname()[1]}{site.urls.database(path.stem)}")
        uvicorn.Server(uvicorn.Config(_only_by_loopback_name(site.app()), log_level="warning")).run([listener])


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


def _only_by_loopback_name(app: Any) -> Any:
    """A web page could otherwise read the database, by pointing a name of its own at this machine."""

    async def guarded(scope: dict[str, Any], receive: Any, send: Any) -> None:
        host = dict(scope.get("headers", ())).get(b"host", b"").decode("latin-1").partition(":")[0]
        if scope["type"] == "lifespan" or host in (HOST, "localhost"):
            await app(scope, receive, send)
        else:
            await send({"type": "http.response.start", "status": 403})
            await send({"type": "http.response.body", "body": b"use 127.0.0.1 or localhost\n"})

    return guarded
