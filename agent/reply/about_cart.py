"""What happened to the cart. It reports what the shop did, never what was asked."""

from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from agent import labels
from agent.cart import Outcome, Result
from agent.commands import AddToCart
from agent.conditions import having
from agent.panel import Action
from agent.reply.about_orders import free_delivery
from agent.reply.about_products import over_budget
from agent.reply.parts import Part, Scene
from agent.situation import Shown
from agent.storefront import storefront
from agent.variants import items_meeting
from catalog.listings import Item, Listing
from catalog.money import format_money

MOST_OPTIONS_OFFERED = 24


def outcome(done: Outcome, scene: Scene) -> Part:
    listing = scene.catalog.listing(done.product)
    if done.result == Result.NOT_IN_CART:
        return Part(_("That is not in your cart."))
    if listing is None:
        return Part(_("That product is not for sale."))
    if done.question and done.question.adding:
        return _which(done.question.adding, done.question.slot, done.choices, listing, scene)
    item = listing.item(done.variant)
    name = labels.title_with_options(listing, item, scene.catalog.vocabulary)
    wordings = {
        Result.ADDED: _("Added %(count)s × %(product)s to your cart."),
        Result.CHANGED: _("Your cart now has %(count)s × %(product)s."),
        Result.SWAPPED: _("Changed: your cart now has %(count)s × %(product)s."),
        Result.REMOVED: _("I took %(product)s out of your cart."),
        Result.SHORT: _("That is more than I can add: your cart has %(count)s × %(product)s, all that is available."),
        Result.SOLD_OUT: _("There is not enough of %(product)s in stock, so your cart is unchanged."),
        Result.NO_SUCH_OPTION: _("%(product)s doesn't come that way, so your cart is unchanged."),
    }
    text = wordings[done.result] % {"count": done.quantity, "product": name}
    if item and done.result in (Result.ADDED, Result.SWAPPED):
        warnings = [over_budget(Shown(listing, item), scene), _unsafe(listing, item, scene)]
        text = " ".join(filter(None, [text, *warnings]))
    return Part(text, (_to_checkout(),) if scene.cart and done.quantity else ())


def summary(scene: Scene) -> Part:
    if not scene.cart:
        return Part(_("Your cart is empty."))
    count = sum(line.quantity for line in scene.cart)
    wording = ngettext(
        "Your cart has %(count)s item: %(lines)s. It comes to %(total)s before delivery.",
        "Your cart has %(count)s items: %(lines)s. They come to %(total)s before delivery.",
        count,
    )
    lines = labels.listed(f"{line.quantity} × {labels.title(line.listing)}" for line in scene.cart)
    total = format_money(sum(line.item.offer.price * line.quantity for line in scene.cart))
    sentences = [wording % {"count": count, "lines": lines, "total": total}]
    if scene.totals.delivery is not None and (to_pay := format_money(scene.totals.total)) != total:
        sentences.append(_("The total to pay is %(total)s.") % {"total": to_pay})
    return Part(" ".join(filter(None, [*sentences, free_delivery(scene)])), (_to_checkout(),))


def checkout(scene: Scene) -> Part:
    cart = summary(scene)
    if not scene.cart:
        return cart
    return replace(cart, text=_("%(cart)s Placing the order is up to you, at checkout.") % {"cart": cart.text})


def _to_checkout() -> Action:
    return Action(_("Go to checkout"), url=storefront().checkout_url())


def _unsafe(listing: Listing, item: Item, scene: Scene) -> str:
    for held in scene.record.context.in_force:
        if held.criterion.strict and item not in items_meeting(listing, [held.criterion], scene.catalog):
            return _("Take care: it is not known to meet “%(constraint)s”.") % {
                "constraint": labels.label(held, scene.catalog)
            }
    return ""


def _which(adding: AddToCart, slot: str, choices: tuple[int, ...], listing: Listing, scene: Scene) -> Part:
    vocabulary = scene.catalog.vocabulary
    items = [item for item in listing.items if item.id in choices]
    groups: dict[str, list[Item]] = {}
    for item in items:
        groups.setdefault(labels.value_of(slot, listing, item, vocabulary), []).append(item)
    priced_apart = len({min(item.offer.price for item in group) for group in groups.values()}) > 1

    actions = []
    for value, group in groups.items():
        option = having(slot, group[0].options[slot]) if value and len(group) > 1 else None
        if option:
            ways = [
                (value, min(item.offer.price for item in group), replace(adding, options=(*adding.options, option)))
            ]
        else:
            names = (
                [value]
                if value and len(group) == 1
                else [labels.options_text(item, vocabulary) or item.sku for item in group]
            )
            ways = [
                (name, item.offer.price, replace(adding, variant=item.id))
                for name, item in zip(names, group, strict=True)
            ]
        actions += [
            Action(f"{name} · {format_money(price)}" if priced_apart else name, command)
            for name, price, command in ways
        ]
    if len(actions) > MOST_OPTIONS_OFFERED:
        actions[MOST_OPTIONS_OFFERED:] = [Action(_("See all"), url=listing.url)]
    names_ = {"name": labels.in_sentence(labels.slot_name(slot, vocabulary)), "product": labels.title(listing)}
    return Part(_("Which %(name)s would you like for %(product)s?") % names_, tuple(actions))
