"""The products that a turn is about, and their facts as the database has them."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from agent import labels
from agent.context.session import Pick
from agent.llm.messages import ToolError, clipped, quoted
from agent.reasons import arrives
from agent.reply.parts import Scene
from agent.situation import Shown
from agent.turn import Taken
from agent.variants import shown_for, shown_of
from catalog.money import format_money

TITLE_TOKENS = 36
VALUE_TOKENS = 24
MOST_EARLIER = 20


def tag(shown: Shown) -> str:
    return f"[p{shown.listing.id}]"


def headline(shown: Shown) -> str:
    title = clipped(str(shown.listing.name), TITLE_TOKENS)
    return f"{tag(shown)} {quoted(title)} {format_money(shown.item.offer.price)}"


def specs(shown: Shown, scene: Scene) -> list[str]:
    """Those of the variant on the card, with the other sizes and colours that can be had."""
    vocabulary, listing = scene.catalog.vocabulary, shown.listing
    available, listed = [item for item in listing.items if item.offer.available], listing.specs_of(shown.item)

    def spec(slot: str) -> str:
        items = [shown.item, *(available if slot in shown.item.options else ())]
        own, *others = dict.fromkeys(labels.value_of(slot, listing, item, vocabulary) for item in items)
        also = f" (also {labels.listed(filter(None, others))})" if any(others) else ""
        return labels.fact(labels.slot_name(slot, vocabulary), clipped(own + also, VALUE_TOKENS))

    return [spec(slot) for slot in vocabulary.attributes if slot in listed]


def terms_of_sale(shown: Shown, scene: Scene) -> list[str]:
    offer = shown.item.offer
    facts = [_("In stock") if offer.available else _("Sold out")]
    if offer.on_sale:
        facts.append(labels.fact(_("Was"), format_money(offer.regular_price)))
    if offer.available and (day := arrives(shown, scene.catalog, scene.now)):
        facts.append(labels.fact(_("Earliest arrival"), day))
    return facts


def in_hand(taken: Taken) -> tuple[Shown, ...]:
    """What "it" or "this one" may mean: the open product page, and the product last spoken of."""
    session, catalog, viewing = taken.scene.record.session, taken.scene.catalog, taken.request.viewing
    on_screen = shown_for(catalog.listing(viewing), [session.focus, *session.page]) if viewing else None
    return tuple(_by_id([*filter(None, [on_screen]), *shown_of(filter(None, [session.focus]), catalog)]).values())


def result_of(taken: Taken) -> dict[int, Shown]:
    """All that the wording may name. Near misses are left to their cards, which say what they miss."""
    scene = taken.scene
    found = _by_id([*(ranked.shown for ranked in scene.findings.page), *scene.compared, *in_hand(taken)])
    return {pk: shown for pk, shown in found.items() if pk not in scene.record.context.rejected}


def met_so_far(taken: Taken) -> dict[int, Shown]:
    """All that a tool call may name: what the shopper has had before their eyes."""
    scene, seen = taken.scene, taken.seen.session
    recent = (*scene.record.session.shown[:MOST_EARLIER], *scene.record.context.rejected[-MOST_EARLIER:])
    picks = [*seen.page, *seen.compared, *(Pick(product, 0) for product in recent)]
    in_cart = (Shown(line.listing, line.item) for line in scene.cart)
    return _by_id([*result_of(taken).values(), *in_cart, *shown_of(picks, scene.catalog)])


def products_named(product_ids: Iterable[int], taken: Taken) -> list[Shown]:
    known = met_so_far(taken)
    try:
        return [known[pk] for pk in product_ids]
    except KeyError as unknown:
        raise ToolError(f"No product p{unknown} has been shown. Use a tag from the request.") from None


def _by_id(products: Iterable[Shown]) -> dict[int, Shown]:
    found: dict[int, Shown] = {}
    for shown in products:
        found.setdefault(shown.listing.id, shown)
    return found
