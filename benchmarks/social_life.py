"""Made-up clubs, nights and friendships in bulk, for timing pages."""

from datetime import timedelta
from random import Random

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from games.engine import DURBAN
from games.friends.models import Friendship
from games.league.models import Club, Entrant, Event, Member, Season, Trophy
from games.league.points import tally

PLAYERS_A_CLUB = 10
MEMBERS, NIGHTS, ENTRANTS, FRIENDS = 20, 8, 14, 5


@transaction.atomic
def add_clubs_and_friends(players: list[Player], rng: Random) -> None:
    """For these new players: a club for every ten, with a season under way, and about ten friends each."""
    for founder in players[::PLAYERS_A_CLUB]:
        _add_club(founder, list({founder, *rng.sample(players, MEMBERS)}), rng)
    pairs = {
        (player, friend) for player in players for friend in rng.sample(players, FRIENDS) if friend != player
    }
    both_ways = pairs | {(friend, player) for player, friend in pairs}
    Friendship.objects.bulk_create((Friendship(player=one, friend=other) for one, other in both_ways), 2000)


def _add_club(founder: Player, members: list[Player], rng: Random) -> None:
    now, options = timezone.now(), DURBAN.options()
    club = Club.objects.create(
        slug=f"club-{founder.pk}", name=founder.name, options=options, open=True, member_count=len(members)
    )
    Member.objects.bulk_create(Member(club=club, player=one, organiser=one == founder) for one in members)
    quarter = timedelta(days=91)
    season = Season.objects.create(
        club=club, name="Now", first_day=now - quarter, last_day=now + quarter, due_at=now + quarter
    )
    starts = [now + timedelta(weeks=1 - week) for week in range(NIGHTS + 1)]
    to_come, *played = Event.objects.bulk_create(
        Event(club=club, name="Night", options=options, starts_at=start, deadline=start, day=start.date())
        for start in starts
    )
    club.events.exclude(pk=to_come.pk).update(state=Event.State.FINISHED, seated=3)
    Entrant.objects.bulk_create(
        Entrant(event=night, player=player, played=3, points=rng.randrange(0, 37, 2))
        for night in played
        for player in rng.sample(members, ENTRANTS)
    )
    tally.season(season)
    Trophy.objects.bulk_create(Trophy(club=club, event=night, player=rng.choice(members)) for night in played)
