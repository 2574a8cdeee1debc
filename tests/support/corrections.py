"""Sending a table's result, and correcting it, through the site's own pages."""

from django.test import Client
from django.urls import reverse

from games.league.corrections import sitters
from games.models import Note


def client_of(player):
    client = Client()
    if player:
        client.force_login(player)
    return client


def result_path(table):
    return reverse("table_result", args=[table.event_id, table.seating])


def boxes(table, numbers, kind="score"):
    """`numbers` are by name. Anyone left out, such as a bot, has 99."""
    fields = {}
    for sitter in sitters.at(table):
        fields |= {
            f"{kind}-{sitter.key}": str(numbers.get(sitter.name, 99)),
            f"name-{sitter.key}": sitter.name,
        }
    return fields


def send(player, table, kind="score", **numbers):
    fields = boxes(table, numbers, kind)
    return client_of(player).post(result_path(table), fields, HTTP_ACCEPT="application/json").json()


def correct(player, table, kind="score", more=None, **numbers):
    table.refresh_from_db()
    fields = boxes(table, numbers, kind) | {"reason": "A slip", "shown": sitters.fingerprint(table)}
    path = reverse("event_correct", args=[table.event_id, table.pk])
    return client_of(player).post(path, fields | (more or {}), follow=True)


def points(event):
    return {entrant.player.name: entrant.points for entrant in event.entrants.select_related("player")}


def notes_of(player):
    return list(Note.objects.filter(player=player).order_by("pk").values_list("text", flat=True))
