"""A browser without JavaScript, for drills that buy things."""

import re
from urllib.parse import urlsplit

import requests

from tests.checkout.form import ADDRESS, hidden_fields
from tests.servers import Shop

SECONDS_TO_ANSWER = 120


def stock_up(shop: Shop, *stocks: int) -> list[int]:
    """Makes a product with each stock, and returns their variants' ids."""
    made = f"[product('Drill item', 20, sku=f'D-{{n}}', stock=stock) for n, stock in enumerate({stocks})]"
    code = f"from tests.factories import product; print(*(one.variants.get().pk for one in {made}))"
    return [int(number) for number in re.findall(r"\d+", shop.python(code))]


class Shopper:
    def __init__(self, shop: Shop) -> None:
        self.shop, self.browser = shop, requests.Session()
        self.browser.trust_env = False
        self.browser.get(f"{shop.url}/account/login/", timeout=SECONDS_TO_ANSWER)
        self.form: dict[str, str] = {}

    def post(self, path: str, fields: dict[str, str]) -> requests.Response:
        fields = fields | {"csrfmiddlewaretoken": self.browser.cookies["csrftoken"] or ""}
        return self.browser.post(self.shop.url + path, fields, allow_redirects=False, timeout=SECONDS_TO_ANSWER)

    def fill_in_checkout(self, variants: list[int], **fields: str) -> "Shopper":
        for variant in variants:
            self.post("/cart/add/", {"variant": str(variant), "quantity": "1"})
        self.form = ADDRESS | {"method": "on_delivery", "attempt": "drill"} | fields
        self.form |= hidden_fields(self.post("/checkout/", self.form | {"update": ""}).text)
        return self

    def confirm(self) -> str:
        """Where an order led, "refused" if the shopper was told why not, or else the error's status."""
        answer = self.post("/checkout/", self.form)
        if answer.is_redirect:
            return urlsplit(answer.headers["Location"]).path
        return "refused" if answer.ok and 'role="alert"' in answer.text else str(answer.status_code)
