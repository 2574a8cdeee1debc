"""Undoing a hand-over: the old name gets back what it had, and the taker keeps what they earned since."""

from typing import Any

from django.db.models import Q, QuerySet

from accounts.models import Player
from accounts.names import tell_apart
from accounts.spelling import name_key
from games.league.locking import organising
from games.league.membership import handover, holdings, members
from games.league.membership.holdings import Holdings
from games.league.models import (
    Bye,
    CarriedPoints,
    Club,
    Entrant,
    Event,
    EventSeat,
    FormerTrophy,
    Handover,
    Member,
    Regular,
    SheetSeat,
    Trophy,
)
from games.league.points import results
from games.live.messaging import notes
from games.refusals import Refused


def undo(record: Handover, by: Player) -> None:
    club = record.club
    with organising(club, by, record):
        _check(record)
        old, new, had, own = record.old, record.new, record.before["old"], record.before["new"]
        _restore_membership(club, old, had["member"])
        _give_back_plans(club, old, new, had, own)
        seasons = _give_back_points(club, old, new, had, own)
        _give_back_trophies(club, old, new, had, own)
        holdings.entered(club, new).filter(pk__in=had["entered"]).update(entered_by=old)
        events = _whereabouts(had)
        for event, key in events.items():
            _give_back_line(record, event, had["lines"][key], own["lines"].get(key))
        # While both are members, so that a taker who took the name too is the one who gives way.
        for player in (new, old):
            tell_apart(player)
        _restore_taker(record)
        record.delete()
        handover.settle(club, old, events, seasons)
        text = (
            f"An organiser of {club.name} undid a hand-over. The results that you took over have gone back."
        )
        notes.leave([new.pk], text)
        if old.merged_into:
            handover.merge_in(club, old, old.merged_into)
        if not old.is_listed:
            text = f"An organiser of {club.name} gave you back your membership and its results."
            notes.leave([old.merged_into_id or old.pk], text, club.get_absolute_url())


def _check(record: Handover) -> None:
    if record.old.merged_into == record.new:
        raise Refused(f"{record.old.name} has since logged in as {record.new.name}, so they are one person.")
    both = [record.old, record.new]
    since = Q(old__in=both) | Q(old__merged_into=record.new)
    if later := record.club.handovers.filter(since, pk__gt=record.pk).order_by("pk").last():
        raise Refused(f"{later.old.name}’s results have since gone to {later.new.name}. Undo that first.")


def _restore_membership(club: Club, old: Player, was: dict[str, Any]) -> None:
    """One that they have begun since stays, with its seniority put right."""
    member, made = club.members.get_or_create(player=old, defaults=was)
    if not (made or member.removed or was["left_at"]):
        club.members.filter(pk=member.pk).update(joined_at=was["joined_at"], left_at=None)
    member.refresh_from_db()
    if old.deleted_at:
        member.delete()
    elif not (old.is_active or member.left_at):
        members.end_membership(member)
    members.recount(club)


def _restore_taker(record: Handover) -> None:
    """Someone whom only the hand-over made a member stops being one, unless they now organise the club."""
    club, own = record.club, record.before["new"]
    member, was = club.member(record.new), own["member"]
    if member is None:
        return
    if later := club.handovers.filter(new=record.new, pk__gt=record.pk).order_by("pk").first():
        # They still hold another membership. Undoing that one will put theirs back as it was.
        later.before["new"]["member"] = was
        later.save(update_fields=["before"])
    elif holdings.is_member(own):
        Member.objects.filter(pk=member.pk).update(joined_at=was["joined_at"])
    elif not member.organiser:
        members.end_membership(member)


def _give_back_plans(club: Club, old: Player, new: Player, had: Holdings, own: Holdings) -> None:
    """Their weekly nights, and their places on printed sheets."""
    Regular.objects.filter(player=new, series__in=had["series"]).exclude(series__in=own["series"]).delete()
    if member := club.member(old):
        SheetSeat.objects.filter(pk__in=had["on_sheets"]).update(member=member)
        for series in club.series.filter(pk__in=had["series"]):
            series.regulars.get_or_create(player=old)


def _give_back_points(club: Club, old: Player, new: Player, had: Holdings, own: Holdings) -> set[int]:
    """Returns the ids of the seasons that it changed."""
    adjustments = holdings.adjustments(club, new).filter(pk__in=had["adjustments"])
    seasons = {*adjustments.exclude(season=None).values_list("season", flat=True), *map(int, had["carried"])}
    adjustments.update(player=old)
    for season, pks in had["carried"].items():
        rows = CarriedPoints.objects.filter(season=season, player=new)
        # A table that was brought in again has new rows. They are the old name's if the taker had none.
        in_it = CarriedPoints.objects.filter(season=season).values("player")
        if season in own["carried"] or _listed_again(old, new, in_it):
            rows = rows.filter(pk__in=pks)
        rows.update(player=old)
    return seasons


