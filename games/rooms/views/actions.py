"""What people do in a room. Each works as a plain form, and through htmx."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django_htmx.http import HttpResponseClientRedirect

from games import rooms
from games.models import Room
from games.models.room import Side
from games.refusals import NotAllowed, Refused
from games.rooms.access import find_room, known_player
from games.rooms.choosing.forms import LevelForm
from games.rooms.locking import own_seat
from games.rooms.name_form import NameForm
from games.rooms.seating import why_not_join
from games.rooms.views.room import fragment, in_place
from games.web.views import ViewFunction, action
from games.web.visitor import by_htmx, visitor


def room_action(phase: str) -> Callable[[Callable[..., HttpResponse | None]], ViewFunction]:
    """An action that is given its room. If it returns None, the response is this phase's panel."""

    def decorate(act: Callable[..., HttpResponse | None]) -> ViewFunction:
        @action
        @wraps(act)
        def view(request: HttpRequest, code: str, **kwargs: Any) -> HttpResponse:
            room = find_room(request, code)
            try:
                response = act(request, room, **kwargs)
            except Refused as error:
                return _refuse(request, room, phase, error)
            if response or not by_htmx(request):
                return response or redirect(room)
            room.refresh_from_db()
            return fragment(request, room, phase)

        return view

    return decorate


@action
def join(request: HttpRequest, code: str) -> HttpResponse:
    """Always loads the page afresh: a new guest's socket must be opened with their new session."""
    room, player = find_room(request, code), visitor(request)
    if not (room.closed_at or (player and room.seats.filter(player=player).exists())):
        form, phase = NameForm(request, bound=True, room=room), room.phase
        try:
            # Checked first, so that no guest is made only to be turned away.
            if reason := why_not_join(room, player):
                raise Refused(reason)
            side = _side(request)
            if not form.is_valid():
                return in_place(request, room, phase, name_form=form)
            rooms.join(room, form.save(), request.POST.get("seen", ""), side)
        except Refused as error:
            return _refuse(request, room, phase, error, name_form=form)
    return HttpResponseClientRedirect(room.get_absolute_url()) if by_htmx(request) else redirect(room)


@action
def leave(request: HttpRequest, code: str) -> HttpResponse:
    room, player = find_room(request, code), visitor(request)
    # Someone with no seat, after a second tap or a removal, only wants to go home.
    if player and room.seats.filter(player=player).exists():
        rooms.leave(room, player, request.POST.get("shown"))
    return redirect("home")


@room_action("waiting")
def rename(request: HttpRequest, room: Room) -> HttpResponse | None:
    own_seat(room, known_player(request))
    form = NameForm(request, bound=True, room=room)
    if not form.wanted:
        raise NotAllowed("Only a guest picks a name here.")
    if not form.is_valid():
        return in_place(request, room, "waiting", name_form=form)
    form.save()
    return None


@room_action("waiting")
def ready(request: HttpRequest, room: Room) -> None:
    rooms.confirm(room, known_player(request), request.POST.get("seen", ""))


@action
def still_here(request: HttpRequest, code: str) -> HttpResponse:
    """Sent now and then by the settings form, which has no socket."""
    seat = own_seat(find_room(request, code), known_player(request))
    seat.seen_at = timezone.now()
    seat.save(update_fields=["seen_at"])
    return HttpResponse(status=204)


@room_action("waiting")
def start(request: HttpRequest, room: Room) -> None:
    rooms.start(
        room,
        known_player(request),
        seen=request.POST.get("seen", ""),
        shown=request.POST.get("shown"),
        sides_seen=request.POST.get("sides", ""),
        without=[seat.pk for seat in room.seats.all() if str(seat.pk) in request.POST.getlist("without")],
    )


@room_action("waiting")
def add_bot(request: HttpRequest, room: Room) -> None:
    rooms.add_bot(room, known_player(request), _level(request))


@room_action("waiting")
def set_level(request: HttpRequest, room: Room, seat: int) -> None:
    rooms.set_bot_level(room, known_player(request), seat, _level(request))


@room_action("waiting")
def remove(request: HttpRequest, room: Room, seat: int) -> None:
    rooms.remove(room, known_player(request), seat)


@room_action("waiting")
def choose_side(request: HttpRequest, room: Room) -> None:
    rooms.choose_side(room, known_player(request), _side(request))


@room_action("waiting")
def draw_sides(request: HttpRequest, room: Room) -> None:
    rooms.redraw_sides(room, known_player(request), request.POST.get("sides", ""))


@room_action("waiting")
def team_up(request: HttpRequest, room: Room) -> None:
    rooms.team_up(room, known_player(request), request.POST.get("seen", ""), request.POST.get("sides", ""))


@room_action("over")
def rematch(request: HttpRequest, room: Room) -> None:
    rooms.rematch(room, known_player(request), request.POST.get("shown"))


@action
def withdraw(request: HttpRequest, code: str) -> HttpResponse:
    """Sent by a page as it closes, so nobody reads the answer."""
    rooms.withdraw(find_room(request, code), known_player(request))
    return HttpResponse(status=204)


@room_action("over")
def reopen(request: HttpRequest, room: Room) -> None:
    rooms.reopen(room, known_player(request), request.POST.get("shown"))


def _refuse(request: HttpRequest, room: Room, phase: str, error: Refused, **extra: Any) -> HttpResponse:
    """Say why beside the button. If the room has moved on and the button has gone, a page says it."""
    room.refresh_from_db()
    if not by_htmx(request) and (room.phase != phase or phase == "playing" or isinstance(error, NotAllowed)):
        raise error
    response = in_place(request, room, phase, refusal=str(error), **extra)
    if not by_htmx(request):
        response.status_code = 409
    return response


def _side(request: HttpRequest) -> Side | None:
    """It is in the address, so that one form can have a button for each side."""
    sides = {"": None, **{str(side.value): side for side in Side}}
    if (text := request.GET.get("side", "")) not in sides:
        raise Refused("Choose side 1 or side 2.")
    return sides[text]


def _level(request: HttpRequest) -> str:
    form = LevelForm(request.POST)
    if not form.is_valid():
        raise Refused(form.errors["level"][0])
    return str(form.cleaned_data["level"])
