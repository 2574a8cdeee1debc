"""Quick match: a queue of tickets for each preset and table size."""

from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from accounts.models import Player
from games.engine import PRESETS
from games.live.messaging import topics
from games.models import Ticket
from games.models.block import kept_apart_from
from games.models.source import QUICK
from games.refusals import Refused
from games.rooms.choosing.setup import Setup
from games.rooms.dealing.readiness import NotDealt, at_timed_tables
from games.rooms.matchmaking.finding import rooms_of
from games.rooms.opening import deal_table
from games.rooms.room_limit import allow_another_room

SIZES = (2, 4)
BOTS_OFFERED_AFTER = timedelta(seconds=15)
# Nobody is seated opposite a searching page that has gone quiet.
QUIET_AFTER = timedelta(seconds=8)


def topic(preset: str, size: int) -> str:
    """The pages that are searching in this queue follow it, and search again when it changes."""
    return f"queue:{preset}:{size}"


TOPICS = [topic(preset, size) for preset in PRESETS for size in SIZES]


def ask(player: Player, preset: str, size: int) -> Ticket | None:
    """Join a queue, leaving any other. A double tap keeps the player's place, or the table just found."""
    allow_another_room(player)
    # The ticket commits before the search, so of two who ask at once the later search sees both.
    with transaction.atomic():
        ticket, _ = Ticket.objects.select_for_update().get_or_create(
            player=player, defaults={"preset": preset, "size": size}
        )
        used_up = ticket.room_id and not rooms_of(player).filter(pk=ticket.room_id).exists()
        used_up = used_up or (
            not ticket.room_id and Ticket.objects.filter(_dealt_in_since(), pk=ticket.pk).exists()
        )
        if used_up or is_quiet(ticket) or (ticket.preset, ticket.size) != (preset, size):
            ticket.preset, ticket.size, ticket.room = preset, size, None
            ticket.created_at = timezone.now()
            ticket.save()
        topics.publish(topic(preset, size))
    return search(player)


def search(player: Player, *, with_bots: bool = False) -> Ticket | None:
    """Look for a table. The ticket keeps its room, in case the answer is lost. None means not queuing."""
    mine = Ticket.objects.filter(player=player)
    mine.filter(_dealt_in_since(), room=None).delete()
    mine.filter(room=None).update(seen_at=timezone.now())
    ticket = mine.first()
    if ticket is None or ticket.room_id:
        return ticket
    if with_bots and not bots_offered(ticket):
        raise Refused("Give the others a few more seconds to arrive.")
    if with_bots or queue(ticket).count() >= ticket.size:
        with suppress(NotDealt):
            _seat_queue(ticket, with_bots)
    return mine.first()


@transaction.atomic
def cancel(player: Player) -> Ticket | None:
    """Leave the queue. If a table was found first, its ticket comes back instead."""
    _leaving(player).delete()
    return search(player)


@transaction.atomic
def pause(player: Player) -> None:
    """The searching page has gone. If it was only reloaded, its next search takes the place up again."""
    _leaving(player).update(seen_at=timezone.now() - 2 * QUIET_AFTER)


def queue(ticket: Ticket) -> QuerySet[Ticket]:
    """Everyone now in the same queue as this ticket, and who may be seated with it."""
    since = timezone.now() - QUIET_AFTER
    alike = Ticket.objects.filter(preset=ticket.preset, size=ticket.size, room=None, seen_at__gte=since)
    return alike.filter(~_dealt_in_since()).exclude(player__in=kept_apart_from([ticket.player_id]))


def is_quiet(ticket: Ticket) -> bool:
    return timezone.now() - ticket.seen_at > QUIET_AFTER


def bots_offered(ticket: Ticket) -> bool:
    return timezone.now() - ticket.created_at >= BOTS_OFFERED_AFTER


@transaction.atomic
def _seat_queue(ticket: Ticket, with_bots: bool) -> None:
    # Locked in id order, so two searches can't deadlock, nor give one ticket two tables.
    waiting = list(queue(ticket).select_for_update().order_by("pk"))
    if ticket not in waiting:
        return
    others = sorted((other for other in waiting if other != ticket), key=lambda other: other.created_at)
    table = [*_compatible(others, ticket.size - 1), ticket]
    if with_bots or len(table) == ticket.size:
        setup = Setup(PRESETS[ticket.preset], ticket.size, public=True)
        room = deal_table(
            [held.player for held in table],
            setup,
            QUICK,
            asked_at={held.player_id: held.created_at for held in table},
        )
        Ticket.objects.filter(pk__in=[held.pk for held in table]).update(room=room)
        topics.publish(topic(ticket.preset, ticket.size))


def _dealt_in_since() -> Exists:
    """A condition on tickets: its player has been dealt in at a timed table since asking."""
    seats = at_timed_tables().filter(player=OuterRef("player"))
    return Exists(seats.filter(room__match__started_at__gt=OuterRef("created_at")))


def _leaving(player: Player) -> QuerySet[Ticket]:
    """The player's place in a queue, whose other pages are told after the commit."""
    tickets = Ticket.objects.filter(player=player, room=None)
    for ticket in tickets:
        topics.publish(topic(ticket.preset, ticket.size))
    return tickets.all()


def _compatible(tickets: list[Ticket], most: int) -> list[Ticket]:
    """The first who can sit together, none having blocked another."""
    chosen: list[Ticket] = []
    apart: set[int] = set()
    for ticket in tickets:
        if len(chosen) < most and ticket.player_id not in apart:
            chosen.append(ticket)
            apart |= kept_apart_from([ticket.player_id])
    return chosen
