"""Your turn in a slow match, and the one reminder before it runs out."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from django.db import transaction
from django.db.models import F, prefetch_related_objects
from django.dispatch import receiver
from django.utils import timezone

from accounts.models import Player
from common.jobs import REMOTE, job
from games.models import Entry, Match
from games.models.outage import outages_since
from games.notify.jobs import fan_out
from games.notify.messages import Message, Offer, kind
from games.notify.models import Reminder
from games.signals import turn_began
from games.text.words import all_of

# The share of a turn that is left at the reminder: 4 hours of a day, 12 of three.
LEFT_AT_REMINDER = 1 / 6
REMINDER_BATCH = 25
TITLE_NAMES = 2
OFFER = Offer("Be told when it’s your turn?", "Once a turn, and once more before it runs out.", ("reminder",))


@dataclass(frozen=True)
class Turn:
    match: Match
    player_id: int
    # The match and the entry that began this turn. Neither a draw nor time given back changes it.
    about: str
    due: datetime

    @property
    def remind_at(self) -> datetime:
        return self.due - timedelta(seconds=(self.match.timer or 0) * LEFT_AT_REMINDER)

    @property
    def running_out(self) -> bool:
        return self.remind_at <= timezone.now()


def awaited_turn(match_id: int) -> Turn | None:
    newest_first = Entry.objects.filter(match=match_id).order_by("-number")
    last = newest_first.select_related("match__room").first()
    if last is None or last.awaits is None or last.due is None:
        return None
    beginnings = newest_first.filter(kind__in=(Entry.Kind.DEAL, Entry.Kind.MOVE), number__lte=last.number)
    first = beginnings.exclude(payload="draw", awaits=F("seat"), awaits__isnull=False)[0]
    player_id = last.match.participants.get(seat=last.awaits).player_id
    assert player_id
    # The table gives back the time of an outage only when it is next opened.
    outages = outages_since(datetime.fromtimestamp(last.at, UTC))
    spans = [(outage.began.timestamp(), outage.ended.timestamp()) for outage in outages]
    due = datetime.fromtimestamp(last.due + last.match.time_control.time_owed(last.at, spans), UTC)
    return Turn(last.match, player_id, f"{match_id}:{first.number}", due)


@receiver(turn_began)
def began(match_id: int, **_: object) -> None:
    look_at.enqueue(match_id)


@job(queue_name=REMOTE)
def look_at(match_id: int) -> None:
    """Tell whoever is on turn now, which may be a later turn than the one that queued this."""
    turn = awaited_turn(match_id)
    if turn is None:
        return
    if not turn.running_out:
        Reminder.objects.update_or_create(match=turn.match, defaults={"at": turn.remind_at})
    fan_out.call([turn.player_id], "reminder" if turn.running_out else "turn", turn.about)


def queue_reminders() -> None:
    """A stored time is cheaper to watch than a waiting job for every match."""
    due = Reminder.objects.filter(at__lte=timezone.now())
    while match_ids := list(due.values_list("match", flat=True)[:REMINDER_BATCH]):
        with transaction.atomic():
            due.filter(match__in=match_ids).delete()
            for match_id in match_ids:
                look_at.enqueue(match_id)


@kind("turn", "Your turn in a slow game", order=10, offer=OFFER)
def your_turn(about: str, player: Player) -> Message | None:
    turn = _still_theirs(about, player)
    return _message(turn, "Your turn against", "Move by {time}.") if turn else None


@kind("reminder", "A turn is about to run out", order=20)
def reminder(about: str, player: Player) -> Message | None:
    turn = _still_theirs(about, player)
    if not (turn and turn.running_out):
        return None
    return _message(turn, "Time is running out against", "Move by {time}, or the move is made for you.")


def _still_theirs(about: str, player: Player) -> Turn | None:
    turn = awaited_turn(int(about.partition(":")[0]))
    return turn if turn and (turn.about, turn.player_id) == (about, player.pk) else None


def _message(turn: Turn, opening: str, body: str) -> Message:
    prefetch_related_objects([turn.match], "participants__player")
    own = next(seat for seat in turn.match.participants.all() if seat.player_id == turn.player_id)
    names = own.opponents
    if len(names) > TITLE_NAMES + 1:
        names[TITLE_NAMES:] = [f"{len(names) - TITLE_NAMES} others"]
    title = f"{opening} {all_of(names)}"
    if partner := own.partner:
        title += f", with {partner.tagged_name} as your partner"
    room = turn.match.room
    return Message(title, body, room.get_absolute_url(), turn.due, turn.due, room.pk)
