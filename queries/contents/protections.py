"""The protections that one column of `binaries` shows, for both `diff` and the `hardening` rule."""

from typing import Final, NamedTuple

RELRO_LEVELS: Final = ("none", "partial", "full")  # the weakest first


class Protection(NamedTuple):
    column: str
    passing: tuple[object, ...]  # the values that the column has when the protection is there
    breach: str  # what a rule says of a file that lacks it
    title: str | None = None  # what `diff` calls it. It compares RELRO by its level instead.
    is_of_format_3: bool = False


# By their names in a rule.
PROTECTIONS: Final = {
    "pie": Protection("is_pie", (1,), "is not position-independent", "position independence"),
    "relro": Protection("relro", RELRO_LEVELS[1:], "has no RELRO"),
    "full_relro": Protection("relro", RELRO_LEVELS[2:], "has no full RELRO"),
    "nx": Protection("is_nx", (1,), "has an executable stack", "non-executable stack"),
    "no_wx_segment": Protection(
        "has_wx_segment",
        (0,),
        "has a segment that is both writable and executable",
        "separation of writable and executable memory",
        is_of_format_3=True,
    ),
    "no_text_relocations": Protection(
        "has_text_relocations", (0,), "has text relocations", "code without relocations", is_of_format_3=True
    ),
}
