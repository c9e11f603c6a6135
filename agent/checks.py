"""A command from outside, tested against the catalog and the conversation before anything is stored."""

import math
from collections.abc import Collection
from dataclasses import replace
from datetime import date

from django.utils.translation import gettext as _

from agent import commands as do
from agent.conditions import exists
from agent.constraints import ARRIVAL, LIKE, SCENARIO, UNSOLD
from agent.context.session import PAGE_SIZE
from agent.context.state import Context
from agent.requests import Refusal
from catalog.criteria import BRAND, CATEGORY, NO, PRICE, TEXT, THING, YES, Criterion, Op
from catalog.models import Kind
from catalog.search.live import Catalog
from catalog.search.text import mentions
from catalog.search.words import normalize, terms

MOST_VALUES = 500
MOST_CRITERIA = 10
MOST_WORDS = 20
LONGEST_WORDS = 60
LARGEST_NUMBER = 1e12


def checked(command: do.Public, context: Context, version: int, catalog: Catalog) -> do.Public:
    """The command as it may be stored. Raises Refusal."""
    match command:
        case do.AddConstraint():
            return replace(command, criterion=_checked_criterion(command.criterion, catalog))
        case do.EditConstraint() | do.SetFirmness() | do.DropConstraint():
            return _checked_edit(command, context, catalog)
        case do.RestoreConstraint():
            _require(any(old.id == command.id for old in context.trail), _("That is no longer in the trail."))
        case do.RollBack():
            _require(command.version <= version, _("There is no such turn to go back to."))
        case do.ResumeTopic():
            _require(command.topic in context.other_topics(), _("That search is no longer kept."))
        case do.StartFresh():
            return do.StartFresh(tuple(held.id for held in context.in_force if held.id in command.keep))
        case do.Unreject():
            _require(len(command.products) <= MOST_VALUES, _("That is too many products."))
        case do.Compare(products) | do.Reject(products):
            _require(len(products) <= PAGE_SIZE, _("That is too many products."))
            _require_products(products, catalog)
            alone = isinstance(command, do.Compare) and len(set(products)) == 1
            _require(not alone, _("Choose at least two products to compare."))
        case do.View():
            _require_products([command.product], catalog)
        case do.Ask():
            _require_products([command.product], catalog)
            known = {PRICE, BRAND, CATEGORY, ARRIVAL, do.STOCK, do.UNLISTED, *catalog.vocabulary.attributes}
            _require(len(command.slots) <= MOST_CRITERIA and known >= set(command.slots), _no_such_attribute())
            return replace(command, criteria=_checked_options(command.criteria, catalog))
        case do.AddToCart():
            _require_products([command.product], catalog)
            return replace(command, options=_checked_options(command.options, catalog))
        case do.ChangeVariant():
            return replace(command, options=_checked_options(command.options, catalog))
    return command


def _checked_edit(
    command: do.EditConstraint | do.SetFirmness | do.DropConstraint, context: Context, catalog: Catalog
) -> do.Public:
    held = context.constraint(command.id)
    if held is None:
        raise Refusal(_("That chip is no longer there."))
    if isinstance(command, do.DropConstraint):
        return replace(command, others=tuple(c.id for c in context.in_force if c.id in command.others))
    _require(command.firm in (None, held.firm) or can_switch(held.criterion), _("That chip cannot be switched."))
    if isinstance(command, do.SetFirmness):
        return command
    old = held.criterion
    new = _checked_criterion(
        Criterion(old.slot, old.op, command.low, command.high, command.ids, command.words), catalog
    )
    return replace(command, ids=new.ids, words=new.words)


def can_switch(criterion: Criterion) -> bool:
    """Between must and prefer."""
    fixed = criterion.slot in (SCENARIO, LIKE, UNSOLD) or (
        criterion.slot in (CATEGORY, THING) and not criterion.excludes
    )
    return not (fixed or criterion.strict)


def _checked_options(criteria: tuple[Criterion, ...], catalog: Catalog) -> tuple[Criterion, ...]:
    _require(len(criteria) <= MOST_CRITERIA, _("That is too many values."))
    _require(all(c.slot not in (SCENARIO, ARRIVAL, LIKE) for c in criteria), _no_such_attribute())
    return tuple(_checked_criterion(criterion, catalog) for criterion in criteria)


def _checked_criterion(criterion: Criterion, catalog: Catalog) -> Criterion:
    slot, op, vocabulary = criterion.slot, criterion.op, catalog.vocabulary
    _require(exists(criterion, vocabulary) and slot != UNSOLD, _no_such_attribute())
    attribute = vocabulary.attributes.get(slot)
    if slot in (PRICE, ARRIVAL) or (attribute and attribute.kind == Kind.NUMBER):
        _require(op == Op.BETWEEN if slot == ARRIVAL else op not in (Op.ANY_OF, Op.NONE_OF), _wrong_test())
        return Criterion(slot, op) if criterion.orders else _checked_range(criterion)

    _require(op == Op.ANY_OF or (op == Op.NONE_OF and slot not in (SCENARIO, LIKE)), _wrong_test())
    _require(len(criterion.ids) <= MOST_VALUES and len(criterion.words) <= MOST_WORDS, _("That is too many values."))
    allowed: Collection[int] = {
        CATEGORY: vocabulary.categories,
        BRAND: vocabulary.brands,
        SCENARIO: vocabulary.phrases,
    }.get(slot, ())
    if slot == LIKE:
        allowed = catalog.listings(criterion.ids[:1])
    elif attribute:
        allowed = (NO, YES) if attribute.kind == Kind.BOOLEAN else attribute.choices
    _require(all(value in allowed for value in criterion.ids), _("The shop has no such value."))
    words = tuple(_checked_words(written, catalog) for written in criterion.words)
    _require(bool(criterion.ids or (words and (attribute or slot in (TEXT, THING)))), _("Choose at least one value."))
    strict = criterion.strict and op == Op.NONE_OF and attribute is not None
    return Criterion(slot, op, ids=tuple(dict.fromkeys(criterion.ids)), words=words, strict=strict)


def _checked_range(criterion: Criterion) -> Criterion:
    low, high = criterion.low, criterion.high
    limits = [limit for limit in (low, high) if limit is not None]
    _require(bool(limits), _("Give a lowest or a highest value."))
    _require(
        all(math.isfinite(limit) and abs(limit) < LARGEST_NUMBER for limit in limits), _("That number is too large.")
    )
    _require(limits == sorted(limits), _("The lowest value is above the highest."))
    if criterion.slot == PRICE:
        _require(min(limits) >= 0, _("A price cannot be negative."))
    if criterion.slot == ARRIVAL:
        _require(low is None and 1 <= limits[0] <= date.max.toordinal(), _("That is not a date."))
    return Criterion(criterion.slot, criterion.op, low, high)


def _checked_words(written: str, catalog: Catalog) -> str:
    """Typed words are stored only if a product contains them."""
    words = " ".join("".join(c if c.isalnum() or c in ".-+" else " " for c in normalize(written)).split())
    found = len(written) <= LONGEST_WORDS and terms(words) and mentions(catalog.index, (words,)).any()
    _require(bool(found), _("No product mentions that."))
    return words


def _require_products(product_ids: Collection[int], catalog: Catalog) -> None:
    listings = catalog.listings(product_ids)
    _require(all(pk in listings and listings[pk].items for pk in product_ids), _("That product is not for sale."))


def _no_such_attribute() -> str:
    return _("The shop has no such attribute.")


def _wrong_test() -> str:
    return _("That test does not suit this attribute.")


def _require(holds: bool, message: str) -> None:
    if not holds:
        raise Refusal(message)
