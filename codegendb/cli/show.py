"""`codegendb show`"""

from enum import StrEnum
from typing import Annotated

import typer

from codegendb.cli.shared import DEFAULT_DB, Db, Series, SnapshotName, printing_from, wants_colour
from codegendb.queries.contents import find
from codegendb.queries.listing.blocks import load
from codegendb.queries.listing.show import Sources, as_dot, as_text


class ShowFormat(StrEnum):
    TEXT = "text"
    DOT = "dot"


def show(
    function: Annotated[str, typer.Argument(help="A symbol, a demangled name or a glob.")],
    path: Annotated[str | None, typer.Option(metavar="GLOB", help="Look only in these files.")] = None,
    every: Annotated[bool, typer.Option("--all", help="Show every function that matches.")] = False,
    format: Annotated[ShowFormat, typer.Option("--format", "-f", help="dot is for Graphviz.")] = ShowFormat.TEXT,
    source: Annotated[bool, typer.Option(help="Quote source lines from the files as they are now.")] = True,
    color: Annotated[bool | None, typer.Option(help="By default only on a terminal.", show_default=False)] = None,
    snapshot: SnapshotName = None,
    series: Series = None,
    db: Db = DEFAULT_DB,
) -> None:
    """Print one function's code, with its blocks, loops and source lines.

    \b
    Examples:
      codegendb show main
      codegendb show 'Parser::parse' --path '*.s'
      codegendb show 'hash_*' --all
      codegendb show main --format dot | dot -Tsvg > main.svg
    """
    if color is None:
        color = wants_colour()
    with printing_from(db, snapshot, series) as database:
        connection = database.connection
        found = find.find_all(connection, function, path) if every else [find.find_one(connection, function, path)]
        sources = Sources(database.snapshot.root if database.snapshot else None) if source else None
        for position, each in enumerate(found):
            listing = load(connection, each.function_id)
            if position:
                print()
            for line in as_dot(listing) if format is ShowFormat.DOT else as_text(listing, sources, color):
                print(line)
