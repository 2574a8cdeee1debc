"""Join the lines that a hand-over or a log-in left unranked, though the two names never sat in one game.

Whose other name such a line was is not stored, so it is worked out from what the move left behind. Where that
names no single player, the old membership comes back as one that has left, and an organiser can hand it over.
Trophies and seasons follow in `tally.after_migrating`.
"""

from typing import Any

from django.db import migrations
from django.db.models import F, Min

TOTALS = ("points", "wins", "played", "score", "voided")


def join_lines(apps: Any, _: Any) -> None:
    lines = apps.get_model("league", "Entrant").objects
    for old in lines.filter(unranked=True).select_related("event", "player").order_by("pk"):
        others = lines.filter(event=old.event, unranked=False).exclude(seats=None)
        apart = others.exclude(seats__table__game__in=old.seats.values("table__game"))
        if not apart.exists():
            continue
        heirs = _likely_heirs(apps, old, others)
        if len(heirs) != 1:
            gone = {"joined_at": old.player.date_joined, "left_at": old.event.since}
            members = apps.get_model("league", "Member").objects
            members.get_or_create(club_id=old.event.club_id, player=old.player, defaults=gone)
        elif apart.filter(pk=heirs[0]).update(**{name: F(name) + getattr(old, name) for name in TOTALS}):
            old.seats.update(entrant=heirs[0])
            old.delete()


def _likely_heirs(apps: Any, old: Any, others: Any) -> list[int]:
    """The lines that the strongest sign points to."""
    club, guest = old.event.club_id, old.player
    dealt = old.seats.aggregate(at=Min("table__match__started_at"))["at"] or old.event.since
    # A hand-over moved the guest's other lines, and left their matches under the guest's name.
    played_as_guest = apps.get_model("league", "EventSeat").objects.filter(
        participant__player=guest, table__event__club=club
    )
    # The heir took the guest's day of joining, which can be before the heir existed.
    backdated = apps.get_model("league", "Member").objects.filter(
        club=club, joined_at__lt=F("player__date_joined"), joined_at__range=(guest.date_joined, dealt)
    )
    signs = (
        others.filter(player__in=played_as_guest.values("entrant__player")),
        others.filter(player__in=backdated.values("player")),
        others.filter(player__is_guest=False, player__last_login__gte=dealt),
    )
    return next((found for sign in signs if (found := list(sign.values_list("pk", flat=True)))), [])


class Migration(migrations.Migration):
    dependencies = [("league", "0003_season_tables")]

    operations = [migrations.RunPython(join_lines, migrations.RunPython.noop)]
