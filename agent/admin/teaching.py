"""The try-it page, among the phrases' pages. A sentence travels only in a POST, so no log or history holds it."""

import re
from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from django.utils.translation import gettext_lazy as _

from agent.requests import MAX_TEXT_LENGTH, Refusal
from agent.teaching.lessons import Learned, Lesson, Sort, teach
from agent.teaching.trial import Trial, try_sentence
from agent.widget.starters import starters
from catalog.admin.phrases import PhraseAdmin
from catalog.models import Phrase
from catalog.models.named import NAME_LENGTH
from catalog.search.live import current

SORTS = {
    Sort.PHRASE: (_("Phrase"), _("A need, such as “featherweight” for “under 1 kg”.")),
    Sort.SYNONYM: (_("Synonym"), _("Another word for a phrase, category, brand or value.")),
    Sort.SCENARIO: (_("Scenario"), _("A situation, such as “dorm”. What it means is offered as a guess.")),
}


def _line(label: Any, longest: int, **options: Any) -> forms.CharField:
    widget = forms.TextInput({"class": "desk-input", "autocomplete": "off"})
    return forms.CharField(label=label, max_length=longest, widget=widget, **options)


class SentenceForm(forms.Form):
    sentence = _line(_("What a shopper might say"), MAX_TEXT_LENGTH)


class LessonForm(forms.Form):
    sort = forms.ChoiceField(choices=[(sort.value, name) for sort, (name, _hint) in SORTS.items()], initial=Sort.PHRASE)
    wordings = _line(_("When a shopper says"), NAME_LENGTH, help_text=_("In either language, between commas."))
    explanation = _line(_("They mean"), NAME_LENGTH, help_text=_("In words that the assistant already understands."))
    only_here = forms.BooleanField(required=False)

    def lesson(self, trial: Trial) -> Lesson:
        data = self.cleaned_data
        written = (wording.strip() for wording in re.split("[,，、]", data["wordings"]))
        if not (wordings := list(dict.fromkeys(filter(None, written)))):
            raise ValidationError({"wordings": forms.Field.default_error_messages["required"]})
        only_in = trial.category.id if trial.category and data["only_here"] else None
        return Lesson(Sort(data["sort"]), wordings, data["explanation"], trial.things, only_in)


admin.site.unregister(Phrase)


@admin.register(Phrase)
class TeachingAdmin(PhraseAdmin):
    def get_urls(self) -> list[URLPattern]:
        return [path("try/", self.admin_site.admin_view(self.try_view), name="try_it"), *super().get_urls()]

    def may_teach(self, request: HttpRequest) -> bool:
        return self.has_add_permission(request) and self.has_change_permission(request)

    def try_view(self, request: HttpRequest) -> HttpResponse:
        teaching = "teach" in request.POST
        if not self.has_view_permission(request) or (teaching and not self.may_teach(request)):
            raise PermissionDenied
        asked, learned = SentenceForm(request.POST or None), None
        trial = _trial(asked)
        lesson = LessonForm(request.POST) if teaching else None
        if trial and lesson and (learned := self._teach(request, lesson, trial)):
            trial, lesson = _trial(asked), None
        context = {
            "title": _("Try it"),
            "asked": asked,
            "trial": trial,
            "learned": learned,
            "lesson": lesson or LessonForm(initial={"wordings": trial and trial.to_teach}),
            "sorts": SORTS,
            "may_teach": self.may_teach(request),
            "examples": [] if trial else [starter.text for starter in starters(current())],
        }
        return TemplateResponse(request, "admin/teach/try.html", self.admin_site.each_context(request) | context)

    def _teach(self, request: HttpRequest, form: LessonForm, trial: Trial) -> Learned | None:
        if not form.is_valid():
            return None
        try:
            learned = teach(form.lesson(trial))
        except ValidationError as error:
            form.add_error(None, error)
            return None
        if learned.is_new:
            self.log_addition(request, learned.phrase, [{"added": {}}])
        else:
            self.log_change(request, learned.phrase, [{"changed": {"fields": ["Other wordings"]}}])
        return learned


def _trial(form: SentenceForm) -> Trial | None:
    try:
        return try_sentence(form.cleaned_data["sentence"]) if form.is_valid() else None
    except Refusal as refusal:
        form.add_error("sentence", str(refusal))
        return None
