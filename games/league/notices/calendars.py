"""Calendar files (RFC 5545): one night's, and a club's to subscribe to."""

from collections.abc import Iterable
from datetime import UTC, timedelta
from typing import Any

import icalendar
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.utils import timezone

from accounts.models import Player
from games.league.events import updates, weekly
from games.league.locking import changing
from games.league.models import Club, Event, Member, Subscription
from games.players import hooks

# A night stays in subscribers' calendars for this long after it.
KEPT = timedelta(days=90)
REFRESH = timedelta(hours=1)
# People have to travel to a hall.
HALL_ALARM = timedelta(hours=1)


def of_event(event: Event, origin: str) -> bytes:
    alarm = icalendar.Alarm()
    alarm.add("action", "DISPLAY")
    alarm.add("description", event.name)
    alarm.add("trigger", -(HALL_ALARM if event.in_hall else updates.NOTICE))
    entry = _entry(event, origin)
    entry.add_component(alarm)
    return bytes(_file([entry]).to_ical())


def of_club(club: Club, origin: str) -> bytes:
    """It sets no alarms, since a subscriber may not be coming to every night."""
    nights = list(club.events.filter(starts_at__gte=timezone.now() - KEPT))
    for series in club.series.all():
        nights += [night for night in weekly.coming(series) if not night.pk]
    entries = [_entry(night, origin) for night in sorted(nights, key=lambda night: night.starts_at)]
    # A calendar must hold at least one component (section 3.6).
    file = _file(entries or [icalendar.Timezone.from_tzid("UTC")])
    # RFC 7986's properties, and the older ones that most apps read instead.
    file.add("name", club.name)
    file.add("x-wr-calname", icalendar.vText(club.name))
    file.add("refresh-interval", icalendar.vDuration(REFRESH), parameters={"VALUE": "DURATION"})
    file.add("x-published-ttl", icalendar.vDuration(REFRESH))
    return bytes(file.to_ical())


def _file(components: Iterable[icalendar.Component]) -> icalendar.Calendar:
    file = icalendar.Calendar()
    file.add("version", "2.0")
    file.add("prodid", "-//Durban League//Events//EN")
    for component in components:
        file.add_component(component)
    return file


def _entry(event: Event, origin: str) -> icalendar.Event:
    club = event.club
    link = origin + (event if event.pk else club).get_absolute_url()
    how = f", with real cards: {link}" if event.in_hall else f". Open this page before the start: {link}"
    entry = icalendar.Event()
    entry.add("uid", f"{club.slug}-{event.uid or event.pk}@durban-league")
    entry.add("sequence", event.revision)
    # In a file with no METHOD, this is when the event last changed (section 3.8.7.2).
    entry.add("dtstamp", event.revised_at)
    entry.add("dtstart", event.starts_at.astimezone(UTC))
    entry.add("duration", event.length)
    entry.add("summary", event.name)
    entry.add(
        "description",
        f"{event.note}\n\nA Crazy 8 {event.played_as.name.lower()} with {club.name}{how}".lstrip(),
    )
    if event.place:
        entry.add("location", event.place)
    entry.add("url", link)
    entry.add("status", "CANCELLED" if event.state == Event.State.CANCELLED else "CONFIRMED")
    return entry


def subscription(club: Club, player: Player, *, replace: bool = False) -> Subscription:
    """Theirs, made the first time that they ask."""
    with changing(club):
        own = club.subscriptions.filter(player=player)
        if replace:
            own.delete()
        # After a merge they may have two, both in use.
        return own.order_by("pk").first() or club.subscriptions.create(player=player)


def subscribed_club(secret: str) -> Club | None:
    found = Subscription.objects.filter(secret=secret).select_related("club", "player").first()
    return found.club if found and found.club.shown_to(found.player) else None


@receiver(post_save, sender=Member)
def member_saved(instance: Member, raw: bool, **_: object) -> None:
    if instance.removed and not raw:
        Subscription.objects.filter(club=instance.club_id, player=instance.player_id).delete()


@hooks.register
class SubscriptionHooks(hooks.PlayerHooks):
    models = (Subscription,)

    def merge(self, guest: Player, player: Player) -> None:
        Subscription.objects.filter(player=guest).update(player=player)

    def export(self, player: Player) -> dict[str, Any]:
        clubs = Subscription.objects.filter(player=player).values_list("club__name", flat=True)
        return {"club_calendars": list(clubs)}

    def ban(self, player: Player) -> None:
        Subscription.objects.filter(player=player).delete()
