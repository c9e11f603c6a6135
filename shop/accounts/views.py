from allauth.account.views import password_reset
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from shop import mail


@never_cache
@login_required
def account(request: HttpRequest) -> HttpResponse:
    return render(request, "account/overview.html", {"sends_mail": mail.is_set_up()})


def reset_password(request: HttpRequest) -> HttpResponse:
    return password_reset(request) if mail.is_set_up() else render(request, "account/no_reset.html")
