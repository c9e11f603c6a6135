"""Drafts + what is stored -> what is to be stored. Only what the file speaks of changes."""

from typing import Any

from django.core.files.storage import default_storage
from django.utils.translation import gettext as _

from catalog.importing.drafts import Draft, VariantDraft
from catalog.importing.examples import EXAMPLES_OF_EACH, example
from catalog.importing.fields import SOME_STOCK
from catalog.importing.plan import Plan
from catalog.importing.records import Family, ProductRecord, VariantRecord
from catalog.importing.report import Remark, Report
from catalog.importing.skus import Skus
from catalog.importing.stored import Stored
from catalog.importing.taxonomy import Taxonomy
from catalog.vocabulary import Value

Batch = list[tuple[Draft, list[Skus]]]
Pairs = list[tuple[VariantDraft, VariantRecord]]


class Merger:
    """What the batches of one import share."""

    def __init__(self, plan: Plan, report: Report) -> None:
        self.taxonomy = Taxonomy(plan)
        self.roles = {column.role.value for column in plan.columns}
        self.report = report
        self.claimed: set[str] = set()
        self.counted: set[int] = set()
        self.changed: set[int] = set()

    def accept(self, merge: "Merge") -> None:
        self.report.add(merge.report)
        self.claimed |= merge.claimed
        self.counted |= merge.counted
        self.changed |= merge.changed


