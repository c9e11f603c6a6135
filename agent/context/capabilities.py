"""What the agent can and cannot do, in words."""

from django.utils.translation import gettext as _

from agent.commands import Subject


def abilities() -> str:
    return _("I can find and compare products, answer questions about them, fill your cart and take you to checkout.")


def limit(subject: Subject) -> str | None:
    """What to say when asked for something beyond the agent."""
    match subject:
        case Subject.PLACE_ORDER:
            return _("I can't place an order or take payment: only you can, at checkout.")
        case Subject.HAGGLE:
            return _("I can't change prices or give discounts. The prices I show already include any sale.")
        case Subject.CANNOT:
            return _("That is beyond what I can do.")
    return None
