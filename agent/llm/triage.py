"""Which turns a model can add to. It asks nothing of the database, since the first cards wait for it."""

from agent import commands as do
from agent.constraints import UNSOLD
from agent.reply.parts import Scene
from agent.reply.small_talk import POLICIES, VAGUE
from agent.turn import Taken


def needs_reading(taken: Taken) -> bool:
    return not taken.reading.complete or any(map(is_a_guess, taken.reading.commands))


def is_a_guess(command: do.Command) -> bool:
    """Small talk, a call for help and "we don't sell that" are also what the reader makes of an unfamiliar need."""
    if isinstance(command, do.Want):
        return command.criterion.slot == UNSOLD
    return isinstance(command, do.Talk) and command.subject in (*VAGUE, do.Subject.HELP)


def needs_wording(taken: Taken) -> bool:
    """A fact that the catalog lists, or a greeting, is answered as well without."""

    def invites_more(command: do.Command) -> bool:
        unlisted = isinstance(command, do.Ask) and do.UNLISTED in command.slots
        policy = isinstance(command, do.Talk) and command.subject in POLICIES
        return unlisted or policy or isinstance(command, do.Compare)

    record = taken.scene.record
    return is_open_to_wording(taken.scene) and (record.searched or any(map(invites_more, record.commands)))


def is_open_to_wording(scene: Scene) -> bool:
    """What happened to the cart, and why nothing was found, are for the shop alone to say."""
    record = scene.record
    about_the_cart = record.outcomes or any(isinstance(c, do.Propose | do.Checkout) for c in record.commands)
    return not about_the_cart and bool(scene.findings.page or not record.searched)
