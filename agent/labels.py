"""Constraints and product facts in the shopper's language."""

from collections.abc import Iterable, Mapping
from datetime import date

from babel.dates import format_skeleton
from django.utils.translation import gettext as _

from agent.constraints import ARRIVAL, LIKE, SCENARIO, UNSOLD, Constraint
from catalog.criteria import BRAND, CATEGORY, PRICE, TEXT, THING, YES, Criterion, Op
from catalog.listings import Item, Listing
from catalog.models import Kind
from catalog.money import format_money, to_minor
from catalog.search.live import Catalog
from catalog.text import HAN, Text, in_chinese
from catalog.units import format_number, format_quantity
from catalog.vocabulary import AttributeInfo, Vocabulary

MOST_VALUES_NAMED = 3
LONGEST_TITLE = 60


def label(held: Constraint, catalog: Catalog) -> str:
    return describe(held.criterion, catalog, held.firm, held.name)


def describe(criterion: Criterion, catalog: Catalog, firm: bool = True, name: Text | None = None) -> str:
    slot, vocabulary = criterion.slot, catalog.vocabulary
    if slot == UNSOLD:
        return _("Not sold here")
    if slot == ARRIVAL:
        return _("Arrives by %(day)s") % {"day": format_day(date.fromordinal(int(criterion.high or 1)))}
    if slot == SCENARIO:
        return str(vocabulary.phrases[criterion.ids[0]].name)
    if slot == LIKE:
        return _("Like %(product)s") % {"product": listed(map(title, catalog.listings(criterion.ids).values()))}
    if criterion.orders:
        text = _ordering(criterion, firm, vocabulary)
        return (
            _("%(name)s (%(value)s)") % {"name": capital(str(name)), "value": in_sentence(text)}
            if name and not firm
            else text
        )
    if criterion.op in (Op.BETWEEN, Op.OUTSIDE):
        text = span(criterion, vocabulary)
        if name and criterion.op == Op.BETWEEN:
            return _("%(name)s (%(value)s)") % {"name": capital(str(name)), "value": text}
        text = text if slot == PRICE else f"{slot_name(slot, vocabulary)} {text}"
        return _("Not %(value)s") % {"value": text} if criterion.excludes else text
    return _choices(criterion, name, vocabulary)


def answer_label(criterion: Criterion, vocabulary: Vocabulary) -> str:
    """Short, since the question has named the attribute."""
    if criterion.op == Op.BETWEEN:
        return span(criterion, vocabulary)
    attribute = vocabulary.attributes.get(criterion.slot)
    if attribute and attribute.kind == Kind.BOOLEAN:
        return attribute.format(YES in criterion.ids)
    return values(criterion, vocabulary)


def span(criterion: Criterion, vocabulary: Vocabulary) -> str:
    low, high = criterion.low, criterion.high
    unit = "" if criterion.slot == PRICE else vocabulary.attributes[criterion.slot].unit

    def amount(value: float) -> str:
        return format_money(to_minor(value)) if criterion.slot == PRICE else format_quantity(value, unit)

    if low is not None and high is not None:
        same_unit = criterion.slot != PRICE and amount(high).startswith(format_number(high))
        return amount(low) if low == high else f"{format_number(low) if same_unit else amount(low)}–{amount(high)}"
    if high is not None:
        return _("Up to %(amount)s") % {"amount": amount(high)} if criterion.slot == PRICE else f"≤ {amount(high)}"
    return _("From %(amount)s") % {"amount": amount(low or 0)} if criterion.slot == PRICE else f"≥ {amount(low or 0)}"


def values(criterion: Criterion, vocabulary: Vocabulary) -> str:
    known: Mapping[int, Text] = {}
    if criterion.slot == CATEGORY:
        known = {pk: vocabulary.categories[pk].name for pk in criterion.ids if pk in vocabulary.categories}
    elif criterion.slot == BRAND:
        known = vocabulary.brands
    elif criterion.slot in vocabulary.attributes:
        known = vocabulary.attributes[criterion.slot].choices
    names = [str(known[pk]) for pk in criterion.ids if pk in known]
    if not names:
        # The words are other names for one thing; any of them will do, best in the shopper's script.
        return min(criterion.words, key=lambda word: bool(HAN.search(word)) != in_chinese(), default="?")
    more = f" +{len(names) - MOST_VALUES_NAMED}" if len(names) > MOST_VALUES_NAMED else ""
    return _(" or ").join(names[:MOST_VALUES_NAMED]) + more


