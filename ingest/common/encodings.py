"""The encodings in which tools and editors save text."""

import codecs
from typing import Final

_UTF16_MARKS: Final = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def encoding_of(head: bytes) -> str:
    return "utf-16" if head.startswith(_UTF16_MARKS) else "utf-8-sig"
