"""How a bill and an order are shown, on pages, in mail and in the admin."""

from django import template
from django.utils.translation import gettext as _

from catalog.money import format_money
from catalog.places import place_name
from shop.checkout.addresses import address_lines
from shop.checkout.pricing import Bill
from shop.models import Order
from shop.orders import wording

register = template.Library()
register.filter("address_lines", address_lines)
register.filter("place_name", place_name)
register.filter("moment", wording.moment)
register.filter("standing", wording.standing)
register.filter("what_next", wording.what_next)


@register.filter
def sum_rows(sums: Bill | Order) -> list[tuple[str, str]]:
    """The rows that add up to the total."""

    def money(minor: int) -> str:
        return format_money(minor, sums.currency)

    rows = [(_("Subtotal"), money(sums.subtotal))]
    if sums.code_name:
        rows.append((f"{_('Discount')} · {sums.code_name}", f"−{money(sums.discount)}" if sums.discount else "✓"))
    if sums.delivery_name:
        fee = money(sums.delivery_fee) if sums.delivery_fee else _("Free")
        rows.append((f"{_('Delivery')} · {sums.delivery_name}", fee))
    if sums.tax and not sums.tax_included:
        rows.append((sums.tax_name, money(sums.tax)))
    return rows


@register.filter
def included_tax(sums: Bill | Order) -> str:
    if not (sums.tax and sums.tax_included):
        return ""
    return _("Includes %(amount)s of %(tax)s") % {"amount": format_money(sums.tax, sums.currency), "tax": sums.tax_name}
