"""A diff as text, Markdown, JSON or one HTML page. `outline` chooses what to say, and the rest is how."""

import sqlite3
from enum import StrEnum

from codegendb.model.errors import CodegendbError
from codegendb.queries.diff.records import Diff


class ReportFormat(StrEnum):
    TEXT = "text"
    JSON = "json"
    MARKDOWN = "markdown"
    HTML = "html"


def render(connection: sqlite3.Connection, diff: Diff, format: str, top: int = 10, colour: bool = False) -> str:
    """`top` is the most entries in a section. JSON holds everything."""
    from codegendb.queries.report import as_json, markdown, outline, text

    match format:
        case ReportFormat.JSON:
            return as_json.render(diff)
        case ReportFormat.TEXT:
            return text.render(outline.outline_of(connection, diff, top), colour)
        case ReportFormat.MARKDOWN:
            return markdown.render(connection, diff, top)
        case ReportFormat.HTML:
            from codegendb.queries.report import page

            return page.render(connection, diff, top)
    raise CodegendbError(f"there is no format {format!r}; choose from {', '.join(ReportFormat)}")
