import re

import pytest
from django.template.loader import render_to_string
from pytest_django.asserts import assertContains, assertNotContains

from accounts.models import Player
from games import rooms
from games.learn.frames import frames_of
from games.learn.lessons import BASICS, LESSONS
from games.learn.models import Progress
from games.learn.progress import COOKIE
from games.models import Match
from games.players.guests import merge_guest
from games.players.hooks import HOOKS
from tests.factories import make_guest, make_match, make_room
from tests.support.rooms import ago, everything, seat_of, seen

pytestmark = pytest.mark.django_db

FRAMES = frames_of(BASICS)
OFFER = "Never played?"
PASSWORD = "a long secret"


def act(client, frame, lesson=BASICS, **sent):
    """Does the right thing at that frame, unless told otherwise."""
    right = {"action": "move", "move": frame.task.answer} if frame.task else {"action": "next"}
    shown = {"match": frame.position.terms.slug, "seen": frame.number}
    return client.post(f"/learn/{lesson.slug}/act/", right | shown | sent)


def version(response):
    return int(re.search(r'id="status"[^>]* data-version="(\d+)"', response.text)[1])


def resumes_at(client):
    return version(client.get("/learn/basics/"))


def news(client, room):
    return client.post(f"/learn/room/news/?back={room.get_absolute_url()}").text


@pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)
def test_a_visitor_takes_a_whole_lesson_and_nothing_is_stored(client, lesson):
    before, (*frames, last) = everything(), frames_of(lesson).values()
    assert version(client.get(f"/learn/{lesson.slug}/")) == 1
    for frame in frames:
        answer = act(client, frame, lesson)
        assert version(answer) == frame.number + 1
    assertContains(answer, f"/learn/{lesson.slug}/finish/")
    assert version(client.get(f"/learn/{lesson.slug}/")) == last.number
    assertContains(client.get("/learn/"), "Done:", count=1)
    assert everything() == before
    assert not Player.objects.exists()


def test_a_wrong_move_a_hint_or_a_repeat_moves_nothing_on(client):
    for _ in range(2):
        act(client, FRAMES[2])
    assertContains(act(client, FRAMES[3], move="play 5S"), "Play hearts or a 4")
    assertContains(act(client, FRAMES[3], action="next"), "Make your move first")
    assertContains(act(client, FRAMES[3], action="hint"), 'data-move="play 9H"')
    assertContains(act(client, FRAMES[4], action="move", move="draw"), "no move to make")
    assertContains(act(client, FRAMES[len(FRAMES)]), "no move to make")
    assert resumes_at(client) == 3


@pytest.mark.parametrize("sent", [{"seen": "999"}, {"seen": "x"}, {"match": "basics-9"}])
def test_a_page_that_shows_another_lesson_is_reloaded(client, sent):
    assert act(client, FRAMES[1], **sent)["HX-Refresh"] == "true"


@pytest.mark.parametrize("cookie", ["basics.999.0", "basics.x.1", "gone.2.1", "|||"])
def test_a_cookie_that_makes_no_sense_starts_the_lesson_afresh(client, cookie):
    client.cookies[COOKIE] = cookie
    assert resumes_at(client) == 1


def test_the_first_lesson_ends_by_dealing_a_gentle_game(client):
    answer = client.post("/learn/basics/finish/")
    match = Match.objects.get()
    assert answer.url == match.room.get_absolute_url()
    assert match.timer is None
    assert set(match.participants.values_list("bot_level", flat=True)) == {"", "easy"}
    assert Progress.objects.get().finished


def test_a_lesson_taken_again_stays_finished(browser, ann):
    for client in (browser(), browser(ann)):
        act(client, FRAMES[len(FRAMES) - 1])
        assert version(act(client, FRAMES[len(FRAMES)], action="restart")) == resumes_at(client) == 1
        assertContains(client.get("/you/"), "1 of 7 done")


