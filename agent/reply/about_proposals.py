"""A change that only the model thought of, or that the reader doubts. It waits for a click or a plain yes."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from agent import commands as do
from agent import labels
from agent.panel import Action
from agent.reply.parts import Part, Scene


def confirmation(commands: Sequence[do.Public], scene: Scene) -> Part:
    """One yes answers for all of them."""
    asked = [(command, *found) for command in commands if (found := _question(command, scene))]
    if not asked:
        return Part("")
    proposed, questions, actions = zip(*asked, strict=True)
    return Part(" ".join(questions), (*actions, Action(_("No, thanks"), do.Decline())), proposed)


def _question(command: do.Public, scene: Scene) -> tuple[str, Action] | None:
    match command:
        case do.AddToCart(product, quantity) if listing := scene.catalog.listing(product):
            question, label = _("Shall I add %(count)s × %(product)s to your cart?"), _("Add %(count)s to the cart")
        case do.SetQuantity(variant, quantity) if lines := [line for line in scene.cart if line.item.id == variant]:
            listing = lines[0].listing
            question, label = _("Shall I change your cart to %(count)s × %(product)s?"), _("Change it to %(count)s")
            if not quantity:
                question, label = _("Shall I take %(product)s out of your cart?"), _("Take it out")
        case _:
            return None
    names = {"count": quantity, "product": labels.title(listing)}
    return question % names, Action(label % names, command)
