import html
import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import Player
from games.friends.friendships import hide
from games.league.events import entries
from games.league.membership import clubs, members
from games.league.models import Club, Entrant
from games.league.points import results
from games.models import Note
from games.models.bulletin import Bulletin
from games.text.guide import AIM
from tests.factories import make_guest
from tests.support.league import in_order, make_club, make_event, play_event, play_game, started, wait

pytestmark = pytest.mark.django_db


@pytest.fixture
def organiser(client, ann):
    client.force_login(ann)
    return client


def test_a_name_is_enough_to_found_a_private_club_with_a_weekly_night(organiser):
    page = organiser.post("/clubs/new/", {"name": "  Berea   Eights "}, follow=True)
    club = Club.objects.get(name="Berea Eights")
    event = club.events.get()
    assert (club.open, f"{timezone.localtime(event.starts_at):%a %H:%M}") == (False, "Fri 19:00")
    assert (event.games, event.seats, event.cap, event.bots, bool(event.series)) == (3, 4, 20, False, True)
    assert club.invitation in page.text


def test_a_newcomer_is_told_the_aim_wherever_they_can_join_and_a_member_is_not(browser, ann):
    club = make_club(ann, open=True)
    event = make_event(club)
    for path in (f"/invite/{club.invitation}/", club.get_absolute_url(), event.get_absolute_url()):
        assert AIM in browser().get(path).text
        assert AIM not in browser(ann).get(path).text


def test_a_guest_is_asked_to_sign_up_to_found_a_club(client):
    client.force_login(make_guest())
    assert client.post("/clubs/new/", {"name": "Mine"}).status_code == 403
    assert not Club.objects.filter(name="Mine").exists()


def test_from_the_link_a_newcomer_types_only_a_name(client, club):
    event, path = make_event(club), f"/invite/{club.invitation}/"
    assert '<meta property="og:title" content="Join Berea Eights">' in client.get(path).text
    for name, reason in (("", "Type your name"), ("BEN", "has that name")):
        assert reason in client.post(path, {"nickname": name, "event": event.pk}).text
    assert not Player.objects.filter(is_guest=True).exists()
    for _ in range(2):
        assert client.post(path, {"nickname": "Thabo", "event": event.pk}).url == event.get_absolute_url()
    assert event.entrants.get().player.name == "Thabo"
    assert client.get(path).url == event.get_absolute_url()


def test_someone_too_late_for_the_event_can_still_join_the_club(client, club, ann, ben):
    event, path = started([ann, ben], club, games=1), f"/invite/{club.invitation}/"
    assert client.post(path, {"nickname": "Thabo", "event": event.pk}).url == club.get_absolute_url()


def test_a_guest_takes_their_club_to_another_browser(client, club):
    client.post(f"/invite/{club.invitation}/", {"nickname": "Thabo"})
    link = re.search(r'id="link" value="(.*?)"', client.get(f"/clubs/{club.slug}/other-browser/").text)[1]
    assert "Berea Eights" in Client().post(link, follow=True).text


@pytest.mark.parametrize(
    ("field", "value"),
    [
        *(
            ("name", " "),
            ("name", "x" * 61),
            ("number_of_games", "8"),
            ("seats", "5"),
            ("timer", "none"),
            ("cap", "0"),
        ),
        *(
            ("day", "2020-01-01"),
            ("day", "0001-01-01"),
            ("day", "9999-12-31"),
            ("day", ""),
            ("time", "25:00"),
        ),
    ],
)
def test_a_bad_event_is_refused_beside_its_field(organiser, club, field, value):
    page = organiser.post(f"/clubs/{club.slug}/events/new/", {field: value})
    assert list(page.context["form"].errors) == [field]
    assert not club.events.exists()


def test_the_form_warns_when_the_length_is_likely_to_outlast_the_cap(organiser, club):
    path = f"/clubs/{club.slug}/events/new/"
    assert organiser.get(path, {"warning": ""}).text == ""
    long = {"end_by": "rounds", "end_at": "10"}
    assert "outlast" in organiser.get(path, {"warning": "", **long}).text
    assert "outlast" in organiser.post(path, long, follow=True).text


