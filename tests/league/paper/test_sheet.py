"""L23: the printed sheet."""

from itertools import combinations

import pytest

from games.league.models import SheetSeat
from games.league.paper import sheet
from games.refusals import Refused
from tests.factories import make_player
from tests.support.league import make_club, make_event, play_game, seated, started

pytestmark = pytest.mark.django_db


def meetings(tables):
    return [frozenset(pair) for table in tables for pair in combinations(table, 2)]


def test_every_game_is_mixed_and_those_played_are_respected(ann, settings):
    settings.PACE = 1
    players = [ann, *(make_player() for _ in range(5))]
    event = play_game(started(players, make_club(*players), seats=2))
    sheet.make(event, ann, list(event.club.members.all()))
    games = sheet.still_to_play(event)
    met = meetings([*seated(event), *games[2].values(), *games[3].values()])
    assert (list(games), len(met), len(set(met))) == ([2, 3], 9, 9)
    assert [len(line.tables) for line in sheet.by_name(games)] == [2] * 6


def test_a_sheet_is_kept_until_a_new_one_is_asked_for(club, ann, ben, cat, client):
    event = make_event(club, ben, cat)
    path = f"{event.get_absolute_url()}sheet/"
    client.force_login(ann)
    assert client.get(path).context["ticked"] == {ben.pk, cat.pk}
    assert not SheetSeat.objects.exists()
    assert "you ticked 1" in client.post(path, {"member": [club.member(ann).pk]}).text
    client.post(path, {"member": [member.pk for member in club.members.all()]})
    first = list(SheetSeat.objects.values())
    assert len(first) == 9
    assert "12-8-4-0 at a table of 4" in client.get(path).text
    with pytest.raises(Refused, match="after you opened"):
        sheet.make(event, ann, list(club.members.all()))
    assert list(SheetSeat.objects.values()) == first
    sheet.make(event, ann, list(club.members.exclude(player=cat)), sheet.version(event))
    assert [member.player for member in client.get(path).context["left_off"]] == [cat]
