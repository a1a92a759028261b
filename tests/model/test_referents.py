"""Referents and links as they are stored, now and by format 2."""

import pytest

from codegendb.model.canonical.fingerprint import Links
from codegendb.model.links import Link, to_address, to_page
from codegendb.model.referent_json import links_from_json, links_to_json, one_from_json, one_to_json
from codegendb.model.referent_spellings import by_spelling
from codegendb.model.referents import TABLE, Pointer, as_pointee, code, constant, displaced, string, symbol

LONG = string(b"The quick brown fox jumps over the lazy dog. " * 4)
# Each referent comes with what release 0.2 stored for it.
FORMAT_2 = [
    (string(b"hi\n"), r'["string","\"hi\\n\""]'),
    (constant(b"\1\2\0\0", is_sized=True), '["constant","0x00000201"]'),
    (constant(bytes(range(1, 10))), '["constant","010203040506070809"]'),
    (code(TABLE, [4, 9, 9]), '["table","4 9 9"]'),
    (symbol("count.1", 16, Link("count.1", 2)), '["symbol","count+16",{"links":["count.1#2"]}]'),
    (displaced(symbol("count"), 0, "(GOT)"), '["symbol","count(GOT)"]'),
    (symbol("sub_1190"), '["function","",{"links":["sub_1190"]}]'),
    (
        constant(bytes(16), [Pointer(0, string(b"a")), Pointer(8, symbol("f", 4))]),
        r'["constant","0:(string \"a\") 8:(f+4) ",{"pointers":[[0,"string \"a\""],[8,"f+4"]]}]',
    ),
]
OTHERS = [
    LONG,
    string(b"\xff" * 5000),
    constant(b"\0\0\2\1", byte_order="big", is_sized=True),
    constant(b"\1" * 800, [Pointer(at, as_pointee(LONG)) for at in range(0, 800, 8)]),
    displaced(string(b"text"), 2),
]


@pytest.mark.parametrize("referent", [each for each, _ in FORMAT_2] + OTHERS, ids=repr)
def test_a_referent_is_loaded_as_it_was_stored(referent):
    loaded = one_from_json(one_to_json(referent))
    assert (loaded, loaded.spelling, loaded.links) == (referent, referent.spelling, referent.links)


@pytest.mark.parametrize(("referent", "stored"), FORMAT_2)
def test_what_format_2_stored_is_decoded_to_fields(referent, stored):
    loaded = one_from_json(stored)
    assert by_spelling(loaded) == by_spelling(referent)
    for field in ("name", "offset", "specifier", "data", "is_number", "places", "links"):
        assert getattr(loaded, field) == getattr(referent, field)


def test_referents_that_are_spelt_alike_may_differ():
    for one, other in ((string(b"\xff"), string(b"\\xff")), (symbol("f+4"), symbol("f", 4))):
        assert one.spelling == other.spelling and one != other


def test_links_are_loaded_from_either_format():
    links = Links("p", (Link("n.1"), Link("n.1", 2), to_address(0x4010), to_page(0x4000)))
    assert links_from_json('["p","n.1","n.1#2","0x4010","page 0x4000"]') == links
    named = Links("p", (*links.keys, Link("0x4010"), Link("n.1#2")))
    assert links_from_json(links_to_json(named)) == named
