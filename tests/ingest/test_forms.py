"""A build folder that holds its code as objects, archive members, assembly and a program."""

import pytest

import codegendb
from support import build, index, write_tree

SOURCES = {
    "a.c": "".join(
        f"int f{n}(int *p, int v) {{ while (v--) p[v] = p[v] * {n + 3} + v; return *p; }}\n" for n in range(9)
    ),
    "main.c": "int main(void) { return 0; }\n",
}
FILES = {
    "linked": ["app", "stripped"],
    "archives": ["liba.a(a.o)"],
    "objects": ["a.o", "main.o"],
    "assembly": ["a.s"],
    "ir": ["a.ll"],
}


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    return build(
        tmp_path_factory.mktemp("forms"),
        SOURCES,
        *[f"gcc -O2 -c {name}.c -o out/{name}.o" for name in ("a", "main")],
        "gcc -O2 -S a.c -o out/a.s",
        "clang -O2 -S -emit-llvm a.c -o out/a.ll",
        "ar rc out/liba.a out/a.o",
        "gcc out/main.o out/a.o -o out/app",
        "strip out/app -o out/stripped",
    )


@pytest.mark.parametrize("form", FILES)
def test_only_chooses_a_form(out, tmp_path, form):
    indexed = index(tmp_path, out, only=[form])
    assert indexed.column("SELECT path FROM files ORDER BY 1") == FILES[form]


def test_only_hides_no_damage_and_takes_no_other_word(out, tmp_path):
    tree = write_tree(tmp_path / "tree", {"cut.so": b"\x7fELF", "cut.o": b"", "a.o": out / "a.o"})
    assert index(tmp_path, tree, only=["linked"]).rows("SELECT path, status FROM files") == [("cut.so", "failed")]
    with pytest.raises(codegendb.CodegendbError, match="--only takes linked, archives"):
        index(tmp_path, tree, only=["programs"])
