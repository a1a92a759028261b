"""What Rust's users ask, of what rustc makes."""

import pytest

from support import build, cli, index

SOURCE = """#[no_mangle] pub fn gather(values: &[u32], at: &[usize]) -> u32 {
    let mut sum = 0u32;
    for &i in at { sum = sum.wrapping_add(values[i]); }
    sum
}
#[no_mangle] pub fn safe(values: &[u32]) -> u32 { values.iter().fold(0, |a, b| a ^ b) }
#[no_mangle] pub fn once(values: &[u32], i: usize) -> u32 { values[i] ^ safe(values) }
#[no_mangle] #[inline(never)] pub fn ratio(a: u32, b: u32) -> u32 { a / b }
#[no_mangle] pub fn ratios(values: &[u32]) -> u32 { values.iter().fold(7, |a, &b| ratio(a, b) + 1) }
"""


@pytest.fixture(scope="module")
def db(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rust")
    command = "rustc -O -g --crate-type=lib --emit=obj,asm,llvm-ir x.rs --out-dir out"
    return index(folder, build(folder, {"x.rs": SOURCE}, command), inlines=True)


@pytest.mark.parametrize("path", ["x.o", "x.s", "x.ll"])
def test_the_panics_that_loops_can_reach(db, path):
    rows = db.query("panics-in-loops", "function kind through", path=path)
    assert set(rows) == {("gather", "bounds check", None), ("ratios", "division by zero", "ratio")}


@pytest.mark.parametrize("path", ["x.o", "x.ll"])
def test_show_gives_readable_callees_and_the_users_own_lines(db, path):
    text = cli("show", "gather", "--path", path, "--db", db.db, cwd=db.db.parent).stdout
    assert "  ; core::panicking::panic_bounds_check" in text
    [line, *_] = [line for line in text.splitlines() if "wrapping_add" in line and "inlined" in line]
    assert "; x.rs:3 (inlined " in line and line.endswith("values[i]); }")


def test_a_suffix_from_llvm_does_not_take_a_familys_name(tmp_path):
    names = [f"_ZN4demo5alpha17h{n}123456789abcdefE.llvm.111" for n in "01"] + ["_ZN1b4beta17h2123456789abcdefE.llvm.2"]
    db = index(
        tmp_path, {"x.s": "".join(f".type {name}, @function\n{name}:\nmovl %edi, %eax\nret\n" for name in names)}
    )
    assert db.query("template-bloat", "family instances") == [("demo::alpha", 2)]


def test_what_a_panic_itself_calls_is_no_panic_of_the_loop(tmp_path):
    main = """fn main() {
        let mut sum = 0;
        for n in 0..std::process::id() { sum ^= ratio(7, n ^ std::process::id()); }
        std::process::exit(sum as i32)
    }"""
    db = index(tmp_path, build(tmp_path, {"x.rs": SOURCE + main}, "rustc -O x.rs -o out/x"))
    rows = db.query("panics-in-loops", "kind through", function="x::main")
    assert rows == [("division by zero", "ratio")]
