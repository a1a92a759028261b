"""Keeping text as text: names and paths from input files must not act on what displays them."""

import re
from typing import Final

_NAMED_CONTROLS: Final = {"\n": "\\n", "\t": "\\t", "\r": "\\r"}
# Controls, line separators, and the marks that reorder text.
_CONTROL: Final = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
# An underscore inside a word starts no emphasis, and is too common in symbols to escape.
_MARKDOWN: Final = re.compile(r"[\\`*\[\]|~$!]|(?<![0-9A-Za-z])_|_(?![0-9A-Za-z])|:(?=//)|(?<=www)\.")
_ENTITIES: Final = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "@": "@&#8203;", "#": "#&#8203;"})


def for_terminal(text: str) -> str:
    """Returns one line with no escape sequences."""
    return text if text.isprintable() else _CONTROL.sub(_spelled_out, text)


def for_page(text: str) -> str:
    """Spells out the characters that a browser would hide, or that would reorder what follows."""
    if text.isprintable():
        return text
    return _CONTROL.sub(lambda found: found[0] if found[0] in _NAMED_CONTROLS else _spelled_out(found), text)


def for_markdown(text: str) -> str:
    """Returns plain text for a paragraph or table cell, which makes no link and mentions nobody."""
    return _MARKDOWN.sub(r"\\\g<0>", for_terminal(text)).translate(_ENTITIES)


def markdown_code(text: str, in_table: bool = False) -> str:
    text = for_terminal(text)
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    padding = " " if len(fence) > 1 or not text.strip() else ""
    return fence + padding + (text.replace("|", "\\|") if in_table else text) + padding + fence


def as_glob(text: str) -> str:
    """Returns a pattern that matches this text alone."""
    return re.sub(r"[*?[]", r"[\g<0>]", text)


def for_spreadsheet(text: str) -> str:
    """Returns a cell that no spreadsheet takes for a formula."""
    return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text


def _spelled_out(match: re.Match[str]) -> str:
    code = ord(match[0])
    return _NAMED_CONTROLS.get(match[0]) or (f"\\x{code:02x}" if code < 256 else f"\\u{code:04x}")
