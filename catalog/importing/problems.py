"""What stops an import until the merchant corrects the plan or the file."""

from collections.abc import Iterator
from itertools import islice

from django.conf import settings
from django.utils.translation import gettext as _

from catalog.importing.kinds import Cells, share
from catalog.importing.numbers import currency_in, is_foreign, reads_either_way, split_amount
from catalog.importing.plan import NAMES, PRICES, Column, Plan, Role
from catalog.models import Product, Variant
from catalog.money import decimal_places


def find_problems(plan: Plan, cells: list[Cells]) -> Iterator[str]:
    missing = [str(roles[0].label) for roles in (NAMES, (Role.PRICE,)) if not plan.having(*roles)]
    if missing and not _updates_stored_products(plan, cells):
        yield _unplaced(plan, cells, missing)
    for index in plan.having(*PRICES):
        yield from _ambiguity(plan.columns[index], cells[index])
    if currency := _foreign_currency(plan, cells):
        yield _(
            "The prices are in %(currency)s, and the shop sells in %(shop)s. Convert them, or set SHOP_CURRENCY."
        ) % {"currency": currency, "shop": settings.SHOP_CURRENCY}


def _updates_stored_products(plan: Plan, cells: list[Cells]) -> bool:
    skus, handles = (
        [key for index in plan.having(role) for key in islice(cells[index], 400)] for role in (Role.SKU, Role.HANDLE)
    )
    return Variant.objects.filter(sku__in=skus).exists() or Product.objects.filter(handle__in=handles).exists()


def _unplaced(plan: Plan, cells: list[Cells], missing: list[str]) -> str:
    if not plan.header_row:
        return _("Found no header row. Add one, or say which columns hold the name and the price.")
    unplaced = (plan.columns[index].header for index in plan.having(Role.ATTRIBUTE, Role.IGNORE) if cells[index])
    return _("Found no column for: %(missing)s. Could not place these columns: %(columns)s.") % {
        "missing": ", ".join(missing),
        "columns": ", ".join(f"“{header}”" for header in unplaced) or "—",
    }


def _ambiguity(column: Column, cells: Cells) -> Iterator[str]:
    """Where prices have no third decimal, 1,299 is safely a thousand. 1.299 is too often meant as written."""
    if column.decimal_mark:
        return
    for cell in cells:
        parts = split_amount(cell)
        if parts and reads_either_way(parts[1]) and ("." in parts[1]) == (decimal_places() < 3):
            yield _(
                "“%(cell)s” in the column “%(column)s” can be read in two ways. "
                "Choose the decimal mark, or write the prices with their decimals."
            ) % {"cell": cell, "column": column.header}
            return


def _foreign_currency(plan: Plan, cells: list[Cells]) -> str:
    """A few rows in another currency are rejected one by one."""
    for index in plan.having(*PRICES):
        if is_foreign(plan.columns[index].currency):
            return plan.columns[index].currency
        if share(cells[index], lambda cell: is_foreign(currency_in(cell))) > 0.5:
            return next(filter(is_foreign, map(currency_in, cells[index])))
    for index in plan.having(Role.CURRENCY):
        if cells[index] and all(map(is_foreign, cells[index])):
            return next(iter(cells[index]))
    return ""
