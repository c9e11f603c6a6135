"""Kettles."""

from .canvas import Canvas
from .coffee import gauge
from .colours import INK, OAK, STEEL, WALNUT, WHITE, dark
from .item import Item


def gooseneck(c: Canvas, item: Item) -> None:
    grip = item.pick((OAK, WALNUT))
    c.tube("M-62 288c-52 0-30-70-44-108q-6-18-26-16", item.colour, 11)
    c.tube("M44 178l50-10", item.colour, 9)
    c.tube("M98 168l32 86", grip, 20)
    c.bar(130, 24, 26, 7, c.curved(grip))
    c.bar(152, 88, 12, 5, dark(item.colour))
    c.turned("M0 160L50 160L78 300Q80 314 66 314", c.curved(item.colour))
    c.shine("M-36 178l-20 112", 5, 0.3)


def dome(c: Canvas, item: Item) -> None:
    c.tube("M-58 196C-84 60 84 60 58 196", STEEL, 8)
    c.tube("M-32 103Q0 84 32 103", WALNUT, 18)
    c.shape("M-76 262l-46-74 18-10 50 40Z", c.metal(STEEL))
    c.dot(0, 146, 12, c.ball(WALNUT))
    c.turned("M0 158C70 158 96 236 96 294Q96 314 76 314", c.ball(item.colour))
    c.line("M-42 174q42 12 84 0", dark(item.colour), 2.5)
    c.shine("M-48 196q-22 26-26 62", 6, 0.4)
    if item.named("Cupola"):
        gauge(c, 8, 258, 23)


def jug(c: Canvas, item: Item) -> None:
    body = "M0 116L56 116L76 296Q78 314 60 314"
    c.tube("M52 134h38q24 0 24 28v66q0 34-40 48", item.colour, 18)
    c.shape("M-50 116h-36q20 16 28 50Z", dark(item.colour, 0.12))
    c.oval(0, 116, 52, 14, c.curved(dark(item.colour, 0.15)))
    c.bar(92, 30, 14, 6, c.metal(STEEL))
    if item.kind == "Glass":
        tea = item.named("Tea")
        c.turned(body, c.glass())
        c.turned("M0 186L59 186L70 292", c.fade("#e6b061", "#b8672c") if tea else c.fade("#d5e8f2", "#8dbbe0"), 0.85)
        c.line("M-20 270h0m30-20h0m22 26h0m-38-54h0m36-8h0", WHITE, 7, 0.6)
        if tea:
            c.bar(130, 40, 110, 8, c.metal(STEEL), 0.8)
        c.bar(114, 116, 24, 3, c.metal(item.colour))
        c.bar(288, 154, 26, 7, c.metal(item.colour))
    else:
        c.turned(body, c.curved(item.colour))
        c.box(22, 166, 13, 104, 6, c.glass())
    c.shine("M-40 150l-14 124", 5, 0.35)


def draw(c: Canvas, item: Item) -> None:
    with c.standing(-4, 0.84 if item.named("Travel") else 1.08):
        c.shadow(96)
        {"Gooseneck": gooseneck, "Dome": dome, "Jug": jug, "Glass": jug}[item.kind](c, item)
        c.bar(314, 176, 21, 8, c.curved(INK))
        c.line("M-24 325h49" if item.has("Temperature control") else "M0 325h1", "#f0b46b", 5, dash="0 12")
