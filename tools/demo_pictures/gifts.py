"""Home fragrance and keepsakes."""

from .canvas import Canvas
from .colours import GOLD, INK, LEAF, NAMED, OAK, PAPER, STEEL, WALNUT, WHITE, dark, light
from .item import Item


def flame(c: Canvas, x: float, y: float) -> None:
    c.glow(x, y - 22, 46)
    c.line(f"M{x} {y}v-10", INK, 2.5)
    c.shape(f"M{x} {y - 46}c6 14 11 20 11 28a11 11 0 0 1-22 0c0-8 6-14 11-28", c.fade("#f29a3c", "#ffe9a8"))


def sprig(c: Canvas, x: float, y: float, colour: str, scale: float = 1) -> None:
    with c.at(x, y, scale):
        c.line("M0 24V-14", colour, 1.5)
        leaves = "".join(f"M0 {at}q-15 0-16-14 14 0 16 14 2-14 16-14-1 14-16 14" for at in (18, 3))
        c.shape(leaves + "M0-9q-9-10 0-20 9 10 0 20", colour)


def label(c: Canvas, y: float, w: float, colour: str) -> None:
    c.bar(y, w, 74, 3, PAPER)
    sprig(c, 0, y + 32, dark(colour, 0.3), 0.75)
    c.line(f"M-14 {y + 61}h28", INK, 2, 0.4)


def candle(c: Canvas, item: Item) -> None:
    wide = item.named("Three")
    w, top = (230, 206) if wide else (158, 160)
    c.shadow(w / 2)
    c.bar(top, w, 336 - top, 16, c.metal(item.colour) if item.named("Gilded") else c.curved(item.colour))
    c.oval(0, top + 6, w / 2, 15, light(item.colour, 0.3))
    c.oval(0, top + 7, w / 2 - 7, 11, "#fbefd6")
    label(c, top + (38 if wide else 58), 76, item.colour)
    for x in (-54, 0, 54) if wide else (0,):
        flame(c, x, top + 8)


def sculpted_candle(c: Canvas, item: Item) -> None:
    c.shadow(96)
    for y in (306, 252, 198):
        for x in (-56, 56, 0):
            c.dot(x, y, 32, c.ball(item.colour))
    flame(c, 0, 167)


def tapers(c: Canvas, item: Item) -> None:
    for x, top in ((-46, 98), (46, 132)):
        c.shadow(40, x)
        with c.at(x, 0):
            c.turned(f"M0 {top}L6 {top}L11 270", c.curved(item.colour))
            c.turned("M0 262L18 262L14 286L6 292L7 318L38 330L38 336", c.metal(GOLD))
            flame(c, 0, top)


def bottle(c: Canvas, item: Item) -> None:
    c.shadow(76)
    if item.kind == "Room spray":
        c.line("M-36 86h-70M-36 82l-66-24M-36 90l-66 24", light(item.colour, 0.1), 3, dash="0 11")
        c.bar(74, 30, 30, 5, c.curved(INK))
        c.bar(100, 46, 38, 4, c.metal(GOLD))
        c.turned("M0 136L22 136Q54 142 54 176L54 322Q54 336 40 336", c.curved(item.colour))
        label(c, 212, 76, item.colour)
        c.shine("M-42 174v20")
        return
    c.line("M0 210L-70 60M0 210L-34 48M0 210L4 44M0 210L42 52M0 210L76 68", item.pick((WALNUT, INK)), 3.5)
    if item.named("Grand"):
        c.oval(0, 268, 86, 68, c.ball(item.colour))
    else:
        c.bar(206, 132, 130, item.pick((14, 40)), c.curved(item.colour))
    c.bar(180, 44, 30, 4, c.metal(GOLD))
    label(c, 238, 68, item.colour)
    c.shine("M-52 244v48")


def mist_diffuser(c: Canvas, item: Item) -> None:
    c.shadow(82)
    c.shine("M0 136c-26-30 26-44 0-84", 16, 0.6)
    c.turned("M0 142L22 142C56 146 82 240 80 316", c.curved(item.colour))
    c.oval(0, 144, 16, 3, dark(item.colour, 0.5))
    c.line("M-22 164q-28 60-30 140M0 164v140M22 164q28 60 30 140", dark(item.colour), 2, 0.25)
    c.bar(314, 162, 22, 8, c.curved(OAK))


def incense(c: Canvas, item: Item) -> None:
    c.shadow(120, y=328)
    c.shape("M-130 288q20 42 130 42t130-42", c.curved(item.colour))
    c.oval(0, 288, 130, 24, c.matte(light(item.colour)))
    c.shape("M-76 294l26-40 14 16 18-30 34 54Z", c.matte(dark(item.colour, 0.2)))
    c.line("M10 286L64 140", WALNUT, 4)
    c.dot(64, 140, 3.5, "#f2803c")
    c.line("M64 132c-34-30 24-36-8-62S20 64 12 44", dark(STEEL, 0.1), 3.5, 0.6)


