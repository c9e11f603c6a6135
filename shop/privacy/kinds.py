"""
The register: each kind of personal data, with its export, its erasure and its retention.

A test fails when a model that leads to a user, profile, conversation, cart or session is in none of them.
"""

import json

from allauth.account.models import EmailAddress, EmailConfirmation
from django.conf import settings
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import User
from django.contrib.contenttypes.models import ContentType
from django.contrib.sessions.models import Session
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from agent import retention, unknown_words
from agent.conversations import live_conversations
from agent.memory.store import days_ago, fact_of, live_preferences
from agent.memory.wording import describe
from agent.models import Conversation, Preference, Profile, Turn, WordSighting
from catalog.search.live import current
from shop.accounts.carts import idle_carts
from shop.models import Cart, CartLine, Mail, SignIn
from shop.orders.forgetting import ORDERS
from shop.privacy import housekeeping
from shop.privacy.register import Expiry, Kind, Shopper

MAIL_DAYS = 3


def _export_conversations(shopper: Shopper) -> object:
    return [
        {
            "last_turn_at": conversation.last_turn_at,
            "language": conversation.language,
            "led_to_order": conversation.led_to_order,
            "turns": [json.loads(turn.record) for turn in conversation.turns.order_by("version")],
        }
        for conversation in live_conversations().filter(id__in=shopper.conversations)
    ]


def _erase_conversations(shopper: Shopper) -> None:
    Conversation.objects.filter(id__in=shopper.conversations).delete()


def _export_profiles(shopper: Shopper) -> object:
    catalog = current()
    return [
        {
            "last_seen_at": profile.seen_at,
            "keeps_history": profile.keeps_history,
            "remembered": [
                {
                    "what": describe(fact_of(preference), catalog),
                    "confirmed_at": preference.confirmed_at,
                    "expires_at": preference.expires_at,
                    **preference.fact,
                }
                for preference in live_preferences(profile.key)
            ],
        }
        for profile in Profile.objects.filter(key__in=shopper.profiles)
    ]


def _erase_profiles(shopper: Shopper) -> None:
    Profile.objects.filter(key__in=shopper.profiles).delete()


def _export_carts(shopper: Shopper) -> object:
    return list(
        CartLine.objects.filter(cart__in=shopper.carts).values(
            "name_en", "name_zh", "variant__sku", "quantity", "cart__place"
        )
    )


def _erase_carts(shopper: Shopper) -> None:
    Cart.objects.filter(key__in=shopper.carts).delete()


def _export_sessions(shopper: Shopper) -> object:
    return list(Session.objects.filter(pk__in=shopper.sessions).values("expire_date"))


def _erase_sessions(shopper: Shopper) -> None:
    Session.objects.filter(pk__in=shopper.sessions).delete()


def _expired_sessions() -> QuerySet[Session]:
    return Session.objects.filter(expire_date__lte=timezone.now())


def _mail_of(shopper: Shopper) -> QuerySet[Mail]:
    return Mail.objects.filter(user=shopper.user) if shopper.user else Mail.objects.none()


def _export_mail(shopper: Shopper) -> object:
    # Not the text: a link to reset the password must only reach the mailbox.
    return list(_mail_of(shopper).values("to", "subject", "created_at"))


def _erase_mail(shopper: Shopper) -> None:
    _mail_of(shopper).delete()


def _undeliverable_mail() -> QuerySet[Mail]:
    return Mail.objects.filter(created_at__lte=days_ago(MAIL_DAYS))


def _export_account(shopper: Shopper) -> object:
    if shopper.user is None:
        return None
    fields = ("email", "first_name", "last_name", "date_joined", "last_login")
    addresses = EmailAddress.objects.filter(user=shopper.user).values("email", "verified")
    return {field: getattr(shopper.user, field) for field in fields} | {"addresses": list(addresses)}


def _erase_account(shopper: Shopper) -> str | None:
    if (user := shopper.user) is None:
        return None
    if user.is_staff or user.is_superuser:
        return _("Your staff account is kept until it is deleted in the admin.")
    about = Q(content_type=ContentType.objects.get_for_model(User), object_id=str(user.pk))
    LogEntry.objects.filter(about).delete()
    User.objects.filter(pk=user.pk).delete()
    return None


# Erased in this order. Conversations go first, which voids a turn in flight, and the account last.
KINDS = (
    Kind(
        "conversations",
        gettext_lazy("What the assistant understood in a chat"),
        (Conversation, Turn),
        _export_conversations,
        _erase_conversations,
        lambda: _("%(hours)g hours after your last message") % {"hours": settings.CONVERSATION_HOURS},
        (
            Expiry(
                "conversations",
                gettext_lazy("Count and delete ended conversations"),
                retention.expired_conversations,
                retention.delete_conversations,
            ),
        ),
    ),
    Kind(
        "unknown_words",
        gettext_lazy("Words that the assistant did not know, with no link to you"),
        (WordSighting,),
        # No row can be found from a shopper or a conversation, so there is none to export or erase.
        lambda shopper: None,
        lambda shopper: None,
        lambda: (
            _("%(days)g days, and unreadable until %(count)d different chats have used the word")
            % {"days": unknown_words.WORD_DAYS, "count": unknown_words.CONVERSATIONS_TO_SHOW}
        ),
        (Expiry("unknown_words", gettext_lazy("Expire words that were not understood"), unknown_words.expired),),
    ),
    Kind(
        "memory",
        gettext_lazy("What you asked us to remember"),
        (Profile, Preference),
        _export_profiles,
        _erase_profiles,
        lambda: _("%(days)g days after you last confirmed it") % {"days": settings.PREFERENCE_DAYS},
        (
            Expiry(
                "preferences",
                gettext_lazy("Expire preferences and history"),
                retention.expired_preferences,
                retention.fold_preferences,
            ),
            Expiry(
                "profiles",
                gettext_lazy("Anonymize idle profiles"),
                retention.idle_profiles,
                retention.anonymize_profiles,
            ),
        ),
    ),
    ORDERS,
    Kind(
        "cart",
        gettext_lazy("Your cart"),
        (Cart, CartLine),
        _export_carts,
        _erase_carts,
        lambda: _("%(days)g days after its last use") % {"days": settings.CART_IDLE_DAYS},
        (Expiry("carts", gettext_lazy("Delete idle carts"), idle_carts),),
    ),
    Kind(
        "sessions",
        gettext_lazy("Your browser’s session"),
        (Session, SignIn),
        _export_sessions,
        _erase_sessions,
        lambda: _("%(days)g days after its last change") % {"days": settings.SESSION_COOKIE_AGE / 86400},
        (Expiry("sessions", gettext_lazy("Delete expired sessions"), _expired_sessions),),
    ),
    Kind(
        "mail",
        gettext_lazy("Mail on its way to you"),
        (Mail,),
        _export_mail,
        _erase_mail,
        lambda: _("Until it is sent, and %(days)g days at most") % {"days": MAIL_DAYS},
        (Expiry("mail", gettext_lazy("Delete mail that could not be sent"), _undeliverable_mail),),
    ),
    Kind(
        "account",
        gettext_lazy("Your account, if you have one"),
        (User, EmailAddress, EmailConfirmation, LogEntry),
        _export_account,
        _erase_account,
        lambda: _("Until you erase it"),
    ),
)

JOBS = {job.name: job for job in (*(job for kind in KINDS for job in kind.jobs), *housekeeping.JOBS)}
