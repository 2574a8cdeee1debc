"""Players can be renamed, banned and given a new password, but never deleted: their matches need them."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from allauth.account.models import EmailAddress
from django.contrib import admin, messages
from django.contrib.auth.admin import UserAdmin
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse

from accounts.adapter import Adapter
from accounts.emails import set_email
from accounts.models import LISTED, Player
from accounts.spelling import name_key
from common.templatetags.times import when_column
from games.players import bans
from games.players.admin.forms import AddPlayerForm, ChangePlayerForm
from games.players.renaming import rename_by_staff
from games.web.admin.asking import asks_first
from games.web.admin.lists import QuickList, choice_filter

KINDS = {
    "signed up": Q(is_guest=False, deleted_at=None),
    "guests": Q(is_guest=True, deleted_at=None) & ~Q(username__startswith=LISTED),
    "listed": Q(is_guest=True, username__startswith=LISTED),
    "staff": Q(is_staff=True),
    "banned": Q(is_active=False, deleted_at=None),
    "deleted": Q(is_active=False, deleted_at__isnull=False),
}
BAN_WARNING = (
    "They lose their seats, leave their clubs, and are placed last in matches in play. "
    "Unbanning does not undo that."
)
POWERS = ["is_staff", "is_superuser", "groups", "user_permissions"]

# An address added there would let its owner reset anyone's password.
import_module("allauth.account.admin")
admin.site.unregister(EmailAddress)


def _describe(player: Player) -> str:
    return f"{player}, who has since logged in as {player.merged_into}" if player.merged_into else str(player)


@admin.register(Player)
class PlayerAdmin(QuickList, UserAdmin[Player]):
    form = ChangePlayerForm
    add_form = AddPlayerForm
    add_fieldsets = ((None, {"fields": ["username", "password1", "password2"]}),)
    list_display = ["name", "kind", "email", "joined", "logged_in"]
    list_filter = [choice_filter("kind", KINDS)]
    sortable_by = ["joined", "logged_in"]
    search_fields = ["username"]
    search_help_text = "Part of a name, a whole e-mail address, or a guest's number."
    readonly_fields = ["kind", "joined", "logged_in"]
    filter_horizontal = []
    actions = ["ban", "unban"]
    joined = when_column("date_joined", "joined")
    logged_in = when_column("last_login", "last log-in")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Player], search_term: str
    ) -> tuple[QuerySet[Player], bool]:
        if not (key := name_key(search_term)):
            return queryset, False
        if "@" in key:
            return queryset.filter(email=key), False
        found = Q(name_key__contains=key, is_guest=False) | Q(nickname__icontains=search_term.strip())
        if (number := key.removeprefix("guest").strip()).isdecimal() and len(number) < 18:
            found |= Q(pk=int(number), is_guest=True)
        return queryset.filter(found), False

    def get_fieldsets(self, request: HttpRequest, obj: Player | None = None) -> Any:
        if obj is None:
            return self.add_fieldsets
        dates = ["kind", "joined", "logged_in", "seen"]
        if obj.is_guest:
            return [(None, {"fields": ["nickname", *dates]})]
        password = ["password"] if self.has_change_permission(request, obj) else []
        account = (None, {"fields": ["username", "email", *password, *dates]})
        return [account, ("Permissions", {"fields": POWERS})] if request.user.is_superuser else [account]

    def get_form(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        form: Any = super().get_form(request, *args, **kwargs)
        # The admin makes a new form class for each request.
        form.staff = request.user
        return form

    def get_view_on_site_url(self, obj: Player | None = None) -> str | None:
        return obj.get_absolute_url() if obj and obj.has_profile else None

    def has_change_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        return super().has_change_permission(request) and (obj is None or not why_protected(request, obj))

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_ban_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("accounts.ban_player")

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        if not change:
            obj.save()
            return
        # Only what was edited, so that a ban or a sign-up in the meantime is not undone.
        edited = {field.name for field in obj._meta.concrete_fields} & set(form.changed_data)
        for field in edited & {"username", "nickname"}:
            rename_by_staff(obj, getattr(obj, field))
        obj.save(update_fields=edited)
        if "email" in edited:
            set_email(obj, obj.email)

    def user_change_password(self, request: HttpRequest, id: str, form_url: str = "") -> HttpResponse:
        player = self.get_object(request, id)
        if player and player.is_guest:
            raise PermissionDenied("A guest has no password.")
        response = super().user_change_password(request, id, form_url)
        if player and response.status_code == 302:
            Adapter().unlock(player)
        return response

    @admin.action(description="Ban selected players", permissions=["ban"])
    @asks_first("Ban these players?", BAN_WARNING, _describe)
    def ban(self, request: HttpRequest, queryset: QuerySet[Player]) -> None:
        self._each(request, queryset.filter(is_active=True), bans.ban, "Banned")

    @admin.action(description="Unban selected players", permissions=["ban"])
    def unban(self, request: HttpRequest, queryset: QuerySet[Player]) -> None:
        self._each(request, queryset.filter(is_active=False), bans.unban, "Unbanned")

    def kind(self, player: Player) -> str:
        if player.deleted_at:
            return "deleted"
        if player.merged_into_id:
            return f"guest, now player {player.merged_into_id}"
        guest = "listed" if player.is_listed else "guest"
        kind = guest if player.is_guest else "staff" if player.is_staff else "signed up"
        return kind if player.is_active else f"{kind}, banned"

    def _each(
        self, request: HttpRequest, queryset: QuerySet[Player], act: Callable[[Player], None], done: str
    ) -> None:
        players = list(queryset[: self.list_per_page + 1])
        if len(players) > self.list_per_page:
            self.message_user(
                request, f"Select at most {self.list_per_page} players at once.", messages.ERROR
            )
            return
        if not players:
            self.message_user(request, "That changes nothing for those players.", messages.WARNING)
        for player in players:
            if reason := "it is you" if player == request.user else why_protected(request, player):
                self.message_user(request, f"{player} was left alone: {reason}.", messages.WARNING)
                continue
            with transaction.atomic():
                act(player)
                self.log_change(request, player, f"{done}.")
            self.message_user(request, f"{done} {player}.", messages.SUCCESS)


def why_protected(request: HttpRequest, player: Player) -> str:
    """Why this member of staff may not touch the player, or "" if they may."""
    if player.deleted_at:
        return "the account is deleted"
    if (player.is_staff or player.is_superuser) and not request.user.is_superuser:
        return "only a superuser may change staff"
    return ""
