"""Correcting one remembered fact. Which fields there are depends on its kind of value."""

from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from agent import labels
from agent.checks import can_switch, checked
from agent.commands import AddConstraint
from agent.context.state import Context
from agent.memory.cues import TRAITS
from agent.memory.facts import Fact, Sort
from agent.requests import Refusal
from catalog.criteria import BRAND, NO, YES, Criterion, Op
from catalog.models import Kind
from catalog.search.live import Catalog


class CorrectionForm(forms.Form):
    def __init__(self, data: Any, fact: Fact, catalog: Catalog) -> None:
        super().__init__(data, label_suffix="")
        self.fact, self.catalog = fact, catalog
        if fact.trait:
            choices = [(key, str(trait.says)) for key, trait in TRAITS.items()]
            self.fields["trait"] = forms.ChoiceField(
                label=_("What is true instead"), choices=choices, initial=fact.trait
            )
            return
        self.fields.update(self._value_fields(fact.criterion))
        if can_switch(fact.criterion):
            label = _("Show only products that meet this")
            self.fields["firm"] = forms.BooleanField(label=label, required=False, initial=fact.firm)

    def _value_fields(self, criterion: Criterion) -> dict[str, forms.Field]:
        vocabulary = self.catalog.vocabulary
        attribute = vocabulary.attributes.get(criterion.slot)
        name = labels.slot_name(criterion.slot, vocabulary)
        if criterion.op in (Op.BETWEEN, Op.OUTSIDE):
            unit = attribute.unit if attribute else ""
            low, high = (None if limit is None else f"{limit:g}" for limit in (criterion.low, criterion.high))
            if low == high:
                return {"exactly": forms.FloatField(label=name, initial=low, help_text=unit)}
            return {
                "low": forms.FloatField(label=_("At least"), initial=low, help_text=unit, required=False),
                "high": forms.FloatField(label=_("At most"), initial=high, help_text=unit, required=False),
            }
        if not criterion.ids:
            written = ", ".join(criterion.words)
            return {"words": forms.CharField(label=name, initial=written, help_text=_("Separate words with commas."))}
        known = vocabulary.brands if criterion.slot == BRAND else attribute.choices if attribute else {}
        choices = [(pk, str(value)) for pk, value in known.items()]
        if attribute and attribute.kind == Kind.BOOLEAN:
            choices = [(pk, attribute.format(bool(pk))) for pk in (YES, NO)]
        field = forms.TypedMultipleChoiceField(
            label=_("%(name)s to leave out") % {"name": name} if criterion.excludes else name,
            choices=sorted(choices, key=lambda choice: choice[0] not in criterion.ids),
            coerce=int,
            initial=criterion.ids,
            widget=forms.CheckboxSelectMultiple,
        )
        return {"ids": field}

    def clean(self) -> None:
        if not self.errors:
            try:
                self.corrected = self._corrected(self.cleaned_data)
            except Refusal as refusal:
                raise forms.ValidationError(str(refusal)) from None

    def _corrected(self, values: dict[str, Any]) -> Fact:
        if "trait" in values:
            return TRAITS[values["trait"]].fact
        fact = replace(self.fact, firm=values.get("firm", self.fact.firm), confidence=1)
        if not set(self.changed_data) - {"firm"}:
            return fact
        old, exactly = fact.criterion, values.get("exactly")
        words = (word.strip() for word in values.get("words", "").replace("，", ",").split(","))
        low, high = values.get("low", exactly), values.get("high", exactly)
        asked = Criterion(old.slot, old.op, low, high, tuple(values.get("ids", ())), tuple(filter(None, words)))
        command = checked(AddConstraint(asked), Context(), 0, self.catalog)
        assert isinstance(command, AddConstraint)
        new = replace(command.criterion, strict=old.strict, within=old.within)
        if fact.sort == Sort.HEALTH and old.ids and set(old.ids) <= set(new.ids):
            # One more allergen must not let through the products that only mention the first.
            new = replace(new, words=old.words, unless=old.unless)
        return replace(fact, criterion=new, name=None)
