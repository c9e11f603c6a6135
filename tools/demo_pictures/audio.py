"""Headphones and earbuds."""

from .canvas import Canvas
from .colours import GOLD, INK, STEEL, dark, light
from .item import Item


def headphones(c: Canvas, item: Item) -> None:
    colour = item.colour
    small = item.kind == "On-ear" or item.named("Call")
    h, trim = (84 if small else 122), (GOLD if item.named("Vinyl", "Timber") else STEEL)
    pad = INK if item.named("Echolm", "Drakmor") else dark(colour, 0.22)
    c.shadow(100, y=342)
    c.tube("M-98 224V180C-98 44 98 44 98 180v44", trim, 7)
    c.line("M-74 128C-44 72 44 72 74 128", pad, 14 if small else 20)
    c.tube("M-97 166C-88 46 88 46 97 166", colour, 13 if small else 20)
    for _ in c.sides():
        with c.at(80, 256, 1, 12):
            c.box(-38, -h / 2, 40, h, 20, c.curved(pad))
            c.box(-8, -h / 2 + 5, 46, h - 10, 12 if item.named("Max", "Roar") else 24, c.ball(colour))
            c.line(
                f"M-5 {-h / 2 + 10:g}v{h - 20}", item.pick(("#4fd6e0", "#ee4f6b")) if item.named("Roar") else trim, 3
            )
            if item.named("Echolm", "Max", "Lite"):
                c.tube(f"M12 {-h / 2 - 6:g}q12 14 10 {h / 2 + 6:g}", trim, 6)
                c.dot(22, 0, 7, c.ball(trim))
    if item.kind == "Headset":
        c.tube("M-100 276q6 56 72 54", INK, 6)
        c.line("M-30 330h18", INK, 15)
    elif item["Connection"] == "Wired":
        c.line("M-78 312c-4 44 90 20 130 36s70 4 96-4", INK, 3.5)


def earbuds(c: Canvas, item: Item) -> None:
    colour = item.colour
    w, r = (200, 54) if item.named("Pro", "Beans") else (164, 44)
    c.shadow(w / 2 - 10)
    c.bar(212, w, 123, r, c.ball(colour))
    c.line(f"M{-w / 2 + 4:g} 254h{w - 8}", dark(colour, 0.4), 2, 0.7)
    c.bar(249, 44, 10, 5, dark(colour, 0.15))
    c.dot(0, 286, 3.5, "#62c98d")
    c.shine(f"M{-w / 2 + 24:g} 238q10-15 34-16")
    for _ in c.sides():
        with c.at(54, 124 if item.named("Beans") else 102, 1.1, -14):
            c.oval(-27, 8, 14, 16, c.ball(dark(colour, 0.2)))
            if not item.named("Beans"):
                c.box(4, -4, 19, 84, 9.5, c.curved(colour))
            c.oval(0, 0, 27, 25, c.ball(colour))
            c.oval(7, -2, *((14, 14) if item.named("Beans") else (4, 8)), dark(colour, 0.5), 0.6)


def wired(c: Canvas, item: Item) -> None:
    cable = STEEL if item.named("Stage") else item.colour
    c.shadow(90, y=346)
    c.tube("M0 262c0 70-110 76-104 36s110 44 190 22", cable, 5)
    c.tube("M86 320l34-9", item.colour, 13)
    for _ in c.sides():
        c.tube("M76 160C80 230 0 210 0 266", cable, 4.5)
        c.oval(28, 116, 17, 20, c.ball(dark(STEEL, 0.25)))
        c.box(67, 116, 17, 56, 8, c.curved(item.colour))
        c.oval(64, 108, 34, 31, c.ball(item.colour))
        c.ring(70, 106, 15, 15, GOLD if item.named("Stage") else STEEL, 2.5)
    c.bar(250, 14, 26, 6, c.metal(STEEL))


def open_ear(c: Canvas, item: Item) -> None:
    c.shadow(112, y=312)
    c.tube("M-112 190C-150 70 150 70 112 190", dark(item.colour, 0.1), 8)
    for _ in c.sides():
        c.tube("M108 216C96 150 40 160 52 252", item.colour, 10)
        c.tube("M116 180l-6 56", item.colour, 26)
        c.oval(54, 268, 23, 30, c.ball(item.colour))
        c.oval(50, 268, 11, 18, light(INK), 0.7)


def draw(c: Canvas, item: Item) -> None:
    {"Earbuds": earbuds, "In-ear": wired, "Open-ear": open_ear}.get(item.kind, headphones)(c, item)
