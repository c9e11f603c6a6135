"""Any sheet: roles are guessed from the headers, and what is left over becomes attributes."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache

from django.utils.translation import gettext_lazy as _

from catalog.importing.formats.base import Format
from catalog.importing.formats.clues import Table, brand_guesses, category_guesses, is_a_grip, is_code, sku_guesses
from catalog.importing.headers import Header, read_header
from catalog.importing.kinds import LINK, MOSTLY, Cells, share
from catalog.importing.measures import holds_measures
from catalog.importing.numbers import currency_in, is_foreign, split_amount, units_written
from catalog.importing.plan import NAMES, PRICES, Column, Role
from catalog.importing.values import read_pairs
from catalog.importing.words import IN_STOCK, NOTHING, PUBLISHED, WORDS, fold

_REPEATABLE = (Role.CATEGORY, Role.DESCRIPTION, Role.IMAGE, Role.TAGS)
_TRANSLATED = (Role.NAME, Role.DESCRIPTION)
_OPTION = re.compile(r"(?:option|attribute|规格|属性) ?\d ?(?:(name|名称?)|value|value s|值)")
_UNNAMED = re.compile(r"(unnamed )?\d+")
_NOT_SELLING = WORDS["private"] + WORDS["internal"] + WORDS["other_prices"]
_PICTURE = re.compile(r"\.(jpe?g|png|webp|gif|svg|avif)(\?|$)", re.IGNORECASE)


def count_known(headers: list[str]) -> int:
    """How many roles these cells would name, were they a header."""
    read = [read_header(header) for header in headers if header]
    return sum(any(_rank(header, names) is not None for header in read) for names in WORDS["roles"].values())


def place(columns: list[Column], cells: list[Cells]) -> list[Column]:
    headers = [read_header(column.header) for column in columns]
    roles: dict[int, Role] = {}

    def candidates(role: Role, names: list[str]) -> list[int]:
        ranks = {index: _rank(header, names) for index, header in enumerate(headers) if index not in roles}
        fitting = [
            index for index, rank in ranks.items() if rank is not None and _suits(role, headers[index], cells[index])
        ]
        return sorted(fitting, key=lambda index: (_price_rank(headers[index]), not cells[index], ranks[index]))

    for name, names in WORDS["roles"].items():
        role = Role(name)
        for index in candidates(role, names):
            language = headers[index].language
            exact = Role(f"{role}_{language}") if language and role in _TRANSLATED else role
            wanted = role in _REPEATABLE or exact not in roles.values()
            if wanted and (exact != role or not _is_translation(index, headers)):
                roles[index] = exact
    table = Table(headers, cells, roles)
    for index in [index for index, role in roles.items() if role == Role.HANDLE and is_a_grip(table, index)]:
        del roles[index]
    for role, guesses in _GUESSES.items():
        if not set(roles.values()) & set(NAMES if role == Role.NAME else [role]):
            named = candidates(role, WORDS["last_resort"].get(role, []))
            if (found := next(guesses(named, table), None)) is not None:
                roles[found] = role
    _keep_one_currency(roles, columns)
    # What tells variants apart stays one attribute, to be chosen in one step.
    has_variants = any(
        len(cells[index]) < cells[index].total() for index, role in roles.items() if role in (Role.HANDLE, Role.PARENT)
    )
    for index, column in enumerate(columns):
        roles[index] = roles.get(index) or _leftover(index, headers, cells[index])
        may_split = roles[index] == Role.ATTRIBUTE and not (has_variants or headers[index].kind)
        if may_split and holds_measures(column.header, cells[index]):
            roles[index] = Role.MEASURES
    return [replace(column, role=roles[index]) for index, column in enumerate(columns)]


def _rank(header: Header, names: list[str]) -> int | None:
    """Numbered columns, such as "Image 2", count as their name."""
    keys = [*header.keys, *(re.sub(r" ?\d+$", "", key) for key in header.keys)]
    if names is not WORDS["roles"]["variant_image"] and "variant image" in keys:
        return None
    places = _places(tuple(names))
    return min((places[joined] for key in keys if (joined := key.replace(" ", "")) in places), default=None)


@cache
def _places(names: tuple[str, ...]) -> dict[str, int]:
    """Without their spaces, since people write "ItemNo" too."""
    return {name.replace(" ", ""): place for place, name in reversed(list(enumerate(names)))}


def _suits(role: Role, header: Header, cells: Cells) -> bool:
    """ "Status" may hold "refurbished", and "Quantity" may hold "500 ml"."""
    if role == Role.PUBLISHED:
        return not cells or share(cells, lambda cell: fold(cell) in PUBLISHED) > 0.5
    if role == Role.STOCK:
        counts = share(cells, lambda cell: fold(cell.replace("_", " ")) in IN_STOCK or _is_count(cell))
        return not header.unit and (not cells or counts > 0.5)
    if role == Role.IMAGE:
        return not cells or share(cells, lambda cell: "/" in cell or "." in cell) > 0.5
    return True


def _is_count(cell: str) -> bool:
    parts = split_amount(cell)
    return bool(parts and parts[2].casefold() in WORDS["pieces"])


def _price_rank(header: Header) -> tuple[bool, bool, bool]:
    """What shoppers pay, in the shop's currency; then in none; last in another."""
    not_paid = header.mentions(_NOT_SELLING + WORDS["before_tax"])
    return is_foreign(header.currency), not_paid, not header.currency


