"""Jewellery and watches."""

from .canvas import Canvas
from .colours import INK, NAMED, PAPER, WHITE, dark, light, mix
from .item import Item

STONES = {
    "Pearl": "#f6ede4", "Moonstone": "#c5d8f2", "Diamond": "#dcebf7", "Crystal": "#e6d5f3", "Ruby": "#c21f45",
    "Emerald": "#1f9468", "Sapphire": "#2a4cae", "Jade": "#7dbb98", "Onyx": "#24242a", "Amethyst": "#9062c4",
}  # fmt: skip
VELVETS = ("#3f5a52", "#3b4663", "#6b4450", "#56565f", "#5f7278")
HEART = "M0 26C-44-4-22-36 0-16 22-36 44-4 0 26"
DROP = "M0-30C10-14 20-2 20 10a20 20 0 0 1-40 0C-20-2-10-14 0-30"
STAR = "M0-22l6 15 16 1-12 10 4 16-14-9-14 9 4-16-12-10 16-1Z"


def sparkle(c: Canvas, x: float, y: float) -> None:
    c.shape(f"M{x} {y - 13}q1 12 13 13-12 1-13 13-1-12-13-13 12-1 13-13", WHITE)


def stone(c: Canvas, item: Item, x: float, y: float, r: float) -> None:
    gem = item["Gemstone"]
    colour = STONES[gem]
    with c.at(x, y, r / 20):
        if gem == "Jade":
            c.ring(0, 0, 13, 13, c.matte(colour), 15)
            c.shine("M-14-4q2-8 10-10", 2.5)
        elif gem in ("Ruby", "Amethyst"):
            d = HEART if gem == "Ruby" else DROP
            c.line(d, item.colour, 5)
            c.shape(d, c.ball(colour))
            c.shape("M0-10l12 12L0 18-12 2Z", WHITE, 0.25)
        elif gem in ("Pearl", "Moonstone", "Onyx"):
            c.dot(0, 0, 20, c.ball(colour))
            c.oval(-7, -8, 5, 3.5, WHITE, 0.7)
        else:
            c.dot(0, 0, 22, c.metal(item.colour))
            c.shape("M0-20l14 6 6 14-6 14-14 6-14-6-6-14 6-14Z", c.ball(colour))
            c.line("M0-20L20 0 0 20-20 0ZM-14-14h28v28h-28Z", WHITE, 0.9, 0.65)


def beads(c: Canvas, d: str, colour: str, size: float) -> None:
    dash = f"0 {size:g}"
    c.line(d, dark(colour, 0.22), size, dash=dash)
    with c.at(-size / 14, -size / 14):
        c.line(d, colour, size * 0.76, dash=dash)
    with c.at(-size / 6, -size / 6):
        c.line(d, WHITE, size * 0.26, 0.9, dash)


def necklace(c: Canvas, item: Item) -> None:
    velvet = item.pick(VELVETS)
    c.shadow(84, y=346)
    c.turned("M0 54L38 54C38 110 60 122 122 142Q134 148 130 164C116 240 76 290 66 346", c.curved(velvet))
    c.oval(0, 54, 38, 8, light(velvet))
    chain = "M-44 102C-78 170-34 218 0 232 34 218 78 170 44 102"
    if item.named("Strand", "Riviera"):
        pearls = item.named("Strand")
        loop = "M-46 104C-104 190-50 256 0 256S104 190 46 104"
        if not pearls:
            c.line(loop, item.colour, 22, dash="0 18")
        beads(c, loop, STONES[item["Gemstone"]], 15 if pearls else 18)
        if not pearls:
            stone(c, item, 0, 280, 20)
            sparkle(c, 58, 226)
        return
    c.line(chain, item.colour, 1.4)
    c.line(chain, light(item.colour), 3.2, dash="1 5")
    c.ring(0, 236, 3.5, 6, item.colour, 3)
    if item.named("Crescent"):
        c.shape("M2 240a25 25 0 1 0 22 34 20 20 0 0 1-22-34", c.metal(item.colour))
        stone(c, item, 10, 258, 11)
    else:
        r = 24 if item.named("Jade", "Heart") else 17
        stone(c, item, 0, 240 + r * (0.7 if item.named("Heart") else 1), r)
    sparkle(c, 30, 240)


def earrings(c: Canvas, item: Item) -> None:
    c.shadow(124, y=340)
    c.turned("M0 52C84 52 134 100 134 180L134 332Q134 340 126 340", c.matte(item.pick(VELVETS[:3])))
    for x in (-60, 60):
        with c.at(x, 30 if item.kind != "Hoops" else 38, 0.86):
            if item.kind == "Hoops":
                c.line("M-22 136q22-14 44 0", dark(item.colour), 3)
                c.line("M-22 136a54 72 0 1 0 44 0", c.metal(item.colour), 15)
                c.shine("M-46 170q-12 34 0 68", 3, 0.8)
            elif item.kind == "Cufflinks":
                c.tube("M0 230l24 60", item.colour, 12)
                c.tube("M-6 306l60-24", item.colour, 16)
                c.dot(-4, 196, 54, c.metal(item.colour))
                stone(c, item, -4, 196, 45)
            elif item.named("Starlight"):
                c.tube("M0 214l44-56", item.colour, 6)
                stone(c, item, 0, 214, 38)
                sparkle(c, -24, 186)
            elif item.named("Chandelier"):
                c.line("M0 100v50M-42 200q0-50 42-50t42 50Z", item.colour, 4)
                beads(c, "M-40 206v58M-20 206v74M0 206v90M20 206v74M40 206v58", STONES["Crystal"], 14)
                stone(c, item, 0, 104, 18)
            else:
                c.tube("M0 196V124c0-40 40-40 40-4v24", item.colour, 4.5)
                c.dot(0, 192, 9, c.ball(item.colour))
                stone(c, item, 0, 240 if item.named("Drop") else 232, 35)


