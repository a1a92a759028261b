import pytest

import codegendb
from support import index


@pytest.fixture(scope="session")
def compare(tmp_path_factory):
    """Index two trees, given as `write_tree` takes them, and return their diff."""

    def compared(old, new, **options):
        folder = tmp_path_factory.mktemp("diff")
        index(folder, old, snapshot="old")
        with codegendb.open(index(folder, new, snapshot="new").db) as database:
            return database.diff(**options)

    return compared
