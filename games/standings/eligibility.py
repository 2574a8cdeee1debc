"""Which matches are rated, and the daily limit that stops a pair from farming each other."""

from collections import Counter, defaultdict
from collections.abc import Collection
from datetime import datetime
from itertools import permutations

from django.utils import timezone

from accounts.models import Player
from games.models import Participant, Room

PAIR_LIMIT = 3


def rated_players(room: Room) -> set[int]:
    """The ids of the players whom a match dealt now would rate."""
    return _verdict(room)[0]


def rating_note(room: Room) -> str:
    """One sentence that says whether a match dealt now would be rated, and why."""
    return _verdict(room)[1]


def pairs_at_limit(player_ids: Collection[int], moment: datetime, match_id: int = 0) -> set[tuple[int, int]]:
    """The pairs, both ways round, who had reached that day's PAIR_LIMIT by that moment."""
    if len(player_ids) < 2:
        return set()
    midnight = timezone.localtime(moment).replace(hour=0, minute=0, second=0, microsecond=0)
    seats = Participant.objects.counting_or_live().filter(
        player__in=player_ids, match__started_at__range=(midnight, moment)
    )
    if match_id:
        seats = seats.filter(match__lt=match_id)
    tables = defaultdict(list)
    for match, player in seats.order_by().values_list("match", "player"):
        tables[match].append(player)
    met = Counter(pair for table in tables.values() for pair in permutations(table, 2))
    return {pair for pair, times in met.items() if times >= PAIR_LIMIT}


def _verdict(room: Room) -> tuple[set[int], str]:
    if not room.public:
        return set(), "Not rated: only public tables are."
    if room.rules.changes():
        return set(), "Not rated: the rules differ from the preset."
    signed_up = {player.pk: player for player in Player.objects.filter(seat__room=room) if player.has_profile}
    if len(signed_up) < 2:
        return set(), "Not rated yet: it takes two signed-up players."
    at_limit = {player for player, _ in pairs_at_limit(signed_up, timezone.now())}
    rated = signed_up.keys() - at_limit
    if not at_limit:
        return rated, "Rated: the signed-up players are compared with each other."
    limit = f"only a pair's first {PAIR_LIMIT} matches of the day count"
    if len(rated) < 2:
        return set(), f"Not rated: {limit}."
    return rated, f"Rated, except for {', '.join(sorted(signed_up[pk].name for pk in at_limit))}: {limit}."
