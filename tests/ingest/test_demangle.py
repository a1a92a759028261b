import pytest

from codegendb.ingest.rows.demangle import demangle


@pytest.mark.parametrize(
    ("name", "readable"),
    [
        ("_ZN3geo4areaEdd", "geo::area(double, double)"),
        ("__ZN3geo4areaEdd", "geo::area(double, double)"),
        ("_Z4growi.isra.0.cold", "grow(int) (.isra.0.cold)"),
        ("_ZdlPv@GLIBCXX_3.4", "operator delete(void*)@GLIBCXX_3.4"),
        ("?load@@YAHXZ", "int __cdecl load(void)"),
        ("_ZN4demo4pick17h0123456789abcdefE", "demo::pick"),
        ("__ZN4demo4pick17h0123456789abcdefE.llvm.42", "demo::pick (.llvm.42)"),
        ("_ZN36_$LT$demo..Id$u20$as$u20$a..Show$GT$3fmt17h0123456789abcdefE", "<demo::Id as a::Show>::fmt"),
        ("_RNvCs1234_4demo4pick", "demo::pick"),
        ("f", None),
        ("_Reset", None),
        ("_Zebra", None),
        pytest.param("_Z1f" + "P" * 1_000_000 + "i", None, id="nested past the stack"),
    ],
)
def test_demangle(name, readable):
    assert demangle(name) == readable
