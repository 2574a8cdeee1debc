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
        heirs = _likely_heirs(apps, old, others)
        if len(heirs) == 1:
            _join(old, others.get(pk=heirs[0]))
        elif any(_empty_seats(old, other) is not None for other in others):
            gone = {"joined_at": old.player.date_joined, "left_at": old.event.since}
            members = apps.get_model("league", "Member").objects
            members.get_or_create(club_id=old.event.club_id, player=old.player, defaults=gone)


def _join(old: Any, new: Any) -> None:
    if (empty_seats := _empty_seats(old, new)) is None:
        return
    for name in TOTALS:
        setattr(new, name, getattr(new, name) + getattr(old, name))
    for seat in empty_seats:
        table = seat.table
        if table.voided_by_id or table.match.voided or table.match.aborted:
            new.voided -= 1
        else:
            new.played, new.score = new.played - 1, new.score - (seat.participant.score or 0)
        seat.delete()
    new.save()
    old.seats.update(entrant=new)
    old.delete()


def _empty_seats(old: Any, new: Any) -> list[Any] | None:
    """For each game in which both had a seat, the one that never moved; or None if they clash."""
    of_old, of_new = ({seat.table.game: seat for seat in line.seats.select_related("table")} for line in (old, new))
    pairs = [(of_old[game], of_new[game]) for game in of_old.keys() & of_new.keys()]
    empty = [list(filter(_is_empty, pair)) for pair in pairs]
    return [seats[0] for seats in empty] if all(len(seats) == 1 for seats in empty) else None


def _is_empty(seat: Any) -> bool:
    sat = seat.participant
    if not (seat.table.counted and (sat.absent or sat.left)):
        return False
    return not sat.match.entries.filter(seat=sat.seat, kind="move", actor="player").exists()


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
    )
    return next((found for sign in signs if (found := list(sign.values_list("pk", flat=True)))), [])


class Migration(migrations.Migration):
    dependencies = [("league", "0003_season_tables")]

    operations = [migrations.RunPython(join_lines, migrations.RunPython.noop)]
