"""How a file will be read. The importer guesses it, and the merchant may correct any of it."""

import hashlib
from dataclasses import asdict, dataclass, replace
from typing import Any

from django.db import models
from django.utils.translation import gettext_lazy as _

from catalog.models import Kind


class Role(models.TextChoices):
    """What a column means."""

    IGNORE = "ignore", _("Not imported")
    ATTRIBUTE = "attribute", _("An attribute")
    SKU = "sku", _("SKU")
    NAME = "name", _("Name")
    NAME_EN = "name_en", _("Name in English")
    NAME_ZH = "name_zh", _("Name in Chinese")
    PRICE = "price", _("Price")
    SALE_PRICE = "sale_price", _("Sale price")
    FORMER_PRICE = "former_price", _("Price before the sale")
    CURRENCY = "currency", _("Currency")
    SALE_STARTS = "sale_starts", _("Start of the sale")
    SALE_ENDS = "sale_ends", _("End of the sale")
    SALE_PERIOD = "sale_period", _("Start/end of the sale")
    GIVEN_AWAY = "given_away", _("Given away")
    BRAND = "brand", _("Brand")
    CATEGORY = "category", _("Category")
    TAGS = "tags", _("Tags")
    DESCRIPTION = "description", _("Description")
    DESCRIPTION_EN = "description_en", _("Description in English")
    DESCRIPTION_ZH = "description_zh", _("Description in Chinese")
    IMAGE = "image", _("Pictures")
    VARIANT_IMAGE = "variant_image", _("Picture of the variant")
    STOCK = "stock", _("Stock")
    AVAILABILITY = "availability", _("In stock or not")
    STOCK_TRACKER = "stock_tracker", _("Stock is counted, unless empty")
    BACKORDERS = "backorders", _("Sold when out of stock")
    HANDLING_DAYS = "handling_days", _("Handling days")
    PUBLISHED = "published", _("Published or draft")
    HANDLE = "handle", _("Handle that variants share")
    PARENT = "parent", _("SKU or ID of the parent row")
    ID = "id", _("ID in the old shop")
    ROW_TYPE = "row_type", _("Type of row")
    OPTION_NAME = "option_name", _("Name of an option")
    OPTION_VALUE = "option_value", _("Value of an option")
    PAIRS = "pairs", _("Attributes written as “name: value”")
    MEASURES = "measures", _("Several measurements")
    TRANSLATION = "translation", _("Chinese for the column of the same name")


NAMES = (Role.NAME, Role.NAME_EN, Role.NAME_ZH)
DESCRIPTIONS = (Role.DESCRIPTION, Role.DESCRIPTION_EN, Role.DESCRIPTION_ZH)
PRICES = (Role.PRICE, Role.SALE_PRICE, Role.FORMER_PRICE)
KEYS = (Role.SKU, Role.HANDLE, Role.ID)


@dataclass(frozen=True, slots=True)
class Source:
    """How bytes become rows."""

    container: str  # "text", "workbook" or "xml"
    encoding: str = ""
    delimiter: str = ""


@dataclass(frozen=True, slots=True)
class Column:
    header: str
    role: Role
    name: str = ""  # of the attribute, perhaps as "Colour || 颜色"
    kind: Kind = Kind.CHOICE
    unit: str = ""  # of a number that names none
    decimal_mark: str = ""  # decides 1.234 and 1,234; empty if the file does not show
    separators: str = ""  # between several choices
    level_mark: str = ""  # between the levels of a category, besides ">"
    day_first: bool | None = None  # decides 04/03/2030; None if the column does not show
    currency: str = ""  # as the header names it
    samples: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Plan:
    source: Source
    format: str
    header_row: int  # counted from 1, as a spreadsheet does; 0 if there is none
    rows: int
    columns: tuple[Column, ...]
    options: tuple[Column, ...] = ()  # attributes that are named in cells, not in the header
    problems: tuple[str, ...] = ()  # the import is refused until there are none

    @property
    def signature(self) -> str:
        """The same for files with the same columns: the key to remember a corrected plan by."""
        return hashlib.sha256("\n".join(column.header for column in self.columns).encode()).hexdigest()

    def having(self, *roles: Role) -> list[int]:
        return [index for index, column in enumerate(self.columns) if column.role in roles]

    def attributes(self) -> dict[int, Column]:
        """The columns and options that become attributes. Options are numbered on from the last column."""
        numbered = enumerate((*self.columns, *self.options))
        return {index: column for index, column in numbered if column.role == Role.ATTRIBUTE}

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Plan":
        def column(row: dict[str, Any]) -> Column:
            return replace(Column(**row), role=Role(row["role"]), kind=Kind(row["kind"]), samples=tuple(row["samples"]))

        parts: dict[str, Any] = {
            "source": Source(**stored["source"]),
            "columns": tuple(map(column, stored["columns"])),
            "options": tuple(map(column, stored["options"])),
            "problems": tuple(stored["problems"]),
        }
        return cls(**stored | parts)
