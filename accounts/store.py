"""The session store. Use renews a session, and a replaced session's key forwards to the new one."""

from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone
from django.utils.crypto import salted_hmac

RENEW_EVERY = timedelta(hours=1)
# In a new session, until its browser sends its cookie: the key of the row that forwards to it.
FORWARDED_FROM = "forwarded_from"


# Django salts a session's signature with the name of this class, so renaming it logs everyone out.
class SessionStore(db.SessionStore):
    expires_at: datetime | None = None

    def load(self) -> dict[str, Any]:
        row = self._get_session_from_db()  # type: ignore[attr-defined]
        self.expires_at = row and row.expire_date
        return self.decode(row.session_data) if row else {}

    @property
    def due_for_renewal(self) -> bool:
        return self.expires_at is not None and self.expires_at < _fresh_expiry() - RENEW_EVERY


def forward(browser: str, old_key: str, session: SessionStore) -> None:
    """Let this browser reach the session by its old key, in case the new cookie never arrives."""
    key = session[FORWARDED_FROM] = _forwarding_key(browser, old_key)
    Session(key, session.encode({"to": session.session_key}), _fresh_expiry()).save()


def successor(browser: str, old_key: str) -> str:
    return str(SessionStore(_forwarding_key(browser, old_key)).get("to", ""))


def stop_forwarding(session: SessionStore) -> None:
    """The new cookie has arrived, so the old key must stop working."""
    if key := session.pop(FORWARDED_FROM, None):
        Session.objects.filter(pk=key).delete()


def _forwarding_key(browser: str, old_key: str) -> str:
    return salted_hmac("accounts.store", f"{browser} {old_key}", algorithm="sha256").hexdigest()[:40]


def _fresh_expiry() -> datetime:
    return timezone.now() + timedelta(seconds=settings.SESSION_COOKIE_AGE)
