"""Which matches are rated, and the daily limit that stops a pair from farming each other."""

from collections import Counter, defaultdict
from collections.abc import Collection
from datetime import datetime
from itertools import permutations
from typing import NamedTuple

from django.utils import timezone

from accounts.models import Player
from games.models import Participant, Room

PAIR_LIMIT = 3


class Rated(NamedTuple):
    players: set[int]  # their ids
    note: str  # one sentence that says whether the match is rated, and why


def rated_players(room: Room) -> set[int]:
    return who_is_rated(room).players


def pairs_at_limit(player_ids: Collection[int], moment: datetime, match_id: int = 0) -> set[tuple[int, int]]:
    """The pairs, both ways round, who had reached that day's PAIR_LIMIT by that moment."""
    if len(player_ids) < 2:
        return set()
    midnight = timezone.localtime(moment).replace(hour=0, minute=0, second=0, microsecond=0)
    seats = (
        Participant.objects.counting_or_live()
        .without_partners()
        .filter(player__in=player_ids, match__started_at__range=(midnight, moment))
    )
    if match_id:
        seats = seats.filter(match__lt=match_id)
    tables = defaultdict(list)
    for match, player in seats.order_by().values_list("match", "player"):
        tables[match].append(player)
    met = Counter(pair for table in tables.values() for pair in permutations(table, 2))
    return {pair for pair, times in met.items() if times >= PAIR_LIMIT}


def who_is_rated(room: Room) -> Rated:
    """Whom a match dealt now would rate."""
    if room.rules.partners:
        return Rated(set(), "Not rated: a rating measures one player, and partners share their result.")
    if not room.public:
        return Rated(set(), "Not rated: only public tables are.")
    if room.rules.changes():
        return Rated(set(), "Not rated: the rules differ from the preset.")
    signed_up = {player.pk: player for player in Player.objects.filter(seat__room=room) if player.has_profile}
    if len(signed_up) < 2:
        return Rated(set(), "Not rated yet: it takes two signed-up players.")
    at_limit = {player for player, _ in pairs_at_limit(signed_up, timezone.now())}
    rated = signed_up.keys() - at_limit
    if not at_limit:
        return Rated(rated, "Rated: the signed-up players are compared with each other.")
    limit = f"only a pair's first {PAIR_LIMIT} matches of the day count"
    if len(rated) < 2:
        return Rated(set(), f"Not rated: {limit}.")
    return Rated(
        rated, f"Rated, except for {', '.join(sorted(signed_up[pk].name for pk in at_limit))}: {limit}."
    )
