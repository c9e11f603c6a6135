import pytest

from agent.reading.thesaurus import THINGS, broader, equivalents, is_kind_of, is_thing, narrower
from catalog.search.names import GROUPS, key_of
from catalog.search.words import normalize


@pytest.mark.parametrize(
    ("typed", "other"),
    [
        ("Couches", "sofa"),
        ("GPUs", "graphics card"),
        ("T-Shirts", "t恤"),
        ("洗髮精", "洗发水"),
        ("本子", "laptop"),
        ("Dell", "戴尔"),
        ("gray", "灰色"),
    ],
)
def test_other_names_in_both_languages(typed, other):
    assert other in equivalents(typed)
    assert normalize(typed) not in equivalents(typed)


def test_an_unknown_word_has_no_other_names():
    assert equivalents("zorblet") == equivalents("") == ()


def test_colours_and_brands_are_not_things():
    assert is_thing("Sneakers")
    assert "沙发" in THINGS
    assert not any(map(is_thing, ["red", "dell", "wireless"]))


def test_kinds_reach_through_several_levels():
    assert "running shoes" in narrower("鞋")
    assert broader("runners") == ("sneakers",)
    assert is_kind_of("跑鞋", "footwear")
    assert not is_kind_of("footwear", "跑鞋")


def test_the_lexicon_is_well_formed():
    parents = {group.names[0]: group.parent for group in GROUPS}
    for group in GROUPS:
        assert all(map(key_of, group.names)), group
        name, above = group.parent, []
        while name:
            assert name in parents, group
            assert name not in above, group
            above.append(name)
            name = parents[name]
