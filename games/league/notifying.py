"""Telling entrants who have no page open that their event is about to start, or that they are in it."""

from collections.abc import Iterable

from django.dispatch import receiver
from django.utils import dateformat

from accounts.models import Player
from games.league.events.states import WAIT
from games.league.models import Entrant, Event
from games.league.notices import calendars, changes, regulars  # noqa: F401 (they register receivers)
from games.league.signals import event_starting
from games.notify.jobs import tell
from games.notify.messages import Message, Offer, kind

OFFER = Offer(
    "Be told before it starts?", "Once for each event that you enter, and if it is changed.", (changes.KIND,)
)
ENTERED = "entered"


@receiver(event_starting)
def starting(event: Event, entrants: list[Player], **_: object) -> None:
    # `about` includes the start, so that a postponed event notifies again.
    tell([player.pk for player in entrants], "event", f"{event.pk}:{event.starts_at.timestamp():.0f}")


def tell_entered(event: Event, player_ids: Iterable[int]) -> None:
    """For those who were entered without asking."""
    tell(player_ids, "event", f"{event.pk}:{ENTERED}")


@kind("event", "An event is about to start", order=40, offer=OFFER)
def event_message(about: str, player: Player) -> Message | None:
    event_id, _, occasion = about.partition(":")
    entered = Entrant.objects.filter(event=int(event_id), player=player, withdrawn=False)
    entrant = entered.select_related("event").first()
    if entrant is None:
        return None
    event, path = entrant.event, entrant.event.get_absolute_url()
    name = event.played_as.name
    if occasion == ENTERED and event.state == Event.State.SCHEDULED:
        start = dateformat.format(event.starts_at.astimezone(event.club.zone), r"D j M \a\t H:i T")
        return Message(f"You are in {event.name}", f"{name}, on {start}.", path, event.starts_at)
    if occasion == ENTERED or not event.reminded:
        return None
    if event.state == Event.State.SCHEDULED:
        body = f"{name}. Have its page open at {{time}} to be seated."
        return Message(f"{event.name} is about to start", body, path, event.starts_at + WAIT, event.starts_at)
    # An organiser who starts early gives no notice.
    if (
        event.games_to_come
        and (event.takes_entries or not event.seated)
        and not event.tables.filter(seats__entrant=entrant).exists()
    ):
        return Message(f"{event.name} has started", "Open it to be seated.", path, event.since + WAIT)
    return None
