"""Food and drink, in packets with a picture where the words would be."""

from .canvas import Canvas
from .coffee import cup
from .colours import COFFEE, GOLD, LEAF, NAMED, PAPER, STEEL, WHITE, dark, light
from .gifts import sprig
from .item import Item

BISCUIT = "#e2b56c"


def pouch(c: Canvas, colour: str) -> None:
    c.shadow(92)
    c.turned("M0 70L80 70L82 104C94 180 94 280 88 326Q88 336 76 336", c.curved(colour))
    c.bar(70, 161, 20, 2, dark(colour), 0.35)
    c.line("M-80 102H80M-86 330l20-26M86 330l-20-26", dark(colour, 0.4), 2, 0.4)


def print_lines(c: Canvas, y: float, colour: str) -> None:
    c.line(f"M-28 {y}h56", colour, 5)
    c.line(f"M-17 {y + 13}h34", colour, 2.5, 0.6)


def morsel(c: Canvas, item: Item, x: float, y: float, scale: float = 1, turn: float = 0) -> None:
    """One piece of what is in the packet."""
    with c.at(x, y, scale, turn):
        if item.category == "Coffee beans":
            c.oval(0, 0, 20, 14, c.ball("#6b3f26"))
            c.line("M-18 1q9-6 18-1t18-1", dark(COFFEE, 0.5), 2.2)
        elif item.named("Strawberries"):
            c.shape("M0 22C-30 2-22-18 0-16 22-18 30 2 0 22", c.ball(NAMED["Red"]))
            c.shape("M0-10l-14-8 10-1 4-8 4 8 10 1Z", LEAF)
            c.line("M-9-3h19M-4 7h10", BISCUIT, 2, dash="0 9")
        elif item.kind in ("Crisps", "Dried fruit"):
            c.shape(
                "M-27 6C-30-24 16-30 27-8 30 20-4 22-27 6", c.matte("#f0c35e" if item.kind == "Crisps" else "#f5a12e")
            )
            c.line("M-14-4q14-8 28-2", dark(BISCUIT, 0.15), 1.5)
        elif item.kind == "Nuts":
            c.shape("M24 0C4-22-20-14-20 0S4 22 24 0", c.ball("#b9773f"))
            c.line("M-12-4h22M-12 4h22", COFFEE, 1, 0.4)
        elif item.kind == "Biscuits":
            c.dot(0, 0, 21, c.ball(BISCUIT))
            c.line("M-8-7h17M-8 7h17", dark(BISCUIT, 0.35), 2.5, dash="0 8")
        else:
            c.dot(0, 0, 20, c.ball(item.colour if item.kind != "Plant drink" else BISCUIT))
            c.shape("M0-18q2-16 20-14-2 16-20 14", LEAF)


def beans(c: Canvas, item: Item) -> None:
    colour = item.colour
    if item["Brand"] == "Brumello":
        pouch(c, colour)
        c.dot(0, 200, 56, PAPER)
        morsel(c, item, 0, 200, 1.7, -35)
        print_lines(c, 284, PAPER)
    else:
        pouch(c, item.pick((NAMED["Sand"], colour)))
        c.bar(136, 124, 160, 3, PAPER)
        c.dot(item.pick((-22, 0, 24)), 178, 19, GOLD)
        c.shape("M-52 240l34-56 24 34 16-20 30 42Z", c.matte(colour))
        print_lines(c, 262, dark(colour))
    for x, y, turn in ((104, 332, -20), (132, 340, 24), (-106, 338, 12)):
        morsel(c, item, x, y, 0.7, turn)


def tin(c: Canvas, colour: str, w: int, top: int) -> None:
    c.shadow(w / 2)
    c.bar(top + 10, w, 326 - top, 9, c.curved(colour))
    c.bar(top, w + 6, 34, 7, c.metal(GOLD))
    c.bar(328, w + 2, 8, 4, c.metal(GOLD))
    c.dot(0, (top + 360) / 2, 46, PAPER)


def snack(c: Canvas, item: Item) -> None:
    colour = item.colour
    if item.kind == "Popcorn":
        c.shadow(70)
        puffs = "M-66 150h132M-52 126h110M-32 104h70M-6 88h24"
        c.line(puffs, "#c98a3c", 32, dash="0 22")
        with c.at(-3, -4):
            c.line(puffs, "#f3d08c", 21, dash="0 22")
        c.turned("M0 156L88 156L62 336", c.curved(PAPER))
        c.shape("M-70 156h28l12 180h-20ZM-14 156h28l-4 180h-20ZM42 156h28l-20 180H30Z", colour)
        c.dot(0, 240, 32, c.ball(GOLD))
        return
    if item.kind == "Cereal bar":
        c.shadow(130)
        for y, turn in ((160, -18), (262, -8)):
            with c.at(0, y, 1, turn):
                c.box(20, -28, 122, 56, 10, c.matte(BISCUIT if item.named("Granola") else "#6b3f26"))
                c.box(24, -24, 114, 48, 8, c.tile(19, 16, "M3 4l4 2M12 13l4-3", PAPER, 3.5), 0.7)
                c.shape(
                    "M-144-38l18 4H62l-8 17 10 17-10 17 8 17H-126l-18 4Z", c.fade(light(colour), dark(colour, 0.15))
                )
                c.dot(-40, 0, 26, PAPER)
                sprig(c, -40, 2, dark(colour), 0.7)
        return
    y = 208
    if item.kind == "Crisps":
        c.shadow(96)
        c.turned("M0 70L98 70L94 92Q110 200 94 314L98 336", c.curved(colour))
        for top in (70, 320):
            c.bar(top, 192, 16, 0, c.tile(5, 20, "M2 0v20", dark(colour, 0.3), 1.2))
        c.dot(0, 218, 62, PAPER)
        print_lines(c, 120, PAPER)
        y = 218
    elif item.named("Shortbread"):
        tin(c, colour, 210, 150)
        y = 255
    elif item.kind == "Biscuits":
        c.shadow(96)
        c.shape("M60 98l30-12v238l-30 12Z", dark(colour))
        c.shape("M-84 98l30-12H90L60 98Z", light(colour, 0.4))
        c.box(-84, 98, 146, 238, 2, c.matte(colour))
        c.dot(-6, 208, 54, PAPER)
        print_lines(c, 292, PAPER)
    else:
        pouch(c, colour)
        c.bar(146, 120, 124, 56, PAPER)
        print_lines(c, 294, PAPER)
    morsel(c, item, -12, y - 10, 1.1, -30)
    morsel(c, item, 10, y + 12, 1.15, 20)
    morsel(c, item, 114, 324, 1.05, -12)


