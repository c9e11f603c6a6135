"""Numbers that count people or pieces, that name a choice, or that only tell of the shopper's life."""

import pytest
from django.db import transaction

from tests.factories import product
from tests.reading.situations import Talking

pytestmark = pytest.mark.django_db


@pytest.fixture(scope="module", autouse=True)
def shop(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), transaction.atomic():
        for n, (grade, angle, filling) in enumerate(
            [("10W-30", "90°", "纯棉"), ("15W-40", "110°", "羊毛"), ("0W-16", "160°", "蚕丝")], 1
        ):
            product(f"Hull {n}", 300 * n, kind="Kayaks || 皮划艇", facts={"Seats": n, "Warranty (years)": 2 * n})
            product(f"Scene {n}", 10 * n, kind="Puzzles || 拼图", facts={"Piece count": 500 * n})
            product(f"Glide {n}", 20 * n, kind="Lubricants || 润滑油", facts={"Grade": grade})
            product(f"Beam {n}", 60 * n, kind="Floodlights || 投光灯", facts={"Angle || 角度": angle})
            product(f"Cloud {n}", 90 * n, kind="Quilts || 被子", facts={"Filling": f"Fill {n} || {filling}"})
        yield
        transaction.set_rollback(True)


@pytest.mark.parametrize(
    ("earlier", "text", "expected"),
    [
        ("kayaks", "要双人的", "Seats 2..2"),
        ("kayaks", "单人的", "Seats 1..1"),
        ("kayaks", "至少能坐两个人", "Seats 2.."),
        ("kayaks", "after 4 years of renting, under $700", "price ..700"),
        ("kayaks", "I'm after 4 years of warranty", "Warranty 4.."),
        ("puzzles", "1000 pcs or more", "Piece count 1000.."),
        ("lubricants", "15W-40", "Grade 15W-40"),
        ("lubricants", "应该是0w16", "Grade 0W-16"),
        ("floodlights", "角度110度起", "Angle 110°/160°"),
        ("floodlights", "110度以下", "Angle 110°/90°"),
        ("floodlights", "110度的", "Angle 110°"),
        ("floodlights", "110以内", "price ..110"),
        ("quilts", "不要棉的", "Filling not Fill 1"),
    ],
)
def test_what_a_number_or_a_short_name_is_about(earlier, text, expected):
    assert Talking(earlier).reads(text) == expected
