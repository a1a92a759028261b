"""Fuzz the IR reader: python fuzz/ir.py CORPUS_FOLDER -max_total_time=600

Start the folder with a few small .ll files, such as tests/cases/ir-*.ll. It needs `pip install atheris`.
"""

import json
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["codegendb.ingest.readers.llvm", "codegendb.model.canonical.ir"]):
    from codegendb.ingest.common.errors import ReadError
    from codegendb.ingest.readers.job import Job, ReadOptions
    from codegendb.ingest.readers.llvm import reader
    from codegendb.ingest.rows.output import Output
    from codegendb.model.canonical import ir as canonical_ir
    from codegendb.model.records import SLOT


class Checked(Output):
    """Holds the reader to what the views rely on: whole columns, a name for every slot, and valid JSON."""

    def function(self, function, notes=None):
        assert len(function.successors) == len(function.block_starts)
        canonical_ir.header_essence(function)
        for shape, names, refs in zip(function.shapes, function.names, function.refs, strict=True):
            assert shape.text.count(SLOT) == len(json.loads(names or "[]")) == len(json.loads(refs or "[]"))
            canonical_ir.essence(shape)
            check_json(shape.flags, shape.attributes, *[operand.modifiers for operand in shape.operands])
        for _, _, attachments, records in notes or []:
            check_json(attachments, records)
        super().function(function, notes)

    def nodes_of_form(self, form, numbers, values, links):
        for row in range(len(numbers)):
            check_json(form.fields % tuple(column[row] for column in values))
            check_json(form.links and form.links % tuple(column[row] for column in links))
        super().nodes_of_form(form, numbers, values, links)


def check_json(*texts):
    for text in texts:
        if text is not None:
            json.loads(text)


def read(data, folder):
    file, out = folder / "input.ll", Checked(lambda batch, count: None)
    file.write_bytes(data)
    try:
        reader.read(Job(file, ".ll", folder, ReadOptions()), out)
    except ReadError:
        return
    out.finish()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        atheris.Setup(sys.argv, lambda data: read(data, Path(scratch)))
        atheris.Fuzz()