def chocolate(c: Canvas, item: Item) -> None:
    colour = item.colour
    cocoa = {"Dark chocolate": "#4d2c1f", "White chocolate": "#b6c486"}.get(item.kind, "#8a5636")
    if item.named("Cups"):
        pouch(c, colour)
        c.dot(0, 200, 60, PAPER)
        c.turned("M0 186L44 186L34 220Q16 226 0 226", c.curved(cocoa))
        c.line("M-28 198l4 20M-10 200v22M10 200v22M28 198l-4 20", COFFEE, 2, 0.6)
        c.oval(0, 186, 44, 13, c.matte(light(cocoa)))
        print_lines(c, 288, PAPER)
        return
    if item.kind in ("Truffles", "Pralines"):
        c.shadow(136)
        c.box(-66, 76, 200, 190, 8, c.matte(colour))
        c.line("M84 78v186M-64 112H132", GOLD, 11)
        c.line("M84 112c-50-50-56 14 0 0 50-50 56 14 0 0", light(GOLD), 6)
        c.box(-134, 146, 200, 190, 8, dark(colour, 0.15))
        c.box(-126, 154, 184, 174, 4, c.matte(GOLD))
        for place in range(9):
            x, y = -92 + place % 3 * 58, 185 + place // 3 * 56
            paint = c.ball((cocoa, COFFEE, cocoa, NAMED["Cream"])[place % 4])
            c.box(x - 23, y - 23, 46, 46, 9 if item.named("Praline") and place % 2 else 23, paint)
        c.line("".join(f"M{x} {y}l8-14 4 16 8-14" for x, y in ((-44, 191), (-44, 247), (-44, 303))), BISCUIT, 2)
        return
    c.shadow(88, y=344)
    with c.at(0, 200, 1, item.pick((-10, 8, 12))):
        c.bar(-138, 138, 130, 5, dark(cocoa))
        for place in range(6):
            c.box(-64 + place % 3 * 44, -133 + place // 3 * 44, 39, 39, 4, c.matte(cocoa))
        c.shape("M-72-62l26 10 22-12 28 14 30-16 38 6v50H-72Z", c.metal(GOLD))
        c.bar(-34, 148, 168, 4, c.matte(colour))
        motif = item.pick(("M0 18q9-18 18 0", "M0 0l18 18M0 18L18 0", "M9 9h.5"))
        c.bar(-34, 148, 168, 4, c.tile(18, 18, motif, PAPER, 1.6), 0.4)
        c.bar(4, 92, 98, 46, PAPER)
        c.shape("M0 18c26 14 26 54 0 70-26-16-26-56 0-70", c.ball(NAMED["Amber"]))
        c.line("M0 22v62M-3 24q-16 30 0 58M3 24q16 30 0 58", COFFEE, 1.2, 0.6)


def drink(c: Canvas, item: Item) -> None:
    colour, y = item.colour, 232
    if item.kind in ("Tea", "Cocoa"):
        with c.at(-24, 0):
            tin(c, colour, 148, 104)
            sprig(c, 0, 234, dark(colour), 1.2)
        c.shadow(32, 88, 342)
        cup(c, 88, 342, 1.6)
        return
    c.shadow(62)
    if item.kind == "Plant drink":
        c.bar(60, 116, 14, 2, light(colour))
        c.turned("M0 72L58 72L64 122", c.matte(PAPER))
        c.oval(0, 98, 16, 13, c.ball(colour))
        c.bar(122, 128, 214, 3, c.matte(colour))
        c.shape("M-64 122H64v30q-32 26-64 4t-64 6Z", PAPER)
    elif item.kind in ("Juice", "Milk tea"):
        outline = "M0 74L20 74C20 130 56 130 56 180L56 320Q56 336 40 336"
        c.turned(outline, c.curved("#e3b654" if item.kind == "Juice" else "#d4ae86"))
        c.bar(58, 46, 22, 5, c.curved(colour))
        c.bar(184, 113, 118, 0, c.curved(colour))
        c.shine("M-14 108q-4 22-22 44")
    else:
        c.turned("M0 92L48 92L48 100L56 114L56 320L46 336", c.metal(STEEL))
        c.bar(112, 113, 210, 3, c.curved(colour))
        c.line("M-26 170q20-30 0-44M22 172q-14-20 8-44", WHITE, 6, 0.6, "0 16")
    c.dot(0, y, 40, PAPER)
    if item.kind in ("Iced coffee", "Milk tea"):
        c.shape("M0 206c10 16 18 24 18 34a18 18 0 0 1-36 0c0-10 8-18 18-34", c.ball(COFFEE))
    elif item.kind == "Plant drink":
        sprig(c, 0, y + 2, dark(colour), 1.1)
    else:
        morsel(c, item, 0, y + 4)
    c.line("M-22 288h44", PAPER, 4)
