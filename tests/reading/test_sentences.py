import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent import commands as do
from agent.reading import read, tagging
from agent.reading.numbers import amounts_at
from agent.reading.packs import SENSES
from agent.reading.tokens import prepare, tokenize
from tests.reading.situations import Talking

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("bike_shop")]

CART = (do.AddToCart, do.SetQuantity, do.ChangeVariant)


@pytest.mark.parametrize(
    ("typed", "value", "upper"),
    [
        ("1.5k", 1500, None),
        ("two grand", 2000, None),
        ("a grand and a half", 1500, None),
        ("four hundred and twenty", 420, None),
        ("two fifty", 250, None),
        ("1,299.50", 1299.5, None),
        ("两千五", 2500, None),
        ("一万二", 12000, None),
        ("两千零五", 2005, None),
        ("3千5", 3500, None),
        ("五六千", 5000, 6000),
        ("１２０元", 120, None),
        ("一米八", 1.8, None),
        ("两斤半", 2.5, None),
        ("半个T", 0.5, None),
        ("an hour and a half", 1.5, None),
        ("a quarter of a litre", 0.25, None),
        ("九成七", 97, None),
        ("30把", 30, None),
        ("一亿", 100_000_000, None),
        ("minus five", -5, None),
        ("零下十", -10, None),
    ],
)
def test_numbers_as_people_type_them(typed, value, upper):
    tokens = tokenize(prepare(typed))
    whole = next(amount for end, amount in amounts_at(tokens, 0) if end == len(tokens))
    assert (whole.value, whole.upper) == (value, upper)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a red bike under $500", "category Bikes; Colour Red; price ..500"),
        ("My old Halden broke after 6 years, so I need a bicycle", "category Bikes"),
        ("想买辆自行车，预算两千以内", "category Bikes; price ..2000"),
        ("我想買一輛紅色的自行車", "category Bikes; Colour Red"),
        ("a laptop with at least 200 GB of SSD", "category Laptops; Storage 256GB SSD"),
        ("I'm lactose intolerant", "Allergens not Milk strictly"),
        ("我对牛奶过敏", "Allergens not Milk strictly"),
    ],
)
def test_opening_a_search(text, expected):
    assert Talking().reads(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("no more than 12 kg", "Weight ..12"),
        ("it has to carry 120 kg", "max_load 120.."),
        ("不超过二十四斤", "Weight ..12"),
        ("at least 50 km", "Range 50.."),
        ("around 500", "price 400..600"),
        ("at least 400", "price 400..900"),
        ("200 more", "price ..1100"),
        ("预算减掉一百", "price ..800"),
        ("1w以内", "price ..10000"),
        ("one that folds", "is_foldable 1"),
        ("velroa please", "brand Velora"),
        ("red or blue", "Colour Blue/Red"),
        ("ideally white", "prefer Colour White"),
        ("anything but Velora and Halden", "brand not Halden/Velora"),
        ("维罗的不考虑", "brand not Velora"),
        ("I don't want one that isn't black", "Colour Black"),
        ("非黑色不买", "Colour Black"),
        ("something light", "prefer Weight low"),
        ("nothing too pricey", "prefer price low"),
        ("哪个最便宜", "price low"),
        ("forget the budget", "drop_constraint price ..900"),
        ("价格无所谓", "drop_constraint price ..900"),
        ("scratch that", "undo"),
        ("what else is there?", "more"),
        ("换一批", "more"),
        ("not the second one", "reject #2"),
        ("compare 1, 2 and 4", "compare #1 #2 #4"),
        ("第一个和最后一个哪个好", "compare #1 #5"),
        ("how heavy is the third one?", "ask #3 Weight"),
        ("第二个多少钱", "ask #2 price"),
        ("is the first one foldable?", "ask #1 is_foldable 1"),
        ("can you give me a discount?", "haggle"),
        ("white is out of the question for us", "Colour not White"),
        ("none of those black ones", "Colour not Black"),
        ("维罗的我是不会再买了", "brand not Velora"),
        ("I draw the line at 800", "price ..800"),
        ("I am 81", "small_talk"),
        ("三十六公里以上", "Range 36.."),
        ("we can't justify anything over $650", "price ..650"),
        ("I won't accept anything under 50 km", "Range 50.."),
        ("350 on the low end, 700 on the high end", "price 350..700"),
        ("something on the high end", "prefer price high"),
        ("十二公斤或者更低", "Weight ..12"),
        ("最少能骑五十公里", "Range 50.."),
        ("红色的不用给咱看", "Colour not Red"),
        ("above 300 and below 700", "price 300..700"),
        ("不能重过三十斤", "Weight ..15"),
        ("十公斤或者更轻", "Weight ..10"),
        ("I wouldn't consider one that isn't black", "Colour Black"),
        ("can we keep it below 500?", "price ..500"),
        ("weigh up the first two", "compare #1 #2"),
    ],
)
def test_going_on_with_a_search(text, expected):
    assert Talking("a bike under 900").reads(text) == expected


