import re

from django.urls import reverse

from games import rooms
from tests.factories import make_guest, make_match, make_room
from tests.support.table import play_until, position_of


def cards_on(response):
    return sorted(re.findall(r'data-card="(\w+)"', response.text))


def test_the_page_shows_a_player_their_hand_and_a_spectator_only_the_top_card(client, ann, ben):
    match = make_match(ann, ben)
    state = position_of(match).state
    watching = client.get(match.room.get_absolute_url())
    client.force_login(ben)
    playing = client.get(match.room.get_absolute_url())
    assert cards_on(watching) == [state.top]
    assert cards_on(playing) == sorted([state.top, *state.hands[1]])
    assert match.seed not in watching.text + playing.text


def test_between_rounds_the_hands_left_are_shown_but_not_the_next_deal(client, settings, ann, ben):
    settings.PACE = 1
    match = make_match(ann, ben, end_at=2)
    play_until(match, lambda at: at.paused)
    position = position_of(match)
    client.force_login(ann)
    shown = cards_on(client.get(match.room.get_absolute_url()))
    assert shown == sorted(sum(position.ended_round.hands, (position.shown.top,)))


def test_a_name_stays_text_all_over_the_table(client, ben):
    match = make_match(make_guest("<img src=x>"), ben)
    play_until(match, lambda at: at.moves == 1)
    page = client.get(match.room.get_absolute_url()).text
    assert "<img src=x" not in page
    assert "&lt;img src=x&gt;" in page


def test_the_hash_shown_while_waiting_is_that_of_the_match_then_dealt(client, ann):
    room = make_room(ann, bots=1)
    waiting = client.get(room.get_absolute_url()).text
    match = rooms.start(room, ann)
    assert match.seed_hash in waiting
    assert match.seed not in waiting
    assert match.seed_hash in client.get(room.get_absolute_url()).text
    assert room.seed != match.seed


def test_a_waiting_room_has_no_score_sheet(client, ann):
    url = reverse("score_sheet", args=[make_room(ann).code])
    assert (client.get(url).status_code, client.post(url).status_code) == (404, 405)


def test_preferences_are_kept_for_a_player_and_refused_to_a_stranger(client, ann):
    url, wanted = reverse("preferences"), {"sort_by": "rank", "bot_pace": "normal", "four_colour": "on"}
    wanted["touched"] = ["sort_by", "four_colour", "sound"]
    assert client.post(url, wanted).status_code == 403
    client.force_login(ann)
    assert client.get(url).status_code == 405
    assert client.post(url, {"sort_by": "\0"}).status_code == 400
    assert client.post(url, wanted).status_code == 204
    ann.refresh_from_db()
    assert (ann.sort_by, ann.four_colour, ann.sound) == ("rank", True, False)


def test_a_player_whom_an_admin_removed_is_told_so(client, ann, ben):
    match = make_match(ann, ben)
    rooms.expel(match.room, match.room.seats.get(player=ben).pk)
    assert "removed from this match" not in client.get(match.room.get_absolute_url()).text
    client.force_login(ben)
    assert "You were removed from this match" in client.get(match.room.get_absolute_url()).text
