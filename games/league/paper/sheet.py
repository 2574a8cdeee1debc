"""The printed sheet: every game that is still to come, seated in advance."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from accounts.models import Player
from games.league.events.entries import MOST_ENTRANTS
from games.league.locking import organising
from games.league.models import Event, EventSeat, Member, SheetSeat
from games.league.points import byes
from games.refusals import Refused

# By game, and then by table. Partners are next to each other.
Seating = dict[int, dict[int, list[Player]]]
# The table number of those who sit a game out.
NO_TABLE = 0


class Line(NamedTuple):
    """One name in the list of who sits where, with its table in each game."""

    name: str
    tables: list[int | None]


def version(event: Event) -> str:
    """It differs for each sheet that is made."""
    return str(event.sheet_seats.values_list("pk", flat=True).first() or "")


def make(event: Event, by: Player, coming: Collection[Member], shown: str = "") -> None:
    """Replace the sheet. `shown` is the `version` on the organiser's page."""
    if not 2 <= len(coming) <= MOST_ENTRANTS:
        raise Refused(f"A sheet is for 2 to {MOST_ENTRANTS} players, and you ticked {len(coming)}.")
    members, basis = {member.player_id: member.pk for member in coming}, (event.seated, event.games)
    # The search is slow, so it runs outside the lock.
    games = event.played_as.arrange_sheet(list(members))
    with organising(event.club, by, event):
        if not event.games_to_come:
            raise Refused("This event has no game left to seat.")
        if shown != version(event):
            raise Refused("A sheet was made after you opened this page. Look at it before you replace it.")
        still_members = event.club.members.filter(pk__in=members.values(), left_at=None).count()
        if basis != (event.seated, event.games) or still_members < len(members):
            raise Refused("The event changed while it was being seated. Try again.")
        event.sheet_seats.all().delete()
        SheetSeat.objects.bulk_create(
            SheetSeat(
                event=event,
                game=game,
                table=number,
                member_id=members[player],
                side=seating.sides.get(player),
            )
            for game, seating in enumerate(games, event.seated + 1)
            for number, players in enumerate([seating.unseated, *seating.tables], NO_TABLE)
            for player in players
        )


def still_to_play(event: Event) -> Seating:
    """The tables that have no result: as the event seated them, or else as the sheet does."""
    games: Seating = defaultdict(lambda: defaultdict(list))
    owing = EventSeat.objects.filter(
        table__event=event, table__match=None, table__entered_at=None, table__voided_by=None
    )
    for seat in owing.select_related("table", "entrant__player").order_by(
        "table__game", "table__number", "side", "pk"
    ):
        games[seat.table.game][seat.table.number].append(seat.entrant.player)
    for planned in event.sheet_seats.filter(game__gt=event.seated).select_related("member__player"):
        games[planned.game][planned.table].append(planned.member.player)
    for game in range(1, event.seated + 1):
        if game in games and (out := sat_out(event, game)):
            games[game][NO_TABLE] = out
    return {game: dict(tables) for game, tables in games.items()}


def sat_out(event: Event, game: int) -> list[Player]:
    return [bye.entrant.player for bye in byes.in_game(event, game)]


def by_name(games: Seating) -> list[Line]:
    sits: dict[Player, dict[int, int]] = defaultdict(dict)
    for game, tables in games.items():
        for number, players in tables.items():
            for player in players:
                sits[player][game] = number
    lines = (Line(player.name, [at.get(game) for game in games]) for player, at in sits.items())
    return sorted(lines, key=lambda line: line.name.casefold())
