import io

import pytest

from codegendb.ingest import limits
from codegendb.ingest.common.errors import ReadError
from codegendb.ingest.inputs.sources import Source
from codegendb.ingest.readers.job import ReadOptions
from codegendb.ingest.readers.lines import chunks
from codegendb.ingest.run.task import Task, parse
from support import ir_function


@pytest.mark.parametrize("size", [1, 5, 16, 40])
def test_the_lines_before_one_past_the_limit_are_given(monkeypatch, size):
    monkeypatch.setattr(limits, "LINE_BYTES", 100)
    found = []
    with pytest.raises(ReadError, match="longer") as refusal:
        found.extend(chunks(io.BytesIO(b"ret\n" * 8 + b"x" * 200), size))
    assert (b"".join(found), refusal.value.line) == (b"ret\n" * 8, 9)
    assert all(chunk.endswith(b"\n") for chunk in found)


@pytest.mark.parametrize(
    ("format", "start"),
    [
        ("llvm-ir", ir_function()),
        ("assembly", "f:\n\tmovl %edi, %eax\n\tret\n"),
        ("listing", "Disassembly of section .text:\n0000000000000000 <f>:\n   0:\tc3 \tret\n"),
    ],
)
def test_every_reader_of_text_refuses_a_line_past_the_limit(tmp_path, monkeypatch, format, start):
    monkeypatch.setattr(limits, "LINE_BYTES", 1 << 20)
    file = tmp_path / "long"
    file.write_text(start + "x" * (2 << 20))
    result = parse(Task(Source("long", file, 0, format), ReadOptions(), b""), io.BytesIO(), tmp_path, print)
    assert result.status != "ok"
    assert [line for line, _, message in result.diagnostics if "longer than the limit" in message] == [4]
