"""Puts a page together from the panels that are ready in time. The page fetches the others when they are."""

import asyncio
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import groupby
from typing import Final, NamedTuple

from markupsafe import Markup

from codegendb.queries.report import page as report
from codegendb.queries.site import addresses
from codegendb.queries.site.addresses import SNAPSHOT, Addresses
from codegendb.queries.site.panels import Made, Panel, templates
from codegendb.queries.site.visit import Visit
from codegendb.queries.site.workers import MAIN_SECONDS, Workers

_OTHER_SECONDS: Final = 0.6  # how long a page waits for the panels after its first


class Placing(NamedTuple):
    """A place on a page for one of the blocks that a panel makes."""

    panel: Panel
    block: str
    awaited: str = ""  # what the reader is told is coming


@dataclass(frozen=True)
class Page:
    title: str
    to: Addresses
    placings: list[Placing] = field(default_factory=list)  # if the first one's panel fails, the page does
    top: str = ""  # a template that needs no query, with `values`
    values: Mapping[str, object] = field(default_factory=dict)
    kept: Mapping[str, str] | None = None  # the arguments that go with another snapshot; by default all
    may_span: bool = False
    has_report: bool = False
    waits: bool = False  # for as long as it takes


class Answer(NamedTuple):
    html: str
    status: int
    redirect: str | None = None


async def compose(page: Page, visit: Visit, workers: Workers) -> Answer:
    visit.release()
    made = await _ready(page, visit, workers)
    main = made.get(page.placings[0].panel.key) if page.placings else Made()
    if main is not None and main.redirect is not None:
        return Answer("", 302, main.redirect)
    placings = page.placings[:1] if main is None or main.error else page.placings
    firsts = {placing.panel.key: placing for placing in reversed(placings)}
    # A panel that is late, or has failed, says so once.
    filled = [(placing, made.get(placing.panel.key)) for placing in placings]
    shown = [
        (placing, each) for placing, each in filled if (each and not each.error) or firsts[placing.panel.key] is placing
    ]
    status = 202 if main is None else main.status
    return Answer(_html(page, visit, shown, status), status)


def refusal(message: str, status: int, visit: Visit) -> Answer:
    latest = max(visit.snapshots, key=lambda each: each.created_at).name if visit.snapshots else None
    page = Page("Error", Addresses(visit.base, None), top="refusal", values={"message": message, "latest": latest})
    return Answer(_html(page, visit, [], status), status)


async def _ready(page: Page, visit: Visit, workers: Workers) -> dict[str, Made]:
    panels = {placing.panel.key: placing.panel for placing in page.placings}
    while True:
        began, asked = time.monotonic(), {key: workers.ask(panel, visit.state) for key, panel in panels.items()}
        for position, future in enumerate(asked.values()):
            seconds = began + (_OTHER_SECONDS if position else MAIN_SECONDS) - time.monotonic()
            if future is not None and not future.done():
                await asyncio.wait([asyncio.wrap_future(future)], timeout=max(seconds, 0))
        made = {key: future.result() for key, future in asked.items() if future and future.done()}
        if len(made) == len(panels) or not page.waits:
            return made
        await asyncio.sleep(max(began + MAIN_SECONDS - time.monotonic(), 0))  # if there was no room for it


def _html(page: Page, visit: Visit, placings: list[tuple[Placing, Made | None]], status: int) -> str:
    kept = visit.arguments if page.kept is None else page.kept
    titles = [made.blocks["title"].striptags() for _, made in placings[:1] if made and "title" in made.blocks]
    values = {
        "to": page.to,
        "addresses": addresses,
        "database": visit.settings.database.name,
        "snapshots": [
            (series, list(each)[::-1]) for series, each in groupby(visit.snapshots, lambda each: each.series)
        ],
    }
    top = page.top and templates().get_template(f"templates/{page.top}.html.j2").render(**values, **page.values)
    return (
        templates()
        .get_template("templates/page.html.j2")
        .render(
            values,
            title=f"{titles[0] if titles else page.title} - codegendb",
            styles=[report.STYLE, "site/site.css"],
            scripts=["site/site.js", *[report.SCRIPT] * (page.has_report and status == 200 and bool(placings))],
            path=visit.path,
            kept={name: value for name, value in kept.items() if name != SNAPSHOT},
            may_span=page.may_span,
            top=Markup(top),
            placings=placings,
        )
    )
