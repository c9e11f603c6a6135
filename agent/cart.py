"""Carrying out cart commands, through the shop's Storefront."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from agent import commands as do
from agent.conditions import Conditions, having
from agent.context.session import Pick, Session
from agent.situation import Question
from agent.storefront import storefront
from agent.variants import cheapest, hints_from, items_meeting, narrowed, shown_for
from catalog.listings import Item, Listing, open_options
from catalog.search.live import Catalog


class Result(StrEnum):
    ADDED = "added"
    CHANGED = "changed"
    REMOVED = "removed"
    SWAPPED = "swapped"
    SHORT = "short"  # there is less stock than was asked for
    SOLD_OUT = "sold_out"
    NO_SUCH_OPTION = "no_such_option"
    NOT_IN_CART = "not_in_cart"
    CHOOSE = "choose"


@dataclass(frozen=True, slots=True)
class Outcome:
    result: Result
    product: int
    variant: int | None = None
    quantity: int = 0  # added, for ADDED; otherwise what the cart now holds
    question: Question | None = None
    choices: tuple[int, ...] = ()  # the variants that are left to choose from


def change_cart(
    cart: str, commands: Sequence[do.Command], session: Session, conditions: Conditions, catalog: Catalog
) -> tuple[Outcome, ...]:
    outcomes = []
    for command in commands:
        if isinstance(command, do.AddToCart):
            outcomes.append(_add(cart, command, session, conditions, catalog))
        elif isinstance(command, do.SetQuantity | do.ChangeVariant):
            outcomes.append(_change(cart, command, catalog))
    return tuple(outcomes)


def _add(cart: str, command: do.AddToCart, session: Session, conditions: Conditions, catalog: Catalog) -> Outcome:
    listing = catalog.listing(command.product)
    if listing is None or not listing.items:
        return Outcome(Result.SOLD_OUT, command.product)
    if command.variant is not None:
        items = [item for item in listing.items if item.id == command.variant]
    else:
        spoken_of = session.focus_options if session.focus and session.focus.product == listing.id else ()
        items = narrowed(listing, command.options, [*spoken_of, *hints_from(conditions)], catalog)
    if not items:
        return Outcome(Result.NO_SUCH_OPTION, listing.id)
    available = [item for item in items if item.offer.available]
    if not available:
        return Outcome(Result.SOLD_OUT, listing.id, items[0].id if len(items) == 1 else None)
    if slots := open_options(items):
        return _ask_which(command, listing, slots[0], available)

    met = shown_for(listing, session.page)
    item = met.item if met and met.item in available else cheapest(available)
    before = _quantities(cart).get(item.id, 0)
    after = storefront().set_quantity(cart, item.id, before + command.quantity)
    if after < before + command.quantity:
        return Outcome(Result.SHORT, listing.id, item.id, after)
    return Outcome(Result.ADDED, listing.id, item.id, command.quantity)


def _ask_which(command: do.AddToCart, listing: Listing, slot: str, available: list[Item]) -> Outcome:
    answers = (having(slot, item.options[slot]) for item in available if slot in item.options)
    ordered = sorted(dict.fromkeys(filter(None, answers)), key=lambda answer: answer.low or 0)
    question = Question(slot, tuple(ordered), replace(command, variant=None))
    return Outcome(Result.CHOOSE, listing.id, question=question, choices=tuple(item.id for item in available))


def _change(cart: str, command: do.SetQuantity | do.ChangeVariant, catalog: Catalog) -> Outcome:
    line = next((line for line in storefront().cart_lines(cart) if line.variant == command.variant), None)
    if line is None:
        return Outcome(Result.NOT_IN_CART, 0)
    if isinstance(command, do.ChangeVariant):
        return _swap(cart, Pick(line.product, line.variant), command, catalog)
    held = storefront().set_quantity(cart, line.variant, command.quantity)
    result = Result.SHORT if held < command.quantity else Result.CHANGED if held else Result.REMOVED
    return Outcome(result, line.product, line.variant, held)


def _swap(cart: str, old: Pick, command: do.ChangeVariant, catalog: Catalog) -> Outcome:
    listing = catalog.listing(old.product)
    present = listing.item(old.variant) if listing else None
    if listing is None or present is None:
        return Outcome(Result.SOLD_OUT, old.product)
    unchanged = set(present.options) - {option.slot for option in command.options}
    matches = [
        item
        for item in items_meeting(listing, command.options, catalog)
        if all(item.options.get(slot) == present.options[slot] for slot in unchanged)
    ]
    if not matches:
        return Outcome(Result.NO_SUCH_OPTION, old.product)
    quantities = _quantities(cart)
    new = present if present in matches else cheapest(matches)
    if new == present:
        return Outcome(Result.CHANGED, *old, quantities[old.variant])
    wanted = quantities[old.variant] + quantities.get(new.id, 0)
    if new.offer.stock is not None and new.offer.stock < wanted:
        return Outcome(Result.SOLD_OUT, old.product, new.id)
    held = storefront().set_quantity(cart, new.id, wanted)
    if held:
        storefront().set_quantity(cart, old.variant, 0)
    return Outcome(Result.SWAPPED if held else Result.SOLD_OUT, old.product, new.id, held)


def _quantities(cart: str) -> dict[int, int]:
    return {line.variant: line.quantity for line in storefront().cart_lines(cart)}
