"""`codegendb serve`"""

from typing import Annotated

import typer

from codegendb.cli.shared import DEFAULT_DB, AllSnapshots, Db, Series, SnapshotName, open_narrowed, say


def serve(
    port: Annotated[int, typer.Option(metavar="N", help="The port on 127.0.0.1; 0 picks a free one.")] = 8001,
    snapshot: SnapshotName = None,
    series: Series = None,
    all_snapshots: AllSnapshots = False,
    db: Db = DEFAULT_DB,
) -> None:
    """Browse the views and named queries in a web browser.

    Runs Datasette, read-only and on loopback. Needs the serve extra.

    \b
    Examples:
      codegendb serve
      codegendb serve --all-snapshots --port 9000
    """
    with open_narrowed(db, snapshot, series, all_snapshots) as database:
        database.serve(port, lambda address: say(f"serving {address} until Ctrl-C"))
