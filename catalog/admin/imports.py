"""The pages of an import: upload, preview, progress and result."""

from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from django.utils.translation import gettext_lazy as _
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from unfold.admin import ModelAdmin

from catalog import import_jobs
from catalog.admin.import_forms import PlanForms, UploadForm, too_large
from catalog.importing import MAX_BYTES, Plan, Role
from catalog.models import ImportJob, Kind
from catalog.tasks import work_on_import

NEEDED = [f"catalog.{verb}_{model}" for verb in ("add", "change") for model in ("product", "variant")]
ROOM_FOR_THE_FORM = 4096
REMARKS_PER_PAGE = 50


@admin.register(ImportJob)
class ImportJobAdmin(ModelAdmin):
    list_display = ["filename", "state", "created_at"]
    list_per_page = 50
    actions = None

    def get_queryset(self, request: HttpRequest) -> QuerySet[ImportJob]:
        return super().get_queryset(request).defer("plan", "report", "corrections")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return super().has_add_permission(request) and request.user.has_perms(NEEDED)

    def has_delete_permission(self, request: HttpRequest, obj: ImportJob | None = None) -> bool:
        return False

    def get_urls(self) -> list[URLPattern]:
        @csrf_exempt
        def upload(request: HttpRequest) -> HttpResponse:
            # Checking the token reads the whole body, so the size is checked first.
            if not self.has_add_permission(request):
                raise PermissionDenied
            if int(request.META.get("CONTENT_LENGTH") or 0) > MAX_BYTES + ROOM_FOR_THE_FORM:
                return self.upload_page(request, [too_large()], status=413)
            return csrf_protect(self.upload_view)(request)

        return [path("add/", self.admin_site.admin_view(upload), name="catalog_importjob_add"), *super().get_urls()]

    def upload_view(self, request: HttpRequest) -> HttpResponse:
        if request.method != "POST":
            return self.upload_page(request, [])
        form = UploadForm(request.POST, request.FILES)
        if not form.is_valid():
            return self.upload_page(request, form.errors["file"])
        return self.carry_on(import_jobs.create(form.cleaned_data["file"]))

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        if not (self.has_add_permission if request.method == "POST" else self.has_view_permission)(request):
            raise PermissionDenied
        job = self.get_object(request, object_id)
        if job is None:
            raise Http404
        if "progress" in request.GET:
            return JsonResponse({"state": job.state, **job.progress})
        if "cancel" in request.POST:
            import_jobs.cancel(job)
        elif job.state == ImportJob.State.PREVIEW:
            return self.preview(request, job)
        return redirect(request.path) if request.method == "POST" else self.job_page(request, job, "import_job")

    def preview(self, request: HttpRequest, job: ImportJob) -> HttpResponse:
        version = job.updated_at.isoformat()
        if request.method == "POST" and request.POST.get("version") != version:
            self.message_user(request, _("The preview changed meanwhile. Look at it again."), messages.WARNING)
            return redirect(request.path)
        plan = Plan.from_json(job.plan)
        forms = PlanForms(request.POST or None, plan, job.corrections)
        if request.method == "POST" and forms.is_valid():
            # What is imported is always what was previewed.
            if "confirm" in request.POST and not forms.has_changed():
                import_jobs.confirm(job)
            else:
                import_jobs.correct(job, *forms.corrections())
            return self.carry_on(job)
        choices = {"roles": Role.choices, "option_roles": Role.choices[:2], "kinds": Kind.choices}
        shown = {"plan": plan, "forms": forms, "version": version, "can_confirm": import_jobs.can_confirm(job)}
        return self.job_page(request, job, "import_preview", **choices | shown)

    def carry_on(self, job: ImportJob) -> HttpResponse:
        # If the queue is away, the job is picked up as a stalled one.
        transaction.on_commit(lambda: work_on_import.delay(job.pk), robust=True)
        return redirect("admin:catalog_importjob_change", job.pk)

    def upload_page(self, request: HttpRequest, errors: Any, status: int = 200) -> HttpResponse:
        shown = {"title": _("Import a file"), "problems": errors, "form": UploadForm()}
        return self.page(request, "import_upload", shown, status)

    def job_page(self, request: HttpRequest, job: ImportJob, template: str, **shown: Any) -> HttpResponse:
        remarks = [(kind == "rejected", row) for kind in ("rejected", "warnings") for row in job.report.get(kind, ())]
        page = Paginator(remarks, REMARKS_PER_PAGE).get_page(request.GET.get("page"))
        return self.page(request, template, {"title": job.filename, "job": job, "remarks": page} | shown)

    def page(self, request: HttpRequest, template: str, shown: dict[str, Any], status: int = 200) -> HttpResponse:
        context = self.admin_site.each_context(request) | {"opts": self.opts} | shown
        return TemplateResponse(request, f"admin/desk/{template}.html", context, status=status)
