"""Words that are a category or a choice in one shop, and something else in speech."""

import pytest
from django.db import transaction

from tests.factories import product
from tests.reading.situations import Talking

pytestmark = pytest.mark.django_db


@pytest.fixture(scope="module", autouse=True)
def shop(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), transaction.atomic():
        for n in range(1, 7):
            fit, cloth = ("Slim", "Wool") if n % 2 else ("Tailored", "Linen")
            product(f"Harrow {n}", 90 * n, kind="Suits", facts={"Fit": fit, "Cloth": cloth, "Weight (kg)": n})
            product(f"Pair {n}", 5 * n, kind="Socks || 袜子", facts={"Pack size": 3 * n})
            product(f"Volt {n}", 20 * n, kind="Chargers || 充电器", facts={"Ports || 接口数量": n})
            product(f"Leaf {n}", 4 * n, kind="Teas || 茶饮料", facts={"Sugar free || 无糖": bool(n % 2)})
            brand, title = ("岚谷", "岚谷（Langoo）") if n < 4 else ("青禾", "青禾")
            product(f"{title} {n}", 50 * n, kind="Frames || 近视镜架", brand=brand)
        yield
        transaction.set_rollback(True)


@pytest.mark.parametrize(
    ("earlier", "text", "expected"),
    [
        ("socks", "wool suits", "category Suits; Cloth Wool"),
        ("suits", "slim fit", "Fit Slim"),
        ("suits", "what's lightest", "Weight low"),
        ("suits", "a quarter of a grand at most", "price ..250"),
        ("suits", "moreee", "more"),
        ("socks", "要一打装的", "Pack size 12..12"),
        ("socks", "六双装起", "Pack size 6.."),
        ("chargers", "至少3口", "Ports 3.."),
        ("teas", "不带糖的", "Sugar free 1"),
        ("socks", "看看镜架", "category Frames"),
        ("frames", "langoo的", "brand 岚谷"),
    ],
)
def test_what_it_means_in_this_shop(earlier, text, expected):
    assert Talking(earlier).reads(text) == expected
