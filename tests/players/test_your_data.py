"""Deleting and downloading do what /privacy/ says."""

from datetime import date

import pytest
from django.contrib.sessions.models import Session
from django.test import Client

from accounts.models import Player
from games.players.guests import merge_guest
from games.players.renaming import rename_by_staff
from tests.factories import make_guest, make_match, make_room
from tests.support.jobs import run_jobs
from tests.support.results import BOT, PASSWORD, ended
from tests.support.rooms import ago

pytestmark = pytest.mark.django_db


def test_deleting_leaves_nothing_of_the_account_or_of_the_guest_it_was(client, ann, ben):
    guest = make_guest("Zodwa")
    match = ended(guest, ann, ben)
    for player in (guest, ann, ben):
        Client().force_login(player)
    merge_guest(guest, ann)
    rename_by_staff(ann, "Anna")
    then = ago(days=3)
    Player.objects.update(avatar="crab", sound=False, date_joined=then, seen_at=then, signed_up_at=then)
    client.force_login(ann)
    client.post("/accounts/delete/", {"password": PASSWORD})
    run_jobs()
    for row in Player.objects.exclude(pk=ben.pk).values():
        assert {"crab", then, "Zodwa", "Anna"}.isdisjoint(row.values())
        assert row["sound"]
        assert row["last_login"] is row["signed_up_at"] is row["merged_into_id"] is None
    assert not ann.former_names.exists()
    assert [row.get_decoded()["_auth_user_id"] for row in Session.objects.all()] == [str(ben.pk)]
    assert "Zodwa" not in client.get(match.get_absolute_url()).text


def test_the_download_has_rooms_games_in_play_moves_and_days(client, ann, ben):
    guest = make_guest("Zodwa")
    merge_guest(guest, ann)
    waiting, live = make_room(ann), make_match(ben, ann, timer=86400)
    daily = ended(ann, BOT, daily=date(2026, 1, 1))
    make_room(ben)
    client.force_login(ann)
    answer = client.get("/accounts/data.json")
    data = answer.json()
    assert {room["code"]: (room["opened_by_you"], room["seated"]) for room in data["rooms"]} == {
        waiting.code: (True, True),
        live.room.code: (False, True),
        daily.room.code: (False, False),
    }
    assert [(one["match"], one["opponents"]) for one in data["matches_in_play"]] == [(live.slug, ["Ben"])]
    own_moves = daily.entries.filter(kind="move", seat=0).values_list("payload", flat=True)
    assert [move["move"] for move in data["moves"][daily.slug]] == list(own_moves)
    assert data["daily_deals"] == [{"day": "2026-01-01", "match": daily.slug}]
    assert data["as_a_guest"][0]["account"]["nickname"] == "Zodwa"
    assert live.seed not in answer.text