def casket(c: Canvas, item: Item) -> None:
    colour = item.colour
    lining = NAMED["Burgundy"] if item.named("Jewelled") else NAMED["Cream"]
    c.shadow(124)
    c.bar(92, 204, 124, 10, c.matte(colour))
    c.bar(104, 180, 104, 5, c.fade(lining, dark(lining, 0.2)))
    c.turned("M0 210L102 210L122 250", dark(colour, 0.15))
    c.turned("M0 216L94 216L108 246", dark(lining, 0.3))
    if item.kind == "Music box":
        sprig(c, 0, 156, GOLD, 1.3)
        c.box(-64, 216, 100, 26, 10, c.fade(light(GOLD, 0.6), dark(GOLD)))
        c.line("M-54 224h82M-50 233h76", WALNUT, 2, dash="0 7")
        c.dot(62, 230, 15, c.ball(GOLD))
        c.tube("M120 290h20v-26h14", GOLD, 5)
    else:
        c.oval(0, 156, 58, 40, GOLD)
        c.oval(0, 156, 54, 36, c.glass())
        c.line("M-84 228q30 22 60 0", WHITE, 9, dash="0 9")
        c.ring(50, 230, 13, 12, GOLD, 4)
    c.line("M-100 332h8M92 332h8", GOLD, 9)
    c.bar(246, 244, 84, 7, c.matte(colour))
    c.line("M-110 258h220v60h-220Z", light(GOLD), 1.5, 0.8, "4 4" if item.named("Leather") else None)
    if item.named("Jewelled"):
        c.line("M-90 288h181", "#c21f45", 17, dash="0 60")
        c.line("M-60 288h121", "#1f9468", 13, dash="0 120")
    c.dot(0, 284, 10, c.ball(GOLD))


def picture(c: Canvas, item: Item) -> None:
    album = item.kind == "Album"
    c.shadow(104)
    if album:
        c.box(-96, 90, 208, 242, 6, PAPER)
        c.box(-108, 84, 212, 252, 8, c.matte(item.colour))
        c.box(-108, 84, 24, 252, 6, dark(item.colour, 0.2))
        c.line("M-96 104v216", PAPER, 2, dash="14 16")
    else:
        c.shape("M80 170l50 164H90Z", dark(item.colour, 0.5))
        c.bar(80, 200, 256, 14, c.metal(item.colour))
        c.bar(98, 164, 220, 3, PAPER)
    with c.at(10 if album else 0, 190 if album else 208, 0.75 if album else 1):
        c.bar(-84, 124, 168, 0, c.fade("#a9c9de", "#f8dfc0"))
        c.dot(22, -14, 16, WHITE, 0.9)
        c.shape("M-62 40q34-50 70-14t54-4v62H-62", NAMED["Sage"])
        c.shape("M-62 62q60-36 124-4v26H-62", NAMED["Forest green"])


def under_glass(c: Canvas, item: Item) -> None:
    c.shadow(96)
    if item.kind == "Snow globe":
        c.dot(0, 186, 108, c.ball("#a9c6e2"))
        c.shape("M-96 236q96-36 192 0a108 108 0 0 1-192 0", WHITE)
        c.shape("M-54 140l26 88h-52ZM62 164l20 66H42Z", NAMED["Forest green"])
        c.box(-22, 190, 58, 42, 2, NAMED["Red"])
        c.shape("M-30 192l37-32 37 32Z", WHITE)
        c.box(0, 204, 14, 15, 2, "#ffe3a1")
        c.line("M-70 140Q0 70 70 140M-30 140q50-30 110 44", WHITE, 5, dash="0 27")
        c.turned("M0 276L72 276L92 336", c.curved(item.colour))
        c.bar(272, 150, 9, 4, c.metal(GOLD))
        return
    green = item.colour if item.named("Gold") else LEAF
    c.turned("M0 76C50 76 82 106 82 156L82 318", c.glass(), 0.85)
    c.dot(0, 66, 12, c.glass())
    c.line("M0 200q-8 60 2 116", green, 5)
    c.shape("M-2 262q-42 2-48-34 40-2 48 34M-2 282q44 0 50-36-42 0-50 36", c.matte(green))
    c.oval(0, 148, 32, 16, dark(item.colour, 0.25))
    c.line("M-16 146q16-12 30 0-12 10-20 1", light(item.colour), 3)
    c.shape("M44 148C50 224-30 226-30 190 -20 170 10 152 44 148", c.ball(item.colour))
    c.shape("M-44 148C-52 216 10 224 24 206 14 176-10 156-44 148", c.ball(item.colour))
    c.shine("M-66 270V160q0-40 26-58", 5, 0.8)
    c.bar(314, 192, 22, 8, c.curved(WALNUT))


