"""How django-allauth treats our players."""

from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.authentication import AUTHENTICATION_METHODS_SESSION_KEY
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.http import url_has_allowed_host_and_scheme

from accounts.emails import TAKEN, clean_email
from accounts.limits import client_address
from accounts.models import Player
from accounts.names import clean_username
from accounts.sessions import log_in
from accounts.spelling import name_key
from common.address import trusted_origin

# A log-in tries this many players who once had the typed name. Each costs a password hash.
MOST_FORMER_HOLDERS = 5


class Adapter(DefaultAccountAdapter):
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_password_mismatch": "That name and password don't match an account.",
        "email_password_mismatch": "That e-mail address and password don't match an account.",
        "email_taken": TAKEN,
        "too_many_login_attempts": "Too many wrong passwords. Try again in five minutes.",
    }

    def new_user(self, request: HttpRequest) -> Player:
        """A guest signs up in place, and so keeps their seat and their history."""
        if not (isinstance(request.user, Player) and request.user.is_guest):
            return Player()
        player = Player.objects.get(pk=request.user.pk)
        player.is_guest, player.nickname = False, ""
        return player

    def clean_username(self, username: str, shallow: bool = False) -> str:
        guest = self.request.user if getattr(self.request.user, "is_guest", False) else None
        return clean_username(username, guest)

    def validate_unique_email(self, email: str) -> str:
        return clean_email(email)

    def authenticate(self, request: HttpRequest, **credentials: Any) -> Any:
        """A name that staff took away still logs in, even if someone else has it now."""
        if player := super().authenticate(request, **credentials):
            return player
        if "\0" in (key := name_key(credentials.get("username", ""))):
            return None
        renamed = Player.objects.filter(former_names__name_key=key, is_guest=False).exclude(name_key=key)
        for name in (
            renamed.distinct().order_by("-pk").values_list("username", flat=True)[:MOST_FORMER_HOLDERS]
        ):
            if player := super().authenticate(request, username=name, password=credentials.get("password")):
                break
        return player

    def login(self, request: HttpRequest, user: Any) -> None:
        log_in(request, user)
        # allauth notes the name or address that was typed, which would outlive the account's deletion.
        request.session.pop(AUTHENTICATION_METHODS_SESSION_KEY, None)

    def get_reset_password_from_key_url(self, key: str) -> str:
        return trusted_origin(self.request) + urlsplit(super().get_reset_password_from_key_url(key)).path

    def is_safe_url(self, url: str) -> bool:
        # allauth's own check raises on an address that it cannot parse.
        return url_has_allowed_host_and_scheme(url, self.request.get_host(), self.request.is_secure())

    def is_ajax(self, request: HttpRequest) -> bool:
        # Otherwise any of three headers turns a page, or a redirect, into JSON.
        return False

    def get_client_ip(self, request: HttpRequest) -> str:
        return client_address(request)

    def unlock(self, player: Player) -> None:
        """Forget the failed log-ins under the player's name and address, once they have a new password."""
        for login in filter(None, (player.username, player.email)):
            self._delete_login_attempts_cached_email(self.request, username=login)

    def count_code_attempt(self, request: HttpRequest, login: str) -> None:
        """A recovery code counts as a failed log-in from the address. The name has a count of its own,
        because someone who needs their code has often just used up their tries at the password."""
        try:
            self.pre_authenticate(request, username=f"recovery/{name_key(login)}")
        except ValidationError as error:
            raise ValidationError("Too many wrong tries. Try again in five minutes.") from error

    def refund_code_attempt(self) -> None:
        self._rollback_login_failed_rl_usage()

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        # allauth's own key holds the Host header, which a guesser could vary.
        return name_key(credentials.get("email") or credentials.get("username") or "")
