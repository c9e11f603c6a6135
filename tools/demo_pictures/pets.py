"""Things for cats and dogs."""

from .canvas import Canvas
from .colours import GOLD, INK, NAMED, OAK, PAPER, STEEL, WALNUT, WHITE, dark, light
from .food import pouch, print_lines
from .item import Item


def face(c: Canvas, item: Item, y: float, colour: str, scale: float = 1) -> None:
    with c.at(0, y, scale):
        if item["Pet"] == "Cat":
            c.turned("M0 -20L12 -20L32 -38L34 -6C44 22 20 32 0 32", colour)
            c.line("M22 12l26-4M22 17l26 4M-22 12l-26-4M-22 17l-26 4", dark(colour, 0.5), 1.2)
        else:
            c.turned("M0 -32Q28 -32 28 0Q28 36 0 36", colour)
            c.shape("M18-30q30 2 24 44-18 4-24-44M-18-30q-30 2-24 44 18 4 24-44", dark(colour, 0.4))
        c.oval(0, 17, 14, 11, PAPER)
        c.line("M-13 0h0M13 0h0M-1 13h2", INK, 6)


def paw(c: Canvas, y: float, colour: str) -> None:
    c.shape(f"M0 {y - 4}c10 0 20 20 6 18h-12c-14 2-4-18 6-18", colour)
    c.line(f"M-16 {y - 4}h0m10-9h0m12 0h0m10 9h0", colour, 8.5)


def kibble(c: Canvas, d: str) -> None:
    c.line(d, WALNUT, 13, dash="0 12")
    c.line(d, NAMED["Amber"], 7, dash="0 12")


def packet(c: Canvas, item: Item) -> None:
    pouch(c, item.colour)
    c.dot(0, 196, 60, PAPER)
    face(c, item, 198, NAMED["Grey" if item.kind == "Litter" else "Camel"], 1.1)
    print_lines(c, 284, PAPER)
    if item.kind == "Dry food":
        kibble(c, "M98 334h38M104 324h26")


def tins(c: Canvas, item: Item) -> None:
    c.shadow(134)
    for x, y in ((-68, 240), (68, 240), (0, 144)):
        with c.at(x, y):
            c.bar(0, 132, 96, 6, c.metal(STEEL))
            c.bar(9, 130, 78, 0, c.curved(item.colour))
            c.dot(0, 48, 32, PAPER)
            paw(c, 49, dark(item.colour))


def wand(c: Canvas, item: Item) -> None:
    c.shadow(110)
    c.tube("M-120 326Q-70 130 50 70", OAK, 7)
    c.tube("M-120 326l18-60", item.colour, 15)
    c.line("M50 70q36 30 16 96", INK, 1.5)
    for turn, colour in ((-32, NAMED["Sage"]), (32, NAMED["Mustard"]), (0, item.colour)):
        with c.at(66, 172, 1, turn):
            c.turned("M0 0C26 36 26 90 0 128", c.matte(colour))
            c.line("M0 0v112M0 40l12 14M0 64l-12 14M0 80l10 14", WHITE, 1.5, 0.7)
    c.dot(66, 170, 11, c.ball(GOLD))


def climber(c: Canvas, item: Item) -> None:
    tree = item.kind == "Cat tree"
    c.shadow(112)
    for x, top, w in ((-62, 160, 24), (50, 86, 24)) if tree else ((0, 96, 60),):
        c.box(x - w / 2, top, w, 324 - top, 2, c.curved(NAMED["Sand"]))
        c.box(x - w / 2, top, w, 324 - top, 2, c.tile(80, 6, "M0 3h80", WALNUT, 1), 0.4)
        c.box(x - (56 if tree else 38), top - 6, 112 if tree else 76, 11, 5, c.curved(OAK))
        if tree:
            c.box(x - 52, top - 26, 104, 22, 11, c.matte(item.colour))
    if tree:
        c.box(-4, 228, 112, 94, 14, c.matte(item.colour))
        c.dot(52, 278, 29, dark(item.colour, 0.65))
    x, top = (-104, 164) if tree else (36, 100)
    c.line(f"M{x} {top}l{0 if tree else 26} 62", INK, 1.5)
    c.dot(x if tree else x + 26, top + 68, 12, c.ball(NAMED["Terracotta"]))
    c.bar(320, 224, 16, 7, c.curved(OAK))


def bed(c: Canvas, item: Item) -> None:
    colour = item.colour
    c.shadow(136, y=316)
    if item.kind == "Cave bed":
        c.turned("M0 112Q30 112 50 120L92 90L102 156C150 220 150 316 70 316", c.ball(colour))
        c.oval(0, 238, 70, 60, dark(colour, 0.7))
        face(c, item, 254, NAMED["Cream"], 1.25)
        c.ring(0, 238, 70, 60, light(colour), 7)
        return
    c.bar(146, 268, 120, 50, c.matte(dark(colour, 0.1)))
    c.oval(0, 244, 118, 46, c.ball(NAMED["Cream"]))
    c.line("M-44 228h0m44-6h0m44 6h0", dark(NAMED["Cream"]), 5)
    for _ in c.sides():
        c.box(98, 176, 58, 126, 29, c.ball(colour))
    c.bar(256, 292, 60, 30, c.fade(light(colour), dark(colour, 0.2)))
    paw(c, 286, PAPER)


