from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.models import Player
from games.friends import people
from games.friends.friendships import friends_topic, open_requests, requests_to
from games.friends.handles import page_of, player_of
from games.friends.invitations import open_invitations
from games.friends.models import Hidden
from games.rooms.name_form import NameForm
from games.web.views import fresh_page
from games.web.visitor import visitor

# The newest are listed, and older ones take their place as they are answered.
LISTED = 50


@fresh_page
def friends(request: HttpRequest) -> HttpResponse:
    return friends_page(request, NameForm(request))


def friends_page(request: HttpRequest, name_form: NameForm) -> HttpResponse:
    if (player := visitor(request)) is None:
        return render(request, "friends/page.html", {"name_form": name_form})
    context = {
        "name_form": name_form,
        "topic": friends_topic(player.pk),
        "link": request.build_absolute_uri(page_of(player)),
        "invitations": open_invitations().filter(recipient=player)[:LISTED],
        "requests": requests_to(player.pk).select_related("sender")[:LISTED],
        "sent": open_requests().filter(sender=player).select_related("recipient").order_by("-pk")[:LISTED],
        "friends": people.friends_of(player),
        "lately": people.played_lately(player),
        "blocked": people.blocked_by(player),
        "hidden": Hidden.objects.filter(player=player).exists(),
    }
    return render(request, "friends/page.html", context)


@fresh_page
def person(request: HttpRequest, handle: str) -> HttpResponse:
    return person_page(request, find_player(handle), NameForm(request))


def person_page(request: HttpRequest, other: Player, name_form: NameForm) -> HttpResponse:
    if not other.is_active:
        raise Http404("That player is no longer here.")
    player = visitor(request)
    context = {
        "other": other,
        "topic": player and friends_topic(player.pk),
        "person": people.seen_by(player, [other])[0] if player else None,
        "asked": requests_to(player.pk).filter(sender=other).first() if player else None,
        "name_form": name_form,
        "link": request.build_absolute_uri(page_of(other)),
    }
    return render(request, "friends/person.html", context)


def find_player(handle: str) -> Player:
    if (player := player_of(handle)) is None:
        raise Http404("No player has that link.")
    return player
