"""Greetings, the agent's limits, and the merchant's policies."""

from django.utils.translation import gettext as _

from agent import labels
from agent.commands import Subject
from agent.context.capabilities import abilities, limit
from agent.panel import Action
from agent.reply import about_cart, about_orders
from agent.reply.parts import Part, Scene
from agent.storefront import storefront
from catalog.money import format_money
from catalog.offers import Delivery, arrival

# Beside a real request, these need no answer.
PLEASANTRIES = (Subject.GREETING, Subject.THANKS, Subject.SMALL_TALK)
# The reader's answers when it is at a loss. A model may have a better one.
VAGUE = (Subject.NOT_UNDERSTOOD, Subject.SMALL_TALK, Subject.WHICH_ONE)
POLICIES = (Subject.DELIVERY, Subject.RETURNS, Subject.WARRANTY, Subject.PAYMENT, Subject.PRIVACY)
LONGEST_POLICY = 600


def welcome() -> Part:
    return Part(_("Hello! Tell me what you need, what it's for and what you'd like to spend."))


def answer(subject: Subject, scene: Scene) -> Part:
    if subject in POLICIES:
        return _policy(subject, scene)
    if subject == Subject.FREE_DELIVERY:
        return Part(about_orders.free_delivery(scene) or _policy(Subject.DELIVERY, scene).text)
    if subject == Subject.ORDER:
        return about_orders.orders(scene)
    if subject == Subject.NOT_BOUGHT:
        return about_orders.not_bought(scene)
    if subject == Subject.CART:
        return about_cart.summary(scene)
    if refusal := limit(subject):
        actions = about_cart.summary(scene).actions if subject == Subject.PLACE_ORDER else ()
        return Part(_("%(first)s %(second)s") % {"first": refusal, "second": abilities()}, actions)
    wordings = {
        Subject.GREETING: welcome().text,
        Subject.THANKS: _("You're welcome. I'm here if you need anything else."),
        Subject.SMALL_TALK: _("I only know about this shop, but I'm here whenever you want to carry on."),
        Subject.IDENTITY: _("I'm the shop's automated assistant, not a person. %(abilities)s")
        % {"abilities": abilities()},
        Subject.HELP: abilities(),
        Subject.NOT_YET: _("No hurry. Your cart is unchanged until you tell me to add something."),
        Subject.WHICH_ONE: _("Which one do you mean? You can say “the second one”, or use its name."),
    }
    return Part(wordings.get(subject) or _("I didn't understand that. Try naming a product, a feature or a budget."))


def _policy(subject: Subject, scene: Scene) -> Part:
    policy = storefront().policy(subject.value)
    deliveries = scene.catalog.vocabulary.deliveries if subject == Subject.DELIVERY else ()
    texts = [_delivery(delivery, scene) for delivery in deliveries]
    if deliveries and (distance := about_orders.free_delivery(scene)):
        texts.insert(0, distance)
    if policy:
        texts.append(policy.summary if len(policy.summary) <= LONGEST_POLICY else policy.summary[:LONGEST_POLICY] + "…")
    if not texts:
        return Part(_("The shop has published nothing on that, and I won't guess."))
    return Part(" ".join(texts), (Action(policy.title, url=policy.url),) if policy else ())


def _delivery(delivery: Delivery, scene: Scene) -> str:
    fee = format_money(delivery.fee) if delivery.fee else _("free")
    if delivery.fee and delivery.free_from is not None:
        fee = _("%(fee)s, free from %(amount)s") % {"fee": fee, "amount": format_money(delivery.free_from)}
    day = labels.format_day(arrival(delivery, 0, scene.now))
    return _("%(name)s: %(fee)s; arrives %(day)s at the earliest.") % {"name": delivery.name, "fee": fee, "day": day}
