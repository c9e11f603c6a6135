"""The "What we remember" page, for guests and accounts alike."""

from allauth.account.decorators import reauthentication_required
from django.contrib import auth, messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from agent.conditions import exists
from agent.memory import editing, store
from agent.memory.facts import Sort
from agent.memory.visitors import profile_of, recognise, user_of
from agent.widget.sessions import conversation_of
from catalog.search.live import current
from shop.privacy import rights
from shop.privacy.forms import CorrectionForm
from shop.privacy.kinds import KINDS


@never_cache
@require_GET
def overview(request: HttpRequest) -> HttpResponse:
    profile = profile_of(request)
    entries = editing.entries(profile, current())
    context = {
        "facts": [entry for entry in entries if entry.fact.sort != Sort.HISTORY],
        "history": [entry for entry in entries if entry.fact.sort == Sort.HISTORY],
        "keeps_history": store.keeps_history(profile),
        "kinds": KINDS,
    }
    response = render(request, "privacy/memory.html", context)
    recognise(request, response, profile)
    return response


@never_cache
@require_http_methods(["GET", "POST"])
def correct(request: HttpRequest, fact_id: int) -> HttpResponse:
    profile, entry = _entry(request, fact_id)
    catalog = current()
    if entry.fact.sort == Sort.HISTORY or not exists(entry.fact.criterion, catalog.vocabulary):
        raise Http404
    form = CorrectionForm(request.POST if request.method == "POST" else None, entry.fact, catalog)
    if form.is_valid():
        editing.correct(profile, entry.fact, form.corrected)
        return _done(request, _("Corrected."))
    return render(request, "privacy/correct.html", {"entry": entry, "form": form})


@require_POST
def confirm(request: HttpRequest, fact_id: int) -> HttpResponse:
    store.confirm(_entry(request, fact_id)[0], [fact_id])
    return _done(request, _("Confirmed. We’ll keep it for longer."))


@require_POST
def delete(request: HttpRequest, fact_id: int) -> HttpResponse:
    if profile := profile_of(request):
        editing.delete(profile, fact_id, request.LANGUAGE_CODE)
    return _done(request, _("Deleted."))


@require_POST
def switch_history(request: HttpRequest) -> HttpResponse:
    wanted, user, profile = "on" in request.POST, user_of(request), profile_of(request)
    if wanted:
        profile = store.ensure_profile(user.pk if user else None, profile, conversation_of(request.session))
    if profile:
        store.keep_history(profile, wanted)
    response = _done(
        request, _("We’ll remember what you shop for.") if wanted else _("Your history is off, and deleted.")
    )
    recognise(request, response, profile)
    return response


@never_cache
@require_GET
def download(request: HttpRequest) -> HttpResponse:
    everything = rights.export_everything(rights.shopper_of(request))
    headers = {"Content-Disposition": content_disposition_header(True, "my-data.json")}
    return JsonResponse(everything, json_dumps_params={"ensure_ascii": False, "indent": 2}, headers=headers)


@never_cache
@require_http_methods(["GET", "POST"])
def erase(request: HttpRequest) -> HttpResponse:
    return reauthentication_required(_erase)(request) if user_of(request) else _erase(request)


def _erase(request: HttpRequest) -> HttpResponse:
    if request.method == "GET":
        return render(request, "privacy/erase.html")
    kept = rights.erase_everything(rights.shopper_of(request))
    auth.logout(request)
    for note in kept:
        messages.warning(request, note)
    return _done(request, _("Everything else is erased.") if kept else _("Everything is erased."))


def _entry(request: HttpRequest, fact_id: int) -> tuple[str, editing.Entry]:
    profile = profile_of(request)
    for entry in editing.entries(profile, current()):
        if profile and entry.fact.id == fact_id:
            return profile, entry
    raise Http404


def _done(request: HttpRequest, message: str) -> HttpResponse:
    messages.success(request, message)
    return redirect("memory")
