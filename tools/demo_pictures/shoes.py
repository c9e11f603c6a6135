"""Shoes, seen from the side. The origin is on the floor, under the middle of the sole."""

from .canvas import Canvas
from .colours import GOLD, INK, NAMED, OAK, PAPER, WALNUT, WHITE, contrast, dark
from .item import Item


def laces(c: Canvas, x: int, y: int, dx: int, dy: int, colour: str) -> None:
    c.line("".join(f"M{x + i * dx} {y + i * dy}l-11 13" for i in range(5)), colour, 4)


def runner(c: Canvas, item: Item) -> None:
    colour = item.colour
    accent = NAMED[item.pick(("Terracotta", "Mustard", "Navy"))]
    upper = (
        "M-136-36C-148-70-132-100-134-128q12-8 22 6c20 22 52 14 66-20q12-8 22 4C20-96 70-82 116-70q32 10 30 34L0-20Z"
    )
    c.shape("M-122-124l74-10v50h-70Z", dark(colour, 0.55))
    c.shape(upper, c.matte(colour))
    c.shape(upper, c.tile(7, 7, "M3 3h.1", dark(colour, 0.5), 1.6), 0.3)
    c.shape("M-136-36q-10-28-2-62 44 14 62 66Z", dark(colour, 0.22))
    panel = ("M-80-44Q-40-96 30-84l26 9Q-10-76-40-42Z", "M-64-44l36-64 18 10-12 58ZM4-42l10-44 20 6 8 40Z")
    c.shape(item.pick(panel), contrast(colour), 0.55)
    laces(c, -16, -130, 17, 11, PAPER)
    if item.kind == "Trail shoes":
        c.line("M-126 0H90", INK, 11, dash="7 19")
    c.line("M-134-4H60q60 0 84-24", accent, 8)
    stack = 62 if item.named("Max", "Carbon") else 48
    c.shape(
        f"M-142-{stack}C-70-{stack + 6} 20-30 148-44 146-14 100-5 60-5H-134q-22-4-8-{stack - 5}",
        c.fade(WHITE, "#ddd8d0"),
    )
    c.line("M-128-26C-60-36 0-12 90-22", accent, 2.5, 0.6)


def sneaker(c: Canvas, item: Item) -> None:
    colour, high = item.colour, item.kind == "High-tops"
    collar = (
        "L-132-172q40 8 84-10C-40-110 30-84 100-72" if high else "Q-142-80-132-110c30 22 66 16 86-16C0-100 50-80 100-72"
    )
    if not high:
        c.shape("M-128-108l80-14v50h-76Z", dark(colour, 0.5))
    c.shape(f"M-140-26{collar}q46 8 44 46Z", c.matte(colour))
    if item.named("Canvas", "High"):
        c.shape("M92-73q54 6 52 47H80q-4-28 12-47", c.matte(PAPER))
    c.line("M-136-84q40 10 44 54M-52-96Q0-64 56-58l8 28", dark(colour, 0.4), 1.5, 0.7, "4 4")
    laces(
        c, *((-38, -160, 19, 18) if high else (-24, -116, 20, 9)), PAPER if colour != NAMED["White"] else NAMED["Sand"]
    )
    c.box(-145, -32, 293, 32, 13, c.fade(WHITE, "#ddd8d0"))
    c.line("M-140-18H143", OAK if item.named("Leather") else dark(colour, 0.2), 3)


