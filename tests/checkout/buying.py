"""A shopper at the checkout, and a merchant at an order's page."""

from django.test import Client

from catalog.models import DeliveryOption, DeliveryZone, Variant
from shop.models import Order
from tests.checkout.form import ADDRESS, hidden_fields


class Buyer(Client):
    def add(self, product, quantity=1):
        self.post("/cart/add/", {"variant": product.variants.first().pk, "quantity": quantity})
        return self

    def review(self, **fields):
        """Fills in the form and asks for the totals."""
        self.form = hidden_fields(self.get("/checkout/").text) | ADDRESS | {"method": "on_delivery"} | fields
        return self._send(update="")

    def confirm(self, **fields):
        return self._send(**fields)

    def buy(self, product, quantity=1, **fields):
        self.add(product, quantity).review(**fields)
        self.answer = self.confirm()
        assert self.answer.status_code == 302, self.answer.context["form"].errors
        return Order.objects.first()

    def _send(self, **fields):
        response = self.post("/checkout/", self.form | fields)
        self.form |= hidden_fields(response.text)
        return response


def stock_of(product):
    return Variant.objects.filter(product=product).first().stock


def delivery(name, *places, **fields):
    zone = DeliveryZone.objects.create(name_en=name, places=list(places)) if places else None
    return DeliveryOption.objects.create(name_en=name, zone=zone, **fields)


def act(merchant, order, step, **fields):
    """Sends one form of the order's page with its defaults, and brings `order` up to date."""
    url = f"/admin/shop/order/{order.pk}/change/"
    forms = [form for form in merchant.get(url).context["forms"] if form.name == step]
    defaults = {field.name: field.value() for form in forms for field in form}
    response = merchant.post(url, defaults | fields | {"step": step}, follow=True)
    order.refresh_from_db()
    return response


def steps_of(order):
    return list(order.history.values_list("step", flat=True))
