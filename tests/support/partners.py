"""Partners' nights for tests."""

from django.urls import reverse

from games.league.models import Bye
from games.league.points import standings
from games.league.sides import by_side


def sides_at(table):
    """Each side's players, by the order of their seats' ids."""
    return [[seat.entrant.player for seat in side] for side in by_side(table.seats.order_by("pk"))]


def keys_of(table):
    """What the result form calls each side."""
    return [first.pk for first, _ in by_side(table.seats.order_by("pk"))]


def send_scores(client, table, *scores):
    sent = {f"score-{key}": score for key, score in zip(keys_of(table), scores, strict=True)}
    return send(client, table, sent)


def send(client, table, fields):
    path = reverse("table_result", args=[table.event_id, table.seating])
    return client.post(path, fields, headers={"Accept": "application/json"}).json()


def sitting_out(event, game=None):
    return [bye.entrant.player for bye in Bye.objects.filter(entrant__event=event, game=game or event.seated)]


def totals(event):
    return {line.player_id: line.totals for line in standings.of_event(event)}
