"""Redraw every picture that the demo catalog names, and delete those that it no longer does."""

import csv
from collections.abc import Callable
from pathlib import Path

from . import audio, clothing, coffee, computers, food, gifts, home, jewellery, kettles, pets, phones, shoes
from .canvas import Canvas
from .item import Item

DEMO = Path(__file__).resolve().parents[2] / "shop" / "demo"

DRAWINGS: dict[str, Callable[[Canvas, Item], None]] = {
    "Coffee machines": coffee.draw,
    "Kettles": kettles.draw,
    "Phones": phones.draw,
    "Laptops": computers.laptop,
    "Mice": computers.mouse,
    "Keyboards": computers.keyboard,
    "Headphones": audio.draw,
    "Jewellery": jewellery.draw,
    "Home fragrance": gifts.draw,
    "Keepsakes": gifts.draw,
    "Cat supplies": pets.draw,
    "Dog supplies": pets.draw,
    "Coffee beans": food.beans,
    "Snacks": food.snack,
    "Chocolate": food.chocolate,
    "Drinks": food.drink,
    "Dresses": clothing.dress,
    "Sweaters": clothing.sweater,
    "Shoes": shoes.draw,
    "Lamps": home.draw,
    "Chairs": home.draw,
}


def main() -> None:
    with (DEMO / "catalog.csv").open(encoding="utf-8", newline="") as sheet:
        items = {DEMO / row["Image"]: Item.from_row(row) for row in csv.DictReader(sheet)}
    folder = DEMO / "pictures"
    folder.mkdir(exist_ok=True)
    for path, item in items.items():
        canvas = Canvas(item.backdrop)
        DRAWINGS[item.category](canvas, item)
        path.write_text(canvas.svg(), encoding="utf-8")
    for stale in set(folder.glob("*.svg")) - items.keys():
        stale.unlink()
    print(f"Drew {len(items)} pictures.")


if __name__ == "__main__":
    main()
