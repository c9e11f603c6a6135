"""Django's database sessions, which also note whose they are and keep their cart from going idle."""

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends import db
from django.utils import timezone

from shop import cart
from shop.models import Cart, SignIn


class SessionStore(db.SessionStore):
    def save(self, must_create: bool = False) -> None:
        super().save(must_create)
        # A new session is saved again once it is filled.
        if must_create:
            return
        # Saving prolongs the session. A cart is thus never idle for longer than the session that leads to it.
        if key := self.get(cart.SESSION_KEY):
            Cart.objects.filter(key=key).update(updated_at=timezone.now())
        if user := self.get(SESSION_KEY):
            SignIn.objects.bulk_create([SignIn(session_id=self.session_key, user_id=user)], ignore_conflicts=True)
