"""The palette, and how to lighten and darken it."""

NAMED = {
    "Amber": "#b8722c", "Black": "#2c2d32", "Blush": "#e8b4b0", "Brown": "#7d4f33", "Burgundy": "#7c2c3c",
    "Camel": "#c0935f", "Champagne": "#dcc5a0", "Copper": "#c47b52", "Cream": "#f0e4cc", "Forest green": "#33594a",
    "Gold": "#d9ae55", "Graphite": "#52565e", "Grey": "#a0a2a6", "Jade green": "#8fbca4", "Lavender": "#b7a6d6",
    "Mint": "#a6d6c3", "Mustard": "#dba93c", "Navy": "#2e4068", "Oak": "#d2a972", "Olive": "#72784a",
    "Orange": "#ea8238", "Red": "#c43d38", "Rose gold": "#dea28c", "Sage": "#9db197", "Sand": "#d6c2a2",
    "Silver": "#c3c8cf", "Sky blue": "#93b9d8", "Terracotta": "#c56d4c", "Walnut": "#80553a", "White": "#f5f4f1",
}  # fmt: skip

WHITE = "#ffffff"
INK = "#222329"
PAPER = "#faf5ea"
COFFEE = "#4a2a1a"
LEAF = "#5f8a5c"
GLOW = "#ffe3a1"
STEEL = NAMED["Silver"]
GOLD = NAMED["Gold"]
OAK = NAMED["Oak"]
WALNUT = NAMED["Walnut"]


def channels(colour: str) -> bytes:
    return bytes.fromhex(colour[1:])


def mix(colour: str, other: str, share: float) -> str:
    pairs = zip(channels(colour), channels(other), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def brightness(colour: str) -> float:
    red, green, blue = channels(colour)
    return (0.3 * red + 0.59 * green + 0.11 * blue) / 255


def light(colour: str, share: float = 0.25) -> str:
    """Dark colours take less white, or they would turn grey."""
    return mix(colour, WHITE, share * min(1, 0.4 + brightness(colour)))


def dark(colour: str, share: float = 0.25) -> str:
    return mix(colour, "#1a1214", share)


def contrast(colour: str) -> str:
    """A colour for trim and print that shows on this one."""
    return NAMED["Navy"] if brightness(colour) > 0.8 else PAPER
