"""Write the SQL dump of the current format:  python tests/model/formats/dump.py

A released format's dump is never written again.
"""

import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import codegendb
from codegendb.model.store.file import APPLICATION_ID, FORMAT

if __name__ == "__main__":
    here = Path(__file__).parent
    with tempfile.TemporaryDirectory() as folder:
        codegendb.index(here / "input", f"{folder}/db", codegendb.IngestOptions(snapshot="released"))
        with closing(sqlite3.connect(f"{folder}/db")) as connection:
            connection.execute("UPDATE _snapshot SET root = '/build', labels = '{}'")
            header = [f"PRAGMA application_id = {APPLICATION_ID};", f"PRAGMA user_version = {FORMAT};"]
            (here / f"{FORMAT}.sql").write_text("\n".join([*header, *connection.iterdump()]) + "\n")
