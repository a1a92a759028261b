"""The manual's examples run, and its generated page is current."""

import re
import shlex
import shutil
import subprocess
import sys

import pytest

from codegendb.cli.app import COMMANDS
from codegendb.queries import schema
from support import EXAMPLES, REPOSITORY, cli, need

README = (REPOSITORY / "README.md").read_text()
PAGES = sorted((REPOSITORY / "docs").glob("*.md"))


def blocks(text, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", text)


@pytest.fixture
def checkout(tmp_path):
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    return tmp_path


def test_the_readme_shows_what_its_commands_print(checkout):
    examples = re.findall(
        r"(?ms)^\$ codegendb ((?:[^\n]*\\\n)*[^\n]*)\n(.*?)(?=^\$ |\Z)", "".join(blocks(README, "console"))
    )
    assert len(examples) >= 4
    for command, shown in examples:
        if command.startswith("estimate"):
            need("llvm-mca")
        done = cli(*shlex.split(command.replace("\\\n", " ")), cwd=checkout)
        assert done.returncode == 0, done.stderr
        printed = done.stdout.splitlines()
        assert [line for line in shown.splitlines() if line not in ("", "...") and line not in printed] == []


def test_the_python_examples_run(checkout):
    script = "\n".join(blocks((REPOSITORY / "docs/python.md").read_text(), "python"))
    done = subprocess.run([sys.executable, "-c", script], cwd=checkout, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert "ir/image.ll 1\n" in done.stdout and "DILocation" in done.stdout


def test_the_schema_page_is_current():
    assert (REPOSITORY / "docs/schema.md").read_text() == schema.page(), "run `make docs`"


def test_every_command_and_page_is_listed():
    listed = re.findall(r"(?m)^\| `(\w+)", (REPOSITORY / "docs/commands.md").read_text())
    assert set(COMMANDS) <= set(listed)
    assert [page.name for page in PAGES if f"(docs/{page.name})" not in README] == []


def test_links_lead_somewhere():
    for page in [REPOSITORY / "README.md", *PAGES]:
        for file, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / file if file else page
            assert target.exists() and (not anchor or anchor in anchors(target)), (page, file, anchor)


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text())
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}
