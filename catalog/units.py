"""Units of measure, as merchants and shoppers write them. The table is units.toml."""

import tomllib
import unicodedata
from dataclasses import dataclass
from importlib.resources import files

from catalog.text import Text, in_chinese


@dataclass(frozen=True, slots=True)
class Unit:
    symbol: str
    dimension: str
    factor: float
    label: Text
    spellings: tuple[str, ...]


def _load() -> dict[str, Unit]:
    table = tomllib.loads(files("catalog").joinpath("units.toml").read_text(encoding="utf-8"))
    return {
        symbol: Unit(symbol, dimension, row["factor"], Text(symbol, row.get("zh", "")), (symbol, *row["also"]))
        for dimension, rows in table.items()
        for symbol, row in rows.items()
    }


UNITS = _load()
SPELLINGS: dict[str, tuple[Unit, ...]] = {}
for _unit in UNITS.values():
    for _spelling in {spelling.casefold() for spelling in _unit.spellings}:
        SPELLINGS[_spelling] = (*SPELLINGS.get(_spelling, ()), _unit)


def units_spelled(spelling: str) -> tuple[Unit, ...]:
    """Every unit that this may mean, likeliest first: "g" is grams, or gigabytes."""
    written = unicodedata.normalize("NFKC", spelling).strip()
    units = SPELLINGS.get(written.casefold(), ())
    return tuple(sorted(units, key=lambda unit: written not in unit.spellings))


def convert(value: float, source: Unit, target: Unit) -> float:
    if source.dimension != target.dimension:
        raise ValueError(f"cannot convert {source.symbol} to {target.symbol}")
    return float(f"{value * source.factor / target.factor:.10g}")


def format_number(value: float) -> str:
    return f"{value:,.4f}".rstrip("0").rstrip(".") if abs(value) >= 10_000 else f"{value:.6g}"


def format_quantity(value: float, symbol: str) -> str:
    """A number with its unit. An attribute may also have a unit that the table lacks."""
    if symbol == "GB" and value >= 1000 and not (value % 1000 and value % 1024):
        value, symbol = value // 1000 if value % 1024 else value // 1024, "TB"
    label = str(UNITS[symbol].label) if symbol in UNITS else symbol
    gap = "" if not label or label[0] in "%°" or (in_chinese() and not label.isascii()) else " "
    return f"{format_number(value)}{gap}{label}"
