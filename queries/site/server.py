"""Runs Datasette with our plugin: read-only, on loopback, and behind a token."""

import socket
from collections.abc import Callable
from contextlib import ExitStack, closing
from importlib.resources import files
from typing import Final
from urllib.parse import urlencode

from codegendb.model.errors import CodegendbError, MissingExtra
from codegendb.model.schema.views import VIEWS
from codegendb.queries.running.named import catalogue
from codegendb.queries.site.statements import TIME_LIMIT
from codegendb.queries.site.visit import Settings
from codegendb.queries.site.workers import Workers

HOST: Final = "127.0.0.1"
# Suggesting facets would scan `instructions`, and a page that a browser keeps would hide a new snapshot.
_SETTINGS: Final = {
    "sql_time_limit_ms": 1000 * TIME_LIMIT,
    "suggest_facets": False,
    "allow_download": False,
    "default_cache_ttl": 0,
}


def serve(
    settings: Settings, tables: list[str], port: int, on_ready: Callable[[str], None], require_token: bool
) -> None:
    """Serve until stopped. The private `tables` are hidden."""
    try:
        import pygments  # noqa: F401
        import squarify  # noqa: F401
        import uvicorn
        from datasette.app import Datasette
        from datasette.plugins import pm
    except ImportError as error:
        missing = error.name if error.name in ("pygments", "squarify") else "datasette"
        raise MissingExtra("serve", "serve", missing) from None
    from codegendb.queries.site.gate import TOKEN, Gate, choose_token
    from codegendb.queries.site.plugin import Plugin, VisitedDatabase

    token = choose_token() if require_token else None
    for folder in settings.source_dirs:
        if not folder.is_dir():
            raise CodegendbError(f"--source-dir {folder} is not a folder")
    try:
        listener = socket.create_server((HOST, port))
    except (OSError, OverflowError) as error:
        raise CodegendbError(f"cannot listen on port {port}, so choose another with --port: {error}") from None
    path, name = settings.database, settings.database.stem
    with ExitStack() as stack:
        stack.enter_context(listener)
        workers = stack.enter_context(closing(Workers()))
        site = Datasette(
            [str(path)],
            metadata={"title": f"codegendb: {path.name}", "databases": {name: _described(tables)}},
            settings=_SETTINGS,
            template_dir=str(files(__package__) / "overrides"),
        )
        stack.callback(site.executor.shutdown, cancel_futures=True)
        site.remove_database(name)
        site.add_database(VisitedDatabase(site, str(path)), name)
        pm.register(plugin := Plugin(site, settings, workers), f"codegendb on port {listener.getsockname()[1]}")
        stack.callback(pm.unregister, plugin)
        workers.wait_until_ready()
        address = f"http://{HOST}:{listener.getsockname()[1]}{plugin.base}"
        on_ready(address if token is None else f"{address}?{urlencode({TOKEN: token})}")
        # A log of requests would hold the token, and no page uses a WebSocket.
        config = uvicorn.Config(
            Gate(site.app(), token),
            log_level="warning",
            access_log=False,
            ws="none",
            proxy_headers=False,  # the gate goes by the client's real address, which such a header would replace
            timeout_graceful_shutdown=1,
        )
        uvicorn.Server(config).run([listener])


def _described(tables: list[str]) -> dict[str, object]:
    views = {
        name: {"description": view.meaning, "columns": {column.name: column.meaning for column in view.columns}}
        for name, view in VIEWS.items()
    }
    queries = {
        name: {"sql": query.sql, "title": f"{name}: {query.summary}", "description": query.details}
        for name, query in catalogue().items()
    }
    return {"tables": {name: {"hidden": True} for name in tables} | views, "queries": queries}
