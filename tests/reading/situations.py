"""A small shop, and sentences read against it with the commands written out."""

from dataclasses import replace

from django.utils import timezone

from agent import commands as do
from agent.constraints import Constraint, Source
from agent.reading import read
from agent.situation import InCart, Shown, Situation
from catalog.search.live import current
from tests.factories import product

BIKES = [
    ("Trail One", 450, "Velora || 维罗", "Red || 红色", 14.5, 120, 40, "Mountain || 山地", True),
    ("Trail Two", 620, "Velora || 维罗", "Black || 黑色", 13.0, 110, 60, "Mountain || 山地", False),
    ("Town Easy", 300, "Quorix || 阔睿", "Blue || 蓝色", 17.0, 130, 25, "City || 城市", True),
    ("Town Lite", 880, "Quorix || 阔睿", "White || 白色", 9.5, 100, 80, "City || 城市", False),
    ("Sprint", 1900, "Halden || 哈登", "Black || 黑色", 7.8, 95, 100, "Road || 公路", False),
]


def stock_the_shop():
    for name, price, brand, colour, weight, load, reach, style, folds in BIKES:
        facts = {"Colour": colour, "Weight (kg)": weight, "max_load (kg)": load, "Range (km)": reach, "Style": style}
        product(name, price, kind="Bikes || 自行车", brand=brand, facts=facts | {"is_foldable": folds})
    for name, price, disks in [("Slate", 700, "256GB SSD"), ("Brick", 900, "128GB SSD + 1TB HDD")]:
        product(name, price, kind="Laptops || 笔记本电脑", facts={"Storage": disks, "RAM (GB)": 8})
    product("Oat Bar", 3, kind="Snacks || 零食", facts={"Allergens": ["Milk || 牛奶"]})


class Talking:
    """Keeps the Wants of earlier sentences in force. The page is the five bikes."""

    def __init__(self, *earlier):
        catalog = current()
        listings = catalog.listings(sorted(set(catalog.index.product.tolist()))[: len(BIKES)])
        page = tuple(Shown(listing, listing.items[0]) for listing in listings.values())
        self.situation = Situation(catalog, timezone.now(), page=page)
        for text in earlier:
            self.hear(text)

    def hear(self, text):
        before = self.situation
        commands = read(text, before).commands
        held, trail = list(before.constraints), list(before.trail)
        for want in (command for command in commands if isinstance(command, do.Want)):
            number, new = len(held) + len(trail) + 1, want.criterion
            trail += [old for old in held if (old.criterion.slot, old.criterion.op) == (new.slot, new.op)]
            held = [old for old in held if old not in trail]
            held.append(Constraint(number, new, want.firm, Source.SAID, want.confidence, number, before.now, 1))
        self.situation = replace(before, constraints=tuple(held), trail=tuple(trail), last=commands)
        for added in (command for command in commands if isinstance(command, do.AddToCart)):
            shown = next(shown for shown in before.page if shown.listing.id == added.product)
            cart = (*before.cart, InCart(shown.listing, shown.item, added.quantity))
            self.situation = replace(self.situation, cart=cart, focus=shown)

    def reads(self, text):
        return "; ".join(self._written(command) for command in read(text, self.situation).commands)

    def _written(self, command):
        places = {shown.listing.id: f"#{place}" for place, shown in enumerate(self.situation.page, 1)}
        match command:
            case do.Want():
                return ("" if command.firm else "prefer ") + self._criterion(command.criterion)
            case do.DropConstraint() | do.RestoreConstraint():
                known = (*self.situation.constraints, *self.situation.trail)
                return f"{command.type} {self._criterion(next(c for c in known if c.id == command.id).criterion)}"
            case do.AddToCart():
                return f"add {command.quantity} {places[command.product]}"
            case do.SetQuantity():
                return f"set {command.quantity}"
            case do.Propose():
                return f"propose {self._written(command.command)}"
            case do.Compare() | do.Reject():
                return " ".join((command.type, *(places[pk] for pk in command.products)))
            case do.Ask():
                asked = (*map(self._name, command.slots), *map(self._criterion, command.criteria))
                return " ".join(("ask", places[command.product], *asked))
            case do.Talk():
                return command.subject
        return command.type

    def _name(self, slot):
        attribute = self.situation.catalog.vocabulary.attributes.get(slot)
        return attribute.name.en if attribute else slot

    def _criterion(self, criterion):
        vocabulary = self.situation.catalog.vocabulary
        names = {slot: attribute.choices for slot, attribute in vocabulary.attributes.items()}
        names |= {"brand": vocabulary.brands, "category": {pk: c.name for pk, c in vocabulary.categories.items()}}
        known = names.get(criterion.slot, {})
        values = "/".join(sorted(known[pk].en or known[pk].zh if pk in known else str(pk) for pk in criterion.ids))
        if criterion.low is not None or criterion.high is not None:
            values = "..".join("" if limit is None else f"{limit:g}" for limit in (criterion.low, criterion.high))
        verb = criterion.op if criterion.orders else "not" if criterion.excludes else ""
        return " ".join(filter(None, (self._name(criterion.slot), verb, values, "strictly" * criterion.strict)))