def test_a_limit_on_what_is_not_listed_never_becomes_the_price():
    reading = read("under 500 watts", Talking("a bike").situation)
    assert not any(isinstance(command, do.Want) for command in reading.commands)
    assert reading.not_understood == ("500 watts",)


def test_changes_of_mind_end_as_absolute_commands():
    assert Talking("a Velora bike").reads("Halden is fine too") == "brand Halden/Velora"
    assert Talking("a bike of at least 40 km").reads("make it 60") == "Range 60.."
    talking = Talking("a bike under 500", "up to 700", "up to 900")
    assert talking.reads("back to my original budget") == "restore_constraint price ..500"
    assert talking.reads("回到刚才的预算") == "restore_constraint price ..700"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("add two of the first one", "add 2 #1"),
        ("The third one. Put that in my basket.", "add 1 #3"),
        ("I'll take the Halden one", "add 1 #5"),
        ("第一个和第三个各来一辆", "add 1 #1; add 1 #3"),
        ("the fourth one, please", "add 1 #4"),
        ("let's do the third", "add 1 #3"),
        ("three of these, the last one", "add 3 #5"),
    ],
)
def test_adding_to_the_cart(text, expected):
    assert Talking("a bike").reads(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [("make it four", "set 4"), ("take one off", "set 1"), ("减一辆", "set 1"), ("remove it", "set 0")],
)
def test_changing_what_was_just_added(text, expected):
    assert Talking("a bike", "add two of the first one").reads(text) == expected


def test_one_more_of_what_was_just_added():
    assert Talking("a bike", "add two of the first one").reads("再多添一辆") == "add 1 #1"


def test_saying_which_one_was_meant_adds_nothing():
    talking = Talking("a bike", "how heavy is the sixth one?")
    assert talking.situation.last == (do.Talk(do.Subject.WHICH_ONE),)
    assert "add" not in talking.reads("the second one please")


@pytest.mark.parametrize(
    "text",
    [
        "Should I add the first one?",
        "don't add it yet",
        "I might buy the second one",
        "I like the second one",
        "if it were cheaper I'd take the first one",
        "I'll take a look at the second",
        "can I buy the first one in instalments?",
        "my sister wants the first one",
        "add the first one, no wait, don't add it",
        "I want it in red",
        "it's a 50 I need",
        "would you buy the first one?",
        "I want to buy a laptop",
        "要不要把第二个加购物车呢",
        "第一个先别加购物车",
        "我朋友买了第一个",
        "第一个等发工资再买",
        "not the second one please",
        "the second one please?",
        "show the second one please",
        "the top three please",
        "cheapest first please",
        "maybe let's do the second",
        "let's do the second tomorrow",
        "要不要再多添一辆",
    ],
)
@pytest.mark.parametrize("earlier", [(), ("add the third one",)])
def test_the_cart_changes_only_when_asked(text, earlier):
    commands = read(text, Talking("a bike", *earlier).situation).commands
    assert not any(isinstance(command, CART) for command in commands)


WORDS = sorted({" ".join(words) if words[0].isascii() else "".join(words) for words in SENSES})
NAMES = ["bike", "Velora", "red", "SSD", "256GB", "kg", "第二个", "2", "0", "1e99", "9" * 400, "$", "两千五", ",", "."]
PIECES = st.sampled_from(WORDS) | st.sampled_from(NAMES) | st.text(max_size=4)


@given(st.text(max_size=200) | st.lists(PIECES, max_size=12).map(" ".join) | st.lists(PIECES, max_size=12).map("".join))
def test_any_text_gives_commands(text):
    for talking in (Talking(), Talking("a bike under 900", "add the first one")):
        assert read(text, talking.situation).commands


@pytest.mark.parametrize("piece", ["not red or ", "五六千", "1 ", "add the first one, ", "不"])
def test_tagging_looks_at_each_token_once(piece, monkeypatch):
    situation, looked_at, candidates = Talking("a bike").situation, [], tagging._candidates
    monkeypatch.setattr(tagging, "_candidates", lambda *args: looked_at.append(args[1]) or candidates(*args))
    text = (piece * 2000)[:2000]
    assert read(text, situation).commands
    assert looked_at == list(range(len(tokenize(prepare(text)))))
