from pathlib import Path

import pytest

from codegendb.ingest.common.errors import ReadError
from codegendb.ingest.readers.job import Job, ReadOptions
from codegendb.ingest.readers.llvm import reader
from codegendb.ingest.rows.output import Output
from codegendb.model.canonical.fingerprint import fingerprint


class Kept(Output):
    """An Output that also keeps the records, for tests that read too many texts to make a database of each."""

    def __init__(self):
        super().__init__(lambda batch, count: None)
        self.functions, self.symbols = {}, {}

    def function(self, function, notes=None):
        super().function(function, notes)
        self.functions[function.name] = function

    def symbol(self, symbol):
        super().symbol(symbol)
        self.symbols[symbol.name] = symbol

    @property
    def errors(self):
        return [(line, message) for line, severity, message in self.diagnostics if severity == "error"]

    @property
    def fingerprints(self):
        data = {name: each.fingerprint for name, each in self.symbols.items() if not each.is_anonymous}
        return data | {name: fingerprint(function) for name, function in self.functions.items()}


@pytest.fixture(scope="session")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ir")

    def read(text, **options):
        file, out = folder / "module.ll", Kept()
        file.write_bytes(text.encode() if isinstance(text, str) else text)
        try:
            reader.read(Job(file, ".ll", folder, ReadOptions(**options)), out)
        except ReadError as fault:
            out.error(fault.line, fault.message)
        out.finish()
        return out

    return read


@pytest.fixture(scope="session")
def tour():
    """A module with a little of everything."""
    return Path(__file__).with_name("tour.ll").read_text()
