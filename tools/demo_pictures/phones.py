"""Phones, shown back and front."""

from .canvas import Canvas, rounded
from .colours import INK, STEEL, WHITE, dark, light, mix
from .item import Item

SKIES = (("#f7c9a3", "#c2588a"), ("#bfe3ea", "#3b66ad"), ("#f6e3b0", "#2f8878"), ("#e6cdf2", "#5b4bb0"),
         ("#ffd9a8", "#d8603f"))  # fmt: skip


def screen(c: Canvas, item: Item, x: float, y: float, w: float, h: float, r: int) -> None:
    """A lit display, with one of three wallpapers."""
    pale, deep = item.pick(SKIES)
    deep = mix(deep, item.colour, 0.25)
    scene = item.pick(("hills", "orbs", "waves"))
    with c.inside(rounded(x, y, w, h, r)):
        c.box(x, y, w, h, 0, c.fade(deep, pale) if scene == "hills" else c.fade(dark(deep, 0.55), deep))
        glow = c.fade(pale, deep)
        if scene == "orbs":
            c.dot(x + w * 0.8, y + h * 0.3, max(w, h) * 0.27, glow, 0.75)
            c.dot(x + w * 0.25, y + h * 0.85, max(w, h) * 0.34, glow)
            return
        if scene == "hills":
            c.dot(x + w * 0.66, y + h * 0.46, min(w, h) * 0.14, WHITE, 0.85)
        for step in range(3):
            top = y + h * (0.6 + step * 0.12 if scene == "hills" else 0.36 + step * 0.22)
            rise = h * (0.12 * (-1) ** step if scene == "hills" else 0.24)
            drop = 0 if scene == "hills" else -h * 0.1
            d = f"M{x:g} {top:.0f}q{w / 4:.0f} {-rise:.0f} {w / 2:.0f} {drop:.0f}t{w / 2 + 2:.0f} {drop:.0f}"
            c.shape(f"{d}V{y + h:g}H{x:g}", dark(deep, step * 0.22) if scene == "hills" else glow, 0.85)


def lenses(c: Canvas, places: list[tuple[int, int]], size: float) -> None:
    dots = "".join(f"M{x} {y}h0" for x, y in places)
    for colour, share in ((STEEL, 1), (INK, 0.84), ("#33456e", 0.4)):
        c.line(dots, colour, size * share)
    c.line("".join(f"M{x - 3} {y - 3}h0" for x, y in places), WHITE, size * 0.14, 0.8)


def cameras(c: Canvas, item: Item) -> None:
    """Each brand has its own camera island. The origin is the top left corner of the phone."""
    island, top = c.matte(dark(item.colour, 0.16)), item.named("Pro", "Ultra", "Master", "Flagship")
    if item.kind == "Gaming":
        c.shape("M0 150L128 84v60L0 210Z", INK, 0.25)
        c.line("M2 150L126 85M2 209L126 145", "#ee4f6b" if top else "#4fd6e0", 4)
        c.shape("M12 16h92l-16 38H12Z", INK)
        lenses(c, [(32, 35), (64, 35)], 24)
    elif item.kind == "Rugged":
        c.box(12, 96, 104, 136, 10, c.tile(8, 8, "M0 8L8 0", dark(item.colour, 0.4), 2))
        c.box(22, 18, 84, 62, 14, c.matte(INK))
        lenses(c, [(46, 49), (82, 49)], 28)
    elif item["Brand"] == "Aurelix":
        c.dot(64, 64, 47 if top else 40, c.metal(STEEL))
        c.dot(64, 64, 43 if top else 37, c.matte(INK))
        lenses(c, [(47, 47), (81, 47), (47, 81), (81, 81)] if top else [(47, 64), (81, 64)], 24)
    elif item["Brand"] == "Noviq":
        c.box(8, 24, 112, 42, 21, island)
        lenses(c, [(30, 45), (62, 45), (94, 45)][: 3 if top else 1 if item.named("Go", "Air") else 2], 28)
    elif item["Brand"] == "Zenvara":
        lenses(c, [(28, 30), (28, 64), (28, 98)][: 3 if top else 2], 30)
        c.dot(58, 30, 5, "#fff3d0")
    elif item["Brand"] == "Yunlark":
        c.box(10, 12, 66, 76, 14, island)
        lenses(c, [(31, 32), (31, 68)], 28)
        c.dot(60, 50, 6, "#fff3d0")
    else:
        c.shape("M0 170h128v66q0 20-20 20H20q-20 0-20-20", dark(item.colour), 0.25)
        lenses(c, [(64, 42)], 42)


def slab(c: Canvas, item: Item, w: int, h: int, r: int) -> None:
    c.box(-2, -2, w + 4, h + 4, r + 2, c.metal(item.colour))
    c.box(0.5, 0.5, w - 1, h - 1, r, INK)
    screen(c, item, 4, 4, w - 8, h - 8, r - 3)
    c.dot(w / 2, 14, 3.5, INK)


def draw(c: Canvas, item: Item) -> None:
    colour = item.colour
    r = 12 if item.kind in ("Rugged", "Gaming") or item.named("Ultra") else 20
    c.shadow(126)
    if item.kind == "Flip":
        with c.at(-4, 70):
            slab(c, item, 120, 264, 18)
            c.line("M4 132h112", WHITE, 2, 0.25)
        c.box(-128, 200, 122, 136, 18, dark(colour, 0.25))
        c.box(-132, 200, 120, 136, 18, c.matte(colour))
        c.box(-124, 208, 104, 70, 12, c.matte(INK))
        lenses(c, [(-104, 228), (-104, 258)], 24)
        c.ring(-54, 243, 18, 18, light(colour), 4)
        return
    wide = item.kind == "Foldable"
    with c.standing(0, 0.9 if item.named("Mini") else 1 if wide else 1.04):
        with c.at(-146 if wide else -120, 68):
            if item.kind == "Rugged":
                c.box(-6, -6, 140, 270, 18, INK)
            c.box(-2, -2, 132, 262, r + 2, dark(colour, 0.22))
            c.box(0, 0, 128, 258, r, c.matte(colour))
            c.shape("M128 60v70L30 258H20q-20 0-20-20Z", WHITE, 0.07)
            cameras(c, item)
        with c.at(-68 if wide else -4, 98 if wide else 80):
            slab(c, item, 214 if wide else 124, 236 if wide else 254, 12 if wide else r)
            if wide:
                c.line("M107 22V230", WHITE, 2, 0.2)
