"""Seating a hall night's games, and changing who sits where until a result is in."""

from collections.abc import Callable, Iterable
from hashlib import sha256

from django.contrib.humanize.templatetags.humanize import apnumber
from django.db.models import Count, Q

from accounts.models import Player
from games.league.events import attendance, dealing, updates, weekly
from games.league.formats.base import Seating
from games.league.formats.names import game_in_a_sentence
from games.league.hall import night
from games.league.locking import organising
from games.league.models import Entrant, Event, EventSeat, EventTable
from games.league.models.table import Tables, new_seating
from games.league.points import byes, seasons
from games.league.sides import by_side
from games.refusals import Refused


def current(event: Event) -> Tables:
    return event.tables.filter(game=event.seated, real_cards=True)


def fingerprint(event: Event) -> str:
    """Of who sits where. A form sends it back as `shown`, and is refused if it has changed."""
    return sha256(",".join(current(event).values_list("seating", flat=True)).encode()).hexdigest()[:16]


def may_change(event: Event) -> bool:
    tables = current(event)
    begun = Q(counted=True) | ~Q(voided_by=None) | Q(replays__isnull=False)
    return event.running and tables.exists() and not tables.filter(begun)


def seat(event: Event, by: Player, game: int, *, despite_owing: bool = False, walkover: bool = False) -> None:
    """Seat this game, unless it has been. The first starts the night, even before its time.

    `walkover` says that the organiser knows that only one player is here, who will win.
    """
    arrangement = _arrange_ahead(event, game)
    with organising(event.club, by, event):
        night.check_open(event)
        played_as = event.played_as
        if game < (next_game := played_as.next_game):
            return
        if game > next_game == event.seated:
            name = game_in_a_sentence(event, next_game)
            raise Refused(f"A table of {name} is void, and must be played again first.")
        if game != next_game or not event.games_to_come:
            raise Refused(
                f"There is no game {game} to seat.{' Add a game first.' if event.set_games else ''}"
            )
        waits = game > event.seated and not (despite_owing and played_as.free_seating)
        if waits and (owing := night.awaited(event).filter(game=event.seated).first()):
            raise Refused(f"{owing} has no result yet.")
        arranged = arrangement(game)
        if game > event.seated and not (arranged.tables or walkover):
            raise Refused("Only one player is here, so nothing was seated. Check the ticks.")
        if event.state == Event.State.SCHEDULED:
            night.start(event)
        event.seated = game
        dealing.store_game(event, arranged)
        seasons.open_for(event.club, event.day)
        weekly.count_attended(event)
        night.enter_state(event, Event.State.PLAYING)
        _show(event)


def seat_again(event: Event, by: Player, shown: str = "") -> None:
    """Seat the current game afresh, with whoever is here now."""
    arrangement = _arrange_ahead(event, event.seated)
    with organising(event.club, by, event):
        _check_may_change(event, shown)
        arranged = arrangement(event.seated)
        before = _seatings(event)
        seat_ids = dict(EventSeat.objects.filter(table__in=current(event)).values_list("entrant", "pk"))
        current(event).delete()
        dealing.store_game(event, arranged)
        # A table with the same sides may have a result on its way, which names its seating and seats.
        for table, entrants in zip(current(event).prefetch_related("seats"), arranged.tables, strict=True):
            if token := before.get(_sides(table.seats.all())):
                event.tables.filter(pk=table.pk).update(seating=token)
                for entrant in entrants:
                    table.seats.filter(entrant=entrant).update(id=seat_ids[entrant])
        _show(event)


def swap(event: Event, by: Player, one: int, other: int, shown: str = "") -> None:
    """By players' ids. One of them may be here with no seat, and then they trade a seat for any bye."""
    with organising(event.club, by, event):
        _check_free_seating(event)
        _check_may_change(event, shown)
        pair = {_entrant(event, one).pk, _entrant(event, other).pk}
        seats = list(EventSeat.objects.filter(table__in=current(event), entrant__in=pair))
        if len(pair) < 2 or not seats or len({(seat.table_id, seat.side) for seat in seats}) < len(seats):
            if event.played_as.rules.partners:
                raise Refused("Choose two players who are not partners, at least one of them at a table.")
            raise Refused("Choose two players who are not at the same table.")
        for bye in byes.in_game(event, event.seated).filter(entrant__in=pair):
            bye.entrant_id = seats[0].entrant_id
            # Someone who gives up their seat because they have gone home is not sitting out.
            if attendance.present(event).filter(pk=bye.entrant_id).exists():
                bye.save(update_fields=["entrant"])
            else:
                bye.delete()
        for seat in seats:
            (seat.entrant_id,) = pair - {seat.entrant_id}
            seat.save(update_fields=["entrant"])
            event.tables.filter(pk=seat.table_id).update(seating=new_seating())
        _show(event)


