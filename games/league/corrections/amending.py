"""An organiser's corrections of a table, and points added or taken away. Each can be undone."""

from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import Player
from games.league.corrections import effects, sitters
from games.league.corrections.notifying import games_path, stop_asking, tell
from games.league.corrections.sitters import Result
from games.league.events import updates
from games.league.locking import organising
from games.league.models import Adjustment, Correction, Dispute, Event, EventTable, Season
from games.league.points import results, tally
from games.live.messaging import notes, topics
from games.refusals import Refused

# For one table, and for one event or season. Those undone count too, since they are still shown.
MOST_CORRECTIONS = 20
MOST_ADJUSTMENTS = 500
STALE = "That table’s result changed after you opened the page, so nothing was done. Check it again."


def check_not_voided(table: EventTable) -> None:
    if table.match and table.match.voided:
        raise Refused("Staff voided that match, so it gives no points. You can still add points to a player.")
    if table.voided_by_id:
        raise Refused("That table is void. Undo the void first.")
    effects.check_only_try(table)


def check_correctable(table: EventTable) -> None:
    check_not_voided(table)
    if not (table.entered_at or (table.match and table.counted)):
        raise Refused("That table has no result to correct yet.")


def correct(
    table: EventTable, by: Player, result: Result, reason: str, shown: str, warned: str | None = None
) -> None:
    """Replace the result in this event. A match and its ratings stay as they were played."""
    event = table.event
    with organising(event.club, by, event, table):
        table.event = event
        check_correctable(table)
        before = sitters.current(table)
        if result == before:
            raise Refused("That is the table’s result already.")
        if shown != sitters.fingerprint(table):
            raise Refused(STALE)
        if table.corrections.filter(voids=False).count() >= MOST_CORRECTIONS:
            raise Refused(f"A table can be corrected at most {MOST_CORRECTIONS} times.")
        effect = effects.check(effects.of_result(table), warned)
        correction = table.corrections.create(
            by=by, reason=reason, before=before, after=result, effect=effect
        )
        if not table.entered_at:
            table.entered_by, table.entered_at = by, correction.at
            table.save(update_fields=["entered_by", "entered_at"])
        told = _put(table, result, by)
        tell(sitters.player_ids(table) - told, by, event, f"the result of {str(table).lower()} was corrected")


def undo_correction(correction: Correction, by: Player, warned: str | None = None) -> None:
    """Each replaces a whole result, so a table's are undone from the latest back. Idempotent."""
    table = correction.table
    event = table.event
    with organising(event.club, by, event, table, correction):
        correction.table, table.event = table, event
        if correction.undone_at:
            return
        if correction.by is None:
            raise Refused("Staff voided that match, which can’t be undone.")
        if correction.voids:
            results.restore(table, by, warned)
            return
        standing = table.corrections.filter(voids=False, undone_at=None)
        if standing.filter(pk__gt=correction.pk).exists():
            raise Refused("That table has been corrected again since. Undo the later correction first.")
        correction.undo_effect = effects.check(effects.of_undoing(correction), warned)
        _mark_undone(correction, by)
        if table.match_id and not standing.exists():
            table.entered_by = table.entered_at = None
            table.save(update_fields=["entered_by", "entered_at"])
        told = _put(table, correction.before, by)
        tell(sitters.player_ids(table) - told, by, event, f"a correction of {str(table).lower()} was undone")


def close_disputes(table: EventTable, result: Result, state: Dispute.State, by: Player) -> set[int]:
    """Settle the open ones that say this, and tell their senders, whose ids it returns."""
    same = [
        one for one in table.disputes.filter(state=Dispute.State.OPEN) if sitters.agree(one.result, result)
    ]
    if state == Dispute.State.DECLINED:
        # Other scores with the same places are another dispute.
        same = [one for one in same if one.result == result]
    table.disputes.filter(pk__in=[one.pk for one in same]).update(state=state)
    if same and not table.disputes.filter(state=Dispute.State.OPEN).exists():
        stop_asking(table)
    senders = {one.by_id for one in same}
    if others := senders - {by.pk}:
        text = f"{table.event.name}: an organiser {state} your result for {str(table).lower()}."
        notes.leave(others, text, games_path(table))
    return senders


def check_adjustable(contest: Event | Season) -> None:
    if isinstance(contest, Event) and not contest.played_as.by_points:
        raise Refused("Points decide nothing in this event. Correct a table’s result instead.")


def adjustable(contest: Event | Season) -> QuerySet[Player]:
    """In an event, those with a result. In a season, those in its table and the club's members."""
    if isinstance(contest, Event):
        return Player.objects.filter(
            pk__in=contest.entrants.filter(played__gt=0, unranked=False).values("player")
        )
    found = Q(pk__in=contest.lines.values("player"))
    # The site's own club has too many members to choose from.
    if not contest.club.of_the_site:
        found |= Q(pk__in=contest.club.members.filter(left_at=None).values("player"))
    return Player.objects.filter(found)


def adjust(contest: Event | Season, by: Player, player_id: int, points: int, reason: str) -> None:
    with organising(contest.club, by, contest):
        check_adjustable(contest)
        if not adjustable(contest).filter(pk=player_id).exists():
            raise Refused("That player has no line here any more. Choose again.")
        what = {"player_id": player_id, "points": points, "reason": reason}
        if contest.adjustments.filter(undone_at=None, **what).exists():
            raise Refused("That has been done already. To do it a second time, give another reason.")
        if contest.adjustments.count() >= MOST_ADJUSTMENTS:
            raise Refused(f"Points can be added or taken away here at most {MOST_ADJUSTMENTS} times.")
        contest.adjustments.create(by=by, **what)
        _follow(contest, player_id)
        tell([player_id], by, contest, f"an organiser changed your points by {points:+}")


def undo_adjustment(adjustment: Adjustment, contest: Event | Season, by: Player) -> None:
    """Idempotent."""
    with organising(contest.club, by, contest, adjustment):
        if not adjustment.undone_at:
            _mark_undone(adjustment, by)
            _follow(contest, adjustment.player_id)
            tell(
                [adjustment.player_id],
                by,
                contest,
                f"the change of {adjustment.points:+} to your points was undone",
            )


def _put(table: EventTable, result: Result, by: Player) -> set[int]:
    """Make it the table's result. Returns the ids of those who were told that their dispute is accepted."""
    # A seat that an undone hand-over brought back is in no result that was typed meanwhile.
    for seat in table.seats.filter(pk__in=[key for key in result if key.isdecimal()]):
        seat.place, seat.score, seat.points = result[str(seat.pk)]
        seat.save(update_fields=["place", "score", "points"])
    results.recount(table)
    return close_disputes(table, result, Dispute.State.ACCEPTED, by)


def _follow(contest: Event | Season, player_id: int) -> None:
    if isinstance(contest, Event):
        results.add_up(list(contest.entrants.filter(player=player_id).values_list("pk", flat=True)))
        tally.events([contest])
        updates.changed(contest)
    else:
        tally.season(contest)
        topics.publish(contest.club.topic)


def _mark_undone(amendment: Correction | Adjustment, by: Player) -> None:
    amendment.undone_by, amendment.undone_at = by, timezone.now()
    amendment.save()
