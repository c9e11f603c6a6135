"""Real exports lack SKUs or repeat them. Each variant still gets one of its own, and the same one next time."""

import hashlib
from typing import NamedTuple

from django.utils.text import slugify

from catalog.importing.drafts import Draft, VariantDraft
from catalog.importing.plan import Plan, Role
from catalog.importing.words import fold


class Skus(NamedTuple):
    written: str
    spare: str  # for when none is written, or the written one belongs to another variant


class SkuMaker:
    def __init__(self, plan: Plan) -> None:
        self._has_only_handles = not plan.having(Role.SKU, Role.ID)
        self._seen: dict[bytes, int] = {}

    def skus(self, draft: Draft, variant: VariantDraft) -> Skus:
        owner = draft.handle or draft.name.get("en") or draft.name.get("zh", "")
        identity = fold(f"{owner}\0{'' if draft.handle else draft.brand and draft.brand.forms}\0{variant.label}")
        if variant.sku:
            return Skus(variant.sku, f"{variant.sku}-{self._digest(variant.sku + identity)}")
        stem = slugify(f"{owner} {variant.label}"[:100])[:40].strip("-").upper() or "SKU"
        # With no other code, the merchant knows a product without options by its handle.
        return Skus(
            draft.handle if self._has_only_handles and not variant.label else "", f"{stem}-{self._digest(identity)}"
        )

    def _digest(self, identity: str) -> str:
        """Rows that are alike in everything are told apart by their order."""
        key = hashlib.blake2s(identity.encode(), digest_size=12).digest()
        times = self._seen[key] = self._seen.get(key, 0) + 1
        return key[:5].hex().upper() + (f"-{times}" if times > 1 else "")
