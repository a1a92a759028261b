"""A build tool's scratch files, as the tools themselves leave them."""

import os
import shutil

import pytest

from codegendb import api
from codegendb.ingest.request import IngestOptions
from support import Indexed, index, ir_function, need, run_tool, write_tree

MAIN = "int main(void) { return 0; }\n"
PROJECT = "cmake_minimum_required(VERSION 3.15)\nproject(p C)\n"
PROBING = """include(CheckIPOSupported)
check_ipo_supported(RESULT lto)
include(CheckTypeSize)
check_type_size(long LONG)
try_compile(ONE ${CMAKE_BINARY_DIR}/one ${CMAKE_SOURCE_DIR}/main.c)
try_compile(WHOLE ${CMAKE_BINARY_DIR}/whole ${CMAKE_SOURCE_DIR}/tool p)
include(ExternalProject)
ExternalProject_Add(outside SOURCE_DIR ${CMAKE_SOURCE_DIR}/tool INSTALL_COMMAND "")
add_executable(app main.c)
"""
# It needs no standard library, which keeps the programs small.
RUST_MAIN = """#![no_std]
#![no_main]
#[link(name = "c")] extern "C" {}
#[panic_handler] fn stop(_: &core::panic::PanicInfo) -> ! { loop {} }
#[no_mangle] pub extern "C" fn main(n: i32) -> i32 { dep::scale(n) }
"""


def paths(folder, tree, **options):
    db = index(folder, tree, **options)
    return set(db.column("SELECT path FROM files WHERE snapshot = ?", db.summary.snapshot))


@pytest.fixture(scope="module")
def probed(tmp_path_factory):
    need("gcc")
    top = tmp_path_factory.mktemp("probed")
    tool = {"tool/CMakeLists.txt": PROJECT + "add_executable(tool main.c)", "tool/main.c": MAIN}
    write_tree(top, {"CMakeLists.txt": PROJECT + PROBING, "main.c": MAIN, **tool})
    run_tool("cmake", "-S", top, "-B", top / "build", "--debug-trycompile")
    run_tool("cmake", "--build", top / "build")
    return top / "build"


def test_cmakes_probes_are_left_out_and_counted(tmp_path, probed):
    said, nested = [], "outside-prefix/src/outside-build"
    kept = paths(tmp_path, probed, notify=said.append)
    assert kept == {"app", "CMakeFiles/app.dir/main.c.o", f"{nested}/tool", f"{nested}/CMakeFiles/tool.dir/main.c.o"}
    unmarked = shutil.copytree(probed, tmp_path / "unmarked", ignore=shutil.ignore_patterns("CMakeCache.txt"))
    [message] = said
    assert message.startswith(f"left out {len(paths(tmp_path, unmarked) - kept)} scratch files of CMake, such as ")


def test_a_probe_is_read_if_it_is_named_or_a_glob_names_its_folder(tmp_path, probed):
    probe = next(probed.glob("CMakeFiles/*/CompilerIdC/a.out"))
    assert paths(tmp_path, probe) == paths(tmp_path, probe.parent) == {"a.out"}
    assert paths(tmp_path, probed, include=["*/CheckTypeSize/*"]) == {"CMakeFiles/CheckTypeSize/LONG.bin"}
    assert paths(tmp_path, probed / "CMakeFiles") == {"app.dir/main.c.o"}
    for broad in ("*.o", "CMakeFiles", "*/*/*.o"):
        assert all(
            path.endswith(("app.dir/main.c.o", "tool.dir/main.c.o"))
            for path in paths(tmp_path, probed, include=[broad])
        )
    assert paths(tmp_path, probed, include=["app", "*CompilerIdC/a.*"]) >= {"app", str(probe.relative_to(probed))}
    assert "CMakeFiles/CheckTypeSize/LONG.bin" in paths(tmp_path, probed, include=["*.bin"])


@pytest.mark.parametrize(("generator", "tool"), [("Unix Makefiles", "make"), ("Ninja", "ninja")])
def test_what_cmake_no_longer_builds_is_left_out(tmp_path, generator, tool):
    need(tool), need("gcc")
    out = tmp_path / "out"
    for version, extra in (("1.0", "add_library(gone OBJECT main.c)"), ("1.1", ""), ("1.0", "")):
        targets = f"""add_library(dep SHARED "dep {version}/dep.c")
            set_target_properties(dep PROPERTIES VERSION {version} SOVERSION 1 COMPILE_OPTIONS -save-temps=obj)
            add_executable(app main.c)\n{extra}"""
        write_tree(
            tmp_path / "src", {"CMakeLists.txt": PROJECT + targets, "main.c": MAIN, f"dep {version}/dep.c": MAIN}
        )
        run_tool("cmake", "-G", generator, "-S", tmp_path / "src", "-B", out)
        run_tool("cmake", "--build", out)
        expected = {"app", "CMakeFiles/app.dir/main.c.o", f"libdep.so.{version}"}
        expected |= {f"CMakeFiles/dep.dir/dep_{version}/dep.c.{suffix}" for suffix in "os"}
        assert paths(tmp_path, out) == expected | ({"CMakeFiles/gone.dir/main.c.o"} if extra else set())
    assert paths(tmp_path, out, include=["libdep.so.1.1"]) == {"libdep.so.1.1"}


