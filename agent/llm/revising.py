"""The model's `revise` and `propose` -> another reading of the sentence, in commands as checked as a click's."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TypeVar, cast

from django.utils import timezone

from agent import commands as do
from agent.checks import checked
from agent.constraints import ARRIVAL, UNSOLD, Constraint, names_the_thing
from agent.context.inference import categories_of
from agent.interpreting import MOST_CONSTRAINTS, things_first
from agent.llm import facts
from agent.llm.arguments import Propose, Revise
from agent.llm.messages import ToolError, quoted
from agent.llm.triage import is_a_guess
from agent.llm.wants import criterion_of, names_the_kind
from agent.masking import masked
from agent.memory.facts import Fact, Sort
from agent.requests import Refusal
from agent.situation import Reading
from agent.turn import Taken
from agent.twins import with_other_colours
from catalog.criteria import CATEGORY, THING, Criterion, Op

# Below 1, so that the chip says that this is a reading and not the shopper's own words.
CONFIDENCE = 0.9

_Public = TypeVar("_Public", bound=do.Public)


@dataclass(frozen=True, slots=True)
class Revision:
    reading: Reading
    settled_wishes: frozenset[str] = frozenset()


def revised(revision: Revision, arguments: Revise | Propose, taken: Taken) -> Revision:
    """Raises ToolError, and then nothing of the call holds."""
    try:
        if isinstance(arguments, Propose):
            return replace(revision, reading=_with(revision.reading, [_proposal(arguments, taken)], (), ()))
        return _revised(revision, arguments, taken)
    except Refusal as refusal:
        raise ToolError(str(refusal)) from None


def _revised(revision: Revision, arguments: Revise, taken: Taken) -> Revision:
    wishes = {f"w{place}": wish for place, wish in enumerate(taken.recall.wishes, 1)}
    dropped = [_droppable(tag, taken) for tag in arguments.drop if tag not in wishes]
    # A misreading of this very sentence is left out, not removed, so that what it replaced comes back.
    misread = [held for held in dropped if held.turn > taken.before.record.version]
    commands = [
        *(do.DropConstraint(held.id) for held in dropped if held not in misread),
        *_wants(arguments, taken),
        *_about_products(arguments, taken),
    ]
    typed = masked(taken.request.text or "").casefold()
    unmet = tuple(words for wish in arguments.unmet if (words := wish.strip()) and words.casefold() in typed)
    settled = revision.settled_wishes | {wishes[tag] for tag in arguments.drop if tag in wishes}
    return Revision(_with(revision.reading, commands, tuple(misread), unmet), settled)


def _with(
    first: Reading, commands: list[do.Command], misread: tuple[Constraint, ...], unmet: tuple[str, ...]
) -> Reading:
    def restates(command: do.Command) -> bool:
        if not isinstance(command, do.Want):
            return command in first.commands
        said = (own for own in first.commands if isinstance(own, do.Want))
        same = any((own.criterion, own.firm) == (command.criterion, command.firm) for own in said)
        return same and all(held.criterion != command.criterion for held in misread)

    new = [command for command in dict.fromkeys(commands) if not restates(command)]
    if not new and not misread:
        return replace(first, not_understood=unmet or first.not_understood)
    found_the_thing = any(isinstance(command, do.Want) and names_the_thing(command.criterion) for command in new)

    def overruled(command: do.Command) -> bool:
        if isinstance(command, do.Want | do.Notice):
            criterion = command.criterion if isinstance(command, do.Want) else command.fact.criterion
            wrong = any(held.criterion == criterion for held in misread)
            return wrong or (criterion.slot == UNSOLD and found_the_thing)
        return is_a_guess(command)

    # Chips are removed while their topic is still the present one.
    removals = [command for command in new if isinstance(command, do.DropConstraint)]
    kept = [command for command in first.commands if not overruled(command)]
    return Reading(tuple(things_first([*removals, *kept, *(c for c in new if c not in removals)])), unmet)


def _droppable(tag: str, taken: Taken) -> Constraint:
    held = next((c for c in taken.scene.record.context.in_force if str(c.id) == tag.strip("c* ")), None)
    if held is None:
        raise ToolError(f"There is no need {quoted(tag[:20])}.")
    if held.criterion.strict:
        raise ToolError("Only the shopper can lift a matter of safety, by removing its chip.")
    said = any(isinstance(c, do.Want) and c.criterion == held.criterion for c in taken.reading.commands)
    if held.turn > taken.before.record.version and not said:
        raise ToolError("That need was not read from this message. Replace it with a want, or leave it.")
    return held


def _wants(arguments: Revise, taken: Taken) -> Iterator[do.Want | do.Notice]:
    context, catalog = taken.scene.record.context, taken.scene.catalog
    if arguments.want and len(context.in_force) + len(arguments.want) > MOST_CONSTRAINTS:
        raise ToolError("The search has too many needs already.")
    categories = categories_of(context)
    for wanted in sorted(arguments.want, key=lambda wanted: not names_the_kind(wanted)):
        criterion = criterion_of(wanted, catalog, categories, timezone.localdate(taken.scene.now))
        criterion = _checked(do.AddConstraint(criterion), taken).criterion
        if names_the_thing(criterion):
            categories = criterion.ids
        firm = not wanted.prefer or names_the_thing(criterion)
        yield do.Want(criterion, firm, confidence=CONFIDENCE)
        # A notice is only a button. Nothing is remembered until the shopper taps it.
        if criterion.strict:
            yield do.Notice(Fact(Sort.HEALTH, criterion))
        elif wanted.lasting and criterion.slot not in (CATEGORY, THING, ARRIVAL):
            about = Criterion(CATEGORY, Op.ANY_OF, ids=categories) if categories else None
            yield do.Notice(Fact(Sort.HABIT, criterion, firm, about=about))


def _about_products(arguments: Revise, taken: Taken) -> Iterator[do.Command]:
    facts.products_named([*arguments.reject, *arguments.compare, *filter(None, [arguments.about])], taken)
    if arguments.reject:
        rejected = _checked(do.Reject(arguments.reject), taken).products
        yield do.Reject(with_other_colours(rejected, taken.scene.catalog))
    if arguments.more:
        yield do.More()
    if arguments.compare:
        yield _checked(do.Compare(arguments.compare), taken)
    asked = (command.product for command in taken.reading.commands if isinstance(command, do.Ask))
    if arguments.about and arguments.about not in asked:
        yield _checked(do.Ask(arguments.about), taken)


def _proposal(arguments: Propose, taken: Taken) -> do.Propose:
    facts.products_named([arguments.product], taken)
    if any(outcome.product == arguments.product for outcome in taken.scene.record.outcomes):
        raise ToolError("The shop has already done that.")
    if arguments.action == "add":
        return do.Propose(_checked(do.AddToCart(arguments.product, max(arguments.quantity, 1)), taken))
    lines = [line for line in taken.scene.cart if line.listing.id == arguments.product]
    if not lines:
        raise ToolError("That product is not in the cart.")
    return do.Propose(do.SetQuantity(lines[-1].item.id, 0 if arguments.action == "remove" else arguments.quantity))


def _checked(command: _Public, taken: Taken) -> _Public:
    record = taken.scene.record
    return cast(_Public, checked(command, record.context, record.version, taken.scene.catalog))
