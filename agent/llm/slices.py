"""What the model is shown of a turn: one slice to read the sentence, and another to word the reply."""

from collections.abc import Iterable, Sequence

from django.conf import settings
from django.utils import timezone

from agent import commands as do
from agent import labels
from agent.conditions import exists
from agent.constraints import Constraint
from agent.context.inference import categories_of
from agent.llm import facts
from agent.llm.lookups import guided_categories
from agent.llm.messages import clipped, quoted
from agent.llm.prompt import Layer
from agent.llm.wants import attribute_line, slots_of
from agent.llm.wording import Frame
from agent.masking import masked, masked_reply
from agent.situation import Shown
from agent.turn import Taken
from agent.variants import shown_of
from catalog.text import in_chinese

MESSAGE_TOKENS = 400
NEEDS_TOKENS = 200
MOST_ATTRIBUTES = 24
MOST_CART_LINES = 3
MOST_ENDED = 4
MOST_SPECS = 8
PRODUCTS_WITH_SPECS = 3
_DEEDS = (*do.NOT_TO_BE_INTERRUPTED, do.DropConstraint, do.SetQuantity, do.ChangeVariant)


def reading_slice(taken: Taken) -> list[Layer]:
    scene, seen = taken.scene, taken.seen.session
    catalog, categories = scene.catalog, categories_of(scene.record.context)
    attributes = [attribute_line(slot, catalog, categories) for slot in slots_of(catalog, categories)[:MOST_ATTRIBUTES]]
    attributes += ["keywords: words in a title or description", f"arrival: max days from {timezone.localdate():%A}"]
    page = (f"{place}. {facts.headline(shown)}" for place, shown in enumerate(shown_of(seen.page, catalog), 1))
    cart = (
        f"{line.quantity} × {facts.headline(Shown(line.listing, line.item))}"
        for line in scene.cart[::-1][:MOST_CART_LINES]
    )
    task = [f"READ. Prices are in {settings.SHOP_CURRENCY}. Needs marked * were just read from this message."]
    if done := [c.type for c in taken.reading.commands if isinstance(c, _DEEDS)]:
        task.append(f"Already done: {quoted(done)}")
    if missed := [masked_reply(f"“{words}”", taken.request.text or "") for words in taken.reading.not_understood]:
        task.append(f"Not understood: {clipped(quoted(missed), 60)}")
    layers = [
        Layer("Attributes", (*attributes[:2], *attributes[-2:], *attributes[2:-2]), worth=2, least=12),
        Layer("Products that the shopper was looking at", tuple(page), worth=6, least=5),
        Layer("In hand", tuple(map(facts.headline, facts.in_hand(taken))), worth=6, least=1),
        Layer("Cart", tuple(cart), worth=1, least=1),
    ]
    return _around(taken, layers, task)


def wording_slice(taken: Taken, frame: Frame) -> list[Layer]:
    scene, result = taken.scene, facts.result_of(taken)
    reasons = {
        ranked.shown.listing.id: explanation[0]
        for ranked, explanation in zip(scene.findings.page, scene.explanations, strict=False)
    }
    page = (f"{facts.headline(result[pk])} because {quoted(why)}" for pk, why in reasons.items() if pk in result)
    spoken_of = {shown.listing.id: shown for shown in (*facts.in_hand(taken), *scene.compared)}
    detailed = [shown for pk, shown in (spoken_of | result).items() if pk in result]
    details = (
        f"{facts.tag(shown)} {quoted(facts.specs(shown, scene)[:MOST_SPECS])}"
        for shown in detailed[: max(PRODUCTS_WITH_SPECS, len(spoken_of))]
    )
    task = [f"WORD, in {'Chinese' if in_chinese() else 'English'}."]
    if said := frame.around("…your words…") if frame.before or frame.after else "":
        task.append(f"Do not repeat the rest of the reply: {quoted(_reply(said, taken.request.text or ''))}")
    if frame.optional:
        task.append("If that says it all, reply OK.")
    layers = [
        Layer(f"Best of {scene.findings.candidates.total} matches, in order", tuple(page), worth=6, least=3),
        Layer("Asked about", tuple(facts.headline(result[pk]) for pk in spoken_of if pk in result), worth=6, least=2),
        Layer("Facts", tuple(details), worth=2, least=1),
    ]
    return _around(taken, layers, task)


def _around(taken: Taken, layers: Sequence[Layer], task: Sequence[str]) -> list[Layer]:
    """Models attend least to the middle of a prompt, so what is firm opens this part and closes it."""
    context, catalog = taken.scene.record.context, taken.scene.catalog
    held = [constraint for constraint in context.in_force if exists(constraint.criterion, catalog.vocabulary)]
    firm = _needs(sorted((c for c in held if c.firm), key=lambda c: not c.criterion.strict), taken)
    wishes = (f"w{place} {quoted(masked(wish))}" for place, wish in enumerate(taken.recall.wishes, 1))
    turns = (f"shopper: {_typed(text)}\nshop: {quoted(_reply(reply, text))}" for text, reply in taken.recall.turns)
    guides = guided_categories(catalog, categories_of(context))
    return [
        Layer("Must hold", firm),
        Layer("Preferred", _needs([c for c in held if not c.firm], taken), worth=7, least=1),
        *layers,
        Layer("Buying guides", (clipped(quoted(guides), 60),) if guides else (), worth=4, least=1),
        Layer("Wishes that no attribute covers", tuple(wishes), worth=4, least=2, oldest_first=True),
        Layer("Last turns", tuple(turns), worth=3, least=1, oldest_first=True),
        Layer("No longer wanted, whatever those turns say", _ended(taken, held), worth=5, least=2),
        Layer("Message", (_typed(taken.request.text or ""),)),
        Layer("Task", tuple(task)),
        Layer("Must hold", firm),
    ]


def _needs(constraints: Iterable[Constraint], taken: Taken) -> tuple[str, ...]:
    def need(held: Constraint) -> str:
        mark = "*" if held.turn > taken.before.record.version else ""
        label = quoted(labels.label(held, taken.scene.catalog))
        return f"c{held.id}{mark} {label}{' (safety)' if held.criterion.strict else ''}"

    line = clipped("; ".join(map(need, constraints)), NEEDS_TOKENS)
    return (line,) if line else ()


def _ended(taken: Taken, held: Sequence[Constraint]) -> tuple[str, ...]:
    """Only what the turns in the prompt may still speak of. Anything older is simply absent."""
    record, catalog = taken.scene.record, taken.scene.catalog
    since, in_force = record.version - 2 * (len(taken.recall.turns) + 1), {c.criterion for c in held}
    ended = [
        labels.label(old, catalog)
        for old in reversed(record.context.trail)
        if (old.ended_turn or 0) > since and old.criterion not in in_force and exists(old.criterion, catalog.vocabulary)
    ]
    said = " ".join(reply for _, reply in taken.recall.turns)
    rejected = map(labels.title, catalog.listings(record.context.rejected[-MOST_ENDED:]).values())
    return tuple(map(quoted, [*(title for title in rejected if title in said), *dict.fromkeys(ended[:MOST_ENDED])]))


def _typed(text: str) -> str:
    return quoted(clipped(masked(text), MESSAGE_TOKENS))


def _reply(reply: str, typed: str) -> str:
    return clipped(masked_reply(reply, typed), MESSAGE_TOKENS // 2)
