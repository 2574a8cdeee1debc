"""A plain form is redirected back to its page. With htmx, from an alert or a table, the page stays."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect, render
from django.utils.html import format_html

from accounts.limits import TooOften
from accounts.models import Player
from games.friends import friendships, invitations, people
from games.friends.handles import page_of
from games.friends.views.pages import find_player, friends_page, person_page
from games.live.messaging import alerts
from games.refusals import NotAllowed, Refused
from games.rooms.access import find_room
from games.rooms.name_form import NameForm
from games.rooms.views.room import fragment
from games.web import views
from games.web.visitor import by_htmx, logged_in, visitor


def _show_refusal(request: HttpRequest, error: Exception) -> HttpResponse | None:
    """In an alert if the page stays, or else on the Friends page."""
    if isinstance(error, Refused | TooOften) and by_htmx(request) and (player := visitor(request)):
        alerts.tell([player.pk], format_html("<p>{}</p>", error))
        return HttpResponse(status=429 if isinstance(error, TooOften) else 409)
    if isinstance(error, Refused) and not isinstance(error, NotAllowed):
        messages.error(request, str(error))
        return redirect("friends")
    return None


action = views.action.on_error(_show_refusal)


def pair_action(change: Callable[[Player, Player], None]) -> views.ViewFunction:
    """The view for a change that needs only the two players."""

    @action
    def view(request: HttpRequest, handle: str) -> HttpResponse:
        other = find_player(handle)
        change(logged_in(request), other)
        return HttpResponse(status=204) if by_htmx(request) else _back(request, other)

    return view


@action
def ask(request: HttpRequest, handle: str) -> HttpResponse:
    """Someone who opens a friend's link becomes a guest here."""
    other, form = find_player(handle), NameForm(request, bound=True)
    if not form.is_valid():
        return person_page(request, other, form)
    player = form.save()
    friendships.ask(player, other)
    if by_htmx(request):
        return render(request, "friends/add_button.html", {"person": people.seen_by(player, [other])[0]})
    return _back(request, other)


@action
def challenge(request: HttpRequest, handle: str) -> HttpResponse:
    if (timer := invitations.CHALLENGE_TIMERS.get(request.POST.get("pace", ""))) is None:
        return HttpResponseBadRequest("A challenge is live or slow.", content_type="text/plain")
    return redirect(invitations.challenge(logged_in(request), find_player(handle), timer))


@action
def invite(request: HttpRequest, handle: str, code: str) -> HttpResponse:
    player, room = logged_in(request), find_room(request, code)
    invitations.invite(player, find_player(handle), room)
    return fragment(request, room, "waiting") if by_htmx(request) else redirect(room)


@action
def accept_invitation(request: HttpRequest, code: str) -> HttpResponse:
    player, room = logged_in(request), find_room(request, code)
    invitations.accept(player, room, request.POST.get("seen", ""))
    return redirect(room)


@action
def decline_invitation(request: HttpRequest, code: str) -> HttpResponse:
    invitations.decline(logged_in(request), find_room(request, code))
    return HttpResponse(status=204) if by_htmx(request) else redirect("friends")


@action
def choose_name(request: HttpRequest) -> HttpResponse:
    """A first-time visitor becomes a guest, and so gets a link."""
    form = NameForm(request, bound=True)
    if not form.is_valid():
        return friends_page(request, form)
    form.save()
    return redirect("friends")


@action
def set_presence(request: HttpRequest) -> HttpResponse:
    hidden = "shown" not in request.POST
    friendships.hide(logged_in(request), hidden)
    messages.success(request, f"Your friends {'can’t' if hidden else 'can'} see when you are online.")
    return redirect("friends")


def _back(request: HttpRequest, other: Player) -> HttpResponse:
    """Back to where the form was: the other player's page, or the list of friends."""
    return redirect("friends" if "from_list" in request.POST or not other.is_active else page_of(other))
