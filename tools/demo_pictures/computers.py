"""Laptops, mice and keyboards."""

from .canvas import Canvas, mirrored
from .colours import INK, NAMED, PAPER, STEEL, brightness, dark, light, mix
from .item import Item
from .phones import screen

NEON = ("#4fd6e0", "#a77bf3", "#ee4f6b")


def laptop(c: Canvas, item: Item) -> None:
    colour = item.colour
    with c.at(0, 210, min(1.04, 0.55 + float(item["Screen size (in)"]) * 0.029)):
        c.shadow(150, y=108)
        if item.kind == "Convertible":
            c.shape("M110-96l54 196h-44Z", dark(colour, 0.3))
            c.box(-152, -100, 280, 206, 12, c.matte(colour))
            c.box(-148, -96, 272, 198, 9, INK)
            screen(c, item, -140, -88, 256, 178, 3)
            c.tube("M20 126l130-8", STEEL, 7)
            return
        edge = 9 if item.kind in ("Business", "Everyday", "Detachable") else 5
        if item.kind == "Detachable":
            c.shape("M120-40l44 98h-50Z", dark(colour))
        c.bar(-124, 268, 178, 10, c.matte(colour))
        c.bar(-121, 262, 173, 8, INK)
        screen(c, item, -131 + edge, -121 + edge, 262 - 2 * edge, 164 - edge, 4)
        thick = {"Gaming": 14, "Ultrabook": 6, "Detachable": 4}.get(item.kind, 9)
        c.turned(f"M0 96L170 96Q172 {98 + thick} 158 {98 + thick}", dark(colour, 0.25))
        c.turned("M0 52L134 52L170 95Q171 99 164 99", c.fade(dark(colour, 0.08), light(colour, 0.3)))
        keys = item.pick(NEON) if item.kind == "Gaming" else dark(colour, 0.65)
        for row in range(4):
            half = 116 + row * 4.5
            c.line(f"M{-half:g} {58 + row * 6}h{2 * half:g}", keys, 3.6, dash=f"{(2 * half - 91) / 14:.2f} 7")
        c.turned("M0 82L38 82L42 95", dark(colour), 0.3)
        if item.kind == "Gaming":
            c.line("M-150 107h300", keys, 2.5)


def mouse(c: Canvas, item: Item) -> None:
    colour = item.colour
    seam = dark(colour, 0.5)
    if item.kind == "Vertical":
        c.shadow(112, y=312)
        c.shape("M-116 300C-100 220-30 96 22 96c56 0 104 150 94 200q-4 16-40 16H-96q-22 0-20-12", c.ball(colour))
        c.shape("M-70 300C-20 270-10 160 24 124c34 50 56 140 42 176Z", c.matte(dark(colour, 0.3)))
        c.tube("M-84 296C-30 262-24 150 22 104", STEEL, 5)
        c.line("M28 160l6 20m4 14 5 20", STEEL, 8)
        c.line("M-14 116C-50 150-74 210-88 250M-68 194l30 14", seam, 1.8, 0.7)
        c.tube("M-26 146l-14 24", dark(STEEL, 0.4), 11)
        return
    outline = {
        "Portable": mirrored("M0 -112C50 -112 68 -84 68 -40L68 40C68 84 50 112 0 112"),
        "Everyday": mirrored("M0 -118C48 -118 64 -80 68 -20C76 70 54 118 0 118"),
        "Gaming": mirrored("M0 -112L16 -126L54 -108Q68 -60 62 -10C84 70 56 124 0 124"),
    }.get(item.kind, "M4-122C56-122 72-70 74 0c4 80-24 122-70 122-50 0-104-40-104-90 0-36 38-50 42-88 4-44 22-66 62-66")
    with c.at(0, 204, 1.05, item.pick((-20, 16, 24))):
        c.oval(12, 16, 108, 150, c.haze(dark(c.backdrop, 0.75)), 0.6)
        if item["Connection"] == "Wired":
            c.line("M0-112c0-50 60-20 70-60s40-40 60-60", INK, 5)
        with c.at(3, 6):
            c.shape(outline, dark(colour, 0.4))
        c.shape(outline, c.ball(colour))
        c.shine("M-42-78q-10 24-10 50", 5, 0.3)
        if item.named("Touch"):
            return
        c.line("M0-111V-14M-60-20Q0-6 64-20", seam, 1.8, 0.7)
        c.bar(-92, 20, 50, 10, seam)
        c.bar(-88, 13, 42, 6, c.metal(STEEL))
        if item.kind == "Gaming":
            c.bar(14, 76, 78, 30, c.tile(13, 22, "M3 5h.1M9.5 16h.1", seam, 6), 0.45)
            c.line("M-53-4q-12 56 4 88M53-4q12 56-4 88M0-80v26", item.pick(NEON), 3.5)
        elif item.kind == "Trackball":
            c.dot(-56, 22, 38, seam)
            c.dot(-56, 22, 33, c.ball(NAMED["Red"]))
        elif item.kind == "Ergonomic":
            c.shape("M-58-30C-36 20-50 70-30 114c-60-24-92-84-52-118Z", seam, 0.35)
            c.line("M-54-14l4 16m2 12v16", STEEL, 6)


def keyboard(c: Canvas, item: Item) -> None:
    colour = item.colour
    columns, rows = {"Mini": (11, 4), "Compact": (12, 5), "Tenkeyless": (14, 5), "Full-size": (17, 5)}[item["Layout"]]
    cap = mix(PAPER, colour, 0.15) if brightness(colour) > 0.4 or item.kind == "Mechanical" else light(colour, 0.2)
    halves = [(-84, 10, 6), (84, -10, 6)] if item.kind == "Ergonomic" else [(0, -14, columns)]
    for x, turn, count in halves:
        w, h = count * 24, (rows + 1) * 24
        with c.at(x, 200, min(1, 322 / (w + 20)), turn), c.at(-w / 2, -h / 2):
            r = 22 if item.kind == "Retro" else 10
            c.box(-6, 2, w + 22, h + 28, r + 6, INK, 0.08)
            c.box(-10, -6, w + 20, h + (19 if item.kind == "Slim" else 26), r, dark(colour, 0.3))
            c.box(-10, -10, w + 20, h + 20, r, c.matte(colour))
            if item.kind == "Gaming":
                c.box(0, 0, w, h, 4, c.fade(NEON[0], NEON[2]))
            retro = item.kind == "Retro"
            key = "M12 12h.1" if retro else "M9 7h6q2 0 2 2v6q0 2-2 2H9q-2 0-2-2V9q0-2 2-2"
            for shift, paint in ((2, dark(cap, 0.35)), (0, cap)):
                with c.at(0, shift):
                    c.box(0, 0, w, h - 24, 0, c.tile(24, 24, key, paint, 20 if retro else 10.5))
                    c.box(2, h - 22, w / 4 - 4, 20, 6, paint)
                    c.box(w / 4 + 2, h - 22, w / 2 - 4, 20, 6, paint)
                    c.box(w * 0.75 + 2, h - 22, w / 4 - 4, 20, 6, paint)
            c.box(
                0, 0, w, h - 24, 0, c.tile(24, 24, "M11 11h2", dark(cap, 0.4) if brightness(cap) > 0.5 else STEEL, 2.5)
            )
            if item.kind not in ("Slim", "Gaming"):
                accent = NAMED[item.pick(("Terracotta", "Mustard"))]
                c.box(1.5, 1.5, 21, 21, 10 if retro else 6, accent)
                c.box(w - 46.5, 49.5, 45, 21, 10 if retro else 6, accent)
