"""`codegendb sql`"""

import sys
from typing import Annotated

import typer

from codegendb.cli.shared import (
    DEFAULT_DB,
    Against,
    AllSnapshots,
    Db,
    Params,
    Raw,
    RowFormat,
    Series,
    SnapshotName,
    counted,
    parameters,
    print_rows,
    printing_from,
    say,
)
from codegendb.model.errors import CodegendbError
from codegendb.queries.running.needs import unknown_to
from codegendb.queries.running.statements import streamed
from codegendb.queries.text.formats import Format
from codegendb.queries.text.user_files import decoded


def sql(
    text: Annotated[str | None, typer.Argument(help="One SELECT statement. With - or none, reads stdin.")] = None,
    snapshot: SnapshotName = None,
    series: Series = None,
    all_snapshots: AllSnapshots = False,
    against: Against = None,
    param: Params = None,
    format: RowFormat = Format.TABLE,
    raw: Raw = False,
    db: Db = DEFAULT_DB,
) -> None:
    """Run read-only SQL on the latest snapshot.

    `codegendb schema` lists the views.

    \b
    Examples:
      codegendb sql "SELECT name, n_instructions FROM functions ORDER BY 2 DESC LIMIT 10"
      codegendb sql "SELECT path, function FROM calls WHERE callee = :f" --param f=malloc
      codegendb sql "SELECT kind, count(*) FROM causes GROUP BY kind" --against v1
      codegendb sql --format csv < report.sql
    """
    if text is None and sys.stdin.isatty():
        raise CodegendbError("give the SQL as an argument, or on standard input")
    if text is None or text == "-":
        text = decoded(sys.stdin.buffer.read(), "standard input")
    with printing_from(db, snapshot, series, all_snapshots, against) as database:
        unknown = dict(unknown_to(database.connection, text))
        with streamed(database.connection, text, parameters(param)) as rows:
            print_rows(rows.columns, rows, format, raw)
    for path, reason in list(unknown.items())[:1]:
        say(f"{path}: {reason}" + (f" (and {counted(len(unknown) - 1, 'more file')})" if len(unknown) > 1 else ""))
