"""Finding clubs and events for a player."""

from django.db.models import Exists, OuterRef, QuerySet

from accounts.models import Player
from games.league.models import Club, Entrant, Event, Member

TO_COME = (Event.State.SCHEDULED, *Event.RUNNING)


def clubs_of(player: Player) -> QuerySet[Club]:
    return Club.objects.filter(pk__in=Member.objects.filter(player=player, left_at=None).values("club"))


def open_clubs() -> QuerySet[Club]:
    """The site's own, and then the largest."""
    return Club.objects.filter(open=True, archived_at=None).order_by("-of_the_site", "-member_count", "pk")


def to_come(club: Club) -> list[Event]:
    """Any that are running, and then the soonest."""
    return sorted(club.events.filter(state__in=TO_COME), key=_soonest)


def next_for(player: Player | None) -> Event | None:
    """The soonest event that they have entered or can enter in a club of theirs, or else the site's cup. Its
    `entered` says which."""
    own = Member.objects.filter(player=player, left_at=None).values("club")
    clubs = Club.objects.filter(of_the_site=True).values("pk").union(own)
    entry = Entrant.objects.filter(event=OuterRef("pk"), player=player, withdrawn=False)
    events = Event.objects.filter(club__in=clubs, state__in=TO_COME).annotate(entered=Exists(entry))
    return min(
        (event for event in events.select_related("club") if event.entered or _open_to(event, player)),
        key=lambda event: (
            not (event.entered and event.reminded),
            event.club.of_the_site and not event.entered,
            _soonest(event),
        ),
        default=None,
    )


def _open_to(event: Event, player: Player | None) -> bool:
    qualified = event.played_as.qualified()
    return event.takes_entries and (qualified is None or bool(player and player.pk in qualified))


def _soonest(event: Event) -> tuple[object, ...]:
    return not event.running, event.starts_at, event.pk
