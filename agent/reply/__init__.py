"""The reply, worded from the stored turn alone, so that it can be worded again on a GET or a repeated key."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from agent import commands as do
from agent import labels
from agent.reply import (
    about_cart,
    about_memory,
    about_orders,
    about_products,
    about_proposals,
    about_search,
    small_talk,
)
from agent.reply.parts import Part, Scene
from catalog.text import in_chinese

MOST_WORDS_REPEATED = 3


def compose(scene: Scene, not_understood: tuple[str, ...] = ()) -> Part:
    return joined(list(parts_of(scene, not_understood)))


def joined(parts: Sequence[Part]) -> Part:
    return Part(
        ("" if in_chinese() else " ").join(dict.fromkeys(part.text for part in parts if part.text)),
        tuple(dict.fromkeys(action for part in parts for action in part.actions)),
        # A bare yes answers the last thing asked.
        next((part.proposal for part in reversed(parts) if part.text.endswith(("?", "？"))), ()),
    )


def parts_of(scene: Scene, not_understood: tuple[str, ...]) -> Iterator[Part]:
    record = scene.record
    commands = [
        command for command in record.commands if not isinstance(command, do.Fade | do.Confirm | do.ShoppingFor)
    ]
    if not record.version:
        yield replace(small_talk.welcome(), actions=about_memory.from_history(scene))
        return
    if not_understood:
        words = labels.listed(f"“{word[:40]}”" for word in not_understood[:MOST_WORDS_REPEATED])
        yield Part(
            _("I couldn't match %(words)s to anything in this shop.") % {"words": words}, rewordable=not record.searched
        )
    elif not commands:
        yield replace(small_talk.answer(do.Subject.NOT_UNDERSTOOD, scene), rewordable=True)

    yield from about_memory.remarks(scene)
    yield from about_search.changes(scene)
    for command in commands:
        match command:
            case do.Talk(subject) if not (subject == do.Subject.NOT_UNDERSTOOD and not_understood):
                if len(commands) == 1 or subject not in small_talk.PLEASANTRIES:
                    yield replace(small_talk.answer(subject, scene), rewordable=subject in small_talk.VAGUE)
            case do.Ask():
                yield from about_products.answer(command, scene)
            case do.Compare():
                yield about_products.verdict(scene)
            case do.Accept() | do.Decline() | do.SkipQuestion() if len(commands) == 1 and not record.searched:
                yield Part(_("All right."))
    yield from (about_cart.outcome(outcome, scene) for outcome in record.outcomes)
    if any(isinstance(command, do.Checkout) for command in commands):
        yield about_cart.checkout(scene)
    if any(item.last_known for listing in scene.catalog.listings(scene.named).values() for item in listing.items):
        yield Part(_("I could not check just now, so I am going by the last known price and stock."))
    if record.searched:
        yield from about_search.results(scene)
    yield from about_memory.offers(scene)
    if again := [command for command in commands if isinstance(command, do.BuyAgain)]:
        yield about_orders.buy_again(again, scene)
    if proposed := [command.command for command in commands if isinstance(command, do.Propose)]:
        yield about_proposals.confirmation(proposed, scene)
