"""A change that only the model thought of. It waits for the shopper's click, or a plain yes."""

from django.utils.translation import gettext as _

from agent import commands as do
from agent import labels
from agent.panel import Action
from agent.reply.parts import Part, Scene


def confirmation(command: do.Public, scene: Scene) -> Part:
    match command:
        case do.AddToCart(product, quantity) if listing := scene.catalog.listing(product):
            question, label = _("Shall I add %(count)s × %(product)s to your cart?"), _("Add %(count)s to the cart")
        case do.SetQuantity(variant, quantity) if lines := [line for line in scene.cart if line.item.id == variant]:
            listing = lines[0].listing
            question, label = _("Shall I change your cart to %(count)s × %(product)s?"), _("Change it to %(count)s")
            if not quantity:
                question, label = _("Shall I take %(product)s out of your cart?"), _("Take it out")
        case _:
            return Part("")
    names = {"count": quantity, "product": labels.title(listing)}
    return Part(question % names, (Action(label % names, command), Action(_("No, thanks"), do.Decline())), (command,))