def test_an_event_is_scheduled_on_the_clubs_clocks_and_edited_for_all_nights(organiser, club):
    organiser.post(f"/clubs/{club.slug}/settings/", {"time_zone": "Asia/Kolkata", "preset": "mzansi"})
    day = timezone.localdate() + timedelta(days=3)
    organiser.post(
        f"/clubs/{club.slug}/events/new/", {"day": day, "time": "20:00", "weekly": "true", "bots": "true"}
    )
    event = club.events.get()
    assert (f"{event.starts_at:%H:%M}", event.options) == ("14:30", Club.objects.get(pk=club.pk).options)
    organiser.post(
        f"/events/{event.pk}/edit/", {"every_night": "true", "bots": "false", "number_of_games": "5"}
    )
    organiser.post(f"/events/{event.pk}/cancel/")
    assert club.events.values_list("bots", "games").get(state="scheduled") == (False, 5)
    organiser.post(f"/events/{club.events.get(state='scheduled').pk}/cancel/?all")
    assert not club.events.filter(state="scheduled").exists()


def test_a_club_table_has_the_usual_settings_and_is_listed_once(organiser, club, ann):
    clubs.edit(club, ann, timer=30)
    (path,) = {organiser.post(f"/clubs/{club.slug}/table/").url for _ in range(2)}
    assert club.tables.get().room.timer == 30
    assert path in organiser.get(club.get_absolute_url()).text


def test_everyone_sees_who_voided_a_match_and_why(organiser, client, club, ann, ben):
    event = play_event(started([ann, ben], club, games=1))
    path = f"/events/{event.pk}/tables/{event.tables.get().pk}/"
    assert "Say why" in organiser.post(f"{path}void/", follow=True).text
    organiser.post(f"{path}void/", {"reason": "A power cut"})
    client.force_login(ben)
    assert "oided by <bdi>Ann</bdi>: <bdi>A power cut" in client.get(f"/events/{event.pk}/games/").text
    standings = client.get(event.get_absolute_url()).text
    assert (standings.count("A power cut"), "By <bdi>Ann</bdi>" in standings) == (1, True)


def test_names_and_descriptions_stay_text_on_every_page(organiser, ann, ben):
    words = '"><script>{{ 7 }}</script>'
    club = make_club(ann, name=words, about=words, open=True)
    club.seasons.update(name=words)
    event = play_event(started([ann, ben], club, name=words, games=2, weekly=True), in_order(ann, ben))
    results.void(event.tables.last(), ann, words)
    paths = [
        "/",
        "/clubs/",
        ann.get_absolute_url(),
        f"/invite/{club.invitation}/",
        club.seasons.last().get_absolute_url(),
    ]
    paths += [f"/clubs/{club.slug}/{page}" for page in ("", "history/", "members/", "settings/")]
    paths += [f"/events/{event.pk}/{page}" for page in ("", "tv/", "games/", "standings/", "manage/")]
    for path in paths:
        page = organiser.get(path).text
        assert html.escape(words) in page, path
        assert "<script>" not in page


def test_the_home_page_shows_your_next_event_or_else_the_cup(client, club, ben):
    assert "The Friday Cup" in client.get("/").text
    client.force_login(ben)
    event = make_event(club, ben)
    page = client.get("/").text
    assert "The Friday Cup" not in page
    assert page.index("Play now") < page.index("Card night")
    wait(event, minutes=55)
    page = client.get("/").text
    assert page.index("Card night") < page.index("Play now")


def test_a_profile_shows_the_trophies_of_open_clubs_only(client, club, ann, ben):
    play_event(started([ann, ben], club, games=1), in_order(ben, ann))
    assert "1 trophy" not in client.get(ben.get_absolute_url()).text
    clubs.edit(club, ann, open=True)
    assert "1 trophy" in client.get(ben.get_absolute_url()).text


def test_a_table_shows_the_game_your_rank_the_cap_and_then_the_points(organiser, club, ann, ben):
    event = play_game(started([ann, ben], club), in_order(ben, ann))
    banner = organiser.get(event.tables.last().match.room.get_absolute_url()).text
    assert all(words in banner for words in ("Game 2 of 3", "You are <b>2nd</b> of 2", "Ends in"))
    organiser.force_login(ben)
    after = organiser.get(f"{event.tables.first().match.room.get_absolute_url()}after/").text
    assert "<b>+12</b> points" in after
    assert "Rematch" not in after
    assert "Card night" in organiser.get(event.tables.first().match.get_absolute_url()).text


