"""A CMake project and a Cargo project, indexed with no flags over three edits, against their final programs alone."""

import json
import re

from support import cli, index, need, run_tool, write_tree

CMAKE = """cmake_minimum_required(VERSION 3.15)
project(shapes C CXX)
include(CheckCSourceCompiles)
check_c_source_compiles("int main(void) { return 0; }" CAN_COMPILE)
add_library(geometry STATIC area.c names.cpp SOURCES)
add_library(report SHARED report.c)
set_target_properties(report PROPERTIES VERSION 1.MINOR SOVERSION 1)
add_executable(app main.cpp)
target_link_libraries(app geometry report)
"""
C_FILES = {
    "area.c": "int area(int w, int h) { return w * h + 1; }\n",
    "edge.c": "int edge(int n) { int s = 0; while (n--) s += n ^ s; return s; }\n",
    "report.c": '#include <stdio.h>\nint report(int n) { return printf("%d\\n", n); }\n',
    "names.cpp": "#include <vector>\n"
    "int count(int n) { std::vector<int> v; while (n--) v.push_back(n); return v[0]; }\n",
    "main.cpp": '#include <vector>\nextern "C" int area(int, int), edge(int), report(int);\nint count(int);\n'
    "int main(int n, char **) { std::vector<int> v; v.push_back(n); return report(area(n, edge(v[0])) + count(n)); }\n",
}


def cmake_lists(sources, minor):
    return CMAKE.replace("SOURCES", sources).replace("MINOR", str(minor))


def compare(whole, alone):
    """Returns the names in the lists of the whole folder's report, each as often as it is listed."""
    reports = [json.loads(cli("diff", "--db", each.db, "--format", "json").stdout) for each in (whole, alone)]
    assert reports[0]["summary"] == reports[1]["summary"]
    for side in ("old", "new"):
        figures = [[each["compared"][side][key] for key in ("totals", "sizes")] for each in reports]
        assert figures[0] == figures[1]
    sections = {each.partition("\n")[0]: each for each in cli("diff", "--db", whole.db).stdout.split("\n\n")}
    lists = "".join(sections.get(title, "") for title in ("Top movers", "Added", "Removed", "Only in copies"))
    return sorted(re.findall(r"(?m)^ +(?:[-+][\d,]+ +)?(\S+)  \(", lists))


def nights(tmp_path, edits, build, tree, finals):
    whole, alone = (write_tree(tmp_path / name, {}) for name in ("whole", "alone"))
    listed = []
    for number, edit in enumerate(edits):
        write_tree(tmp_path / "source", edit)
        build()
        indexed = index(whole, tree), index(alone, [tree / name for name in finals(number)], root=tree)
        listed += [compare(*indexed)] if number else []
    return listed


def test_cmake(tmp_path):
    need("g++"), need("make")
    tree = tmp_path / "build"

    def build():
        run_tool("cmake", "-S", tmp_path / "source", "-B", tree, "-DCMAKE_BUILD_TYPE=RelWithDebInfo")
        run_tool("cmake", "--build", tree)

    edits = [
        {**C_FILES, "CMakeLists.txt": cmake_lists("edge.c", 0)},
        {"area.c": "int area(int w, int h) { return w * h / (h | 1) + w % 7; }\n"},
        {"report.c": C_FILES["report.c"].replace("n);", "n * n / 3);"), "CMakeLists.txt": cmake_lists("edge.c", 1)},
        {"rim.c": C_FILES["edge.c"].replace("n ^ s", "n * s / 5"), "CMakeLists.txt": cmake_lists("rim.c", 1)},
    ]
    found = nights(tmp_path, edits, build, tree, lambda number: ["app", f"libreport.so.1.{int(number > 1)}"])
    assert found == [["area"], ["report"], ["edge"]]


def manifest(name, version, rest=""):
    return f'[package]\nname = "{name}"\nversion = "{version}"\nedition = "2021"\n{rest}'


def test_cargo(tmp_path):
    def library(name, body):
        return f"#![no_std]\n#[inline(never)]\npub fn {name}(n: i32) -> i32 {{ {body} }}\n"

    def main(body):
        return f"""#![no_std]\n#![no_main]\n#[link(name = "c")] extern "C" {{}}
            #[panic_handler] fn stop(_: &core::panic::PanicInfo) -> ! {{ loop {{}} }}
            #[no_mangle] pub extern "C" fn main(n: i32) -> i32 {{ {body} }}"""

    rest = '[dependencies]\ndep = { path = "dep" }\n[profile.release]\npanic = "abort"\n'
    edits = [
        {
            "Cargo.toml": manifest("app", "0.1.0", rest),
            "src/lib.rs": library("own", "dep::scale(n) ^ n"),
            "src/main.rs": main("app::own(n) + 1"),
            "dep/Cargo.toml": manifest("dep", "1.0.0"),
            "dep/src/lib.rs": library("scale", "n.wrapping_mul(n)"),
        },
        {"dep/Cargo.toml": manifest("dep", "1.1.0"), "dep/src/lib.rs": library("scale", "n.wrapping_mul(n) / 7")},
        {"src/lib.rs": library("own", "(dep::scale(n) ^ n) % 11")},
        {"Cargo.toml": manifest("app", "0.2.0", rest), "src/main.rs": main("app::own(n * n) / 3")},
    ]
    tree = tmp_path / "target"

    def build():
        run_tool("cargo", "build", "-q", "--release", "--offline", "--target-dir", tree, cwd=tmp_path / "source")

    assert nights(tmp_path, edits, build, tree, lambda _: ["release/app"]) == [["dep::scale"], ["app::own"], ["main"]]