def teddy_bear(c: Canvas, item: Item) -> None:
    fur, pale = c.ball(item.colour), light(item.colour, 0.6)
    c.shadow(100)
    for _ in c.sides():
        c.dot(54, 92, 25, fur)
        c.dot(54, 92, 13, pale)
        c.tube("M48 214q32 16 38 50", item.colour, 38)
    c.oval(0, 262, 66, 72, fur)
    c.oval(0, 270, 38, 44, pale, 0.6)
    c.oval(0, 142, 68, 60, fur)
    c.oval(0, 162, 27, 22, pale)
    c.line("M-26 136h0M26 136h0M-3 153h6", INK, 10)
    c.line("M0 156v12m-10 2q10 7 20 0", INK, 2)
    c.shape("M0 204l-36-14v32l72-32v32Z", c.matte(NAMED["Burgundy"]))
    for x in (-62, 62):
        c.oval(x, 304, 33, 33, fur)
        c.oval(x, 306, 18, 20, pale)


def tea_set(c: Canvas, item: Item) -> None:
    glaze = c.ball(item.colour)
    c.shadow(130, y=326)
    c.tube("M-50 180C-66 60 66 60 50 180", WALNUT, 9)
    c.shape("M-70 268c-44-10-36-56-66-78l16-6c26 10 26 34 54 36Z", c.matte(item.colour))
    c.oval(0, 240, 88, 76, glaze)
    c.oval(0, 172, 42, 11, c.matte(dark(item.colour, 0.08)))
    c.dot(0, 158, 10, glaze)
    c.shine("M-62 222q8-22 28-32", 6)
    for x in (-84, 92):
        c.shape(f"M{x - 36} 292q2 40 24 44h24q22-4 24-44", c.curved(item.colour))
        c.oval(x, 292, 36, 8, light(item.colour, 0.5))
        c.oval(x, 293, 29, 5, "#c9974a")


def vase(c: Canvas, item: Item) -> None:
    c.shadow(66)
    c.line("M0 176Q-4 110 50 56M8 118q-30-10-58-44M24 88l50 8", WALNUT, 3.5)
    blossom = "M50 56h0M-50 74h0M74 96h0M-24 100h0M30 76h0M52 90h0"
    c.line(blossom, NAMED["Blush"], 17)
    c.line(blossom, NAMED["Burgundy"], 4)
    c.turned("M0 160L32 160L30 174C112 190 108 304 40 330L40 336", c.ball(item.colour))
    c.shine("M-62 234q8-28 30-38", 6)


def pen(c: Canvas, item: Item) -> None:
    c.shadow(120)
    with c.at(-14, 190, 1.1, 40):
        c.turned("M0 72L10 72L15 100L0 140", c.metal(GOLD))
        c.line("M0 102v34", INK, 1.2)
        c.bar(26, 26, 50, 5, c.curved(INK))
        c.bar(-144, 34, 176, 15, c.curved(item.colour))
        c.bar(20, 35, 10, 2, c.metal(GOLD))
        c.box(56, -60, 37, 128, 16, c.curved(item.colour))
        c.box(56, 54, 37, 14, 2, c.metal(GOLD))
        c.tube("M75-44v66", GOLD, 7)


def globe(c: Canvas, item: Item) -> None:
    c.shadow(70)
    c.turned("M0 278L8 278L10 312L62 326L62 336", c.metal(GOLD))
    with c.at(0, 170, 1, 20):
        c.dot(0, 0, 96, c.ball(light(item.colour, 0.2)))
        land = "M-70-50q24-30 52-24l-6 26-22 20 26 22 10 30-22 46-14-50-18-30Z"
        c.shape(land + "M16-66q40-8 64 30l-10 30-16-6-6 44-20 22-6-46-20-16 18-24Z", NAMED["Sand"])
        c.ring(0, 0, 48, 96, light(GOLD), 0.6)
        c.line("M-96 0H96", light(GOLD), 0.6)
        c.tube("M0-98v-12a110 110 0 0 1 0 220v-12", GOLD, 8)


def draw(c: Canvas, item: Item) -> None:
    {
        "Candle": candle,
        "Sculpted candle": sculpted_candle,
        "Tapers": tapers,
        "Reed diffuser": bottle,
        "Room spray": bottle,
        "Mist diffuser": mist_diffuser,
        "Incense": incense,
        "Music box": casket,
        "Jewellery box": casket,
        "Album": picture,
        "Photo frame": picture,
        "Snow globe": under_glass,
        "Preserved flower": under_glass,
        "Teddy bear": teddy_bear,
        "Tea set": tea_set,
        "Vase": vase,
        "Pen": pen,
        "Globe": globe,
    }[item.kind](c, item)