def test_mesons_probes_are_left_out(tmp_path):
    need("ninja"), need("gcc")
    write_tree(tmp_path / "src", {"meson.build": "project('p', 'c')\nexecutable('app', 'main.c')", "main.c": MAIN})
    run_tool("meson", "setup", tmp_path / "out", tmp_path / "src")
    run_tool("ninja", "-C", tmp_path / "out")
    assert paths(tmp_path, tmp_path / "out") == {"app", "app.p/main.c.o"}
    assert paths(tmp_path, tmp_path / "out", include=["meson-private"]) == {"meson-private/sanitycheckc.exe"}


def test_folders_that_only_have_the_names_are_read(tmp_path):
    folders = ("build", "deps", "incremental", "meson-private", "CMakeFiles/3.25.1", "examples")
    files = {f"release/{folder}/a-0123456789abcdef.ll": ir_function() for folder in folders}
    assert paths(tmp_path, files) == files.keys()


def cargo_build(folder, version, factor, *arguments, flags=""):
    def manifest(name, version="0.1.0"):
        return f'[package]\nname = "{name}"\nversion = "{version}"\nedition = "2021"\n'

    profile = '[profile.fast]\ninherits = "release"\npanic = "abort"\n'
    files = {
        "Cargo.toml": f'{manifest("my-app")}[dependencies]\ndep = {{ path = "dep-{version}" }}\n{profile}',
        "build.rs": "fn main() {}",
        "src/main.rs": RUST_MAIN,
        "examples/an-example.rs": RUST_MAIN,
        f"dep-{version}/Cargo.toml": manifest("dep", version),
        f"dep-{version}/src/lib.rs": f"#![no_std]\n#[inline(never)] pub fn scale(n: i32) -> i32 {{ n * {factor} }}",
    }
    changed = {name: text for name, text in files.items() if name == "Cargo.toml" or not (folder / name).exists()}
    environment = {**os.environ, "CARGO_TARGET_DIR": str(folder / "target"), "RUSTFLAGS": flags}
    command = ("build", "--offline", "--profile=fast", "--bins", "--examples", *arguments)
    run_tool("cargo", *command, cwd=write_tree(folder, changed), env=environment)
    return folder / "target"


def test_a_bump_of_a_dependency_changes_only_its_function(tmp_path):
    host = run_tool("rustc", "-vV").partition("host: ")[2].split()[0]
    for version, factor in (("1.0.0", 77), ("1.1.0", 78)):
        target = cargo_build(tmp_path / "app", version, factor, "--target", host)
        assert paths(tmp_path, target) == {f"{host}/fast/my-app", f"{host}/fast/examples/an-example"}
    with api.Database(tmp_path / "test.db") as database:
        assert {(each.status, "scale" in each.name) for each in database.diff().functions} == {("changed", True)}
    assert len(paths(tmp_path, target, include=["*/deps/libdep-*.rlib"], exclude=["*.rmeta)"])) == 2
    assert paths(tmp_path, target / host / "fast/examples") == {"an-example"}
    api.index([target / host / "fast/deps"], tmp_path / "named.db", IngestOptions(jobs=1, only=["linked"]))
    assert len(Indexed(tmp_path / "named.db").column("SELECT path FROM files WHERE path GLOB 'my_app-*'")) == 2


def test_what_rustc_emits_is_read_for_the_latest_build_alone(tmp_path):
    """The third build undoes the bump, so the files that it uses are the older ones."""
    factors = "SELECT text FROM instructions WHERE snapshot = ? AND opcode = 'mul'"
    for version, factor in (("1.0.0", 77), ("1.1.0", 78), ("1.0.0", 77)):
        target = cargo_build(tmp_path / "app", version, factor, flags="--emit=llvm-ir")
        without_links = shutil.copytree(target, tmp_path / f"copy-{len(os.listdir(tmp_path))}")
        for tree, options in ((target, {"include": ["*.ll"]}), (without_links, {"only": ["ir"]})):
            db = index(tmp_path, tree, **options)
            [product] = db.column(factors, db.summary.snapshot)
            assert product.endswith(f", {factor}") and db.summary.files == {"ok": 3}
