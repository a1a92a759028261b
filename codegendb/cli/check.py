"""`codegendb check`"""

from pathlib import Path
from typing import Annotated

import typer

from codegendb.api import Database
from codegendb.cli.shared import DEFAULT_DB, Db, Raw, RowFormat, Series, SnapshotName, print_rows, say
from codegendb.queries.formats import Format
from codegendb.queries.rules.check import Finding, Verdict


def check(
    rules: Annotated[Path, typer.Argument(metavar="RULES.toml", help="The file of rules.")],
    against: Annotated[
        str | None, typer.Option(metavar="NAME", help="Measure growth from this snapshot, not the one before.")
    ] = None,
    allow_first: Annotated[
        bool, typer.Option("--allow-first", help="Skip growth rules if there is no earlier snapshot.")
    ] = False,
    snapshot: SnapshotName = None,
    series: Series = None,
    format: RowFormat = Format.TABLE,
    raw: Raw = False,
    db: Db = DEFAULT_DB,
) -> None:
    """Check budgets and policies against the latest snapshot.

    The kinds of rule are growth, frame, baseline, forbidden_calls, vectorised, hardening and sql. The exit status is 1
    if a rule is broken, and 2 if one is misspelt or matches nothing.

    \b
    Example:
      codegendb check rules.toml

    \b
    With this in rules.toml:
      [[growth]]
      max_percent = 2
      [[forbidden_calls]]
      path = "realtime/*"
      callee = ["malloc", "operator new"]
    """
    with Database(db, snapshot=snapshot, series=series) as database:
        findings = database.check(rules, against, allow_first)
    is_for_people = format in (Format.TABLE, Format.MARKDOWN)
    rows = [["" if cell is None and is_for_people else cell for cell in finding] for finding in findings]
    print_rows(Finding._fields, rows, format, raw)
    broken = dict.fromkeys(finding.rule for finding in findings if finding.status is Verdict.BROKEN)
    errors = [finding for finding in findings if finding.status is Verdict.ERROR]
    if broken:
        say(f"broken: {', '.join(broken)}")
    for error in errors:
        say(f"codegendb: rule {error.rule!r}: {error.message}")
    if errors or broken:
        raise typer.Exit(2 if errors else 1)
