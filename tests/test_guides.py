"""The commands of each guide, run as they are written on its example."""

import os
import re
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from support import EXAMPLES, REPOSITORY, need, run_tool

TOOLS = {
    "pull-requests": ["make", "cc", "git"],
    "firmware": ["make", "arm-none-eabi-gcc"],
    "performance": ["cargo", "valgrind", "llvm-symbolizer", "llvm-mca"],
}
ENVIRONMENT = {**os.environ, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}


def guide(name, tmp_path):
    """Its text, and a copy of its example."""
    for tool in TOOLS[name]:
        need(tool)
    text = (REPOSITORY / f"docs/guide-{name}.md").read_text()
    return text, shutil.copytree(EXAMPLES / re.search(r"copy of `examples/([\w-]+)`", text)[1], tmp_path / "example")


def shell(script, folder, is_strict=True, **variables):
    """GitHub runs a step without pipefail, which is how a pipe can hide a failure there."""
    command = [need("bash"), "-e", *["-o", "pipefail"] * is_strict, "-c", script]
    return subprocess.run(command, cwd=folder, env=ENVIRONMENT | variables, capture_output=True, text=True)


def in_outline(line):
    """Figures differ with the compiler's version, and so do the widths of columns."""
    return re.sub(r"[-+]?\d[\d,.]*", "N", " ".join(line.split()))


@pytest.mark.parametrize("name", TOOLS)
def test_a_guide_shows_what_its_commands_print(name, tmp_path):
    text, folder = guide(name, tmp_path)
    steps = re.findall(r"(?ms)^\$ (.*?)\n(.*?)(?=^\$ |^```)", text)
    assert len(steps) >= 6
    for command, shown in steps:
        done = shell(command, folder)
        assert done.returncode == int("  broken  " in shown), (command, done.stderr)
        printed = set(map(in_outline, done.stdout.splitlines()))
        assert [
            line for line in shown.splitlines() if line not in ("", "...") and in_outline(line) not in printed
        ] == []


def test_the_workflow_comments_and_fails_on_a_pull_requests_merge(tmp_path):
    text, folder = guide("pull-requests", tmp_path)
    commit = "git -c user.name=test -c user.email=test@example.invalid"
    history = f"""git init -qb main && git add . && {commit} commit -qm base
        git checkout -qb change && git apply long-names.patch && {commit} commit -qam change
        git checkout -q --detach main && {commit} merge -q --no-ff change -m merge"""
    assert shell(history, folder).returncode == 0
    variables = {
        "GITHUB_SHA": run_tool("git", "rev-parse", "HEAD", cwd=folder).strip(),
        "GITHUB_STEP_SUMMARY": "summary",
    }
    steps = list(map(textwrap.dedent, re.findall(r"- run: \|\n((?: {10}.*\n)+)", text)))
    compare, gate = (shell(each, folder, is_strict=False, **variables) for each in steps)
    assert (compare.returncode, gate.returncode) == (0, 1) and "new call to `sprintf`" in (
        folder / "comment.md"
    ).read_text()
    assert "::error title=no unbounded writes,file=format.c,line=5::" in gate.stdout and "main.c" not in gate.stdout
    for broken in (steps[0].replace("diff base", "diff absent"), steps[0].replace("make -s", "make -s absent", 1)):
        (folder / "codegen.db").unlink(missing_ok=True)
        assert shell(broken, folder, is_strict=False, **variables).returncode == 2
