"""The shopper's own orders, their earlier purchases, and the way to free delivery."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from agent import commands as do
from agent import labels
from agent.panel import Action
from agent.reply.parts import Part, Scene
from agent.storefront import storefront
from catalog.money import format_money


def orders(scene: Scene) -> Part:
    if found := storefront().orders(scene.cart_key):
        return Part(" ".join(order.text for order in found), tuple(Action(o.title, url=o.url) for o in found))
    text = _("I see no order of yours here. If you ordered elsewhere, sign in or open the link in the order’s mail.")
    return Part(text, (Action(_("Your orders"), url=storefront().orders_url()),))


def free_delivery(scene: Scene) -> str:
    """Empty if the cart is, or if no amount would make its delivery free."""
    if not scene.cart:
        return ""
    if scene.totals.short_of_free:
        return _("Add %(amount)s more and delivery is free.") % {"amount": format_money(scene.totals.short_of_free)}
    return _("Your delivery is free.") if scene.totals.delivery == 0 else ""


def not_bought(scene: Scene) -> Part:
    if scene.memory.keeps_history:
        return Part(_("I find nothing like that among your earlier orders."))
    text = _("I look at earlier orders only if you let the shop remember what you shop for.")
    return Part(text, (Action(_("What we remember"), url=storefront().memory_url()),))


def buy_again(commands: Sequence[do.BuyAgain], scene: Scene) -> Part:
    """It offers, at today's price. The cart changes on a tap or a yes."""
    bought, gone, adds = [], [], {}
    for command in commands:
        listing = scene.catalog.listing(command.product)
        if listing and (item := listing.item(command.variant)):
            name = labels.title_with_options(listing, item, scene.catalog.vocabulary)
            bought.append(f"{command.quantity} × {name}")
            if item.offer.available:
                label = _("Add again: %(product)s") % {"product": f"{name} · {format_money(item.offer.price)}"}
                adds[label] = do.AddToCart(command.product, command.quantity, command.variant)
            else:
                gone.append(_("%(product)s is sold out now.") % {"product": name})
    if not bought:
        return not_bought(scene)
    sentences = [_("Last time you ordered %(lines)s.") % {"lines": labels.listed(bought)}, *gone]
    if adds:
        sentences.append(_("Shall I put that in your cart?"))
    return Part(" ".join(sentences), tuple(Action(label, add) for label, add in adds.items()), tuple(adds.values()))