def plinth(c: Canvas, item: Item) -> None:
    velvet = item.pick(VELVETS)
    c.shadow(128, y=330)
    c.shape("M-140 264v40a140 38 0 0 0 280 0v-40", c.curved(dark(velvet, 0.1)))
    c.oval(0, 264, 140, 38, c.matte(light(velvet)))
    c.oval(4, 266, 90, 18, c.haze(INK), 0.5)


def band(c: Canvas, item: Item) -> None:
    colour = item.colour
    plinth(c, item)
    if item.kind == "Ring":
        width = 14 if item["Gemstone"] else 24
        c.ring(6, 190, 66, 68, dark(colour, 0.3), width)
        c.ring(-2, 190, 66, 68, c.metal(colour), width)
        if item["Gemstone"]:
            c.turned("M0 100L30 100L18 130", c.metal(colour))
            stone(c, item, 0, 96, 38 if item.named("Empress") else 28)
            sparkle(c, 34, 72)
        else:
            c.line("M-2 122a66 68 0 1 0 1 0", WHITE, 13, 0.3, "1 20")
        return
    loop = "M0 84a100 88 0 1 0 1 0"
    if item.kind == "Bangle":
        c.ring(
            0, 168, 98, 86, c.metal(colour) if not item["Gemstone"] else c.matte(colour), 9 + 17 * item.named("Jade")
        )
        c.shine("M-92 138q16-42 62-52", 4, 0.7)
    elif item.named("Line"):
        c.line(loop, dark(colour), 19, dash="0 16")
        beads(c, loop, STONES["Diamond"], 16)
        sparkle(c, 78, 110)
    elif item.named("Woven"):
        c.line(loop, c.metal(colour), 22)
        c.line(loop, c.tile(8, 8, "M0 0l8 8M0 8l8-8", dark(colour, 0.4), 1.2), 20)
    else:
        beads(c, loop, colour, 9)
        charms = [(0, 268, STAR, colour)]
        if item.named("Charm"):
            charms += [(-66, 252, HEART, NAMED["Red"]), (66, 254, DROP, NAMED["Sky blue"])]
        for x, y, d, paint in charms:
            with c.at(x, y, 1.2 if d == STAR else 0.8):
                c.shape(d, c.ball(paint))


def brooch(c: Canvas, item: Item) -> None:
    c.shadow(80)
    if item.named("Daisy"):
        for turn in range(0, 360, 36):
            with c.at(0, 190, 1, turn):
                c.oval(0, -64, 21, 48, item.colour)
                c.oval(0, -64, 17, 44, c.ball(PAPER))
        c.dot(0, 190, 32, c.ball(item.colour))
        return
    with c.at(-10, 240, 1.1, 18):
        c.tube("M0-6q4 40-12 74", item.colour, 7)
        c.turned("M0 -96L12 -136C60 -144 104 -110 116 -62C60 -50 14 -40 2 8", c.metal(item.colour))
        veins = "".join(
            f"M0-8Q{x * 0.2:.0f}-56 {x} {-132 + x * x / 190:.0f}" for x in (-100, -78, -52, -24, 24, 52, 78, 100)
        )
        c.line(veins, dark(item.colour, 0.4), 1.3, 0.6)


def watch(c: Canvas, item: Item) -> None:
    small = item.named("Petite")
    r, strap = (50, NAMED["Blush"]) if small else (72, NAMED["Brown"])
    c.shadow(60, y=352)
    c.bar(48, r * 0.95, 302, 18, c.fade(light(strap), dark(strap)))
    c.line(f"M{-r * 0.36:g} 62V336M{r * 0.36:g} 62V336", PAPER, 1.2, 0.6, "4 5")
    c.box(r - 4, 190, 14, 18, 4, c.metal(item.colour))
    c.dot(0, 199, r, c.metal(item.colour))
    c.dot(0, 199, r - 8, c.matte(PAPER if small else mix(NAMED["Navy"], INK, 0.2)))
    marks = r - 18
    c.line(f"M0 {199 - marks}a{marks} {marks} 0 1 0 .1 0", item.colour, 5, dash=f"0 {marks * 0.5236:.2f}")
    c.line(f"M{-r * 0.36:g} {199 - r * 0.26:g}L0 199l{r * 0.5:g} {-r * 0.36:g}", item.colour, 3.5)


def draw(c: Canvas, item: Item) -> None:
    {
        "Necklace": necklace,
        "Earrings": earrings,
        "Hoops": earrings,
        "Cufflinks": earrings,
        "Brooch": brooch,
        "Watch": watch,
    }.get(item.kind, band)(c, item)