def _is_about_price(header: Header) -> bool:
    return header.mentions(["price", "prices", "价", "價"]) and not header.mentions(["评价", "性价"])


def _price_guesses(named: list[int], table: Table) -> Iterator[int]:
    headers, cells, roles = table.headers, table.cells, table.roles
    free = sorted(table.free, key=lambda index: _price_rank(headers[index]))
    selling = [index for index in free if not headers[index].mentions(_NOT_SELLING)]
    yield from (
        index for index in selling if _is_about_price(headers[index]) and share(cells[index], split_amount) > 0.5
    )
    # Without names the file updates stored products, and there a sale price or a cost is just that.
    if set(roles.values()) & set(NAMES):
        yield from (index for role in (Role.FORMER_PRICE, Role.SALE_PRICE) for index in roles if roles[index] == role)
    if set(roles.values()) & set(NAMES) or Role.SKU not in roles.values():
        yield from named
    elif not any(share(cells[index], _is_words) > MOSTLY for index in _maybe_names(table)):
        return
    yield from (index for index in named if index in selling)
    yield from (index for index in selling if headers[index].currency or share(cells[index], currency_in) > MOSTLY)


def _maybe_names(table: Table) -> list[int]:
    described = [index for index, role in table.roles.items() if role == Role.DESCRIPTION]
    return [index for index in (*table.free, *described) if len(table.cells[index]) > 0.7 * table.cells[index].total()]


def _name_guesses(named: list[int], table: Table) -> Iterator[int]:
    headers, cells, roles = table.headers, table.cells, table.roles
    if Role.PRICE not in roles.values():
        return
    wordy = [index for index in table.free if share(cells[index], _is_words) > MOSTLY]
    titled = [index for index in wordy if headers[index].mentions(["name", "title", "名", "标题"])]
    distinct = [index for index in wordy if len(cells[index]) > 0.7 * cells[index].total()]
    described = [index for index in roles if roles[index] == Role.DESCRIPTION]
    # A short description names a product better than a model's number does.
    short = [index for index in described if index in _maybe_names(table) and share(cells[index], _is_title) > MOSTLY]
    yield from (*(index for index in titled if index in distinct), *short, *named, *distinct[:1], *described)


def _category_guesses(named: list[int], table: Table) -> Iterator[int]:
    yield from (index for index in named if share(table.cells[index], str.isdigit) < 0.5)
    yield from category_guesses(table)


def _is_title(cell: str) -> bool:
    return len(cell.encode()) < 120 and _is_words(cell) and not cell.endswith((".", "。", ">"))


def _is_words(cell: str) -> bool:
    return (
        len(cell) < 250 and not is_code(cell) and not LINK.match(cell) and sum(map(str.isalpha, cell)) > len(cell) / 3
    )


def _keep_one_currency(roles: dict[int, Role], columns: list[Column]) -> None:
    """Beside "Price (CNY)" and a plain "Price", a plain "Sale price" is in the other currency."""
    price = next((columns[index] for index, role in roles.items() if role == Role.PRICE), None)
    if price is None:
        return
    plain_too = any(
        not column.currency and read_header(column.header).name == read_header(price.header).name for column in columns
    )
    for index, role in roles.items():
        currency = columns[index].currency
        if (
            role in PRICES
            and role != Role.PRICE
            and (is_foreign(currency) or (price.currency and plain_too and not currency))
        ):
            roles[index] = Role.IGNORE


def _is_translation(index: int, headers: list[Header]) -> bool:
    header = headers[index]
    return header.language == "zh" and any(other.name == header.name and other.language != "zh" for other in headers)


def _leftover(index: int, headers: list[Header], cells: Cells) -> Role:
    header = headers[index]
    if header.kind:
        return Role.ATTRIBUTE
    if not header.keys or _UNNAMED.fullmatch(header.keys[0]) or header.keys[0] in WORDS["row_numbers"]:
        return Role.IGNORE
    if _is_about_price(header) or header.mentions(WORDS["private"]) or _is_internal(header, cells):
        return Role.IGNORE
    if _is_translation(index, headers):
        return Role.TRANSLATION
    if option := _OPTION.fullmatch(header.keys[0]):
        return Role.OPTION_NAME if option[1] else Role.OPTION_VALUE
    if share(cells, _PICTURE.search) > MOSTLY:
        return Role.IMAGE
    paired = share(cells, lambda cell: read_pairs(cell) or fold(cell) in NOTHING) > MOSTLY
    return Role.PAIRS if paired and _repeats_names(cells) else Role.ATTRIBUTE


def _is_internal(header: Header, cells: Cells) -> bool:
    def measures(cell: str) -> bool:
        parts = split_amount(cell)
        return bool(parts and not parts[0] and units_written(parts[2]))

    return header.mentions(WORDS["internal"]) and not header.unit and share(cells, measures) <= 0.5


def _repeats_names(cells: Cells) -> bool:
    names = [name for cell in cells for name, _value in read_pairs(cell)]
    return 0 < len(set(names)) <= len(names) / 2


_GUESSES: dict[Role, Callable[[list[int], Table], Iterator[int]]] = {
    Role.PRICE: _price_guesses,
    Role.NAME: _name_guesses,
    Role.SKU: lambda named, table: sku_guesses(table),
    Role.CATEGORY: _category_guesses,
    Role.BRAND: lambda named, table: brand_guesses(table),
}
FORMAT = Format(_("A sheet"), lambda keys: True, place, decimal_mark="")
