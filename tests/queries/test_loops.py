"""The queries, the rules and `diff` see the same loops."""

import pytest

from support import build, index

# Scalar code copies a structure through a vector register.
COPIES = """struct pair { long a, b; };
long f(struct pair *to, struct pair *from, int n) {
  long sum = 0;
  for (int i = 0; i < n; i++) { if (from[i].a > 7) to[i] = from[i]; sum += i; }
  return sum;
}"""
ADDS = "void f(int *restrict a, int *restrict b) { for (int i = 0; i < 1024; i++) a[i] += b[i]; }"
FILLS = "void f(int *a, int x) { for (int i = 0; i < 1024; i++) a[i] = x; }"


@pytest.mark.parametrize("target", ["x86_64-linux-gnu", "aarch64-linux-gnu"])
def test_the_queries_and_the_rule_agree_on_what_a_vector_loop_is(tmp_path, target):
    sources = {"copies.c": COPIES, "adds.c": ADDS, "fills.c": FILLS}
    steps = [f"clang --target={target} -O2 -fno-unroll-loops -S {name} -o out/{name[:-2]}.s" for name in sources]
    db = index(tmp_path, build(tmp_path, sources, *steps))
    assert dict(db.query("loops", "path vector_bits")) == {"copies.s": None, "adds.s": 128, "fills.s": 128}
    assert db.query("scalar-loops", "path") == [("copies.s",)]
    findings = db.check("[[vectorised]]; function = 'f'")
    assert [each.path for each in findings if each.status == "broken"] == ["copies.s"]
