"""A player's past matches, as far as a viewer may know of them."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Prefetch, Q, TextField
from django.db.models.functions import Cast
from django.utils import timezone

from accounts.models import Player
from games.engine import Rules
from games.engine.sides import partner_of
from games.models import Participant
from games.models.match import ParticipantQuerySet, result_word
from games.models.source import policy_of
from games.standings import spreadsheet

COLUMNS = (
    "match",
    "ended",
    "preset",
    "house_rules",
    "table",
    "result",
    "place",
    "players",
    "points",
    "rating_change",
    "opponents",
    "partner",
)


def visible_seats(player: Player, viewer_id: int | None) -> ParticipantQuerySet:
    """Newest first. A match's id is the key to its page, so a private one is listed only to its players."""
    seats = Participant.objects.filter(player=player, match__sequence__isnull=False)
    if viewer_id != player.pk:
        visible = Q(match__public=True)
        if viewer_id:
            visible |= Q(Exists(Participant.objects.filter(match=OuterRef("match"), player=viewer_id)))
        seats = seats.filter(visible)
    return seats.order_by("-match_id")


def history(player: Player, viewer_id: int | None) -> ParticipantQuerySet:
    """The seats that the viewer may see, with all that a page shows of each match."""
    table = Prefetch("match__participants", Participant.objects.select_related("player"))
    return visible_seats(player, viewer_id).select_related("match").prefetch_related(table)


def summaries(player: Player, viewer_id: int | None) -> Iterator[dict[str, Any]]:
    """A whole history, keyed by COLUMNS. It reads plain values, since models cost ten times as much."""
    seats = visible_seats(player, viewer_id)
    tables = _others(player, seats)
    zone = timezone.get_default_timezone()
    read_rules = cache(_read_rules)  # parsing takes 60 µs, and most matches share their rules
    rows = seats.annotate(options=Cast("match__options", TextField())).values_list(
        *("match", "match__slug", "match__ended_at", "options", "match__source", "match__public"),
        *("match__aborted", "match__voided", "left", "absent", "seat", "place", "score", "rating_change"),
    )
    for match, slug, ended, options, source, public, *outcome, seat, place, score, gain in rows:
        aborted, voided, left, absent = outcome
        rules, house_rules = read_rules(options)
        opponents = tables[match]
        players, across = len(opponents) + 1, partner_of(rules, seat)
        partner = None if across is None else opponents.pop(across).name
        tied = rules.partners and any(other.place == place for other in opponents.values())
        values = (
            slug,
            ended and ended.astimezone(zone).isoformat(timespec="seconds"),
            rules.preset,
            house_rules,
            source if policy_of(source).title else "public" if public else "private",
            result_word(aborted, voided, left, absent, place, tied),
            place,
            players,
            score,
            gain,
            [other.name for other in opponents.values()],
            partner,
        )
        yield dict(zip(COLUMNS, values, strict=True))


def write_csv(matches: Iterable[dict[str, Any]], file: Any) -> None:
    rows = (
        row
        | {
            "match": f"/m/{row['match']}/",
            "opponents": spreadsheet.text("; ".join(row["opponents"])),
            "partner": row["partner"] and spreadsheet.text(row["partner"]),
        }
        for row in matches
    )
    spreadsheet.write(file, COLUMNS, rows)


class _Other(NamedTuple):
    name: str
    place: int | None


def _others(player: Player, seats: ParticipantQuerySet) -> dict[int, dict[int, _Other]]:
    """Everyone else at the table, by match and seat."""
    others = Participant.objects.filter(match__in=seats.values("match")).exclude(player=player)
    people = Player.objects.filter(pk__in=others.values("player"))
    by_id = people.only("username", "nickname", "is_guest", "deleted_at").in_bulk()

    @cache  # the same few opponents fill most of a history
    def other(player_id: int | None, bot_name: str, place: int | None) -> _Other:
        return _Other(Participant(player=by_id.get(player_id), bot_name=bot_name).tagged_name, place)

    tables: dict[int, dict[int, _Other]] = defaultdict(dict)
    for match, seat, *sitter in others.values_list("match", "seat", "player", "bot_name", "place"):
        tables[match][seat] = other(*sitter)
    return tables


def _read_rules(options: str) -> tuple[Rules, str]:
    """And whether they are house rules."""
    rules = Rules.from_options(json.loads(options))
    return rules, "yes" if rules.changes() else "no"