def slot_name(slot: str, vocabulary: Vocabulary) -> str:
    if slot in vocabulary.attributes:
        return str(vocabulary.attributes[slot].name)
    names = {PRICE: _("Price"), BRAND: _("Brand"), CATEGORY: _("Category"), ARRIVAL: _("Earliest arrival")}
    return names.get(slot) or _("Description")


def value_of(slot: str, listing: Listing, item: Item, vocabulary: Vocabulary) -> str:
    """Empty if the product does not say."""
    if slot == PRICE:
        return format_money(item.offer.price)
    if slot == BRAND:
        return str(vocabulary.brands.get(listing.brand_id or 0, ""))
    if slot == CATEGORY:
        category = vocabulary.categories.get(listing.category_id or 0)
        return str(category.name) if category else ""
    value = item.options.get(slot, listing.specs.get(slot))
    return "" if value is None else vocabulary.attributes[slot].format(value)


def fact(name: object, value: str) -> str:
    return _("%(name)s: %(value)s") % {"name": name, "value": value}


def title(listing: Listing) -> str:
    """Short enough for a sentence, and never cut inside a number."""
    name = str(listing.name)
    return name if len(name) <= LONGEST_TITLE else name[:LONGEST_TITLE].rstrip("0123456789.,- ") + "…"


def title_with_options(listing: Listing, item: Item | None, vocabulary: Vocabulary) -> str:
    options = options_text(item, vocabulary) if item else ""
    return _("%(name)s (%(value)s)") % {"name": title(listing), "value": options} if options else title(listing)


def options_text(item: Item, vocabulary: Vocabulary, slots: Iterable[str] | None = None) -> str:
    chosen = (slot for slot in (item.options if slots is None else slots) if slot in item.options)
    return " · ".join(_option(vocabulary.attributes[slot], item) for slot in chosen)


def format_day(day: date) -> str:
    return format_skeleton("MMMEd", day, locale="zh_Hans_CN" if in_chinese() else "en_US")


def listed(parts: Iterable[str]) -> str:
    return _(", ").join(parts)


def capital(text: str) -> str:
    """Leaves "i7" and "iPhone" alone."""
    first_word = text.partition(" ")[0]
    return text[:1].upper() + text[1:] if first_word.isalpha() and first_word.islower() else text


def in_sentence(text: str) -> str:
    """Leaves "RAM" and "5G" alone."""
    return text[:1].lower() + text[1:] if text[1:2].islower() else text


def _option(attribute: AttributeInfo, item: Item) -> str:
    value = item.options[attribute.slot]
    bare = isinstance(value, bool) or (attribute.kind == Kind.NUMBER and not attribute.unit)
    return fact(attribute.name, attribute.format(value)) if bare else attribute.format(value)


def _ordering(criterion: Criterion, firm: bool, vocabulary: Vocabulary) -> str:
    high = criterion.op == Op.HIGH
    if criterion.slot == PRICE and firm:
        return _("Most expensive first") if high else _("Cheapest first")
    if firm:
        wording = _("Highest %(name)s first") if high else _("Lowest %(name)s first")
    else:
        wording = _("Higher %(name)s") if high else _("Lower %(name)s")
    return wording % {"name": in_sentence(slot_name(criterion.slot, vocabulary))}


def _choices(criterion: Criterion, name: Text | None, vocabulary: Vocabulary) -> str:
    attribute = vocabulary.attributes.get(criterion.slot)
    if name and any(phrase.name == name for phrase in vocabulary.phrases.values()):
        return capital(str(name))
    if attribute and attribute.kind == Kind.BOOLEAN:
        wanted = (YES in criterion.ids) != criterion.excludes
        return str(attribute.name) if wanted else _("Without %(value)s") % {"value": in_sentence(str(attribute.name))}
    text = str(name) if name else values(criterion, vocabulary)
    if criterion.strict:
        return _("Free of %(value)s") % {"value": in_sentence(text)}
    if criterion.excludes:
        return (_("Without %(value)s") if criterion.slot == TEXT else _("Not %(value)s")) % {"value": text}
    if criterion.slot == TEXT:
        return f"“{text}”"
    return fact(attribute.name, text) if attribute else capital(text) if criterion.slot == THING else text