def boot(c: Canvas, item: Item) -> None:
    colour, rain = item.colour, item.kind == "Rain boots"
    top = -236 if rain else -178
    c.line(f"M-110 {top + 10}l-6-24", dark(colour, 0.3), 8)
    c.shape(f"M-122-26C-132-70-112-100-116 {top}q48 10 98-4C-20-100 10-92 84-76q50 8 48 52Z", c.matte(colour))
    c.shine("M30-78q44 6 72 18", 5, 0.25)
    if rain:
        c.line(f"M-112 {top + 12}q46 10 90-2", dark(colour, 0.25), 9)
        c.shine("M-96-196v110", 7, 0.3)
    elif item.kind == "Chelsea boots":
        c.shape("M-94-174h54l-6 72q-20 24-42 0Z", dark(colour, 0.55))
    else:
        c.line("M-112-172q46 10 90-4", dark(colour, 0.45), 18)
        c.line("M-120-92q50 6 56 62M-50-160Q-46-80 40-60l6 30", PAPER, 1.5, 0.5, "4 4")
        laces(c, -14, -152, 13, 15, NAMED["Mustard"])
        c.line("M-116 0H122", INK, 10, dash="8 18")
    c.shape("M-126-30H134q4 28-22 28H0l-50-10v10h-74Z", c.matte("#3a302c"))
    c.line("M-124-29H133", OAK, 3)


def formal(c: Canvas, item: Item) -> None:
    colour = item.colour
    c.shape("M-130-96l104-12v50h-100Z", dark(OAK, 0.35))
    c.shape("M-138-24q-8-40 4-74c36 18 76 18 104-16C20-90 60-72 110-62q40 8 38 46L0-12Z", c.matte(colour))
    c.shine("M56-64q40 8 68 18", 5, 0.3)
    if item.kind == "Loafers":
        c.line("M10-84Q60-52 130-50", dark(colour, 0.45), 2, dash="3 4")
        c.shape("M-10-104l30 14-30 46-30-10Z", dark(colour, 0.25))
        c.line("M-2-84l-8 12", GOLD, 4)
    else:
        c.line("M-70-84q10 40 76 40l26-36M86-66q-14 20-10 48", dark(colour, 0.45), 2)
        laces(c, -18, -106, 11, 5, dark(colour, 0.6))
    c.shape("M-141-26L0-16l150-4q2 16-40 18H10l-82-12V0h-66Z", c.matte(dark(WALNUT, 0.35)))


def low(c: Canvas, item: Item) -> None:
    colour = item.colour
    if item.kind == "Heels":
        c.shape("M-122-96l50 14-6 82h-34Z", c.curved(dark(colour, 0.15)))
        c.shape("M-112-160C-60-140-10-70 60-62L20-30-110-110Z", c.matte(OAK))
        c.shape(
            "M-112-162C-70-110-10-40 58-64 100-48 140-30 140-10 100 2 50 2 14-2-30-14-50-76-122-88q-14-40 10-74",
            c.matte(colour),
        )
        c.line("M-74-74C-40-54-24-10 14-2q70 6 124-7", dark(colour, 0.5), 4)
    elif item.kind == "Flats":
        c.shape("M-132-74Q-40-76 66-58L20-20h-140Z", c.matte(OAK))
        c.shape("M-134-76C-70-44 10-30 62-60c50 10 84 24 82 44Q120-2 60-4H-126q-22-26-8-72", c.matte(colour))
        c.line("M64-58c-30-28-30 8 0 0 30-22 30 12 0 0", dark(colour, 0.3), 3.5)
        c.line("M-126-3H60q56 2 80-11", WALNUT, 5)
    else:
        c.shape("M-136-82L-4-104-20-30h-110Z", c.matte(NAMED["Cream"]))
        c.shape("M-138-16q-12-36 0-68C-90-52-40-56-6-106 60-90 150-74 142-16Z", c.matte(colour))
        c.line("M-136-84C-90-52-40-56-6-106", PAPER, 18, dash="0 10")
        c.box(-142, -20, 288, 20, 10, c.matte(OAK))


def draw(c: Canvas, item: Item) -> None:
    shoe = {
        "Running shoes": runner,
        "Trail shoes": runner,
        "Sneakers": sneaker,
        "High-tops": sneaker,
        "Loafers": formal,
        "Dress shoes": formal,
    }.get(item.kind, boot if item.kind.endswith("boots") else low)
    floor = 322 if item.kind == "Rain boots" else 298 if shoe is boot or item.kind in ("High-tops", "Heels") else 274
    c.shadow(140, y=floor + 2)
    with c.at(0, floor, 1.1):
        shoe(c, item)
