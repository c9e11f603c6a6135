import secrets
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core import context
from django.contrib.auth.models import User
from django.http import HttpRequest
from django.urls import reverse

from shop import mail
from shop.models import ShopProfile


def shown_name(user: User) -> str:
    return user.email or user.username


class ShopAdapter(DefaultAccountAdapter):
    def populate_username(self, request: HttpRequest, user: User) -> None:
        """Shoppers sign in by address. A name made from it would show in logs, and could take one that staff want."""
        user.username = f"shopper-{secrets.token_hex(8)}"

    def get_login_redirect_url(self, request: HttpRequest) -> str:
        """LOGIN_REDIRECT_URL is left to the admin's login."""
        return reverse("account")

    get_signup_redirect_url = get_login_redirect_url

    def format_email_subject(self, subject: str) -> str:
        return f"{ShopProfile.load()}: {subject}"

    def send_mail(self, template_prefix: str, email: str, values: dict[str, Any]) -> None:
        site = {"name": str(ShopProfile.load()), "domain": context.request.get_host()}
        message = self.render_mail(template_prefix, email, {"email": email, "current_site": site} | values)
        mail.send(email, message.subject, message.body, user=values.get("user"))
