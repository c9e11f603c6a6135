from datetime import timedelta
from decimal import Decimal
from fractions import Fraction
from math import floor

import pytest
from django.db import transaction
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from agent.storefront import storefront
from catalog.money import format_money, to_major
from shop.models import DiscountCode, Order, ShopProfile, TaxRate
from tests import factories
from tests.checkout.buying import Buyer, delivery
from tests.shop.pages import text_of

amounts = st.integers(1, 50_000)
goods = st.tuples(amounts, st.none() | amounts, st.sampled_from([-3, -1, 1]), st.integers(1, 9))
codes = st.fixed_dictionaries({"percent": st.decimals(0, 100, places=2)}) | st.fixed_dictionaries({"amount": amounts})
taxes = st.tuples(st.decimals(0, 30, places=3), st.booleans(), st.booleans())


def rounded(fraction):
    return floor(fraction + Fraction(1, 2))


def expected_total(subtotal, code, waives, tax, fee, free_from):
    """The rules of docs/selling.md, in exact fractions."""
    percent, included, on_delivery = tax
    off = min(code.get("amount") or rounded(subtotal * Fraction(code.get("percent", 0)) / 100), subtotal)
    fee = 0 if waives or (free_from is not None and subtotal - off >= free_from) else fee
    added = 0 if included else rounded((subtotal - off + fee * on_delivery) * Fraction(percent) / 100)
    return subtotal - off + fee + added


@given(
    currency=st.sampled_from(["USD", "JPY", "KWD"]),
    lines=st.lists(goods, min_size=1, max_size=3),
    code=codes,
    waives=st.booleans(),
    tax=taxes,
    fee=st.integers(0, 3000),
    free_from=st.none() | amounts,
)
def test_every_place_shows_the_same_amount(db, settings, stripe, currency, lines, code, waives, tax, fee, free_from):
    settings.SHOP_CURRENCY = currency
    with transaction.atomic():
        ShopProfile.objects.create(prices_include_tax=tax[1])
        TaxRate.objects.create(name_en="Tax", place="US/CA", percent=tax[0], on_delivery=tax[2])
        DiscountCode.objects.create(code="CODE", free_delivery=waives, **code)
        delivery("Post", "US", fee=fee, free_from=free_from)
        buyer, prices = Buyer(), {}
        for number, (price, sale, start, quantity) in enumerate(lines):
            starts = timezone.now() + timedelta(start)
            timing = {"sale_price": sale, "sale_starts": starts, "sale_ends": starts + timedelta(2)}
            product = factories.product(f"Item {number}", to_major(price), **timing)
            prices[str(product)] = min(price, sale) if sale and start == -1 else price
            assert f">{format_money(prices[str(product)])}</b>" in buyer.get(product.get_absolute_url()).text
            buyer.add(product, quantity)
        cards = buyer.get("/products/").context["results"].cards
        assert {card.name: card.offer.price for card in cards} == prices

        subtotal = sum(price * line[3] for price, line in zip(prices.values(), lines, strict=True))
        total = expected_total(subtotal, code, waives, tax, fee, free_from)
        shown = f"Total {format_money(total)} "
        assert shown in text_of(buyer.review(code="code", method="card"))
        assert shown in text_of(buyer.get("/cart/"))
        assert storefront().totals(buyer.session["cart"]).total == total
        buyer.confirm()
        order = Order.objects.get()
        assert {str(line): line.price for line in order.lines.all()} == prices
        assert shown in text_of(buyer.get(order.url))
        if total:
            assert (stripe.session["amount_total"], stripe.session["currency"]) == (total, currency.lower())
        transaction.set_rollback(True)


@pytest.mark.parametrize(
    ("included", "region", "tax", "total"),
    [(False, "CA", 290, 4290), (False, "NY", 800, 4800), (True, "NY", 667, 4000)],
)
def test_the_narrowest_tax_rate_is_added_or_included(buyer, kettle, included, region, tax, total):
    ShopProfile.objects.create(prices_include_tax=included)
    TaxRate.objects.create(name_en="State tax", place="US/CA", percent=Decimal("7.25"))
    TaxRate.objects.create(name_en="VAT", place="US", percent=20)
    response = buyer.add(kettle).review(country_area=region)
    assert (response.context["bill"].tax, response.context["bill"].total) == (tax, total)
    assert ("Includes $6.67 of VAT 20%" in text_of(response)) == included


def test_a_free_delivery_code_covers_only_the_cheapest_way(buyer, kettle):
    delivery("Post", fee=500)
    express = delivery("Express", fee=1500)
    DiscountCode.objects.create(code="SHIP", free_delivery=True)
    assert buyer.buy(kettle, code="ship").total == 4000
    assert buyer.buy(kettle, code="ship", delivery=express.pk).total == 5500
