"""Coffee machines."""

from .canvas import Canvas
from .colours import COFFEE, GOLD, INK, OAK, PAPER, STEEL, WALNUT, WHITE, dark
from .item import Item

CREMA = "#c98f55"


def cup(c: Canvas, x: float, y: float, scale: float = 1) -> None:
    with c.at(x, y, scale):
        c.line("M19-26c17-3 15 17-3 17", "#e9e4dc", 4.5)
        c.shape("M-22-32h44q0 28-13 32h-18q-13-4-13-32", PAPER)
        c.shape("M10-32h12q0 28-13 32h-7q9-9 8-32", INK, 0.09)
        c.oval(0, -32, 22, 4, WHITE)
        c.oval(0, -31.5, 19, 2.8, CREMA)


def gauge(c: Canvas, x: float, y: float, r: float) -> None:
    c.dot(x, y, r, c.metal(STEEL))
    c.dot(x, y, r - 3.5, PAPER)
    c.line(f"M{x} {y + 1}l{r * 0.4:.1f} {-r * 0.45:.1f}", "#c43d38", 2)


def espresso(c: Canvas, item: Item) -> None:
    colour, grinder = item.colour, item.has("Built-in grinder")
    w = 232 if grinder or item.named("Dual") else 128 if item.named("Piccolo", "K2") else item.pick((164, 180, 196))
    r = 44 if item.named("Retro", "Mattina") else item.pick((8, 14, 24))
    top, x = (122 if grinder else 102), (26 if grinder else 0)
    c.shadow(w / 2 + 10)
    if grinder:
        c.shape("M-100 76h76l-10 48h-56Z", c.curved(COFFEE), 0.9)
        c.box(-104, 68, 84, 11, 4, INK)
    elif r < 40:
        c.tube(f"M{-w / 2 + 24:g} {top}v-13h{w - 48}v13", STEEL, 5)
    c.bar(top + 40, w - 14, 280 - top, 6, c.curved(dark(colour, 0.1)))
    c.bar(top + 50, w - 44, 260 - top, 4, c.fade(dark(STEEL, 0.6), STEEL))
    if item.has("Milk frother"):
        c.tube(f"M{w / 2 - 14:g} 176v22q0 8 8 12t12 14l8 54", STEEL, 6)
    c.box(x - 26, 180, 52, 26, 4, c.metal(STEEL))
    c.shape(f"M{x - 23} 208h46v10q0 10-16 12v8h-14v-8q-16-2-16-12", c.metal(STEEL))
    c.tube(f"M{x - 30} 216l-72 12", OAK if item.named("Halvik") else item.pick((WALNUT, INK)), 15)
    c.bar(top, w, 186 - top, min(r, 30), c.curved(colour))
    c.shine(f"M{-w / 2 + 22:g} {top + 7}h{w - 44}", 2.5, 0.4)
    middle = (top + 186) // 2
    gauge(c, 0, middle, 20)
    for side in (-1, 1):
        c.dot(side * w * 0.31, middle, 10, c.metal(STEEL))
    c.line(f"M{x} 238v32", CREMA, 2.5)
    cup(c, x, 299)
    c.bar(303, w + 8, 32, 10, c.curved(colour))
    c.bar(298, w - 6, 8, 3, c.metal(STEEL))


def lever(c: Canvas, item: Item) -> None:
    metal = c.metal(item.colour)
    c.shadow(100)
    c.box(8, 140, 76, 176, 16, metal)
    c.oval(46, 140, 34, 18, metal)
    c.box(34, 108, 24, 18, 6, c.matte(WALNUT))
    c.box(-36, 176, 50, 22, 2, metal)
    c.tube("M-18 150L-88 90", STEEL, 7)
    c.tube("M-84 94l-36-31", WALNUT, 17)
    c.tube("M-66 224l-58 8", WALNUT, 15)
    c.box(-56, 140, 34, 70, 10, metal)
    c.box(-64, 204, 50, 30, 8, c.metal(STEEL))
    gauge(c, 46, 190, 20)
    cup(c, -40, 312)
    c.bar(312, 200, 24, 10, c.curved(INK))