def dish(c: Canvas, item: Item) -> None:
    colour = item.colour
    c.shadow(116)
    if item.kind == "Feeder":
        c.bar(84, 144, 244, 24, c.curved(colour))
        c.bar(72, 148, 26, 12, c.curved(dark(colour, 0.2)))
        c.dot(0, 160, 25, c.matte(INK))
        c.line("M0 146v14l9 6", "#9fd8cf", 3)
        c.bar(236, 50, 40, 10, dark(colour, 0.65))
        kibble(c, "M-54 288h110M-30 279h62")
        c.turned("M0 288L92 288L104 326Q104 336 92 336", c.metal(STEEL))
    elif item.kind == "Water fountain":
        c.turned("M0 206L112 206L104 316Q102 336 80 336", c.curved(colour))
        c.oval(0, 206, 112, 26, light(colour))
        c.oval(0, 208, 98, 19, c.matte("#9cc8e4"))
        c.tube("M30 206V130c0-42-56-42-56-4", STEEL, 11)
        c.line("M-26 134v72", "#9cc8e4", 6, 0.8)
        c.ring(-26, 209, 24, 5, WHITE, 1.5)
        paw(c, 282, NAMED["Sky blue"])
    else:
        raised = "M0 196L120 196Q112 266 44 276L66 336"
        c.turned(raised if item.named("Raised") else "M0 196L104 196L132 318Q132 336 110 336", c.curved(colour))
        rim = 120 if item.named("Raised") else 104
        c.oval(0, 196, rim, 26, light(colour, 0.5))
        c.oval(0, 198, rim - 12, 19, dark(colour, 0.3))
        kibble(c, "M-72 203q72 16 144 0M-72 194h146M-52 184h106")
        paw(c, 248 if item.named("Raised") else 276, PAPER)


def carrier(c: Canvas, item: Item) -> None:
    c.shadow(128)
    c.tube("M-56 160C-56 56 56 56 56 160", WALNUT, 10)
    c.turned("M0 140L70 140Q130 140 134 310Q134 336 108 336", c.matte(item.colour))
    c.bar(180, 150, 112, 40, dark(item.colour, 0.7))
    face(c, item, 244, NAMED["Cream"], 1.15)
    c.bar(180, 150, 112, 40, c.tile(7, 7, "M0 0h7M0 0v7", item.colour, 1), 0.7)
    c.line("M-128 314h256", WALNUT, 7)


def toy(c: Canvas, item: Item) -> None:
    c.shadow(116)
    if item.kind == "Ball":
        for x, y, colour in ((0, 176, NAMED["Sky blue"]), (-62, 276, item.colour), (62, 276, NAMED["Terracotta"])):
            c.dot(x, y, 60, c.ball(colour))
            c.line(f"M{x - 40} {y - 42}q40 40 0 84M{x + 40} {y - 42}q-40 40 0 84", PAPER, 4, 0.8)
        return
    with c.at(0, 206, 1, -24):
        c.turned("M0 -26L70 -26C90 -84 170 -44 128 0C170 44 90 84 70 26", c.fade(light(item.colour), dark(item.colour)))
        c.line("M-44-16v32M-22-16v32M0-16v32M22-16v32M44-16v32", dark(item.colour), 5, 0.4)
        c.shine("M-124-30q12-18 32-8M90-38q18-10 32 6", 5)


def tack(c: Canvas, item: Item) -> None:
    colour = item.colour
    c.shadow(116)
    if item.kind == "Lead":
        rope = "M-70 110C-150 40-160 170-70 110 20 60 130 130 96 220S-110 300-84 200 90 130 66 220-60 300 60 316"
        c.tube(rope, colour, 13)
        c.line(rope, PAPER, 3, 0.7, "2 12")
        c.tube("M54 315l30 3", WALNUT, 18)
        c.ring(108, 320, 18, 11, c.metal(GOLD), 6)
        return
    c.shape("M-126 160a126 48 0 0 1 252 0v38a126 48 0 0 0-252 0", dark(colour, 0.35))
    c.shape("M-126 160a126 56 0 0 0 252 0v40a126 56 0 0 1-252 0", c.curved(colour))
    c.line("M-122 182a126 56 0 0 0 244 0M-122 206a126 56 0 0 0 244 0", PAPER, 1.3, 0.6, "4 5")
    c.line("M48 204l36-11v50l-36 11ZM52 228l30-9", GOLD, 6)
    c.ring(-8, 260, 9, 13, GOLD, 4)
    c.dot(-8, 296, 28, c.ball(GOLD))
    with c.at(-8, 0):
        paw(c, 297, dark(GOLD, 0.35))


def draw(c: Canvas, item: Item) -> None:
    {
        "Dry food": packet,
        "Litter": packet,
        "Wet food": tins,
        "Wand toy": wand,
        "Cat tree": climber,
        "Scratcher": climber,
        "Cave bed": bed,
        "Bed": bed,
        "Water fountain": dish,
        "Feeder": dish,
        "Bowl": dish,
        "Carrier": carrier,
        "Chew toy": toy,
        "Ball": toy,
        "Collar": tack,
        "Lead": tack,
    }[item.kind](c, item)
