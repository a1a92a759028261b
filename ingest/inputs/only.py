"""`ingest --only`: keeps the inputs that hold their code in some forms."""

from collections.abc import Collection
from contextlib import suppress

from codegendb.ingest.formats.magic import is_linked
from codegendb.ingest.inputs.discovery import Input
from codegendb.ingest.inputs.sources import Source, head_of
from codegendb.model.forms import form_of


def only(inputs: list[Input], forms: Collection[str]) -> list[Input]:
    """One whose form cannot be told stays, so that a damaged file is reported. So do optimisation records."""
    return [each for each in inputs if not forms or form_of(each.path, each.format, _is_linked(each)) in (None, *forms)]


def _is_linked(each: Input) -> bool | None:
    if isinstance(each, Source) and each.format == "binary":
        with suppress(OSError):
            return is_linked(head_of(each.location, each.compression, each.offset or 0))
    return None
