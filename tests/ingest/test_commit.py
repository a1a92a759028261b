"""The `commit` label of builds that lie outside their checkout."""

import json
import shutil

import pytest

from codegendb.ingest.store.commit import find_commit
from support import index, run_tool, write_tree

PROJECT = {
    "lib/a.c": "int a(int x) { return x + 1; }\n",
    "CMakeLists.txt": "project(p C)\nadd_subdirectory(lib)\n",
    "lib/CMakeLists.txt": "add_library(a a.c)\n",
    "meson.build": "project('p')\n",
}


def checkout(folder, files):
    """Returns its commit."""
    run_tool("git", "init", write_tree(folder, files))
    run_tool("git", "add", ".", cwd=folder)
    run_tool("git", "-c", "user.name=test", "-c", "user.email=test@invalid", "commit", "-m", folder.name, cwd=folder)
    return run_tool("git", "rev-parse", "HEAD", cwd=folder).strip()


def commands(build, *sources):
    entries = [{"directory": str(build), "file": str(each), "arguments": ["gcc", "-c", str(each)]} for each in sources]
    return write_tree(build, {"compile_commands.json": json.dumps(entries)})


def labels(indexed):
    return json.loads(indexed.value("SELECT labels FROM snapshots"))


def test_cmake_names_the_checkout_even_from_inside_another(tmp_path):
    commit, _ = checkout(tmp_path / "source", PROJECT), checkout(tmp_path / "scripts", {"run": ""})
    build = tmp_path / "scripts/build"
    run_tool("cmake", "-S", tmp_path / "source", "-B", build)
    run_tool("cmake", "--build", build)
    assert labels(index(tmp_path, build / "lib")) == {"commit": commit}
    assert find_commit(shutil.copytree(build, tmp_path / "copied"), None) is None
    shutil.rmtree(tmp_path / "source/.git")
    assert find_commit(build, None) is None


def test_meson_names_the_checkout(tmp_path):
    commit = checkout(tmp_path / "source", PROJECT)
    run_tool("meson", "setup", tmp_path / "build", tmp_path / "source")
    (tmp_path / "build/compile_commands.json").unlink(missing_ok=True)
    assert find_commit(tmp_path / "build", None) == commit


def test_compile_commands_name_the_checkout(tmp_path):
    commit = checkout(tmp_path / "source", PROJECT)
    build = commands(tmp_path / "build", "../source/lib/a.c", "generated.c")
    assert find_commit(build, None) == find_commit(tmp_path, build / "compile_commands.json") == commit


def test_sources_of_several_checkouts_or_of_none_have_no_commit(tmp_path, monkeypatch):
    for name in ("one", "two"):
        checkout(tmp_path / name, PROJECT)
    write_tree(tmp_path / "one/unpacked", PROJECT)
    assert find_commit(commands(tmp_path / "both", "../one/lib/a.c", "../two/lib/a.c"), None) is None
    assert find_commit(commands(tmp_path / "untracked", "../one/unpacked/lib/a.c"), None) is None
    monkeypatch.setenv("GIT_DIR", str(tmp_path / "one/.git"))
    assert find_commit(write_tree(tmp_path / "plain", {}), None) is None


@pytest.mark.parametrize("record", ["CMakeCache.txt", "meson-info/meson-info.json", "compile_commands.json"])
def test_a_record_that_makes_no_sense_is_passed_over(tmp_path, record):
    commit = checkout(tmp_path / "source", PROJECT)
    for text in (b"\xff", "[1]", '{"directories": {"build": 1, "source": null}}'):
        assert find_commit(write_tree(tmp_path / "source/build", {record: text}), None) == commit
