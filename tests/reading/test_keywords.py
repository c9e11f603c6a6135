import pytest
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from agent.constraints import UNSOLD, Constraint, Source
from agent.reading.keyword_splitting import without_slips
from agent.reading.keywords import Fragment, read_keywords
from agent.situation import Situation
from catalog.criteria import CATEGORY, TEXT, THING, Criterion, Op
from catalog.search.live import current
from catalog.search.matching import fitting
from catalog.search.ordering import best, merit
from catalog.search.text import mentions
from tests.factories import category, product

pytestmark = pytest.mark.django_db

TITLES = [
    "Velvet Sofa, Green",
    "Stretch Sofa Cover",
    "Aria 14 Laptop, Backlit Keyboard",
    "Aria 16 Laptop, RTX 4070",
    "Folding Laptop Stand",
    "Wireless Keyboard",
    "Steel Dress Watch",
    "Sports Watch",
    "Trail Sneakers",
    "Yoga Mat",
    "LED Flashlight",
    "Mesh Office Chair",
    "Velora Size B",
    "Scented Sachets",
    "Milk Chocolate with Sugar",
    "Sugar-Free Chocolate",
    "Dark Chocolate",
    "Air Fryer",
    "Air Fryer Basket Silicone Insert",
    "头戴式蓝牙耳机",
    "家用空气净化器",
    "玫瑰香水",
    "玻璃瓶",
    "直屏手机",
    "Canvas Low Sneaker",
    'Lumen 55" TV',
    "Vox TV",
    "Clear Case for iPhone",
]


@pytest.fixture
def titles_only():
    for title in TITLES:
        product(title)


def read(*fragments, after=(), within=()):
    now = timezone.now()
    held = tuple(
        Constraint(n, want.criterion, want.firm, Source.SAID, 1, 0, now, 1, want.name) for n, want in enumerate(after)
    )
    fragments = [Fragment(part) if isinstance(part, str) else part for part in fragments]
    return read_keywords(fragments, Situation(current(), now, held), within)


def shown(*fragments):
    catalog, wants = current(), read(*fragments).commands
    rows = fitting(catalog, [want.criterion for want in wants if want.firm])
    scores = sum(merit(catalog, want.criterion, rows) for want in wants)
    return [str(catalog.listing(hit.product).name) for hit in best(catalog, rows, scores, 5)]


def slots(keywords):
    return [(want.criterion.slot, want.firm) for want in keywords.commands]


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("couch", "Velvet Sofa, Green"),
        ("couch cover", "Stretch Sofa Cover"),
        ("stand for my laptop", "Folding Laptop Stand"),
        ("laptop backlit keyboard", "Aria 14 Laptop, Backlit Keyboard"),
        ("laptop rtx4070", "Aria 16 Laptop, RTX 4070"),
        ("trail shoes", "Trail Sneakers"),
        ("sachet", "Scented Sachets"),
        ("velora chair", "Velora Size B"),
        ("沙發", "Velvet Sofa, Green"),
        ("bluetooth headphones", "头戴式蓝牙耳机"),
        ("一瓶香水", "玫瑰香水"),
        ("wirless keybaord", "Wireless Keyboard"),
        ("yogamat", "Yoga Mat"),
        ("sportswatch", "Sports Watch"),
        ("flashlite", "LED Flashlight"),
        ("蓝牙耳级", "头戴式蓝牙耳机"),
        ("erji", "头戴式蓝牙耳机"),
        ("买个新手机", "直屏手机"),
        ("canvas shoes", "Canvas Low Sneaker"),
        ("55in television", 'Lumen 55" TV'),
        ("case iphone", "Clear Case for iPhone"),
        ("yoga mut", "Yoga Mat"),
        ("空净", "家用空气净化器"),
    ],
)
def test_the_thing_is_found_by_its_words(titles_only, typed, first):
    assert shown(typed)[0] == first


def test_accessories_are_not_the_thing(titles_only):
    assert sorted(shown("laptops")) == ["Aria 14 Laptop, Backlit Keyboard", "Aria 16 Laptop, RTX 4070"]


