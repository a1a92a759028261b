import textwrap

import pytest

from codegendb.ingest.common.errors import ReadError
from codegendb.ingest.common.other_files import OtherFiles
from codegendb.ingest.readers.assembly import reader
from codegendb.ingest.readers.job import Job, ReadOptions
from codegendb.ingest.rows.output import Output
from codegendb.model.canonical.fingerprint import fingerprint
from codegendb.model.uses import CALL, TAIL_CALL
from support import write_tree


class Read(Output):
    """Keeps the records that the reader reports, besides encoding them as a worker would."""

    def __init__(self):
        super().__init__(lambda batch, instructions: None)
        self.functions, self.symbols, self.rows, self.refusal = {}, {}, [], None
        self.prepared = []

    def stored(self, function):
        assert function.name not in self.functions
        self.functions[function.name] = function
        self.prepared.append((function, super().stored(function)))
        return self.prepared[-1][1]

    def finish(self):
        """Frames are known only now, and only the rows have them."""
        for function, prepared in self.prepared:
            size, is_dynamic = prepared.row["frame_size"], prepared.row["frame_is_dynamic"]
            function.frame_size, function.frame_is_dynamic = size, None if is_dynamic is None else bool(is_dynamic)
        return super().finish()

    def symbol(self, symbol):
        self.symbols[symbol.name] = symbol
        super().symbol(symbol)

    def directives(self, rows):
        self.rows += rows
        super().directives(rows)

    @property
    def is_clean(self):
        return self.refusal is None and not self.diagnostics

    @property
    def unexpanded_functions(self):
        return {name: function.unexpanded for name, function in self.functions.items() if function.unexpanded}

    @property
    def is_known(self):
        return self.is_clean and self.unexpanded is None and not self.unexpanded_functions

    @property
    def counts(self):
        return {name: len(function.shapes) for name, function in self.functions.items()}

    @property
    def fingerprints(self):
        return {name: fingerprint(function) for name, function in self.functions.items()}

    def texts(self, name):
        return [shape.text for shape in self.functions[name].shapes]

    def calls(self, name):
        return [(shape.call.callee, shape.call.is_tail) for shape in self.functions[name].shapes if shape.call]

    def callees(self, name):
        """With the idx of the row that makes the call, which for a macro may make several."""
        return [(idx, callee) for idx, kind, callee, _, _ in self.functions[name].uses if kind in (CALL, TAIL_CALL)]


@pytest.fixture(scope="session")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("assembly")

    def read(text, suffix=".s", isa=None, beside=None, **sizes):
        """`beside` has the texts of other files, by their paths from this one's folder."""
        home = write_tree(tmp_path_factory.mktemp("includes"), beside) if beside else folder
        file, out = home / "input", Read()
        file.write_bytes(text if isinstance(text, bytes) else textwrap.dedent(text).removeprefix("\n").encode())
        try:
            reader.read(Job(file, suffix, folder, ReadOptions(isa=isa), OtherFiles(file)), out, **sizes)
        except ReadError as error:
            out.refusal = error
        out.finish()
        return out

    return read