def _give_back_trophies(club: Club, old: Player, new: Player, had: Holdings, own: Holdings) -> None:
    """The tally that follows takes away any that a correction has since given to someone else."""
    for event, season in had["trophies"]:
        for model in (Trophy, FormerTrophy):
            held = model.objects.filter(club=club, event=event, season=season)
            if (trophy := held.filter(player=new).first()) and not held.filter(player=old).exists():
                if [event, season] in own["trophies"]:
                    trophy.pk = None  # Both had it, so save a copy.
                trophy.player = old
                trophy.save()


def _whereabouts(had: Holdings) -> dict[Event, str]:
    """The events to give back, each with its key in the holdings.

    Replacing an imported night moves its seats to a hidden event, and undoing that moves them back.
    """
    keys = {int(key): key for key in had["lines"]}
    for key, line in had["lines"].items():
        seats = EventSeat.objects.filter(pk__in=[seat["fields"]["id"] for seat in line["seats"]])
        keys |= dict.fromkeys(seats.values_list("table__event", flat=True), key)
    return {event: keys[event.pk] for event in Event.with_hidden.filter(pk__in=keys)}


def _give_back_line(record: Handover, event: Event, had: Holdings, own: Holdings | None) -> None:
    old, new = record.old, record.new
    line, _ = event.entrants.update_or_create(player=old, defaults=had["flags"])
    taker = event.entrants.filter(player=new).first()
    seats = EventSeat.objects.filter(pk__in=_seats_to_give_back(record, event, had, own))
    losing = list(seats.values_list("entrant", flat=True))
    seats.update(entrant=line)
    byes = Bye.objects.filter(pk__in=had["byes"], entrant__event=event)
    losing += byes.values_list("entrant", flat=True)
    byes.update(entrant=line)
    _restore_dropped(record, line, had)
    if taker and own:
        _restore_dropped(record, taker, own)
        # Someone who has withdrawn since, or has played on, stays as they now are.
        unchanged = not taker.withdrawn and taker.seats.count() == len(own["seats"])
        flags = own["flags"] if unchanged else {"unranked": own["flags"]["unranked"]}
        event.entrants.filter(pk=taker.pk).update(**flags)
    if taker and not (taker.seats.exists() or taker.byes.exists()) and (own is None or own["seats"]):
        event.adjustments.filter(player=new).update(player=old)
        line.take_progress(taker)
        line.save(update_fields=["seed", "reached", "absent"])
        taker.delete()
    # The line of a guest who took the seats and then logged in, or of a night that no longer has them.
    emptied = Q(pk__in=losing, unranked=True) | Q(pk=line.pk if had["seats"] else None)
    event.entrants.filter(emptied, seats=None, byes=None).delete()
    lines = event.entrants.filter(Q(player__in=[old, new]) | Q(pk__in=losing))
    results.add_up(list(lines.values_list("pk", flat=True)))


def _restore_dropped(record: Handover, line: Entrant, held: Holdings) -> None:
    for fields in (seat["fields"] for seat in held["seats"]):
        if (
            fields["id"] in record.before["dropped"]
            and line.event.tables.filter(pk=fields["table_id"]).exists()
        ):
            EventSeat.objects.create(entrant=line, **fields)


def _seats_to_give_back(record: Handover, event: Event, had: Holdings, own: Holdings | None) -> list[int]:
    """The same seats, or where a night's results were replaced, those that took their place."""
    seats = EventSeat.objects.filter(table__event=event)
    games = {seat["fields"]["id"]: seat["game"] for seat in had["seats"]}
    # After a clash they are on an unranked line.
    same = seats.filter(Q(entrant__player=record.new) | Q(entrant__unranked=True), pk__in=games)
    found = list(same.values_list("pk", flat=True))
    if len(found) == len(games) or _listed_again(record.old, record.new, event.entrants.values("player")):
        return found
    own_games = [seat["game"] for seat in own["seats"]] if own else []
    replacing = seats.filter(entrant__player=record.new).exclude(table__game__in=own_games)
    if found or own_games or not had["over"]:
        replacing = replacing.filter(table__game__in=[game for pk, game in games.items() if pk not in found])
    return [*found, *replacing.values_list("pk", flat=True)]


def _listed_again(old: Player, new: Player, player_ids: QuerySet[Any, Any]) -> bool:
    """A later import that gave the old name a line of its own meant the taker's for the taker."""
    others = Player.objects.filter(pk__in=player_ids).exclude(pk__in=[old.pk, new.pk])
    return any(name_key(other.name) == name_key(old.name) for other in others)
