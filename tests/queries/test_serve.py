import json
import shutil
from http.client import HTTPConnection
from urllib.parse import quote, urlsplit

import pytest

from codegendb.queries.named import catalogue
from support import index, ir_function, start

pytest.importorskip("datasette", reason="the serve extra is not installed")


def test_serve_shows_one_snapshot_with_named_queries_and_descriptions(tmp_path, examples):
    shutil.copy(examples.db, tmp_path / "test.db")
    db = index(tmp_path, {"a.ll": ir_function("newer")}).db
    with start("serve", "--db", db, "--snapshot", "first", "--port", 0) as server:
        try:
            address = urlsplit(next(line for line in server.stderr if line.startswith("serving")).split()[1])

            def get(path, **headers):
                connection = HTTPConnection("127.0.0.1", address.port)
                connection.request("GET", address.path + path, headers=headers)
                response = connection.getresponse()
                return response.status, response.read().decode()

            assert address.hostname == "127.0.0.1"
            assert json.loads(get(".json?sql=" + quote("SELECT DISTINCT snapshot FROM files"))[1])["rows"] == [
                ["first"]
            ]
            assert "bytes of machine code" in get("/functions")[1]
            assert "blur" in get("/largest-functions")[1]
            assert [name for name in catalogue() if get(f"/{name}.json")[0] != 200] == []
            assert get(".json?sql=" + quote("DELETE FROM _file"))[0] == 400
            assert get("", Host="elsewhere.invalid")[0] == 403
        finally:
            server.terminate()