@pytest.mark.parametrize(
    ("back", "followed"),
    [
        ("/invite/abc/?event=3", True),
        ("https://example.org/", False),
        ("//example.org/", False),
        ("/\\example.org/", False),
        ("/clubs/\n", False),
        ("/no/such/page/", False),
        ("/t/ZZZZZZ/", False),
    ],
)
def test_the_way_back_is_followed_only_to_a_page_of_this_site(client, back, followed):
    answer = client.post("/learn/who-drew/finish/", query_params={"back": back})
    assert answer.url == (back if followed else "/learn/")


def test_progress_follows_a_visitor_who_becomes_a_guest_and_signs_up(client):
    act(client, FRAMES[2])
    client.post("/play/")
    assert resumes_at(client) == 3
    act(client, FRAMES[3])
    assert not client.cookies[COOKIE].value
    client.post("/accounts/signup/", {"username": "Zoe", "password1": PASSWORD})
    assert Player.objects.get(username="Zoe").lessons.get().frame == resumes_at(client) == 4


def test_a_merge_keeps_the_further_place_and_the_rows_are_exported_and_deleted(ann):
    guest = make_guest()
    for player, lesson, frame, finished in [
        (guest, "basics", 1, True),
        (ann, "basics", 9, False),
        (guest, "who-drew", 2, False),
        (ann, "who-drew", 5, False),
    ]:
        player.lessons.create(lesson=lesson, frame=frame, finished=finished)
    merge_guest(guest, ann)
    hooks = next(hooks for hooks in HOOKS if Progress in hooks.models)
    assert hooks.export(ann)["lessons"] == [
        {"lesson": "basics", "frame": 1, "finished": True},
        {"lesson": "who-drew", "frame": 5, "finished": False},
    ]
    hooks.delete(ann)
    assert not Progress.objects.exists()


def test_the_lesson_is_offered_only_to_someone_who_has_neither_played_nor_learnt(browser, ann, ben):
    make_match(ben, bots=1)
    taught = browser()
    act(taught, FRAMES[len(FRAMES) - 1])
    for path in ("/", "/rules/", make_room().get_absolute_url()):
        for client in (browser(), browser(ann)):
            assertContains(client.get(path), OFFER, count=1)
        for client in (taught, browser(ben)):
            assertNotContains(client.get(path), OFFER)


def test_a_slip_links_to_its_lesson_which_leads_back(client):
    link = render_to_string("learn/panels/slip_lesson.html", {"kind": "wild", "back": "/m/abc/review/"})
    query = "?back=%2Fm%2Fabc%2Freview%2F"
    assert f'"/learn/save-an-8/{query}"' in link
    assert client.post(f"/learn/save-an-8/finish/{query}").url == "/m/abc/review/"


def test_a_beginner_who_is_invited_sits_down_first_and_is_told_what_the_room_does(client, ann):
    room = make_room(ann, bots=1, timer=15)
    lesson = client.post(f"/learn/room/{room.code}/join/", {"nickname": "Zoe", **seen(room)}, follow=True)
    assertContains(lesson, "Your seat is kept")
    zoe = Player.objects.get(nickname="Zoe")
    assert seat_of(room, zoe).learning
    assert rooms.start(room, ann) is None
    assert "Your table is ready" in news(client, room)
    rooms.start(room, ann, without=[seat_of(room, zoe).pk])
    assert "The match has started" in news(client, room)


def test_a_refused_name_or_a_full_table_starts_no_lesson(client, ann):
    room, full = make_room(ann), make_room(ann, bots=1, size=2)
    assertContains(client.post(f"/learn/room/{room.code}/join/", {"nickname": "Ann"}), "errorlist")
    assertContains(client.post(f"/learn/room/{full.code}/join/"), "Every seat is taken", status_code=409)
    assert Player.objects.count() == 1


def test_any_lesson_keeps_a_seat_and_leads_back_to_it(browser, ann, ben):
    room, client = make_room(ann, ben, timer=15), browser(ben)
    assertContains(client.get("/learn/who-drew/"), "Your seat is kept")
    room.seats.filter(player=ben).update(seen_at=ago(minutes=3))
    assert "Your seat is kept" in news(client, room)
    room.seats.filter(player=ben).update(learning_since=ago(minutes=11))
    assert "Go back to keep your seat" in news(client, room)
    assert client.post("/learn/who-drew/finish/").url == room.get_absolute_url()
