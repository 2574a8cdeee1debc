"""A season's final: a knockout for its top eight, planned from how the club usually plays."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta
from statistics import mode

from django.db.models import QuerySet
from django.utils import dateformat, timezone

from accounts.models import Player
from games.league import finding, notifying
from games.league.events import entries, schedule, updates, weekly
from games.league.formats.knockout.entry import qualifiers
from games.league.formats.knockout.format import Knockout
from games.league.locking import organising
from games.league.membership import cup
from games.league.models import Club, Event, Season
from games.league.models.club import TITLE_LENGTH
from games.live.messaging import alerts, notes
from games.refusals import Refused

FINALISTS = 8
SUFFIX = " final"
# The finalists hear of it at least this long before.
NOTICE = timedelta(days=1)
RECENT_NIGHTS = 7


def of_season(season: Season) -> QuerySet[Event]:
    return season.finals.exclude(state=Event.State.CANCELLED).order_by("starts_at")


def hold(season: Season, by: Player) -> tuple[Event, bool]:
    """The season's final, and whether this call made it."""
    club = season.club
    with organising(club, by, season):
        if final := of_season(season).first():
            return final, False
        finalists = qualifiers(season, FINALISTS)
        if len(finalists) < 2:
            raise Refused("A final takes two members with a place in the season’s table.")
        usual = _usual_night(club)
        # Online, a listed member is absent, and so out.
        mostly_listed = 2 * club.members.filter(listed=True, player__in=finalists).count() > len(finalists)
        final = schedule.create(
            club,
            by,
            _free_evening(club, usual),
            name=season.name[: TITLE_LENGTH - len(SUFFIX)].rstrip() + SUFFIX,
            format=Knockout.key,
            open_to=Event.OpenTo.TOP,
            top=FINALISTS,
            held_for=season,
            options=club.options,
            timer=club.timer,
            cap=usual.cap,
            in_hall=usual.in_hall or mostly_listed,
            place=usual.place,
        )
        entries.add_members(final, finalists)
        updates.changed(final)
        _tell(final, [pk for pk in finalists if pk != by.pk])
        return final, True


def follow_tables(seasons: Iterable[Season]) -> None:
    """Until a final starts, its field follows its season's table. Lock the club first."""
    to_come = Event.objects.filter(held_for__in=seasons, open_to=Event.OpenTo.TOP, seated=0)
    for final in to_come.exclude(state__in=Event.OVER):
        if not final.played_as.why_closed:
            _follow_table(final)


def _follow_table(final: Event) -> None:
    finalists = set(qualifiers(final.held_for, final.top))
    overtaken = final.entrants.filter(withdrawn=False).exclude(player__in=finalists)
    # Whoever withdrew or was removed still has a row, and so is not entered again.
    new = finalists - set(final.entrants.values_list("player", flat=True))
    if out := list(overtaken.values_list("player", flat=True)):
        overtaken.delete()
        text = f"The season’s table has changed, so you no longer qualify for {final.name}."
        notes.leave(out, text, final.get_absolute_url())
    if new:
        # A full field must not refuse the change to the table.
        with suppress(Refused):
            _tell(final, sorted(entries.add_members(final, new)))
    if out or new:
        alerts.changed([*out, *new])
        updates.changed(final)


def _usual_night(club: Club) -> Event:
    """Of its weekly night and its latest, the first of the kind that most are: online, or in a hall."""
    coming = [night for night in finding.to_come(club) if night.series_id][:1]
    nights = [*coming, *club.events.filter(seated__gt=0).order_by("-starts_at")[:RECENT_NIGHTS]]
    if not nights:
        return Event(starts_at=cup.next_friday_evening(club))
    in_hall = mode(night.in_hall for night in nights)
    return next(night for night in nights if night.in_hall == in_hall)


def _free_evening(club: Club, usual: Event) -> datetime:
    """Its usual day and time, or the first day after with no other night: a clash would put players out."""
    local, earliest = usual.starts_at.astimezone(club.zone), timezone.now() + NOTICE
    day = club.day_of(earliest)
    day += timedelta(days=(local.weekday() - day.weekday()) % 7)
    nights = [*finding.to_come(club), *(one for series in club.series.all() for one in weekly.coming(series))]
    taken = {night.day for night in nights if not night.over}
    while day in taken or club.moment(day, local.time()) < earliest:
        day += timedelta(days=1)
    return club.moment(day, local.time().replace(second=0, microsecond=0))


def _tell(final: Event, player_ids: list[int]) -> None:
    start = dateformat.format(final.starts_at.astimezone(final.club.zone), r"D j M \a\t H:i T")
    notes.leave(player_ids, f"You have qualified for {final.name}, on {start}.", final.get_absolute_url())
    notifying.tell_entered(final, player_ids)
