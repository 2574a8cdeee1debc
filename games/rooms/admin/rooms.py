"""Rooms in the admin. Every change goes through games.rooms, so open browsers see it at once."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from django.contrib import admin, messages
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from accounts.spelling import name_key
from common.templatetags.times import when_column
from games import rooms
from games.models import Match, Room, Seat
from games.refusals import Refused
from games.rooms.admin.forms import SETUP_FIELDSETS, RoomForm, SeatsForm, describe
from games.rooms.locking import lock
from games.rooms.matchmaking.finding import read_code, with_seats
from games.signals import match_to_void
from games.text import options as wording
from games.web.admin.asking import asks_first
from games.web.admin.lists import PRESET_FILTER, QuickList, choice_filter

PHASES = {
    "waiting": Q(closed_at=None, match=None),
    "playing": Q(closed_at=None, match__isnull=False, match__ended_at=None),
    "over": Q(closed_at=None, match__ended_at__isnull=False),
    "closed": Q(closed_at__isnull=False),
}
TIMERS = {wording.say("timer", seconds).lower(): Q(timer=seconds) for seconds in (None, *Room.Timer.values)}


def _with_seats(room: Room) -> str:
    names = ", ".join(seat.name for seat in room.seats.all()) or "empty"
    return f"{room} ({room.phase}): {names}" + (f", in match {room.match}" if room.match else "")


def _to_abort(room: Room) -> str:
    answers = match_to_void.send(Match, match=room.match) if room.phase == "playing" else []
    return ". ".join([_with_seats(room), *(effect for _, effect in answers if effect)])


@admin.register(Room)
class RoomAdmin(QuickList):
    form = RoomForm
    list_display = ["code", "state", "seating", "game", "opened"]
    list_filter = [choice_filter("phase", PHASES), PRESET_FILTER, "public", choice_filter("timer", TIMERS)]
    sortable_by = ["code"]
    search_fields = ["code"]
    search_help_text = "A room's code or link, or the name of its creator or of someone seated in it."
    actions = ["close_rooms", "remove_players", "abort_matches"]
    readonly_fields = ["code", "state", "seating", "game", "latest_match", "barred", "opened", "closed"]
    opened = when_column("created_at", "opened")
    closed = when_column("closed_at", "closed")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Room]:
        return with_seats(super().get_queryset(request))

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Room], search_term: str
    ) -> tuple[QuerySet[Room], bool]:
        if not (term := search_term.strip()):
            return queryset, False
        key = name_key(term)
        seated = Seat.objects.filter(Q(player__name_key__contains=key) | Q(player__nickname__icontains=term))
        # A union of index look-ups, where an OR would read every room.
        ways = (Q(code=read_code(term) or ""), Q(creator__name_key=key))
        found = seated.order_by().values("room").union(*(Room.objects.filter(by).values("pk") for by in ways))
        return queryset.filter(pk__in=found), False

    def view_on_site(self, room: Room) -> str:
        return room.get_absolute_url()

    @admin.display(description="phase")
    def state(self, room: Room) -> str:
        return room.phase.title()

    @admin.display(description="seats")
    def seating(self, room: Room) -> SafeString:
        seats = room.seats.all()
        return _lines(f"{len(seats)} of {room.size}", *(describe(room, seat) for seat in seats))

    @admin.display(description="rules")
    def game(self, room: Room) -> SafeString:
        rules = room.rules
        return _lines(
            f"{wording.title(rules)}, {wording.length(rules).lower()}",
            f"{wording.say('public', room.public)}, timer {wording.say('timer', room.timer).lower()}",
            *(f"{label}: {value}" for label, value in wording.differences(rules)),
        )

    @admin.display(description="match")
    def latest_match(self, room: Room) -> str:
        if room.match is None:
            return self.get_empty_value_display()
        link = reverse("admin:games_match_change", args=[room.match_id])
        return format_html('<a href="{}">{}</a>', link, room.match)

    @admin.display(description="removed players")
    def barred(self, room: Room) -> str:
        return ", ".join(player.name for player in room.removed.all()) or self.get_empty_value_display()

    # Creating and editing

    def has_change_permission(self, request: HttpRequest, obj: Room | None = None) -> bool:
        return super().has_change_permission(request) and (obj is None or obj.phase == "waiting")

    def has_delete_permission(self, request: HttpRequest, obj: Room | None = None) -> bool:
        """Rooms are closed, never deleted: their matches refer to them, and a code is never reused."""
        return False

    def get_fieldsets(self, request: HttpRequest, obj: Room | None = None) -> Any:
        if obj is None:
            return SETUP_FIELDSETS
        overview = (None, {"fields": self.readonly_fields})
        return [overview, *SETUP_FIELDSETS] if self.has_change_permission(request, obj) else [overview]

    def buttons(self, request: HttpRequest, room: Room) -> dict[str, str]:
        if room.closed_at:
            return {}
        abort = {"abort_matches": "Abort the match"} if room.phase == "playing" else {}
        return {"close_rooms": "Close the room", "remove_players": "Remove players…", **abort}

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        room = self.get_object(request, object_id) if self.has_change_permission(request) else None
        with transaction.atomic():
            if room and request.method == "POST":
                # Held until the save, so that the match can't start in between.
                lock(room)
                if room.phase != "waiting":
                    self.message_user(request, "Not saved: the room is no longer waiting.", messages.ERROR)
                    return redirect(request.path)
            return super().change_view(request, object_id, *args, **kwargs)

    def save_form(self, request: HttpRequest, form: Any, change: bool) -> Room:
        if not change:
            return rooms.create(None, form.setup)
        room: Room = form.instance
        rooms.change_settings(room, None, form.setup)
        return room

    def save_model(self, *args: Any, **kwargs: Any) -> None:
        """save_form has done it."""

    def save_related(self, *args: Any, **kwargs: Any) -> None:
        """The form has no related rows."""

    # Actions

    @admin.action(description="Close the selected rooms", permissions=["change"])
    @asks_first("Close these rooms?", "Any match in play is aborted. A room can’t be reopened.", _to_abort)
    def close_rooms(self, request: HttpRequest, queryset: QuerySet[Room]) -> None:
        still_open = [room for room in queryset if not room.closed_at]
        close = partial(rooms.close, by_staff=True)
        self._do(request, close, still_open, "Closed the room.", "None of them was open.")

    @admin.action(description="Abort the selected rooms' matches", permissions=["change"])
    @asks_first("Abort their matches?", "They end now, with no result. This can’t be undone.", _to_abort)
    def abort_matches(self, request: HttpRequest, queryset: QuerySet[Room]) -> None:
        playing = [room for room in queryset if room.phase == "playing"]
        self._do(
            request, rooms.abort_match, playing, "Aborted the match.", "No match is being played in them."
        )

    @admin.action(description="Remove players from the selected rooms", permissions=["change"])
    def remove_players(self, request: HttpRequest, queryset: QuerySet[Room]) -> HttpResponse | None:
        seats = Seat.objects.filter(room__in=queryset.values("pk")).select_related("room", "player")
        form = SeatsForm(request.POST if "apply" in request.POST else None, seats=seats)
        if not form.is_valid():
            context = {
                **self.admin_site.each_context(request),
                "title": "Remove players",
                "opts": self.opts,
                "form": form,
                "rooms": queryset.filter(closed_at=None),
            }
            return TemplateResponse(request, "admin/games/room/remove_players.html", context)
        for seat in form.cleaned_data["seats"]:
            try:
                rooms.expel(seat.room, seat.pk, request.POST.get(f"shown-{seat.room_id}"))
            except Refused as error:
                self.message_user(request, f"{seat.room}: {error}", messages.WARNING)
            else:
                # The log outlives an account, so it holds no person's name.
                self.log_change(request, seat.room, f"Removed {seat.bot_name or f'player {seat.player_id}'}.")
                self.message_user(request, f"{seat.room}: Removed {seat.name}.")
        return None

    def _do(
        self,
        request: HttpRequest,
        act: Callable[[Room, str], object],
        chosen: Iterable[Room],
        what: str,
        otherwise: str,
    ) -> None:
        lines = []
        for room in chosen:
            try:
                act(room, room.showing)
            except Refused as error:
                self.message_user(request, f"{room}: {error}", messages.WARNING)
            else:
                self.log_change(request, room, what)
                lines.append(f"{room}: {what}")
        if not lines:
            self.message_user(request, otherwise, messages.WARNING)
        else:
            self.message_user(request, " ".join(lines) if len(lines) <= 5 else f"Done for {len(lines)}.")


def _lines(heading: str, *lines: str) -> SafeString:
    rest = format_html_join("", "<br>{}", zip(lines))
    return format_html('<span class="nowrap"><b>{}</b>{}</span>', heading, rest)
