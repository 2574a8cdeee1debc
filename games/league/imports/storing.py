"""Storing an import, and undoing it. Each comes into effect in one transaction, under the club's lock."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from datetime import date

from django.db import IntegrityError
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from accounts.models import Player
from games.league.events import updates
from games.league.imports import staging
from games.league.imports.names import Names, roll
from games.league.imports.reading.nights import Night
from games.league.imports.reading.season_tables import SeasonTable
from games.league.locking import changing, check_active, organising
from games.league.membership import listing, members
from games.league.models import (
    Adjustment,
    CarriedPoints,
    Club,
    Entrant,
    Event,
    EventTable,
    Import,
    Season,
    Upload,
)
from games.league.models.club import USUAL_START
from games.league.points import results, seasons, tally, trophies
from games.league.typed import YEARS
from games.live.messaging import topics
from games.refusals import Refused

State = Import.State

CHANGED = "Nothing was stored, because the club’s members changed just then. Try again."


def stored(club: Club) -> QuerySet[Import]:
    """Oldest first."""
    return club.imports.filter(state=State.STORED).exclude(event=None, season=None).order_by("at", "pk")


def of_day(club: Club, day: date) -> Import | None:
    return stored(club).filter(event__day=day).last()


def check_day(club: Club, day: date) -> None:
    if day > club.day_of(timezone.now()):
        raise Refused(f"{day.day} {day:%B %Y} has not come yet. Give the day on which it was played.")
    if day.year not in YEARS:
        raise Refused(f"Check the year: {day.year} is before {YEARS[0]}.")


def store_night(
    club: Club, by: Player | None, night: Night, names: Names, day: date, upload: Upload | None = None
) -> Import:
    """`by` is None for the command."""
    check_day(club, day)
    with _staging(club, names) as record:
        spare = staging.add_night(record, night, day, staging.add_players(record, names), by)
        with _switching(record, by, names, upload):
            earlier = of_day(club, day)
            record.event = event = earlier.event if earlier and earlier.event else _add_event(club, day)
            if not seasons.holding(club, day):
                record.opened = seasons.open_as_of_now(club, day)
            _swap(event, spare)
    return record


def store_table(
    by: Player, table: SeasonTable, names: Names, season: Season, upload: Upload | None = None
) -> Import:
    """A season that is not saved yet is made as a past one."""
    with _staging(season.club, names) as record:
        players = staging.add_players(record, names)
        with _switching(record, by, names, upload):
            if season.pk is None:
                record.opened = season = seasons.add_past(
                    season.club, by, season.name, season.first_day, season.last_day
                )
            with changing(record.club, season):
                record.season = season
                season.carried.update(replaced_by=record)
                CarriedPoints.objects.bulk_create(
                    CarriedPoints(season=season, player_id=players[line.key], points=line.points)
                    for line in table.lines
                )
                tally.season(season)
    return record


def undo(record: Import, by: Player) -> None:
    """Bring back what it replaced, and unlist those whom only imports that are now undone brought."""
    club = record.club
    with organising(club, by, record):
        if record.state != State.STORED or record.target is None:
            return
        same = stored(club).filter(event=record.event, season=record.season)
        if same.last() != record:
            raise Refused("That has been brought in again since. Undo the later one first.")
        if record.event and record.spare:
            _take_back_night(record, record.event, record.spare, replaced=same.count() > 1)
        elif record.season:
            record.season.carried.all().delete()
            CarriedPoints.objects.filter(replaced_by=record).update(replaced_by=None)
            tally.season(record.season)
        record.state, record.event, record.season = State.DISCARDED, None, None
        record.save()
        _unlist(record)
        _close_seasons(club)
        topics.publish(club.topic)
    staging.clear(record)


@contextmanager
def _staging(club: Club, names: Names) -> Iterator[Import]:
    check_active(club)
    if new := names.new():
        listing.check_room(club, len(new))
    record = club.imports.create()
    try:
        yield record
    except (Refused, IntegrityError) as error:
        club.imports.filter(pk=record.pk).update(state=State.DISCARDED)
        staging.clear(club.imports.get(pk=record.pk))
        if isinstance(error, IntegrityError):  # a merge or a deletion took a staged entrant away
            raise Refused(CHANGED) from error
        raise


@contextmanager
def _switching(record: Import, by: Player | None, names: Names, upload: Upload | None) -> Iterator[None]:
    club = record.club
    with _locked(club, by, record):
        check_active(club)
        if upload and not club.uploads.filter(pk=upload.pk, stored_as=None).update(
            stored_as=record, sheets=b""
        ):
            raise Refused("That has been stored already.")
        if record.state != State.STAGING or roll(club) != names.roll:
            raise Refused(CHANGED)
        if record.listed:
            listing.admit_listed(club, record.listed)
        yield
        record.state, record.at = State.STORED, timezone.now()
        record.save()
        topics.publish(club.topic)


def _locked(club: Club, by: Player | None, record: Import) -> AbstractContextManager[None]:
    return organising(club, by, record) if by else changing(club, record)


def _add_event(club: Club, day: date) -> Event:
    start = min(club.moment(day, USUAL_START), timezone.now())
    return club.events.create(
        name=f"{day:%A} cards",
        options=club.options,
        timer=club.timer,
        in_hall=True,
        state=Event.State.FINISHED,
        day=day,
        starts_at=start,
        since=start,
        deadline=start,
    )


def _swap(event: Event, spare: Event) -> None:
    """Exchange their results. A table takes its corrections along, and adjustments stay with the night."""
    # Uniqueness is checked row by row, so the rows change places by way of a third event.
    between = staging.hidden_event(event.club, event.day)
    for model in (EventTable, Entrant):
        for source, target in ((event, between), (spare, event), (between, spare)):
            model.objects.filter(event=source).update(event=target)
    between.delete()
    event.seated, spare.seated = spare.seated, event.seated
    event.games = event.seated
    spare.save(update_fields=["seated"])
    adjusted = event.entrants.filter(player__in=event.adjustments.values("player"))
    results.add_up(list(adjusted.values_list("pk", flat=True)))
    event.revise()
    updates.store(event)
    tally.events([event])


def _take_back_night(record: Import, event: Event, spare: Event, *, replaced: bool) -> None:
    if replaced:
        _swap(event, spare)
        return
    # It is hidden now and deleted later, a batch at a time.
    spare.delete()
    trophies.award(event, set(), event.day)
    event.hidden, event.state, record.spare = True, Event.State.CANCELLED, event
    updates.store(event)
    if season := seasons.holding(event.club, event.day):
        tally.season(season)


def _unlist(record: Import) -> None:
    """Those who have since played, been entered or been given points stay, as do those with a browser now."""
    club, player = record.club, OuterRef("player")
    undone = club.imports.filter(state__in=(State.DISCARDED, State.CLEARED))
    brought = {pk for listed in undone.values_list("listed", flat=True) for pk in listed}
    entries = Entrant.objects.filter(player=player, event__club=club).exclude(event=record.spare_id)
    adjustments = Adjustment.objects.filter(player=player).exclude(event__hidden=True)
    unused = club.members.filter(
        ~Exists(entries),
        ~Exists(adjustments),
        ~Exists(CarriedPoints.objects.filter(player=player)),
        listed=True,
    )
    record.listed = sorted(brought.intersection(unused.values_list("player", flat=True)) | {*record.listed})
    record.save(update_fields=["listed"])
    unused.filter(player__in=record.listed).delete()
    members.recount(club)


def _close_seasons(club: Club) -> None:
    """Delete the past seasons that were opened only for imports that are now undone."""
    opened = club.imports.filter(state__in=(State.DISCARDED, State.CLEARED)).values("opened")
    for season in club.seasons.filter(pk__in=opened, due_at=None, lines=None, adjustments=None):
        if not season.events.exists():
            season.delete()
