"""Lamps and chairs."""

from .canvas import Canvas
from .colours import GLOW, GOLD, INK, OAK, PAPER, STEEL, WALNUT, WHITE, dark, light
from .item import Item


def table_lamp(c: Canvas, item: Item) -> None:
    colour = item.colour
    c.shadow(66)
    c.glow(0, 190, 170)
    if item.named("Mushroom"):
        c.turned("M0 190L26 190C26 260 56 300 52 324Q50 336 36 336", c.curved(colour))
        c.oval(0, 196, 108, 14, GLOW)
        c.turned("M0 88C70 88 112 140 110 196Q60 184 0 184", c.ball(colour))
        c.shine("M-78 150q18-34 52-44", 6)
    elif item.named("Globe"):
        c.turned("M0 260L34 260L58 336", c.metal(colour))
        c.dot(0, 184, 90, c.ball("#fff0c8"))
    else:
        c.bar(180, 14, 40, 0, c.metal(GOLD))
        c.turned("M0 210L18 210C80 240 72 316 36 336", c.ball(colour))
        c.turned("M0 72L50 72L102 190", c.fade(PAPER, GLOW))
        c.line("".join(f"M{i * 10} 73L{i * 20} 189" for i in range(-4, 5)), OAK, 1.5, 0.5)


def desk_lamp(c: Canvas, item: Item) -> None:
    colour = item.colour
    c.shadow(64, 60)
    c.glow(-56, 210, 120)
    if item.named("LED"):
        c.line("M-116 116H40", GLOW, 8)
        c.tube("M64 324V108H-124", colour, 13)
        c.dot(64, 108, 11, c.metal(STEEL))
    else:
        c.tube("M56 324l52-124L0 96", colour, 8)
        c.line("M48 310l46-108L-2 110", STEEL, 3)
        c.dot(104, 200, 11, c.ball(GOLD))
        with c.at(-22, 94, 1, 32):
            c.dot(0, 82, 20, "#fff3cf")
            c.turned("M0 -14Q20 -14 20 6L20 22Q58 38 60 82", c.curved(colour))
    c.box(4, 320, 116, 16, 8, c.curved(colour))


def floor_lamp(c: Canvas, item: Item) -> None:
    if item.named("Arc"):
        c.shadow(44, 90, 350)
        c.glow(-76, 166, 100)
        c.tube("M90 326V170C90 20-76 20-76 104", item.colour, 5)
        c.dot(-76, 146, 16, "#fff3cf")
        c.shape("M-124 146a48 46 0 0 1 96 0Z", c.ball(item.colour))
        c.box(56, 320, 68, 30, 4, c.curved(PAPER))
        return
    c.shadow(70, y=350)
    c.glow(0, 116, 130)
    c.tube("M-4 140L-62 348M4 140L62 348M0 140l4 196", OAK, 7)
    c.turned("M0 52L56 52L66 142", c.fade(item.colour, GLOW))
    c.line("M-56 52H56M-66 142H66", dark(item.colour, 0.15), 2.5)


def pendant_lamp(c: Canvas, item: Item) -> None:
    c.glow(0, 250, 150)
    c.line("M0 0v130", INK, 3)
    if item.named("Paper"):
        c.oval(0, 206, 118, 98, c.ball("#fcefd0"))
        ribs = ((-72, 78), (-48, 102), (-24, 114), (0, 118), (24, 114), (48, 102), (70, 80))
        c.line("".join(f"M{-w} {206 + y}q{w} 16 {2 * w} 0" for y, w in ribs), OAK, 1.4, 0.55)
        c.bar(104, 44, 9, 3, WALNUT)
        return
    c.bar(108, 30, 36, 6, c.curved(OAK))
    c.turned("M0 138C80 138 122 190 126 246", c.ball(item.colour))
    c.oval(0, 246, 126, 17, GLOW)
    c.dot(0, 250, 21, WHITE)


def lantern(c: Canvas, item: Item) -> None:
    c.shadow(68)
    c.glow(0, 230, 150)
    c.tube("M-52 156C-70 40 70 40 52 156", GOLD, 6)
    c.bar(164, 112, 130, 22, c.ball("#ffedbd"))
    c.turned("M0 132Q56 132 72 174", c.curved(item.colour))
    c.bar(282, 128, 54, 12, c.curved(item.colour))
    c.dot(0, 309, 10, c.ball(GOLD))