class Merge:
    """One batch. It does not count until it is accepted, so it can be made again."""

    def __init__(self, merger: Merger, drafts: Batch) -> None:
        self._earlier, self.taxonomy = merger, merger.taxonomy
        self.report = Report()
        self.claimed: set[str] = set()
        self.counted: set[int] = set()
        self.changed: set[int] = set()
        self.stored = Stored(
            {draft.handle for draft, _skus in drafts} - {""},
            {sku for _draft, skus in drafts for one in skus for sku in one} - {""},
        )
        self._slots = self.taxonomy.slots()
        for draft, skus in drafts:
            self._merge(draft, skus)

    def _is_claimed(self, sku: str) -> bool:
        return sku in self.claimed or sku in self._earlier.claimed

    def _merge(self, draft: Draft, skus: list[Skus]) -> None:
        family = self._family(draft, skus)
        if family is None and not any(draft.name.values()):
            reason = _("The row has no name, and its SKU or handle is not in the shop.")
            self.report.rejected += [Remark(variant.row, reason) for variant in draft.variants]
            return
        family = family or Family(ProductRecord())
        self._describe(family, draft)
        settled = _options_held_alike(family)
        first = draft.variants[0]
        names_none = len(draft.variants) == 1 and not (first.sku or first.facts)
        if (first.is_stand_in and family.variants) or (draft.handle and names_none and len(family.variants) > 1):
            pairs = [(first, variant) for variant in family.variants]
        else:
            pairs = [
                (wanted, self._variant(family, draft, wanted, sku))
                for wanted, sku in zip(draft.variants, skus, strict=True)
            ]
        for wanted, variant in pairs:
            self._set_terms(family, wanted, variant)
        self._set_specs(family, pairs, settled)
        if draft.pictures is not None or first.pictures is not None:
            self._set_pictures(family, draft, pairs)
        self._count(family, first.row, len(pairs))

    def _family(self, draft: Draft, skus: list[Skus]) -> Family | None:
        if draft.handle in self.stored.by_handle:
            return self.stored.by_handle[draft.handle]
        for one in skus:
            if found := self._free(one.spare, draft) or self._free(one.written, draft):
                return found[0]
        return None

    def _free(self, sku: str, draft: Draft) -> tuple[Family, VariantRecord] | None:
        """The stored variant with this SKU, unless an earlier row or a product with another handle has it."""
        found = self.stored.by_sku.get(sku)
        if not found or self._is_claimed(sku):
            return None
        return found if not draft.handle or found[0].product.handle in (None, draft.handle) else None

    def _describe(self, family: Family, draft: Draft) -> None:
        product = family.product
        values: dict[str, Any] = self._in_languages(product, "description", draft.description)
        if any(draft.name.values()):
            values |= self._in_languages(product, "name", draft.name)
        if draft.handle:
            values["handle"] = draft.handle
        if draft.brand is not None:
            values["brand_id"] = self.taxonomy.brand(draft.brand)
        if draft.category is not None:
            values["category_id"] = self.taxonomy.category(draft.category)
        if draft.tags is not None:
            values["tags"] = draft.tags
        if draft.published is not None:
            values["published"] = draft.published
        self.stored.assign(family, product, values)

    def _in_languages(self, product: ProductRecord, field: str, texts: dict[str, str]) -> dict[str, Any]:
        """A stored translation stays. Text that had none is replaced, unless the column is for one language."""
        translated = getattr(product, f"{field}_en") and getattr(product, f"{field}_zh")
        if texts and not translated and not self._earlier.roles & {f"{field}_en", f"{field}_zh"}:
            texts = {"en": "", "zh": ""} | texts
        return {f"{field}_{language}": text for language, text in texts.items()}

    def _variant(self, family: Family, draft: Draft, wanted: VariantDraft, skus: Skus) -> VariantRecord:
        if found := self._free(skus.spare, draft) or self._free(skus.written, draft):
            owner, variant = found
            if owner is not family:
                owner.variants.remove(variant)
                family.variants.append(variant)
                self.stored.touched[owner] = None
                self.stored.assign(family, variant, {"product_id": family.product.id})
        elif not wanted.sku and (twin := self._twin(family, draft, wanted)):
            variant = twin
        else:
            taken = self._is_claimed(skus.written) or skus.written in self.stored.by_sku
            variant = VariantRecord(sku=skus.spare if taken or not skus.written else skus.written)
            family.variants.append(variant)
            self.stored.touched[family] = None
        if wanted.sku and variant.sku != skus.written:
            message = _("Another variant has the SKU “%(written)s”, so this one is “%(sku)s”.")
            self.report.warnings.append(Remark(wanted.row, message % {"written": skus.written, "sku": variant.sku}))
        self.claimed.add(variant.sku)
        return variant

    def _twin(self, family: Family, draft: Draft, wanted: VariantDraft) -> VariantRecord | None:
        """For a row with no SKU: the stored variant with its options."""
        specs = self._specs(wanted)
        for variant in family.variants:
            alone = len(family.variants) == len(draft.variants) == 1
            same = variant.specs and all(specs.get(slot) == value for slot, value in variant.specs.items())
            if not self._is_claimed(variant.sku) and (alone or same):
                return variant
        return None

    def _set_terms(self, family: Family, wanted: VariantDraft, variant: VariantRecord) -> None:
        terms = wanted.terms
        if terms.get("stock") == SOME_STOCK:
            terms = terms | {"stock": variant.stock or None}
        self.stored.assign(family, variant, terms)
        if variant.price is None or not (variant.price or variant.given_away):
            self.report.not_for_sale += 1
            self.report.warnings.append(
                Remark(wanted.row, _("It has no price, or is priced 0, so it is not for sale."))
            )

    def _specs(self, wanted: VariantDraft) -> dict[str, Value]:
        return {self._slots[index]: self.taxonomy.value(index, fact) for index, fact in wanted.facts.items()}

    def _set_specs(self, family: Family, pairs: Pairs, settled: set[str]) -> None:
        """What all variants share belongs to the product, and the rest are their options."""
        whole = {variant: {**family.product.specs, **variant.specs} for variant in family.variants}
        for wanted, variant in pairs:
            kept = whole[variant]
            if kept:
                spoken_of = {slot for index, slot in self._slots.items() if index not in wanted.kept}
                if wanted.is_stand_in:
                    spoken_of -= variant.specs.keys()
                kept = {slot: value for slot, value in kept.items() if slot not in spoken_of}
            whole[variant] = kept | self._specs(wanted)
        first, *others = whole.values()
        shared = {slot: value for slot, value in first.items() if slot not in settled} if settled else first
        for other in others:
            shared = {slot: value for slot, value in shared.items() if other.get(slot) == value}
        self.stored.assign(family, family.product, {"specs": shared})
        for variant in family.variants:
            options = {slot: value for slot, value in whole[variant].items() if slot not in shared}
            self.stored.assign(family, variant, {"specs": options})

    def _set_pictures(self, family: Family, draft: Draft, pairs: Pairs) -> None:
        """Links are replaced by the file's. Uploaded pictures stay."""
        owners: list[tuple[VariantRecord | None, list[str] | None]] = [(None, draft.pictures)]
        if not draft.handle and len(family.variants) > 1 and pairs[0][0].pictures is None:
            owners = [(pairs[0][1], draft.pictures)]
        owners += [(variant, wanted.pictures) for wanted, variant in pairs if not wanted.is_stand_in]
        uploads = {default_storage.url(picture.upload) for picture in family.pictures if picture.upload}
        stored = [picture for picture in family.pictures if picture.id and not picture.upload]
        for variant, addresses in owners:
            if addresses is None:
                continue
            links = [address for address in addresses if address not in uploads]
            old = [picture for picture in stored if picture.variant_id == (variant and (variant.id or 0))]
            for picture, address in zip(old, links, strict=False):
                self.stored.assign(family, picture, {"address": address})
            for address in links[len(old) :]:
                self.stored.add_picture(family, variant, address)
            self.stored.dropped_pictures += [picture.id for picture in old[len(links) :] if picture.id]
            if len(old) != len(links):
                self.stored.touched[family] = None

    def _count(self, family: Family, row: int, variants: int) -> None:
        pk = family.product.id
        self.report.variants += variants
        if pk is None:
            self.report.products += 1
            self.report.added += 1
            self._show(family, row, self._earlier.report.added + self.report.added)
            return
        self.report.products += pk not in self.counted and pk not in self._earlier.counted
        self.counted.add(pk)
        if family in self.stored.touched and pk not in self.changed and pk not in self._earlier.changed:
            self.changed.add(pk)
            self.report.changed += 1
            self._show(family, row, self._earlier.report.changed + self.report.changed)

    def _show(self, family: Family, row: int, place: int) -> None:
        if place <= EXAMPLES_OF_EACH:
            self.report.examples.append(example(row, family, self.stored))


def _options_held_alike(family: Family) -> set[str]:
    """The merchant made these options although all variants agree on them, so they stay options."""
    first = family.variants[0].specs if family.variants else {}
    return {slot for slot, value in first.items() if all(other.specs.get(slot) == value for other in family.variants)}
