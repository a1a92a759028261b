"""A reader for each format. Each takes a `Job` and reports records to an `Output`."""

from typing import Final

from codegendb.model import remarks

# Each format's reader is the function `read` of this module.
READERS: Final = {
    "llvm-ir": "codegendb.ingest.readers.llvm.reader",
    "bitcode": "codegendb.ingest.readers.llvm.bitcode",
    "assembly": "codegendb.ingest.readers.assembly.reader",
    "listing": "codegendb.ingest.readers.listing.reader",
    "binary": "codegendb.ingest.readers.binary.reader",
    remarks.FORMAT: "codegendb.ingest.readers.remarks.reader",
}
# The formats whose readers use `Job.others`. Each new file of these costs one more query.
READ_OTHER_FILES: Final = ("binary", "assembly")
# Those whose readers can take a `Job.share`, and those that have a function `prepare` for several small files.
SHARED_OUT: Final = ("binary",)
PREPARED: Final = ("binary",)
