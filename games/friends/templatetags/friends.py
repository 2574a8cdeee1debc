"""The parts that friends add to other pages."""

from typing import Any

from django import template
from django.template import Context

from accounts.models import Player
from accounts.spelling import name_key
from games.friends import people
from games.friends.handles import handle_of, page_of
from games.friends.invitations import open_invitations
from games.friends.models import Invitation
from games.models import Match, Room

register = template.Library()
register.filter("handle", handle_of)
register.filter("friend_page", page_of)


@register.inclusion_tag("friends/add_opponents.html", takes_context=True)
def add_opponents(context: Context, match: Match) -> dict[str, Any]:
    """Under a result, for someone who played in it."""
    if not context["user"].is_authenticated:
        return {}
    # Cached on the instance, because one result is rendered for each of its players in turn.
    if "opponents" not in vars(match):
        vars(match)["opponents"] = people.opponents_in(match)
    others = vars(match)["opponents"].get(context["user"].pk, [])
    return {"people": [person for person in others if person.tie not in ("friend", "blocked")]}


@register.inclusion_tag("friends/on_profile.html", takes_context=True)
def befriend(context: Context, player: Player) -> dict[str, Any]:
    viewer = context["user"]
    seen = people.seen_by(viewer, [player]) if viewer.is_authenticated and viewer != player else []
    return {"people": seen, "other": player, "user": viewer}


@register.inclusion_tag("friends/invite.html", takes_context=True)
def invite_friends(context: Context, room: Room) -> dict[str, Any]:
    """In a waiting room, for someone who is seated. By name, so that no row moves as friends come and go."""
    friends = sorted(people.friends_of(context["user"]), key=lambda friend: name_key(friend.player.name))
    if not friends:
        return {}
    seated = [seat.player for seat in context["seats"]]
    return {"room": room, "friends": friends, "invited": invited(room), "seated": seated}


@register.filter
def challenged(room: Room) -> Player | None:
    """Whoever has yet to answer a challenge to this room."""
    # Few rooms have one, and this query costs a tenth of the next.
    if not Invitation.objects.filter(room=room, challenge=True).exists():
        return None
    invitation = open_invitations().filter(room=room, challenge=True).select_related("recipient").first()
    return invitation.recipient if invitation else None


@register.filter
def invited(room: Room) -> list[Player]:
    invitations = open_invitations().filter(room=room).select_related("recipient")
    return [invitation.recipient for invitation in invitations]