def test_either_of_two_things(titles_only):
    assert sorted(shown("a couch or a torch")) == ["LED Flashlight", "Velvet Sofa, Green"]


def test_a_real_word_is_not_corrected(titles_only):
    keywords = read("sofa for my stepdaughter to match")
    assert slots(keywords) == [(THING, True)]
    assert "match" in keywords.unknown


def test_a_real_chinese_word_in_a_sentence_is_not_a_homophone():
    product("圆形镜子")
    assert without_slips(current().index, "难道这是金子做的吗") == "难道这是金子做的吗"
    assert without_slips(current().index, "静子") == "镜子"


def test_a_thing_that_is_not_sold_is_stored_without_its_name(titles_only):
    keywords = read("red kayak")
    assert [want.criterion for want in keywords.commands] == [Criterion(UNSOLD, Op.ANY_OF)]
    assert keywords.unknown == ("kayak",)


def test_a_refinement_keeps_the_search(titles_only):
    assert slots(read("a sports watch", after=read("watch").commands)) == [(TEXT, False)]
    (narrower,) = read("trainers", after=read("shoes").commands).commands
    assert narrower.same_search


def test_a_name_finds_a_product_that_is_not_called_by_its_kind(titles_only):
    chairs, velora = read("the velora", after=read("chair").commands).commands
    assert chairs.same_search
    assert chairs.criterion.words == ("chair", *velora.criterion.words)


def test_an_accessory_that_is_not_sold_is_not_answered_with_another(titles_only):
    assert slots(read("kettle cover")) == [(UNSOLD, True)]


def test_a_part_describes_the_thing_unless_it_is_asked_for(titles_only):
    laptops = read("laptop").commands
    assert slots(read("a good keyboard", after=laptops)) == [(TEXT, False)]
    assert not read("a good battery", after=laptops).commands
    (keyboard,) = read(Fragment("a keyboard", sought=True), after=laptops).commands
    assert (keyboard.criterion.slot, keyboard.same_search) == (THING, False)


def test_an_exclusion_spares_and_favours_what_says_it_has_none(titles_only):
    assert shown("chocolate", Fragment("sugar", negated=True)) == ["Sugar-Free Chocolate", "Dark Chocolate"]


@pytest.mark.parametrize(
    ("fragment", "firm"),
    [
        (Fragment("waterproof"), True),
        (Fragment("waterproof", soft=True), False),
        (Fragment("comfortable"), False),
        (Fragment("comfortable", required=True), True),
        (Fragment("xr200"), True),
    ],
)
def test_what_is_firm_within_a_category(fragment, firm):
    product("Ridge XR200", kind="Boots", description="Waterproof and comfy.")
    product("Meadow", kind="Boots")
    assert slots(read(fragment, within=(category("Boots").pk,))) == [(TEXT, firm)]


def test_a_word_that_only_other_categories_have_is_unknown():
    product("Meadow", kind="Boots")
    product("Wireless Mouse", kind="Mice")
    keywords = read("wireless", within=(category("Boots").pk,))
    assert (keywords.commands, keywords.unknown) == ((), ("wireless",))


def test_a_thing_narrows_the_category_that_holds_it():
    product("Steel Kettle", kind="Kitchen")
    product("Toaster", kind="Kitchen")
    (kettle,) = read("kettle", within=(category("Kitchen").pk,)).commands
    assert (kettle.criterion.slot, kettle.same_search) == (THING, True)
    assert CATEGORY not in dict(slots(read("kettle")))


WORDS = "sofa couch cover for with or a 的 带 耳机 耳级 一瓶 laptop 14 rtx4070 zorblet qx7731 wirless - ' 。".split()  # noqa: SIM905


@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=6), max_size=8), st.sampled_from([" ", ""]), st.booleans())
def test_any_text_gives_only_words_that_the_catalog_has(titles_only, words, space, negated):
    for want in read(Fragment(space.join(words), negated=negated, sought=True)).commands:
        assert all(mentions(current().index, (word,)).any() for word in want.criterion.words + want.criterion.unless)
        assert "zorblet" not in repr(want)
        assert "qx7731" not in repr(want)
