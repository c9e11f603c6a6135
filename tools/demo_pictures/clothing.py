"""Dresses and sweaters, on a hanger."""

from .canvas import Canvas, mirrored
from .colours import GOLD, OAK, PAPER, STEEL, WALNUT, contrast, dark, light
from .item import Item


def cloth(c: Canvas, item: Item, d: str) -> None:
    colour, ink = item.colour, contrast(item.colour)
    c.shape(d, c.metal(colour) if item.named("Slip") else c.fabric(colour))
    prints = {
        "Striped": (40, 16, "M0 8h40", ink, 4),
        "Polka dot": (22, 22, "M5 5h.1M16 16h.1", ink, 5),
        "Floral": (34, 34, "M8 4h.1M12 7h.1M10.5 12h.1M5.5 12h.1M4 7h.1M25 24h.1M28 27h.1", ink, 3.5),
        "Cable": (26, 20, "M6 0c0 10 12 10 12 20M18 0q0 5-4 8M6 20q0-5 4-8M25 0v20", dark(colour, 0.25), 2),
    }
    if item["Pattern"] in prints:
        c.shape(d, c.tile(*prints[item["Pattern"]]), 0.85)
    elif item.kind == "Knit dress" or item.category == "Sweaters":
        c.shape(d, c.tile(5, 20, "M2 0v20", dark(colour, 0.4), 1), 0.16)


def hanger(c: Canvas, y: int, reach: int) -> None:
    c.line(f"M0 {y}v-12c14-4 12-20 0-20q-9 0-10 9", dark(GOLD, 0.1), 2.5)
    c.tube(f"M{-reach} {y + 18}L0 {y}l{reach} 18", OAK, 8)


def dress(c: Canvas, item: Item) -> None:
    colour, kind = item.colour, item.kind
    fold = dark(colour, 0.4)
    hem = {"Short": 292, "Midi": 326, "Maxi": 350}[item["Dress length"]]
    waist, flare = {"Shift dress": (42, 62), "Knit dress": (35, 50), "Slip dress": (31, 62), "Shirt dress": (34, 78),
                    "Wrap dress": (30, 86)}.get(kind, (29, 106))  # fmt: skip
    c.shadow(flare, y=368)
    hanger(c, 60, 32)
    sleeve = {
        "Short sleeve": "M44 72Q66 82 80 122L52 134 38 110Z",
        "Long sleeve": "M44 72C72 82 78 160 88 224l-19 4L40 116Z",
    }.get(item["Sleeves"])
    if sleeve:
        for _ in c.sides():
            cloth(c, item, sleeve)
    if kind in ("Slip dress", "Sundress"):
        c.line("M-28 68v36M28 68v36", dark(colour, 0.1), 3 if kind == "Slip dress" else 8)
        top = "M0 116L28 98L42 118"
    else:
        top = ("M0 122L22 66" if kind == "Wrap dress" else "M0 86Q18 86 22 66") + "L46 73Q40 100 43 118"
    hip = waist + (22 if kind != "Shift dress" else 6)
    skirt = f"Q{waist + 2} 150 {waist} 166C{hip} 200 {flare - 12} {hem - 70} {flare} {hem - 8}"
    cloth(c, item, mirrored(f"{top}{skirt}Q{flare // 2} {hem + 4} 0 {hem + 2}"))
    spread = (-0.8, -0.6, -0.4, -0.2, 0, 0.2, 0.4, 0.6, 0.8) if item.named("Pleated") else (-0.6, -0.12, 0.45)
    if kind not in ("Knit dress", "Shift dress"):
        pleats = (f"M{s * waist:.0f} 176L{s * flare - 4:.0f} {hem - 2}h{7 if len(spread) > 3 else 13}Z" for s in spread)
        c.shape("".join(pleats), fold, 0.2)
    if kind == "Sundress":
        c.line(f"M-62 232q62 16 124 0M-86 {hem - 50}q86 18 172 0", fold, 1.5, 0.35)
    if kind == "Shirt dress":
        c.line(f"M0 92V{hem - 10}", fold, 4.5, 0.7, "0 24")
        c.shape("M0 90l-18-28-10 10 10 28ZM0 90l18-28 10 10-10 28Z", light(colour, 0.3))
    if kind == "Wrap dress":
        c.line(f"M0 122l-26 42Q10 240 44 {hem - 2}", fold, 1.6, 0.6)
    if kind == "Knit dress":
        c.bar(56, 46, 30, 8, c.fabric(dark(colour, 0.08)))
    if kind in ("Shirt dress", "Wrap dress", "A-line dress", "Sundress"):
        c.bar(160, waist * 2 + 3, 11, 3, dark(colour, 0.18))
    if kind in ("Shirt dress", "Wrap dress"):
        c.line("M-14 166c-26-20-26 12 0 0 24-20 24 12 0 0l-10 44m10-44 8 36", dark(colour, 0.24), 4.5)


def sweater(c: Canvas, item: Item) -> None:
    colour, kind = item.colour, item.kind
    rib, w = dark(colour, 0.12), {"Relaxed": 84, "Slim": 68}.get(item["Fit"], 76)
    c.shadow(104, y=354)
    c.shape("M-30 88h60L0 156Z", dark(colour, 0.4))
    hanger(c, 82, 40)
    for _ in c.sides():
        c.shape(f"M{w + 25} 290l28-4 1 26-25 3Z", rib)
        cloth(c, item, f"M{w - 6} 100C{w + 40} 116 {w + 52} 220 {w + 55} 290l-33 5L{w - 10} 168Z")
    deep = kind in ("V-neck", "Cardigan")
    neck = "M0 146L30 86" if deep else "M0 110Q24 110 30 86"
    cloth(c, item, mirrored(f"{neck}L{w - 2} 101Q{w - 6} 140 {w} 176Q{w + 4} 260 {w - 2} 304"))
    for _ in c.sides():
        c.shape(f"M{w} 172q2 70-22 124l20 4q6-60 2-128M{w + 8} 196q18 14 34 10-18 12-34-10", dark(colour, 0.5), 0.18)
    c.bar(300, 2 * w - 8, 22, 5, rib)
    c.bar(300, 2 * w - 8, 22, 5, c.tile(5, 22, "M2 0v22", dark(colour, 0.35), 1.2))
    if item["Pattern"] == "Fair Isle":
        c.bar(
            144,
            2 * w - 6,
            48,
            0,
            c.tile(24, 48, "M0 6l6-4 6 4 6-4 6 4M12 16v16M5 20l14 8M5 28l14-8M0 42l6 4 6-4 6 4 6-4", PAPER, 2),
        )
    c.line("M-30 88L0 146 30 88" if deep else "M-30 88c6 30 54 30 60 0", rib, 9)
    if kind == "Roll neck":
        c.bar(66, 68, 48, 13, c.fabric(colour))
        c.bar(68, 62, 44, 12, c.tile(5, 22, "M2 0v22", dark(colour, 0.35), 1.2), 0.6)
    elif kind == "Half-zip":
        c.shape("M0 126L-28 72l-14 28ZM0 126l28-54 14 28Z", c.matte(colour))
        c.line("M-26 78L0 126l26-48M0 126v48", STEEL, 2.5)
        c.line("M0 130v10", STEEL, 7)
    elif kind == "Cardigan":
        c.line("M0 146V317", rib, 13)
        c.line("M0 162V310", item.pick((WALNUT, PAPER)), 8, dash="0 34")
        c.line("M-60 244h36M24 244h36", rib, 8)
