"""What a catalog states only in its titles, or under another name than the shopper's."""

import pytest

from tests.agent.talking import Shopper
from tests.factories import product

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def shop():
    for number, (kind, size) in enumerate(
        [(kind, size) for kind in ("Belt", "Detail", "Orbital") for size in (90, 125, 150)]
    ):
        facts = {"Folding handle": number % 2 == 0, "Year": 2016 + number, "Ports": [f"{number % 3 + 1} dust ports"]}
        product(f"{kind} Sander {size} mm", 40 + number, kind="Sanders", facts=facts)
    for number in range(9):
        facts = {"可冲厕所": number < 2}
        product(f"{('豆腐', '膨润土', '松木屑')[number % 3]} 猫砂 {number}号", 30, kind="猫砂", facts=facts)


def after(*texts):
    shopper = Shopper()
    for text in texts:
        shopper.say(text)
    return shopper


@pytest.mark.parametrize(
    ("texts", "total"),
    [
        (["a detail sander"], 3),
        (["sanders", "no belt sanders"], 6),
        (["sanders", "belt or orbital"], 6),
        (["sanders", "125 mm or less"], 6),
        (["sanders", "125 mm or less", "at least 150 mm"], 3),
        (["sanders", "at least 2 dust ports"], 6),
        (["sanders", "2022 or later"], 3),
        (["sanders", "2016 to 2019"], 4),
        (["sanders", "it has to fold"], 5),
        (["膨润土猫砂"], 3),
        (["想找能直接冲马桶的猫砂"], 2),
    ],
)
def test_narrowing(texts, total):
    assert after(*texts).panel.total == total


def test_another_kind_takes_the_place_of_the_first():
    assert {title.split()[0] for title in after("a belt sander", "orbital please").titles} == {"Orbital"}


def test_a_title_word_in_a_story_is_no_wish():
    assert after("I wore my belt out last year, and now I need a sander").panel.total == 9