def free_table(event: Event) -> EventTable | None:
    """The smallest table, if it has room. Filling that one keeps the sizes within one of each other."""
    sized = current(event).annotate(size=Count("seats"))
    return sized.filter(size__lt=event.seats).order_by("size", "number").first()


def may_sit_out(event: Event) -> bool:
    """Whether a latecomer can have a bye. With one more, those left over would make a table."""
    return byes.in_game(event, event.seated).count() < event.played_as.most_byes


def seat_latecomer(event: Event, by: Player, player_id: int, shown: str = "") -> None:
    """Give them a free seat or else a bye, so that nobody else has to move."""
    with organising(event.club, by, event):
        _check_free_seating(event)
        _check_may_change(event, shown)
        entrant = _entrant(event, player_id)
        if entrant.seats.filter(table__game=event.seated) or entrant.byes.filter(game=event.seated):
            return
        if table := free_table(event):
            table.seats.create(entrant=entrant)
            event.tables.filter(pk=table.pk).update(seating=new_seating())
        elif may_sit_out(event):
            entrant.byes.create(game=event.seated)
        else:
            raise Refused("Every table is full. Seat the game again to make room.")
        _show(event)


def _arrange_ahead(event: Event, game: int) -> Callable[[int], Seating]:
    """The search can take a second, so it runs now, outside the lock. Call the result inside it.

    That searches again only if the night has changed meanwhile.
    """

    def basis(field: list[Entrant], game: int) -> object:
        return (
            game,
            event.format,
            event.games,
            event.seats,
            [(entrant.pk, entrant.totals) for entrant in field],
        )

    field, played_as = list(attendance.to_seat(event, game)), event.played_as
    began_with = basis(field, game)
    found = played_as.arrange(field, game) if len(field) >= played_as.fewest else None

    def arrangement(game: int) -> Seating:
        field, played_as = list(attendance.to_seat(event, game)), event.played_as
        # An organiser who seats a game has waited as long as they mean to.
        if not played_as.enough(len(field), time_is_up=True):
            raise Refused(f"A game needs {apnumber(played_as.fewest)} players. Tick who is here.")
        return found if found and basis(field, game) == began_with else played_as.arrange(field, game)

    return arrangement


def _seatings(event: Event) -> dict[frozenset[frozenset[int]], str]:
    tables = current(event).prefetch_related("seats")
    return {_sides(table.seats.all()): table.seating for table in tables}


def _sides(seats: Iterable[EventSeat]) -> frozenset[frozenset[int]]:
    return frozenset(frozenset(seat.entrant_id for seat in side) for side in by_side(seats))


def _entrant(event: Event, player_id: int) -> Entrant:
    seated = event.entrants.filter(seats__table__game=event.seated)
    for among in (seated, attendance.to_seat(event)):
        if entrant := among.filter(player=player_id).first():
            return entrant
    raise Refused("Choose players who are here.")


def _check_free_seating(event: Event) -> None:
    if not event.played_as.free_seating:
        raise Refused("The seeds decide who sits where, so nobody can be moved.")


def _check_may_change(event: Event, shown: str) -> None:
    night.check_open(event)
    if not current(event):
        raise Refused("No game has been seated in the hall yet.")
    if not may_change(event):
        name = game_in_a_sentence(event, event.seated)
        raise Refused(f"A result of {name} is in, so the tables stay as they are.")
    if shown not in ("", fingerprint(event)):
        raise Refused("The tables changed after you opened that page, so nothing was done. Look again.")


def _show(event: Event) -> None:
    updates.store(event)
    updates.alert_entrants(event)
