"""Django's database sessions, with a note of whose each one is."""

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends import db

from shop.models import SignIn


class SessionStore(db.SessionStore):
    def save(self, must_create: bool = False) -> None:
        super().save(must_create)
        # A new session is saved again once it is filled.
        if not must_create and (user := self.get(SESSION_KEY)):
            SignIn.objects.bulk_create([SignIn(session_id=self.session_key, user_id=user)], ignore_conflicts=True)