def crowd(event, size):
    players = Player.objects.bulk_create(
        Player(username=f"P{event.pk}-{n}", name_key=f"p{event.pk}-{n}") for n in range(size - 2)
    )
    Entrant.objects.bulk_create(
        Entrant(event=event, player=player, played=1, points=12) for player in players
    )
    return event


def test_a_page_costs_the_same_to_keep_open_with_400_as_with_14(organiser, club, ann, ben, settings):
    settings.PACE = 1
    costs = []
    make_event(club, ann, name="To look for a clash with")
    for size in (14, 400):
        event = crowd(play_game(started([ann, ben], club)), size)
        with CaptureQueriesContext(connection) as queries:
            page = organiser.get(f"/events/{event.pk}/live/")
        costs.append((len(queries), len(page.content)))
    assert costs[1][0] == costs[0][0]
    assert costs[1][1] < costs[0][1] * 1.1
    # With 400, changes that come together are shown together.
    told = Bulletin.objects.filter(topic=event.topic)
    before = told.count()
    for _ in range(5):
        entries.sit_out(event, ben)
        wait(event, seconds=5)
    assert told.count() == before
    wait(event, seconds=5)
    assert told.count() == before + 1


def test_someone_who_hides_their_presence_is_shown_as_here_only_near_the_start(client, club, ann, ben):
    event = make_event(club, ann, ben)
    hide(ben, True)
    client.force_login(ann)

    def here():
        roll = client.get(event.get_absolute_url()).context["roll"]
        return {entrant.player for entrant, here in roll.faces if here}

    assert here() == {ann}
    club.events.update(reminded=True)
    assert here() == {ann, ben}


def test_alone_against_bots_you_are_told_how_you_did_and_that_it_won_nothing(organiser, club, ann):
    event = play_event(started([ann], club, games=2, bots=True), {ann: (4, 90)})
    for page in ("", "tv/"):
        text = organiser.get(f"/events/{event.pk}/{page}").text
        assert text.count("4th of 4") == 2
        assert "no season points or trophy" in text
        assert not any(words in text for words in ("You win", " wins<", "podium", "place-1", "1st", "wa.me"))
    assert "1st" not in organiser.get(f"{event.tables.last().match.room.get_absolute_url()}after/").text


def test_the_television_has_a_code_for_as_long_as_entries_are_open(client, ann, ben):
    event = play_game(started([ann, ben], make_club(ann, open=True)))
    code = f"/events/{event.pk}/qr.svg"
    assert code in client.get(f"/events/{event.pk}/tv/").text
    assert client.get(code)["Content-Type"] == "image/svg+xml"
    assert "qr.svg" not in client.get(f"/events/{play_game(event).pk}/tv/").text


def test_an_action_on_a_membership_that_has_changed_is_refused(organiser, club, ann, ben):
    path = f"/clubs/{club.slug}/members/{club.member(ben).pk}/"
    shown = re.search(r'name="shown" value="(.+?)"', organiser.get(path).text)[1]
    members.make_organiser(club.member(ben), ann)
    assert "Nothing was done" in organiser.post(f"{path}remove/", {"shown": shown}, follow=True).text
    organiser.post(f"{path}remove/", {"shown": club.member(ben).status})
    assert not club.member(ben)
    assert "removed you from Berea Eights" in Note.objects.get(player=ben).text


def test_removing_someone_who_has_just_left_still_bars_them(club, ann, ben):
    member = club.member(ben)
    members.leave(club, ben)
    members.remove(member, ann)
    assert "removed you" in members.why_not_join(club, ben)


def test_leaving_does_only_what_its_page_said(organiser, ann, ben):
    club = make_club(ann, ben)
    shown = organiser.get(club.get_absolute_url()).context["after_leaving"]
    assert "Ben takes over" in shown
    members.leave(club, ben)
    page = organiser.post(f"/clubs/{club.slug}/leave/", {"shown": shown}, follow=True)
    assert "will be archived" in page.text
    members.join(club, ben, club.invitation)
    organiser.post(f"/clubs/{club.slug}/leave/", {"shown": shown})
    assert "you now run it" in Note.objects.get(player=ben).text


def test_an_old_page_does_not_replace_the_invitation_again(organiser, club):
    path, shown = f"/clubs/{club.slug}/invitation/", club.invitation
    organiser.post(path, {"shown": shown})
    club.refresh_from_db()
    organiser.post(path, {"shown": shown, "submit_key": "another"})
    assert Club.objects.get(pk=club.pk).invitation == club.invitation != shown