def bean_to_cup(c: Canvas, item: Item) -> None:
    colour, milk = item.colour, item.has("Milk frother")
    w = 124 if item.named("Compatta") else 196 if item.named("Team", "Signature") else item.pick((156, 172))
    with c.at(24 if milk else 0, 0):
        c.shadow(w / 2 + (30 if milk else 6), -24 if milk else 0)
        c.bar(66, w * 0.56, 28, 7, c.curved(COFFEE))
        c.bar(62, w * 0.6, 8, 4, INK)
        c.bar(86, w, 246, 30 if item.named("Hush", "Lugn") else 12, c.curved(colour))
        c.bar(172, w - 52, 146, 12, c.fade(dark(colour, 0.75), dark(colour, 0.4)))
        if item.named("Kessmar", "Team"):
            c.bar(104, w - 36, 52, 7, c.matte(INK))
            c.line("M-39 127h79", CREMA, 17, dash="0 26")
            c.line("M-44 144h90", WHITE, 2, 0.6, "10 16")
        else:
            c.dot(0, 128, 21, c.metal(STEEL))
            c.dot(0, 128, 15, INK)
            c.line("M-46 128h0M46 128h0", STEEL, 9)
        c.line("M-8 218v46M8 218v46", CREMA, 2.5)
        c.bar(164, 52, 56, 8, c.metal(STEEL))
        cup(c, 0, 308, 1.25)
        c.bar(308, w + 6, 27, 8, c.metal(STEEL))
        if milk:
            edge = -w / 2 - 54
            c.line(f"M{edge + 22:g} 226c0-44 40-30 {w / 2 + 6:g}-30", dark(STEEL, 0.4), 4)
            c.box(edge, 232, 46, 103, 8, c.glass())
            c.box(edge + 4, 258, 38, 72, 5, WHITE)
            c.box(edge - 2, 222, 50, 16, 5, c.curved(colour))


def capsule(c: Canvas, item: Item) -> None:
    colour = item.colour
    c.shadow(118)
    if item.named("Nido", "Calma", "Crema"):
        c.box(28, 150, 62, 184, 18, c.glass())
        c.bar(92, 122, 243, 56, c.curved(colour))
        c.bar(260, 122, 75, 10, c.curved(colour))
        c.bar(186, 80, 126, 18, c.fade(dark(colour, 0.7), dark(colour, 0.3)))
        c.line("M0 196v76", CREMA, 3)
        c.bar(170, 22, 36, 6, c.metal(STEEL))
        c.dot(0, 148, 32, c.metal(STEEL))
        c.dot(0, 148, 24, c.matte(INK))
        cup(c, 0, 308, 1.1)
        c.bar(308, 96, 9, 4, c.metal(STEEL))
        spare = -102
    else:
        c.box(62, 146, 56, 188, 12, c.glass())
        c.box(60, 138, 60, 14, 5, INK)
        c.tube("M34 126Q0 92-70 102", STEEL, 8)
        c.line("M-68 196v76", CREMA, 3)
        c.box(-78, 176, 20, 26, 5, INK)
        c.shape("M-70 118H44q36 0 36 36V324q0 11-11 11H-22V204q0-16-16-16H-70c-44 0-44-70 0-70", c.matte(colour))
        c.line("M0 212v100m14 0v-100m14 0v100m14 0v-100m14 0v100", dark(colour, 0.3), 2.5, 0.4)
        c.dot(30, 156, 18, c.metal(STEEL))
        c.shine("M-72 127H40", 3)
        c.box(-110, 314, 92, 21, 6, c.curved(INK))
        cup(c, -68, 314, 1.15)
        spare = 134
    c.shape(f"M{spare - 19} 340v-3h3l5-21q11-7 22 0l5 21h3v3Z", c.metal(GOLD))


def carafe(c: Canvas, x: float, y: float) -> None:
    with c.at(x, y):
        c.line("M-36-82h-26q-10 0-10 12v32", INK, 9)
        c.turned("M0 -94L36 -94L34 -80C62 -44 58 0 36 0", c.glass())
        c.turned("M0 -52L47 -52C54 -26 48 -4 34 -4", c.curved(COFFEE))
        c.bar(-88, 74, 10, 3, INK)
        c.shine("M-30-62q-14 24-8 44")


def drip(c: Canvas, item: Item) -> None:
    colour = item.colour
    c.shadow(112)
    if item.named("Stilla", "Bloom"):
        c.box(34, 86, 70, 110, 6, c.glass())
        c.tube("M68 190V108q0-10-10-10H-34v10", STEEL, 7)
        c.box(30, 78, 78, 11, 4, c.curved(colour))
        c.box(32, 186, 74, 130, 6, c.curved(colour))
        c.box(-30, 196, 70, 8, 2, INK)
        c.shape("M-88 122H16l-32 84h-40Z", c.curved(colour))
        c.box(-92, 116, 112, 9, 4, INK)
    else:
        if item.has("Built-in grinder"):
            c.shape("M-70 58H8l-8 40h-62Z", c.curved(COFFEE))
            c.box(-74, 52, 86, 9, 4, INK)
        c.box(34, 130, 70, 186, 6, c.curved(colour))
        c.box(62, 186, 14, 100, 7, c.glass())
        c.shape("M-88 150H18l-12 54h-82Z", c.metal(STEEL))
        c.box(-100, 92, 204, 70, item.pick((14, 28)), c.curved(colour))
        c.box(34, 114, 48, 24, 5, INK)
        c.line("M46 126h26", "#9fd8cf", 4, dash="6 9")
    carafe(c, -36, 308)
    c.bar(308, 216, 27, 9, c.curved(colour))
    c.dot(70, 321, 5, "#f0a04b")