def swivel_chair(c: Canvas, item: Item) -> None:
    colour = item.colour
    frame = STEEL if item.named("Leather", "Task") else INK
    c.shadow(92, y=352)
    c.line("M-84 344h0M84 344h0M-36 352h0M40 352h0", INK, 16)
    c.tube("M-84 332L0 314l84 18M-36 341L0 314l40 27M0 314V170", frame, 10)
    c.tube("M-60 250q-26 0-26-54M60 250q26 0 26-54", frame, 7)
    c.line("M-98 194h24M74 194h24", INK, 11)
    if item.kind == "Gaming chair":
        c.turned("M0 42L28 42Q42 44 42 84Q76 96 68 130L56 170L64 236", c.curved(INK))
        c.line("M-34 92q-26 10-20 40l12 40-6 56M34 92q26 10 20 40l-12 40 6 56", colour, 11)
        c.bar(68, 52, 26, 12, c.matte(colour))
    else:
        top = 112 if item.named("Task") else 82
        back = f"M0 {top}L42 {top}Q66 {top} 64 {top + 30}L56 200Q54 220 32 220"
        c.turned(back, c.curved(colour))
        ribs = (140, 20, "M0 10h140") if item.named("Leather") else (5, 5, "M0 0l5 5")
        c.turned(back, c.tile(*ribs, dark(colour, 0.5), 1.3), 0.5)
        if item.named("Ergonomic"):
            c.line("M0 70v12M-44 184q44 12 88 0", INK, 10, 0.8)
            c.bar(44, 76, 30, 14, c.matte(colour))
    c.turned("M0 228L54 228Q78 236 78 254Q78 268 56 268", c.fade(light(colour), dark(colour, 0.2)))


def armchair(c: Canvas, item: Item) -> None:
    colour, r = item.colour, 84 if item.named("Cocoon") else 30
    c.shadow(118)
    c.tube("M-84 286l-12 48M84 286l12 48", WALNUT, 11)
    c.bar(92, 208, 190, r, c.matte(dark(colour, 0.06)))
    if r < 40:
        c.line("M-46 136h93M-46 176h93", dark(colour, 0.35), 6, dash="0 46")
    c.bar(254, 224, 42, 16, c.matte(dark(colour, 0.15)))
    c.bar(220, 176, 50, 20, c.fade(light(colour, 0.35), dark(colour, 0.08)))
    for _ in c.sides():
        c.box(80, 176, 48, 118, 24, c.ball(colour))


def wooden_chair(c: Canvas, item: Item) -> None:
    colour = item.colour
    c.shadow(90, y=344)
    if item.kind == "Stool":
        c.tube("M-24 120l-14 208M24 120l14 208", dark(colour), 9)
        c.tube("M-44 120L-72 342M44 120L72 342M-62 266H62", colour, 11)
        c.turned("M0 100Q50 100 78 88Q86 126 50 128", c.matte(colour))
    elif item.kind == "Rocking chair":
        c.tube("M-124 306Q0 368 124 312M-50 236l-16 90M62 236l14 90M-92 72l40 168H78M-66 180H62v56", OAK, 11)
        c.tube("M-72 86l34 128", colour, 30)
        c.tube("M-30 222H72", colour, 26)
        c.tube("M-66 178H74", OAK, 12)
    elif item.named("Shell"):
        c.tube("M-30 240l-16 88M30 240l16 88M-48 240L-76 342M48 240L76 342", OAK, 9)
        c.line("M-52 254L64 298M52 254L-64 298", INK, 2)
        c.turned("M0 78C50 78 68 90 68 130C68 180 66 190 86 224Q92 250 50 250", c.ball(colour))
        c.oval(0, 222, 72, 19, c.fade(dark(colour, 0.16), light(colour)))
    else:
        c.tube("M-38 230l-12 98M38 230l12 98", dark(colour, 0.15), 8)
        c.tube("".join(f"M{i * 20} 216L{i * 27} 84" for i in range(-2, 3)), colour, 6)
        c.tube("M-56 230L-76 342M56 230L76 342M-66 292H66", colour, 10)
        c.turned("M0 62Q44 62 72 72L70 98Q40 88 0 88", c.matte(colour))
        c.turned("M0 210L58 210L80 230Q80 242 66 242", c.matte(colour))


def draw(c: Canvas, item: Item) -> None:
    {
        "Table lamp": table_lamp,
        "Desk lamp": desk_lamp,
        "Floor lamp": floor_lamp,
        "Pendant lamp": pendant_lamp,
        "Lantern": lantern,
        "Office chair": swivel_chair,
        "Gaming chair": swivel_chair,
        "Armchair": armchair,
    }.get(item.kind, wooden_chair)(c, item)
