"""A shopper who talks to the agent in this process."""

from uuid import uuid4

from agent import commands as do
from agent import conversations
from agent.requests import TurnRequest
from agent.turn import show, take_turn
from catalog.criteria import BRAND, CATEGORY, PRICE, Criterion, Op
from catalog.models import Attribute, Brand, Category, Choice


class Shopper:
    def __init__(self, language="en"):
        self.language = language
        self.id = conversations.open_conversation("test").id
        self.panel = show(self.id, language)

    def say(self, text, **extra):
        return self._turn(text=text, **extra)

    def do(self, command, **extra):
        return self._turn(command=command, **extra)

    def wants(self, *criteria, firm=True):
        for criterion in criteria:
            self.do(do.AddConstraint(criterion, firm))
        return self.panel

    def tap(self, label):
        return self.do(next(action.command for action in self.panel.actions if label in action.label))

    def chip(self, label):
        return next(chip for chip in self.panel.constraints if label in chip.label)

    @property
    def chips(self):
        return [chip.label for chip in self.panel.constraints]

    @property
    def titles(self):
        return [card.title for card in self.panel.products]

    @property
    def cart(self):
        return {line.sku: line.quantity for line in self.panel.cart}

    def _turn(self, **fields):
        request = TurnRequest(**{"key": uuid4().hex, "recall": self.panel.recall} | fields)
        self.panel = take_turn(self.id, request, "test", self.language)
        return self.panel


def kind(name):
    return Criterion(CATEGORY, Op.ANY_OF, ids=(Category.objects.get(name_en=name).pk,))


def price(low=None, high=None):
    return Criterion(PRICE, Op.BETWEEN, low, high)


def brands(*names, op=Op.ANY_OF):
    return Criterion(BRAND, op, ids=tuple(Brand.objects.get(name_en=name).pk for name in names))


def slot(name):
    return Attribute.objects.get(name_en=name).slot


def number(name, low=None, high=None):
    return Criterion(slot(name), Op.BETWEEN, low, high)


def choice(attribute, *names, op=Op.ANY_OF, **extra):
    ids = tuple(Choice.objects.get(attribute__name_en=attribute, name_en=name).pk for name in names)
    return Criterion(slot(attribute), op, ids=ids, **extra)