def pour_over(c: Canvas, item: Item) -> None:
    c.shadow(104)
    c.tube("M66 120V100q0-18-18-18H-20q-16 0-16 16v14", STEEL, 9)
    c.box(34, 116, 66, 206, 18, c.curved(item.colour))
    c.box(34, 150, 66, 12, 0, c.curved(OAK))
    c.dot(67, 276, 12, c.metal(STEEL))
    c.line("M-36 120v30", "#a9cbe0", 3)
    if item.named("Mini"):
        cup(c, -36, 320, 2)
    else:
        carafe(c, -36, 320)
    with c.at(-36, 28 if item.named("Mini") else 0):
        c.turned("M0 146L54 146L46 160", "#dcc5a0")
        c.turned("M0 158L50 158L14 218L40 220L40 227", c.curved(PAPER))
        c.line("M-28 166l20 46M0 166v46M28 166l-20 46", INK, 2, 0.1)
    c.bar(320, 212, 15, 7, c.curved(item.colour))


def moka(c: Canvas, item: Item) -> None:
    c.shadow(86)
    c.line("M56 122h34q16 0 18 18l4 54", INK, 15)
    c.dot(0, 78, 11, c.ball(INK))
    c.shape("M-64 118h-26l32 48Z", dark(item.colour, 0.15))
    c.turned("M0 86L66 114L46 210L68 310", c.curved(item.colour))
    c.shape("M0 86l-28 28 9 96-10 100h58l-10-100 9-96Z", WHITE, 0.18)
    c.line("M-66 115H66", dark(item.colour, 0.4), 2.5)
    c.bar(202, 98, 18, 2, c.metal(STEEL))
    c.dot(34, 246, 6, c.ball(GOLD))
    c.bar(308, 156, 27, 10, c.curved(INK))
    c.dot(0, 322, 4, "#f0a04b")


def tower(c: Canvas, item: Item) -> None:
    frame = c.curved(item.colour)
    c.shadow(88)
    if item.kind == "Siphon":
        c.tube("M72 316V204q0-12-12-12H0", item.colour, 10)
        c.dot(0, 254, 54, c.glass())
        c.shape("M-50 256a50 49 0 0 0 100 0", c.curved(COFFEE))
        c.turned("M0 70L48 70L48 132Q48 166 10 174L5 286", c.glass())
        c.turned("M0 112L44 112L44 132Q44 162 8 170", c.curved(COFFEE))
        c.bar(62, 104, 12, 5, frame)
        c.bar(182, 44, 22, 5, frame)
    elif item.named("Tower"):
        c.tube("M-66 78V320M66 78V320", item.colour, 10)
        c.dot(0, 110, 42, c.glass())
        c.line("M-14 110h0M12 100h0M8 124h0", "#cfe3ee", 20)
        c.line("M0 152v90", COFFEE, 4, dash="0 11")
        c.bar(174, 56, 48, 8, c.curved(COFFEE))
        c.turned("M0 238L18 238L18 252L50 306Q52 316 40 316", c.glass())
        c.turned("M0 276L28 276L46 306Q47 312 38 312", c.curved(COFFEE))
        for y in (64, 146, 216):
            c.bar(y, 156, 11, 4, frame)
    else:
        c.line("M56 122h26q12 0 12 14v70", INK, 11)
        c.bar(96, 120, 170, 14, c.glass())
        c.bar(136, 110, 124, 10, c.fade(CREMA, COFFEE))
        c.bar(104, 40, 128, 8, c.metal(STEEL), 0.75)
        c.bar(78, 126, 28, 10, frame)
        c.bar(256, 130, 70, 10, frame)
        c.dot(0, 286, 14, c.metal(STEEL))
    c.bar(314, 168, 21, 8, frame)


def draw(c: Canvas, item: Item) -> None:
    machine = {
        "Espresso": espresso,
        "Lever": lever,
        "Bean-to-cup": bean_to_cup,
        "Capsule": capsule,
        "Drip": drip,
        "Pour-over": pour_over,
        "Moka": moka,
        "Cold brew": tower,
        "Siphon": tower,
    }[item.kind]
    with c.at(0, -16, 1.09):
        machine(c, item)
