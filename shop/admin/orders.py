"""The list of orders, and each order's page."""

from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.html import format_html
from django.utils.http import content_disposition_header
from django.utils.translation import gettext_lazy as _
from unfold.admin import ModelAdmin

from catalog.admin.base import search_words
from catalog.exporting import csv_lines
from shop import mail
from shop.admin.order_forms import FORMS, OrderForm
from shop.models import Order, Refund, ShopProfile
from shop.models.orders import FIRST_NUMBER, Method, Status
from shop.orders.exporting import order_rows
from shop.orders.statuses import TO_SHIP, NotAllowed
from shop.payments.gateway import Declined, GatewayError

TASKS = {
    "attention": (_("Orders that need attention"), ~Q(alert="")),
    "ship": (_("Orders to ship"), Q(status__in=TO_SHIP)),
    "collect": (_("Orders not yet paid"), Q(status__in=(Status.AWAITING_PAYMENT, Status.SHIPPED), paid=0, total__gt=0)),
}


class TaskFilter(admin.SimpleListFilter):
    title = _("what is to do")
    parameter_name = "task"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [(name, label) for name, (label, _test) in TASKS.items()]

    def queryset(self, request: HttpRequest, queryset: QuerySet) -> QuerySet:
        task = TASKS.get(self.value() or "")
        return queryset.filter(task[1]) if task else queryset


@admin.register(Order)
class OrderAdmin(ModelAdmin):
    list_display = ["its_number", "placed_at", "name", "its_status", "method", "its_total"]
    list_filter = [TaskFilter, "status", "method"]
    date_hierarchy = "placed_at"
    search_fields = ["name", "email", "phone", "tracking_number"]
    list_per_page = 50
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    actions = ["export"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    @admin.display(description=_("order"), ordering="id")
    def its_number(self, order: Order) -> str:
        return str(order)

    @admin.display(description=_("Total"), ordering="total")
    def its_total(self, order: Order) -> str:
        return order.money(order.total)

    @admin.display(description=_("status"), ordering="status")
    def its_status(self, order: Order) -> str:
        alert = format_html(' <b class="desk-danger">{}</b>', _("Needs attention")) if order.alert else ""
        return format_html('<span class="order-status {}">{}</span>{}', order.status, order.get_status_display(), alert)

    class Media:
        css = {"all": ["admin-desk/orders.css"]}

    @admin.action(description=_("Export the selected orders"), permissions=["view"])
    def export(self, request: HttpRequest, queryset: QuerySet[Order]) -> StreamingHttpResponse:
        headers = {"Content-Disposition": content_disposition_header(True, "orders.csv")}
        return StreamingHttpResponse(csv_lines(order_rows(queryset)), "text/csv; charset=utf-8", headers=headers)

    def get_search_results(self, request: HttpRequest, queryset: QuerySet, search_term: str) -> tuple[QuerySet, bool]:
        term = " ".join(search_words(search_term))
        number = term.removeprefix("#")
        if number.isdecimal() and len(number) < 10 and (found := queryset.filter(pk=int(number) - FIRST_NUMBER)):
            return found, False
        return super().get_search_results(request, queryset, term)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if request.method == "GET":
            _warn_without_mail(request)
        return super().changelist_view(request, extra_context)

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        may_change = self.has_change_permission(request)
        if not (may_change if request.method == "POST" else self.has_view_or_change_permission(request)):
            raise PermissionDenied
        if (order := self.get_object(request, object_id)) is None:
            raise Http404
        forms = [form(order, request.POST if request.POST.get("step") == form.name else None) for form in FORMS]
        for form in forms:
            if form.is_bound and (not form.applies or form.is_valid()):
                _carry_out(request, form)
                return redirect(request.get_full_path())
        _warn_without_mail(request)
        context = {
            "title": _("Order %(order)s") % {"order": order},
            "opts": self.opts,
            "original": order,
            "order": order,
            "forms": [form for form in forms if may_change and form.applies],
            "refund_under_way": order.refunds.filter(state=Refund.State.ASKED).exists(),
            "owes_bank_details": order.held_until
            and order.method == Method.TRANSFER
            and not ShopProfile.load().bank_details,
        }
        return TemplateResponse(request, "admin/orders/order.html", self.admin_site.each_context(request) | context)


def order_figures(request: HttpRequest) -> list[tuple[Any, int, str]]:
    """For the admin's first page."""
    if not admin.site.get_model_admin(Order).has_view_permission(request):
        return []
    _warn_without_mail(request)
    link = reverse("admin:shop_order_changelist")
    return [(label, Order.objects.filter(test).count(), f"{link}?task={name}") for name, (label, test) in TASKS.items()]


def _warn_without_mail(request: HttpRequest) -> None:
    if not mail.is_set_up():
        messages.warning(request, _("No mail is being sent, to shoppers or to you. Set EMAIL_URL to change that."))


def _carry_out(request: HttpRequest, form: OrderForm) -> None:
    try:
        if not form.applies:
            raise NotAllowed
        form.carry_out(request.user.get_username())
    except NotAllowed as refusal:
        messages.error(request, str(refusal))
    except Declined as refusal:
        messages.error(request, _("Stripe refused the refund: %(reason)s") % {"reason": refusal})
    except GatewayError:
        messages.warning(request, _("Stripe did not answer. The refund is saved, and will be sent again by itself."))
    else:
        messages.success(request, _("The order is updated."))
